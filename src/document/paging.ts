import { link, list, strong } from './build.ts';
import type { NavLink } from './navigation.ts';
import type { Content } from './nodes.ts';

const ENTRIES_A_PAGE = 200;

/** A page of an index, counted from 0. No page of the hub's own has a tilde in its route. */
export const indexPage = (index: NavLink, page: number): NavLink =>
  page === 0 ? index : { title: `${index.title}, page ${page + 1}`, route: `${index.route}page~${page + 1}/` };

/** The page of an index that has the entry at `position`. */
export const pageWith = (index: NavLink, position = 0): NavLink =>
  indexPage(index, Math.floor(position / ENTRIES_A_PAGE));

export const pageCount = (entries: number): number => Math.ceil(entries / ENTRIES_A_PAGE) || 1;

export const entriesOn = <Entry>(page: number, all: Entry[]): Entry[] =>
  all.slice(page * ENTRIES_A_PAGE, (page + 1) * ENTRIES_A_PAGE);

export function pager(index: NavLink, page: number, count: number): Content {
  const items = Array.from({ length: count }, (_, other) =>
    other === page ? strong(`Page ${other + 1}`) : link(indexPage(index, other), `${other + 1}`),
  );
  return count > 1 && { type: 'group', tag: 'nav', role: 'pager', label: 'Pages', children: list(items, 'chips') };
}

/** On the first page, links to the sections that begin on later ones. They take the ids, so old links still arrive. */
export function laterSections(index: NavLink, sections: { title: string; anchor: string; size: number }[]): Content {
  let position = 0;
  const links = sections.flatMap(({ title, anchor, size }) => {
    const { route } = pageWith(index, position);
    position += size;
    return route === index.route ? [] : [{ type: 'link', to: { route, anchor }, id: anchor, children: title } as const];
  });
  return links.length > 0 && [{ type: 'heading', children: 'On later pages' }, list(links, 'chips')];
}
