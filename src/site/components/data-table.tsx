import type { ComponentChildren, VNode } from 'preact';
import type { Dataset } from '../../model/dataset.ts';
import type { Column, Table } from '../../tables/table.ts';
import type { TextRow, TextTable } from '../../wording/table.ts';
import { usePage } from '../context.ts';
import { lineAnchor } from '../dataset-rows.ts';
import { Caveat, TableFrame } from './elements.tsx';

interface Props {
  table: TextTable;
  caption?: string | null;
  /** Links each row to its scenario's page. */
  dataset?: Dataset;
  /** The file that it shows row for row. Such a table sorts, and each row can be linked to by its line. */
  source?: Table;
}

/** A cell's value, where its digits alone would sort it wrongly, as with `960us` above `1.2 ms`. */
function sortValue(column: Column | undefined, row: number, cell: string): number | undefined {
  const value = column?.kind === 'number' ? column.values[row] : undefined;
  return Object.is(value, Number.parseFloat(cell)) ? undefined : value;
}

/** A date or a short id, which must not break at its hyphens. */
const isOneWord = (cell: string): boolean => cell.includes('-') && /^\S{1,16}$/.test(cell);

export function DataTable({ table: { columns, rows }, caption, dataset, source }: Props): VNode {
  const { href, scenarios } = usePage();
  const classes = columns.map(({ numeric }) => (numeric ? 'number' : undefined));

  // A caveat follows the row's name. After a number it would seem to be about that number, so it gets a column.
  const nameColumn = columns.findIndex(({ numeric }) => !numeric);
  const hasNoteColumn = nameColumn === -1 && rows.some(({ note }) => note);

  function linked({ scenario: id }: TextRow, text: string): ComponentChildren {
    const scenario = dataset && id && text ? scenarios.get(dataset)?.get(id) : undefined;
    return scenario ? <a href={href(scenario.route)}>{text}</a> : text;
  }

  return (
    <TableFrame>
      <table class="data" data-sortable={source && true}>
        {caption && <caption>{caption}</caption>}
        <thead>
          <tr>
            {columns.map(({ title }, index) => (title ? <th class={classes[index]}>{title}</th> : <td />))}
            {hasNoteColumn && <th>Note</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr id={source && lineAnchor(source.lineOf(position))} class={row.isSummary ? 'summary' : undefined}>
              {row.cells.map((cell, index) => (
                <td
                  class={classes[index] ?? (isOneWord(cell) ? 'word' : undefined)}
                  data-value={sortValue(source?.columns[index], position, cell)}
                >
                  {index === 0 ? linked(row, cell) : cell}
                  {index === nameColumn && <Caveat text={row.note} />}
                </td>
              ))}
              {hasNoteColumn && <td class="caveat">{row.note}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </TableFrame>
  );
}

/** A table whose cells hold links or marks. */
export const RichTable = ({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }): VNode => (
  <TableFrame>
    <table>
      <thead>
        <tr>
          {columns.map((title) => (
            <th>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </TableFrame>
);
