import { remember } from '../../../base/collections.ts';
import { keysOf, orderOf } from './order.ts';

type Row = HTMLTableRowElement;

const rowsAsPublished = new WeakMap<HTMLTableElement, Row[]>();

/** Totals stay at the end. */
function sorted(rows: Row[], header: HTMLTableCellElement, sign: number): Row[] {
  const own = rows.filter((row) => !row.matches('.summary'));
  const texts = own.map(({ cells }) => {
    const cell = cells[header.cellIndex];
    return cell?.dataset.value ?? cell?.textContent?.trim() ?? '';
  });
  const order = orderOf(keysOf(texts, header.matches('.number')), sign);
  return [...order.map((position) => own[position] as Row), ...rows.filter((row) => row.matches('.summary'))];
}

/** Sorts by a column: upwards, then downwards, then back into the published order. */
export async function sortTable(table: HTMLTableElement, header: HTMLTableCellElement): Promise<void> {
  const [body] = table.tBodies;
  if (!body || table.ariaBusy) return;
  let rows = remember(rowsAsPublished, table, () => [...body.rows]);
  const way = header.ariaSort === 'ascending' ? 'descending' : header.ariaSort ? null : 'ascending';
  const sign = way === 'ascending' ? 1 : -1;
  const address = table.dataset.rows;
  table.closest('.table')?.querySelector('[role=alert]')?.remove();
  if (way && address) {
    table.ariaBusy = 'true';
    try {
      const { sortedRows } = await import('./all-rows.ts');
      rows = await sortedRows(address, rows.length, header.cellIndex, sign);
    } catch {
      // To sort only the rows at hand would put a wrong one on top.
      const textContent = 'The other rows could not be loaded, so the table was not sorted.';
      const alert = Object.assign(document.createElement('p'), { className: 'caveat', role: 'alert', textContent });
      return table.parentElement?.before(alert);
    } finally {
      table.ariaBusy = null;
    }
  } else if (way) rows = sorted(rows, header, sign);
  for (const other of table.querySelectorAll('thead th')) other.ariaSort = other === header ? way : null;
  body.replaceChildren(...rows);
  table.parentElement?.scrollTo({ top: 0 });
}
