import type { NavLink } from './navigation.ts';
import { type Content, type Medium, type Node, nodesOf } from './nodes.ts';

// Short ways to write the nodes that pages use most.

export const SLOT: Node = { type: 'slot' };

export const strong = (...children: Content[]): Node => ({ type: 'phrase', tag: 'strong', children });
export const code = (text: string): Node => ({ type: 'phrase', tag: 'code', children: text });
export const span = (role: string, children: Content): Node => ({ type: 'phrase', tag: 'span', role, children });

export const caveat = (text: string | null | undefined, role = 'caveat'): Content =>
  text && { type: 'caveat', text, role };

export const link = (to: NavLink, children: Content = to.title): Node => ({
  type: 'link',
  to: { route: to.route, anchor: to.anchor },
  children,
});

export const linkHere = (anchor: string, children: Content): Node => ({ type: 'link', to: { anchor }, children });

export const download = (route: string, children: Content, role?: string, name?: string): Node => ({
  type: 'link',
  to: { route },
  download: name ?? true,
  role,
  children,
});

export const paragraph = (children: Content, role?: string): Node => ({ type: 'paragraph', role, children });
export const group = (role: string, children: Content): Node => ({ type: 'group', role, children });
export const unsearched = (role: string, children: Content): Node => ({
  type: 'group',
  role,
  isUnsearched: true,
  children,
});
export const list = (items: Content[], role?: string): Node => ({ type: 'list', role, items });

/** What a list of pages says while it has none. */
export const empty = (...children: Content[]): Node => paragraph(children, 'empty');

export const only = (media: Medium[], ...children: Content[]): Node => ({ type: 'only', media, children });

/** Nothing, if there is nothing to put under the heading. Lists of other pages only get in the way of search. */
export const section = (id: string, title: string, children: Content, isSearchable = false): Content =>
  nodesOf(children).length > 0 && { type: 'section', id, title, children, isSearchable };

/** Terms, each with what it stands for. Those with nothing to say are left out. */
export function facts(entries: Record<string, Content[]>): Content {
  const known = Object.entries(entries)
    .map(([term, values]) => ({ term, values: values.filter((value) => nodesOf(value).length > 0) }))
    .filter(({ values }) => values.length > 0);
  return known.length > 0 && { type: 'facts', facts: known };
}

export const joined = (items: Content[], separator = ', '): Content[] =>
  items.map((item, index) => [index > 0 && separator, item]);
