import type { ComponentChildren } from 'preact';
import type { Page } from '../model/page.ts';
import type { NavLink } from './navigation.ts';

export interface ContentsEntry {
  id: string;
  title: ComponentChildren;
  isNested?: boolean;
}

/** A part of a page that perfhub writes, under a heading of its own. */
export interface Section {
  id: string;
  title: string;
  content: ComponentChildren;
  /** Its own subheadings. */
  entries?: ContentsEntry[];
  /** Whether search should find the page by it. Lists of other pages only get in the way. */
  isSearchable?: boolean;
}

/** What a page shows. The layout adds everything around it. */
export interface View {
  title: string;
  /** For search engines and previews. */
  description: string | null;
  /** Under the title. */
  lead?: ComponentChildren;
  /** The pages above it, after the front page. */
  trail: NavLink[];
  /** Between the title and the body. */
  opening?: ComponentChildren;
  /** What perfhub writes before the body, and after it. */
  before?: Section[];
  after?: Section[];
  /** After the body, with no heading. */
  closing?: ComponentChildren;
  /** A wide page has no table of contents. */
  layout?: 'article' | 'wide' | 'home';
  /** What search results call it; without one, it is left out of search. */
  searchKind?: string;
  /** Schema.org metadata. */
  structuredData?: object;
}

/** What an index adds to the parts that all indexes share. */
export type IndexView = Pick<View, 'description' | 'closing' | 'after'>;

export interface PagePlan {
  route: string;
  /** The written page whose body it shows. */
  page: Page | null;
  view(): View;
}

/** An id for a generated section that none of the page's own headings has. */
export function freeId(page: Page | null, id: string): string {
  return page?.headings.some(({ anchor }) => anchor === id) ? freeId(page, `_${id}`) : id;
}
