import { setImmediate } from 'node:timers/promises';
import { type SearchPage, searchIndex } from '../search.ts';
import type { Site, SiteOptions } from '../site.ts';
import { FOLDERS, linkRestyler, type PageStyle, pageFile, pageLink, routeOf } from './page-style.ts';

export interface EmitOptions extends SiteOptions {
  style?: PageStyle;
  /** The HTML of the code pages, by route. */
  compiled: Map<string, string>;
  /** Takes each file, by its path from the hub's root. */
  write(path: string, content: string | Uint8Array): void;
}

/** Pagefind indexes only marked pages once it meets one, so the hub's marks would change the host's own search. */
const hiddenFromHostSearch = (html: string): string =>
  html.replace(/(?<=<\w[^<>]*) data-pagefind-body(?:="\w*")?/, '').replace('<body', '<body data-pagefind-ignore="all"');

/** Renders every file of a site, its search index included. The command and the integration both build with this. */
export async function emitSite(
  site: Site,
  { style = FOLDERS, compiled, write, ...options }: EmitOptions,
): Promise<void> {
  const restyle = linkRestyler(site, options, style);

  function writePage(route: string, rendered: string): SearchPage {
    const html = restyle(rendered);
    write(pageFile(route, style), options.embedded ? hiddenFromHostSearch(html) : html);
    return { link: pageLink(route, style), html };
  }

  async function* pages(): AsyncGenerator<SearchPage> {
    for (const [route, html] of compiled) yield writePage(route, html);
    for (const [path, file] of site.files) {
      const route = routeOf(path);
      if (route === null) continue;
      const content = await file.content();
      // The author's own files come as bytes, and stay as they are.
      if (typeof content === 'string') yield writePage(route, content);
      else write(path, content);
    }
  }

  async function writeOtherFiles(): Promise<void> {
    for (const [path, file] of site.files) {
      if (routeOf(path) !== null) continue;
      const content = await file.content();
      write(path, typeof content === 'string' && /\.(?:html|xml)$/.test(path) ? restyle(content) : content);
      // Lets the messages to and from Pagefind through.
      await setImmediate();
    }
  }

  for (const [path, content] of await searchIndex(pages(), writeOtherFiles)) write(path, content);
}
