import { posix } from 'node:path';
import Slugger from 'github-slugger';
import type { Element, ElementContent } from 'hast';
import { visit } from 'unist-util-visit';
import { remember } from '../base/collections.ts';
import { decodePath } from '../base/url.ts';
import { INDEX_ROUTES, SECTIONS } from '../model/routes.ts';
import type { ExportContext } from './context.ts';
import { element, IN_HUB } from './elements.ts';

/** Stands where a link's target needs an id of its own. */
export const ANCHOR_TAG = 'perfhub-anchor';

// MkDocs takes an index.md or a README.md for the page of its folder, and Docusaurus also data/data.md.
const IN_OWN_FOLDER = /^(?:scenarios\/|data\/(?:data\/)?)?$|(?:^|\/)(?:index|readme)\/$/i;

/** The Markdown file for a page's route. */
export const pathOf = (route: string): string =>
  IN_OWN_FOLDER.test(route) ? `${route}index.md` : `${route.slice(0, -1)}.md`;

/** The sections of the front page that take the place of lists that are not exported. */
export const STAND_INS = new Map<string, [route: string, fragment: string]>([
  [INDEX_ROUTES.studies, [INDEX_ROUTES.home, SECTIONS.home.studies]],
  [INDEX_ROUTES.guides, [INDEX_ROUTES.home, SECTIONS.home.guides]],
]);

const textOf = (node: ElementContent): string =>
  node.type === 'element' ? node.children.map(textOf).join('') : node.type === 'text' ? node.value : '';

/** The fragment that leads to each id of a page: a heading's own where every renderer derives the same, else null. */
function fragmentsOf(page: Element): Map<string, string | null> {
  const fragments = new Map<string, string | null>();
  // Python-Markdown also drops accents and joins dashes, so a slug that it could give twice is not relied on.
  const slugger = new Slugger();
  visit(page, 'element', (node) => {
    const words = /^h[1-6]$/.test(node.tagName) ? textOf(node) : '';
    const plain = words
      .normalize('NFKD')
      .replace(/[^\w\s-]/g, '')
      .trim()
      .replace(/[\s-]+/g, '-')
      .toLowerCase();
    const isFirst = slugger.slug(plain) === plain;
    // Docusaurus gives the title no id.
    const isPortable = isFirst && node.tagName !== 'h1' && /^[a-z\d]+(?:[ _-][a-z\d]+)*$/i.test(words);
    const id = node.properties.id ?? (node.tagName === 'a' ? node.properties.name : undefined);
    if (id !== undefined && !fragments.has(String(id))) fragments.set(String(id), isPortable ? plain : null);
  });
  return fragments;
}

function addAnchors(parent: Element, wanted: Set<string>): void {
  parent.children = parent.children.flatMap((node) => {
    if (node.type !== 'element') return node;
    const id = String(node.properties.id ?? node.properties.name);
    const anchor = wanted.delete(id) && element(ANCHOR_TAG, null, { id });
    addAnchors(node, wanted);
    if (!anchor) return node;
    if (!/^(?:p|li|td|th)$/.test(node.tagName)) return [anchor, node];
    const [first] = node.children.filter((child) => child.type !== 'text' || child.value.trim() !== '');
    (first?.type === 'element' && first.tagName === 'p' ? first : node).children.unshift(anchor);
    return node;
  });
}

/** Makes every link within the hub relative, and gives its target an anchor. Returns the files that are linked to. */
export function settleLinks({ files }: ExportContext, pages: Map<string, Element>): Set<string> {
  const fragments = new Map([...pages].map(([route, page]) => [route, fragmentsOf(page)]));
  const anchors = new Map<string, Set<string>>();
  const linked = new Set<string>();

  function settled(address: string, from: string): string | undefined {
    const whole = address.startsWith('#') ? `${IN_HUB}${encodeURIComponent(from)}${address}` : address;
    if (!whole.startsWith(IN_HUB)) return address;
    const [, typed = '', hash = ''] = /^([^?#]*)[^#]*#?(.*)$/s.exec(whole.slice(IN_HUB.length)) ?? [];
    const [route, id] = STAND_INS.get(decodePath(typed)) ?? [decodePath(typed), decodePath(hash)];
    const wayTo = (path: string): string =>
      posix
        .relative(posix.dirname(`/${pathOf(from)}`), `/${path}`)
        .split('/')
        .map(encodeURIComponent)
        .join('/');
    const ids = fragments.get(route);
    if (!ids) {
      if (!files.has(route)) return undefined;
      linked.add(route);
      return wayTo(route) + (id && `#${hash}`);
    }
    const fragment = ids.get(id);
    if (fragment === undefined) return wayTo(pathOf(route));
    if (fragment === null) remember(anchors, route, () => new Set<string>()).add(id);
    return `${route === from ? '' : wayTo(pathOf(route))}#${encodeURIComponent(fragment ?? id)}`;
  }

  function settleIn(node: Element, from: string, isInLink: boolean): void {
    const { properties } = node;
    if (typeof properties.src === 'string') properties.src = settled(properties.src, from);
    if (node.tagName === 'a') {
      properties.href = isInLink || typeof properties.href !== 'string' ? undefined : settled(properties.href, from);
      if (properties.href === undefined) node.tagName = 'span';
    }
    for (const child of node.children)
      if (child.type === 'element') settleIn(child, from, isInLink || node.tagName === 'a');
  }

  for (const [route, page] of pages) settleIn(page, route, false);
  for (const [route, page] of pages) addAnchors(page, anchors.get(route) ?? new Set());
  return linked;
}
