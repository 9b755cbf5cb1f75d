/** A table ready to print, as HTML or as Markdown. */
export interface TextTable {
  columns: { title: string; numeric: boolean }[];
  rows: TextRow[];
  /** Whether it is there to show who is ahead, so that its best cells stand out wherever it is printed. */
  isRanked?: boolean;
  /** Whether its first cells name the rows, and all the others are values of one kind. */
  isMatrix?: boolean;
  /** The column that names the rows, if it is not the first. */
  nameColumn?: number | undefined;
}

export interface CellStyle {
  href?: string | null;
  isCode?: boolean;
  isBest?: boolean;
  isHighlighted?: boolean;
  /** Whether its text says why there is no value. */
  isGap?: boolean;
  /** How far behind the best it is, from 0 to 5. */
  shade?: number;
  /** The same in words. */
  hint?: string;
  /** What it sorts by, where the rows are in different units. */
  value?: number;
  /** A caveat on this cell alone. */
  note?: string | null;
}

export type StyledText = CellStyle & { text: string };

export interface TextRow {
  cells: string[];
  styles?: (CellStyle | undefined)[];
  /** The key value of the scenario that it shows, for a link. */
  scenario?: string | null;
  /** A caveat, such as `98% lost`. */
  note?: string | null;
  /** A sum or a total, set apart from the rows above. */
  isSummary?: boolean;
}

export interface CaptionedTable {
  caption: string | null;
  /** The words under which it is folded away. */
  foldedUnder?: string;
  table: TextTable;
}

export interface FigureNote {
  kind: 'note' | 'warning';
  text: string;
  /** The same for someone's own Markdown file, which has neither shading nor a download. */
  inRegion?: string;
}

export const textColumn = (title: string): TextTable['columns'][number] => ({ title, numeric: false });
export const numberColumn = (title: string): TextTable['columns'][number] => ({ title, numeric: true });
