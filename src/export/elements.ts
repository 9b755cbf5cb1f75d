import type { Element, ElementContent, Properties } from 'hast';
import type { TextTable } from '../wording/table.ts';

// A page is put together as an HTML tree, since that is the one form that Markdown, MDX and raw HTML all turn into.

export type Content = ElementContent | string | null | undefined | false | Content[];

export function nodesOf(content: Content): ElementContent[] {
  if (!content) return [];
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  return [typeof content === 'string' ? { type: 'text', value: content } : content];
}

export const element = (tagName: string, content: Content, properties: Properties = {}): Element => ({
  type: 'element',
  tagName,
  properties,
  children: nodesOf(content),
});

export const paragraph = (...content: Content[]): Element => element('p', content);
export const strong = (...content: Content[]): Element => element('strong', content);
export const caveat = (text: string | null | undefined): Content => text && ` (${text})`;

export const joined = (items: Content[], separator = ', '): Content =>
  items.map((item, index) => [index > 0 && separator, item]);

export const bullets = (items: Content[]): Content =>
  items.length > 0 &&
  element(
    'ul',
    items.map((item) => element('li', item)),
  );

/** Nothing, if there is nothing to put under the heading. */
export const section = (id: string, title: string, content: Content): Content =>
  nodesOf(content).length > 0 && [element('h2', title, { id }), content];

/** Starts an address that is still a route of the hub. `settleLinks` makes a relative path of it. */
export const IN_HUB = 'perfhub:';

export const addressOf = (route: string, suffix = ''): string => `${IN_HUB}${encodeURIComponent(route)}${suffix}`;

export const link = (content: Content, route: string, anchor?: string): Element =>
  element('a', content, { href: addressOf(route, anchor === undefined ? '' : `#${encodeURIComponent(anchor)}`) });

export function table({ columns, rows }: TextTable): Content {
  // A caveat follows the row's name. After a number it would seem to be about that number, so it gets a column.
  const nameColumn = columns.findIndex(({ numeric }) => !numeric);
  const hasNoteColumn = nameColumn === -1 && rows.some(({ note }) => note);
  const head = columns.map(({ title, numeric }) => element('th', title, numeric ? { align: 'right' } : {}));
  const body = rows.map(({ cells, note, isSummary }) => [
    cells.map((cell, index) => element('td', [isSummary ? strong(cell) : cell, index === nameColumn && caveat(note)])),
    hasNoteColumn && element('td', note),
  ]);
  const lines = [[head, hasNoteColumn && element('th', 'Note')], ...body].map((cells) => element('tr', cells));
  return rows.length > 0 && element('table', lines);
}
