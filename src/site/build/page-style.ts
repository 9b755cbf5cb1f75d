import { decodePath } from '../../base/url.ts';
import type { Site } from '../site.ts';
import type { Address } from './address.ts';

/** How pages are named and linked to: Astro's `build.format` and `trailingSlash`. */
export interface PageStyle {
  format: 'directory' | 'file' | 'preserve';
  trailingSlash: 'always' | 'never' | 'ignore';
}

/** The renderer's own style: `a/index.html`, linked to as `a/`. */
export const FOLDERS: PageStyle = { format: 'directory', trailingSlash: 'ignore' };

const INDEX = 'index.html';

const asFiles = ({ format, trailingSlash }: PageStyle): boolean => format === 'file' && trailingSlash !== 'always';

/** The route of the page at one of a Site's paths; null if that is no page. */
export const routeOf = (path: string): string | null =>
  path === INDEX || path.endsWith(`/${INDEX}`) ? path.slice(0, -INDEX.length) : null;

export const routesOf = (site: Site): Set<string> =>
  new Set([
    ...[...site.files.keys()].flatMap((path) => routeOf(path) ?? []),
    ...site.codePages.map(({ route }) => route),
  ]);

export const pageFile = (route: string, style: PageStyle = FOLDERS): string =>
  asFiles(style) && route !== '' ? `${route.slice(0, -1)}.html` : `${route}${INDEX}`;

export function pageLink(route: string, style: PageStyle): string {
  if (style.trailingSlash === 'never') return route.slice(0, -1);
  return asFiles(style) && route !== '' ? pageFile(route, style) : route;
}

/** A function that rewrites the links to the site's pages, in HTML and in the sitemap, into `style`. */
export function linkRestyler(site: Site, { base, origin }: Address, style: PageStyle): (markup: string) => string {
  if (style.trailingSlash !== 'never' && !asFiles(style)) return (markup) => markup;
  const routes = routesOf(site);
  const restyled = (address: string): string => {
    const root = [base, `${origin}${base}`].find((start) => address.startsWith(start));
    if (root === undefined) return address;
    const route = address.slice(root.length);
    if (!routes.has(decodePath(route))) return address;
    const isBare = route === '' && base !== '/' && style.trailingSlash === 'never';
    return isBare ? root.slice(0, -1) : `${root}${pageLink(route, style)}`;
  };
  return (markup) => markup.replace(/(?<=\shref="|"og:url" content="|<loc>)[^"<?#]+/g, restyled);
}
