import type { Element, ElementContent, Properties } from 'hast';

// A document becomes Markdown by way of an HTML tree, since that is the one form that Markdown, MDX and raw HTML all turn into.

export type Markup = ElementContent | string | null | undefined | false | Markup[];

export function elementsOf(content: Markup): ElementContent[] {
  if (!content) return [];
  if (Array.isArray(content)) return content.flatMap(elementsOf);
  return [typeof content === 'string' ? { type: 'text', value: content } : content];
}

export const element = (tagName: string, content: Markup, properties: Properties = {}): Element => ({
  type: 'element',
  tagName,
  properties,
  children: elementsOf(content),
});

export const paragraph = (...content: Markup[]): Element => element('p', content);
export const strong = (...content: Markup[]): Element => element('strong', content);
export const caveat = (text: string | null | undefined): Markup => text && ` (${text})`;

export const bullets = (items: Markup[]): Markup =>
  items.length > 0 &&
  element(
    'ul',
    items.map((item) => element('li', item)),
  );

/** Starts an address that is still a route of the hub. `settleLinks` makes a relative path of it. */
export const IN_HUB = 'perfhub:';

export const addressOf = (route: string, suffix = ''): string => `${IN_HUB}${encodeURIComponent(route)}${suffix}`;
