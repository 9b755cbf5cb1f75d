import { attempt } from '../../../base/diagnostics.ts';
import { rowsFile } from '../../../model/routes.ts';
import { runTable } from '../../../wording/dataset.ts';
import { loadRows } from '../engine.ts';
import { orderOf } from './order.ts';

let loaded: Awaited<ReturnType<typeof loadRows>> | undefined;

/** The first `count` rows of a dataset's whole published run, once it is sorted by the column at `index`. */
export async function sortedRows(
  address: string,
  count: number,
  index: number,
  sign: number,
): Promise<HTMLTableRowElement[]> {
  loaded ??= await loadRows(new URL(address, location.href));
  const { data, scenarios } = loaded;
  const view = data.published;
  const column = view.columns[index];
  const numbers = column?.kind === 'number' ? attempt([], () => view.values(data.metric(column.name))) : null;
  const keys = numbers ?? Array.from({ length: view.run.table.rowCount }, (_, row) => column?.label(row) ?? '');
  const { columns, rows, nameColumn = 0 } = runTable(data, view.run, count, orderOf(keys, sign));
  const root = address.slice(0, -rowsFile(data.dataset).length);
  const noted = Math.max(
    nameColumn,
    columns.findIndex(({ numeric }, position) => !numeric && position >= nameColumn),
  );
  return rows.map(({ cells, scenario, note }) => {
    const row = document.createElement('tr');
    for (const [position, textContent] of cells.entries()) {
      const cell = row.insertCell();
      const route = position === nameColumn && scenario && scenarios.get(scenario);
      cell.classList.toggle('number', columns[position]?.numeric);
      cell.classList.toggle('name', position > 0 && position === nameColumn);
      cell.append(
        route ? Object.assign(document.createElement('a'), { href: root + route, textContent }) : textContent,
      );
      if (note && position === noted)
        cell.append(
          ' ',
          Object.assign(document.createElement('span'), { className: 'caveat', textContent: `(${note})` }),
        );
    }
    return row;
  });
}
