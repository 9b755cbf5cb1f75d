import type { ValueName } from '../../analysis/data/value-names.ts';
import type { Scenario } from '../../analysis/evaluation.ts';
import type { Column, Table } from '../../tables/table.ts';
import { type TextRow, type TextTable, textColumn } from '../../wording/table.ts';
import { code, link } from '../build.ts';
import type { Cell, Content, Node } from '../nodes.ts';
import { lineAnchor } from './dataset-rows.ts';

interface Options {
  caption?: string | null;
  /** Links each row to its scenario's page. */
  scenarios?: Map<string, Scenario> | undefined;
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

/** A cell's text, as code or as a link where the dataset asks for that, else linked to its scenario's page. */
function cellContent(text: string, name: Omit<ValueName, 'text'> | undefined, scenario: Scenario | undefined): Content {
  if (text === '') return text;
  const children = name?.isCode ? code(text) : text;
  if (name?.href) return { type: 'link', to: { url: name.href }, children };
  return scenario ? link({ title: text, route: scenario.route }, children) : children;
}

export function dataTable({ columns, rows }: TextTable, { caption, scenarios, source }: Options = {}): Node {
  // A caveat follows the row's name. After a number it would seem to be about that number, so it gets a column.
  const nameColumn = columns.findIndex(({ numeric }) => !numeric);
  const hasNoteColumn = nameColumn === -1 && rows.some(({ note }) => note);

  function cellsOf(row: TextRow, position: number): Cell[] {
    const scenario = row.scenario ? scenarios?.get(row.scenario) : undefined;
    const cells = row.cells.map((text, index) => ({
      content: cellContent(text, row.names?.[index], index === 0 ? scenario : undefined),
      role: columns[index]?.numeric ? 'number' : isOneWord(text) ? 'word' : undefined,
      note: index === nameColumn ? row.note : null,
      value: sortValue(source?.columns[index], position, text),
    }));
    return hasNoteColumn ? [...cells, { content: row.note, role: 'caveat' }] : cells;
  }

  return {
    type: 'table',
    role: 'data',
    caption,
    isSortable: source !== undefined,
    columns: hasNoteColumn ? [...columns, textColumn('Note')] : columns,
    rows: rows.map((row, position) => ({
      id: source && lineAnchor(source.lineOf(position)),
      isSummary: row.isSummary,
      cells: cellsOf(row, position),
    })),
  };
}

/** A table whose cells hold links or marks. */
export const richTable = (titles: string[], rows: Content[][]): Node => ({
  type: 'table',
  columns: titles.map(textColumn),
  rows: rows.map((cells) => ({ cells: cells.map((content) => ({ content })) })),
});
