import type { Page } from '../model/page.ts';
import type { NavLink } from './navigation.ts';
import type { Content, NodeOf } from './nodes.ts';

/** What a page shows, whichever printer prints it. */
export interface View {
  title: string;
  /** For search engines and previews. */
  description: string | null;
  /** Under the title. */
  lead?: Content;
  /** The pages above it, after the front page. */
  trail: NavLink[];
  /** What perfhub writes before the author's body, and after it. */
  before?: Content;
  after?: Content;
  /** A wide page has no table of contents. */
  layout?: 'article' | 'wide' | 'home';
  /** What search results call it; without one, it is left out of search. */
  searchKind?: string;
  /** Schema.org metadata, given the address of each route. */
  structuredData?(address: (route: string) => string): object;
}

/** What an index adds to the parts that all indexes share. */
export type IndexView = Pick<View, 'description' | 'after'>;

export interface Document extends Omit<View, 'before' | 'after'> {
  /** The id of the heading that the title stands in for. */
  titleId: string | undefined;
  /** Everything under the lead. */
  content: Content;
  /** The node of `content` that the author wrote. */
  body: NodeOf<'body'> | null;
}

export interface PagePlan {
  route: string;
  /** The written page whose body it shows. */
  page: Page | null;
  view(): View;
  /** All that `view` uses, apart from the context. With it, a build can tell that the page is as it was. */
  subject?: object | undefined;
}

/** An id for a generated section that none of the page's own headings has. */
export function freeId(page: Page | null, id: string): string {
  return page?.headings.some(({ anchor }) => anchor === id) ? freeId(page, `_${id}`) : id;
}
