import type { ValueName } from '../analysis/data/value-names.ts';

/** A table ready to print, as HTML or as Markdown. */
export interface TextTable {
  columns: { title: string; numeric: boolean }[];
  rows: TextRow[];
}

export interface TextRow {
  cells: string[];
  /** For each cell that names a value, whether it is a link or code. */
  names?: (Omit<ValueName, 'text'> | undefined)[];
  /** The key value of the scenario that it shows, for a link. */
  scenario?: string | null;
  /** A caveat, such as `98% lost`. */
  note?: string | null;
  /** A sum or a total, set apart from the rows above. */
  isSummary?: boolean;
}

export interface CaptionedTable {
  caption: string | null;
  table: TextTable;
}

export interface FigureNote {
  kind: 'note' | 'warning';
  text: string;
}

export const textColumn = (title: string): TextTable['columns'][number] => ({ title, numeric: false });
export const numberColumn = (title: string): TextTable['columns'][number] => ({ title, numeric: true });
