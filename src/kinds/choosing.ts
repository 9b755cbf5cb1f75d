import type { CaptionedTable } from '../wording/table.ts';

/** Something to tick or to pick. Its `name` goes into the address. */
export interface Option {
  name: string;
  label: string;
}

export interface Options {
  key: string;
  title: string;
  options: Option[];
}

/** What a reader has chosen, by key: the names that are ticked off in a list, or the one picked in a menu. */
export type Chosen = ReadonlyMap<string, readonly string[]>;

export interface HeadToHead {
  lines: string[];
  tables: CaptionedTable[];
}

/** How a reader makes a figure their own. Unlike a series that is switched off, these choices change its values. */
export interface Choosing<Shown, Keys> {
  /** What they make, as in "your ranking". */
  noun: string;
  /** Each has everything ticked as published. */
  lists(figure: Shown): Options[];
  /** Each has the published option first. */
  menus(figure: Shown): Options[];
  /** The keys that give the figure as chosen. They must leave its layout as it is. */
  keys(chosen: Chosen, figure: Shown): Partial<Keys>;
  /** Two points of one panel, by their x, in detail. Null if the panel lacks either. */
  headToHead?(panel: Shown, of: string, to: string): HeadToHead | null;
}
