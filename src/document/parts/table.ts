import type { Scenario } from '../../analysis/evaluation.ts';
import { type Names, namesOf } from '../../charts/names.ts';
import type { Column, Table } from '../../tables/table.ts';
import { type CellStyle, type TextRow, type TextTable, textColumn } from '../../wording/table.ts';
import { code, link, only, span, strong } from '../build.ts';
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
const ROOM = { prose: 100, paper: 135 };
/** Longer names wrap. */
const NAME_WIDTH = 24;
const ROWS_MEASURED = 50;
/** Names longer than this leave out what they all share. */
const LONG_NAME = 40;

/** About how many characters wide a table is, once its titles and its long names have wrapped. */
function widthOf({ columns, rows }: TextTable, padding: number): number {
  const measured = rows.slice(0, ROWS_MEASURED);
  const widths = columns.map(({ title }, index) =>
    Math.max(
      ...title.split(/[\s/_-]/).map(({ length }) => length),
      ...measured.map(({ cells, styles }) => (styles?.[index]?.isGap ? 0 : (cells[index]?.length ?? 0))),
    ),
  );
  return widths.reduce((sum, width) => sum + Math.min(width, NAME_WIDTH) + padding, 0);
}

export const isWiderThanProse = (table: TextTable): boolean => widthOf(table, 3) > ROOM.prose;

/** On paper a broad table gets small type, and one that is too wide even so wraps its rows into bands. */
const paperRole = (table: TextTable): string | false =>
  isWiderThanProse(table) && (widthOf(table, 1) > ROOM.paper ? 'broad banded' : 'broad');

/** A cell's value, where its digits alone would sort it wrongly, as with `960us` above `1.2 ms`. */
function sortValue(column: Column | undefined, row: number, cell: string): number | undefined {
  const value = column?.kind === 'number' ? column.values[row] : undefined;
  return Object.is(value, Number.parseFloat(cell)) ? undefined : value;
}

/** A date or a short id, which must not break at its hyphens. */
const isOneWord = (cell: string): boolean => cell.includes('-') && /^\S{1,16}$/.test(cell);

/** For each column of long names that are much alike, their short forms. A file's own rows stay as written. */
const shortNames = ({ columns, rows }: TextTable): (Names | undefined)[] =>
  columns.map(({ numeric }, index) => {
    const texts = numeric ? [] : rows.map(({ cells }) => cells[index] ?? '');
    const areNames = texts.some(({ length }) => length > LONG_NAME) && !texts.some((text) => text.includes(' '));
    return areNames ? namesOf(texts) : undefined;
  });

/** The shared parts stay in the text, so that a copy of the table has the whole names. */
function shortened(text: string, short = text): Content {
  const start = text.indexOf(short);
  const shared = (part: string): Content =>
    part && [only(['site'], span('shared', part)), only(['export', 'region'], part)];
  return short === text ? text : [shared(text.slice(0, start)), short, shared(text.slice(start + short.length))];
}

/** A cell's text, as code or as a link where the dataset asks for that, else linked to its scenario's page. */
function cellContent(text: string, name?: CellStyle, scenario?: Scenario, names?: Names): Content {
  if (text === '') return text;
  const children = name?.isCode ? code(text) : shortened(text, names?.short(text));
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
  const { columns, rows, isRanked, isMatrix, nameColumn = 0 } = table;
  const names = source ? [] : shortNames(table);
  const firstValue = columns.findIndex(({ numeric }, index) => numeric && index > nameColumn);
  // A caveat follows the row's name. After a number it would seem to be about that number, so it gets a column.
  const notedColumn = columns.findIndex(({ numeric }, index) => !numeric && index >= nameColumn);
  const hasNoteColumn = notedColumn === -1 && rows.some(({ note }) => note);

  function cellsOf(row: TextRow, position: number): Cell[] {
    const scenario = row.scenario ? scenarios?.get(row.scenario) : undefined;
    const cells = row.cells.map((text, index): Cell => {
      const style = row.styles?.[index];
      const content = cellContent(text, style, index === nameColumn ? scenario : undefined, names[index]);
      const anchor = source && cellAnchor(source.lineOf(position), index);
      const roles = [
        columns[index]?.numeric ? 'number' : isOneWord(text) && 'word',
        // Out of view and squeezed, such a text would make its row tall for no reason that a reader can see.
        !columns[index]?.numeric && firstValue >= 0 && index > firstValue && text.length > NAME_WIDTH && 'aside',
        style?.isGap && 'gap',
        style?.shade && `shade-${style.shade}`,
        style?.isHighlighted && 'highlighted',
      ];
      return {
        content: style?.isBest ? bestCell(content, isRanked) : content,
        role: roles.filter(Boolean).join(' ') || undefined,
        note: style?.note ?? (index === notedColumn ? row.note : null),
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
    role: ['data', isMatrix && 'matrix', source && 'rows', paperRole(table)].filter(Boolean).join(' '),
    caption,
    nameColumn,
    remark: names.flatMap((own) => own?.remark || []).join('. ') || undefined,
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
