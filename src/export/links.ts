import { posix } from 'node:path';
import Slugger from 'github-slugger';
import type { Element, ElementContent } from 'hast';
import { visit } from 'unist-util-visit';
import type { Evaluation } from '../analysis/evaluation.ts';
import { remember } from '../base/collections.ts';
import { decodePath } from '../base/url.ts';
import { INDEX_ROUTES, runFile, SECTIONS } from '../model/routes.ts';
import type { ExportContext } from './context.ts';
import { element, IN_HUB } from './elements.ts';

/** Stands where a link's target needs an id of its own. */
export const ANCHOR_TAG = 'perfhub-anchor';

/** The Markdown file for a page's route. MkDocs takes an index.md or a README.md for the page of its folder. */
export const pathOf = (route: string): string =>
  route === '' || /(?:^|\/)(?:index|readme)\/$/i.test(route) ? `${route}index.md` : `${route.slice(0, -1)}.md`;

/** What takes the place of a generated page that is not exported. */
function standIn({ hub }: Evaluation, route: string): [route: string, fragment: string] | null {
  if (route === INDEX_ROUTES.studies) return [INDEX_ROUTES.home, SECTIONS.home.studies];
  if (route === INDEX_ROUTES.guides) return [INDEX_ROUTES.home, SECTIONS.home.guides];
  const dataset = [...hub.datasets.values()].find((candidate) => candidate.route === route);
  return dataset ? [runFile(dataset, dataset.published.id), ''] : null;
}

/** Whether a link to this page of the site leads somewhere in an export. */
export const isExported = (evaluation: Evaluation, route: string): boolean =>
  route === INDEX_ROUTES.home ||
  standIn(evaluation, route) !== null ||
  evaluation.hub.pages.some((page) => page.route === route && page.kind !== 'scenario');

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
export function settleLinks({ evaluation, files }: ExportContext, pages: Map<string, Element>): Set<string> {
  const fragments = new Map([...pages].map(([route, page]) => [route, fragmentsOf(page)]));
  const anchors = new Map<string, Set<string>>();
  const linked = new Set<string>();

  function settled(address: string, from: string): string | undefined {
    const whole = address.startsWith('#') ? `${IN_HUB}${encodeURIComponent(from)}${address}` : address;
    if (!whole.startsWith(IN_HUB)) return address;
    const [, typed = '', hash = ''] = /^([^?#]*)[^#]*#?(.*)$/s.exec(whole.slice(IN_HUB.length)) ?? [];
    const [route, id] = standIn(evaluation, decodePath(typed)) ?? [decodePath(typed), decodePath(hash)];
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
