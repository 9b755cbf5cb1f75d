import type { PagePlan } from '../document/document.ts';
import { accentOf } from '../evaluation/accent.ts';
import { feedFile } from '../model/routes.ts';
import type { SiteContext } from './context.ts';
import { changesFeed } from './feed.ts';

const DEFAULT_ACCENT = '#2f5bd8';
export const FAVICON = 'favicon.svg';
export const SITEMAP = 'sitemap.xml';

/** Three bars, on a square of 32. */
export const MARK_PATH = 'M9 23v-5M16 23V13M23 23V9';

// The schema allows no character in a colour that could end the attribute.
const favicon = (accent: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="${accent}"/><path d="${MARK_PATH}" stroke="#fff" stroke-width="4" stroke-linecap="round"/></svg>\n`;

function sitemap(addresses: string[]): string {
  const entries = addresses.map((address) => `<url><loc>${address.replaceAll('&', '&amp;')}</loc></url>\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
}

/** The files beside the front page that browsers and crawlers look for. */
export function* rootFiles(site: SiteContext, pages: PagePlan[]): Generator<[string, () => string]> {
  const { hub, options, href } = site;
  const { origin, base, embedded } = options;
  yield [FAVICON, () => favicon(accentOf(hub.config) ?? DEFAULT_ACCENT)];
  yield [feedFile(hub), () => changesFeed(site)];
  if (origin === null) return;
  yield [SITEMAP, () => sitemap(pages.map(({ route }) => origin + href(route)))];
  // Crawlers read robots.txt only at the root of a host.
  if (base === '/' && !embedded)
    yield ['robots.txt', () => `User-agent: *\nAllow: /\n\nSitemap: ${origin}${href(SITEMAP)}\n`];
}
