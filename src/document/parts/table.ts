import type { Scenario } from '../../analysis/evaluation.ts';
import type { Column, Table } from '../../tables/table.ts';
import { type CellStyle, type TextRow, type TextTable, textColumn } from '../../wording/table.ts';
import { code, link, only, strong } from '../build.ts';
import type { Cell, Content, Node, NodeOf } from '../nodes.ts';
import { cellAnchor, lineAnchor } from './dataset-rows.ts';

interface Options {
  caption?: string | null;
  /** Links each row to its scenario's page. */
  scenarios?: Map<string, Scenario> | undefined;
  /** The file that it shows row for row. Each row can then be linked to by its line. */
  source?: Table;
  /** The anchors of the cells that claims link to. */
  linkedCells?: Set<string>;
}

/** A table with more rows folds. `long-tables.css` says how many it then shows. */
const MAX_UNFOLDED = 20;
/** How many characters fit across the prose, and across a sheet of paper in small type. */
const ROOM = { prose: 100, paper: 150 };
/** Longer names wrap. */
const NAME_WIDTH = 24;
const ROWS_MEASURED = 50;

/** About how many characters wide a table is, once its titles and its long names have wrapped. */
function widthOf({ columns, rows }: TextTable): number {
  const measured = rows.slice(0, ROWS_MEASURED);
  const widths = columns.map(({ title }, index) =>
    Math.max(
      ...title.split(/[\s/_-]/).map(({ length }) => length),
      ...measured.map(({ cells, styles }) => (styles?.[index]?.isGap ? 0 : (cells[index]?.length ?? 0))),
    ),
  );
  return widths.reduce((sum, width) => sum + Math.min(width, NAME_WIDTH) + 3, 0);
}

export const isWiderThanProse = (table: TextTable): boolean => widthOf(table) > ROOM.prose;

/** A cell's value, where its digits alone would sort it wrongly, as with `960us` above `1.2 ms`. */
function sortValue(column: Column | undefined, row: number, cell: string): number | undefined {
  const value = column?.kind === 'number' ? column.values[row] : undefined;
  return Object.is(value, Number.parseFloat(cell)) ? undefined : value;
}

/** A date or a short id, which must not break at its hyphens. */
const isOneWord = (cell: string): boolean => cell.includes('-') && /^\S{1,16}$/.test(cell);

/** A cell's text, as code or as a link where the dataset asks for that, else linked to its scenario's page. */
function cellContent(text: string, name: CellStyle | undefined, scenario: Scenario | undefined): Content {
  if (text === '') return text;
  const children = name?.isCode ? code(text) : text;
  if (name?.href) return { type: 'link', to: { url: name.href }, children };
  return scenario ? link({ title: text, route: scenario.route }, children) : children;
}

/** A page has a chart and a glance to say who is ahead, but in a README the table may stand alone. */
const bestCell = (content: Content, isRanked = false): Content =>
  isRanked ? strong(content) : [only(['region'], strong(content)), only(['site', 'export'], content)];

export function dataTable(
  table: TextTable,
  { caption, scenarios, source, linkedCells }: Options = {},
): NodeOf<'table'> {
  const { columns, rows, isRanked, isMatrix } = table;
  // A caveat follows the row's name. After a number it would seem to be about that number, so it gets a column.
  const nameColumn = columns.findIndex(({ numeric }) => !numeric);
  const hasNoteColumn = nameColumn === -1 && rows.some(({ note }) => note);

  function cellsOf(row: TextRow, position: number): Cell[] {
    const scenario = row.scenario ? scenarios?.get(row.scenario) : undefined;
    const cells = row.cells.map((text, index): Cell => {
      const style = row.styles?.[index];
      const content = cellContent(text, style, index === 0 ? scenario : undefined);
      const anchor = source && cellAnchor(source.lineOf(position), index);
      const roles = [
        columns[index]?.numeric ? 'number' : isOneWord(text) && 'word',
        style?.isGap && 'gap',
        style?.shade && `shade-${style.shade}`,
        style?.isHighlighted && 'highlighted',
      ];
      return {
        content: style?.isBest ? bestCell(content, isRanked) : content,
        role: roles.filter(Boolean).join(' ') || undefined,
        note: style?.note ?? (index === nameColumn ? row.note : null),
        id: anchor && linkedCells?.has(anchor) ? anchor : undefined,
        value: style?.value ?? sortValue(source?.columns[index], position, text),
        hint: style?.hint,
        isHeader: isMatrix && index === 0,
      };
    });
    return hasNoteColumn ? [...cells, { content: row.note, role: 'caveat' }] : cells;
  }

  return {
    type: 'table',
    role: ['data', isMatrix && 'matrix', source && 'rows', widthOf(table) > ROOM.paper && 'banded']
      .filter(Boolean)
      .join(' '),
    caption,
    isFolded: !source && !isMatrix && rows.length > MAX_UNFOLDED,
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
  isFolded: rows.length > MAX_UNFOLDED,
  columns: titles.map(textColumn),
  rows: rows.map((cells) => ({ cells: cells.map((content) => ({ content })) })),
});
