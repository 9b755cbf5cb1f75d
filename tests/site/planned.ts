import type { Element, Nodes, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { selectAll } from 'hast-util-select';
import { toString as rawText } from 'hast-util-to-string';
import { formatDiagnostic, isError } from '../../src/base/diagnostics.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { loadHub } from '../../src/load/hub.ts';
import { planSite } from '../../src/site/plan.ts';
import type { Site, SiteOptions } from '../../src/site/site.ts';

export interface ParsedPage {
  html: string;
  all(selector: string): Element[];
  /** The text of each match, with white space as a browser shows it. */
  texts(selector: string): string[];
  /** An attribute of each match, by its DOM name. */
  values(selector: string, property: string): unknown[];
}

export interface Planned extends Site {
  text(path: string): Promise<string>;
  page(route: string): Promise<ParsedPage>;
  /** Every HTML file, by its path. */
  pages(): Promise<Map<string, ParsedPage>>;
}

const textOf = (node: Nodes): string => rawText(node).replace(/\s+/g, ' ').trim();

/** Parses as a browser does, and throws where a browser would have to guess. */
function parse(html: string): ParsedPage {
  const tree: Root = fromHtml(html, {
    onerror: (error) => {
      throw error;
    },
  });
  const all = (selector: string): Element[] => selectAll(selector, tree);
  return {
    html,
    all,
    texts: (selector) => all(selector).map(textOf),
    values: (selector, property) => all(selector).map(({ properties }) => properties[property]),
  };
}

/** Plans the site of the hub in `root`, which must have no errors. Nothing is written. */
export function planned(root: string, options: Partial<SiteOptions> = {}): Planned {
  const evaluation = evaluate(loadHub(root));
  const errors = evaluation.diagnostics.filter(isError);
  if (errors.length > 0) throw new Error(errors.map(formatDiagnostic).join('\n'));
  const site = planSite(evaluation, { base: '/', origin: null, embedded: false, ...options });
  const text = async (path: string): Promise<string> => {
    const file = site.files.get(path);
    if (!file) throw new Error(`The site has no ${path}.`);
    return Buffer.from(await file.content()).toString();
  };
  const pages = async (): Promise<Map<string, ParsedPage>> => {
    const paths = [...site.files.keys()].filter((path) => path.endsWith('.html'));
    return new Map(await Promise.all(paths.map(async (path) => [path, parse(await text(path))] as const)));
  };
  return { ...site, text, pages, page: async (route) => parse(await text(`${route}index.html`)) };
}

/** Every link, image, script and anchor of the site that leads nowhere. */
export async function deadLinks(site: Planned, base: string): Promise<string[]> {
  const pages = await site.pages();
  const ids = new Map([...pages].map(([path, page]) => [path, new Set(page.values('[id]', 'id'))]));
  return [...pages].flatMap(([path, page]) =>
    [...page.values('[href]', 'href'), ...page.values('[src]', 'src')].map(String).flatMap((address) => {
      const url = new URL(address, `https://hub.invalid${base}${path}`);
      if (url.hostname !== 'hub.invalid') return [];
      const target = decodeURIComponent(url.pathname.slice(base.length)).replace(/(?<=^|\/)$/, 'index.html');
      const exists = url.pathname.startsWith(base) && site.files.has(target);
      const hasAnchor = url.hash === '' || ids.get(target)?.has(decodeURIComponent(url.hash.slice(1)));
      return exists && hasAnchor ? [] : [`${path}: ${address}`];
    }),
  );
}
