import { setImmediate } from 'node:timers/promises';
import { partsFile, searchParts } from '../search.ts';
import type { Site, SiteFile, SiteOptions } from '../site.ts';
import { FOLDERS, linkRestyler, type PageStyle, pageFile, pageLink, routeOf, routesOf } from './page-style.ts';
import { type Content, type SiteSink, SiteWriter } from './writer/site-writer.ts';

interface RenderOptions extends SiteOptions {
  style?: PageStyle;
  /** The HTML of the code pages, by route. */
  compiled: Map<string, string>;
  /** Gives null for a file that the out folder has already. */
  contentOf?(path: string, file: SiteFile): Promise<Content | null>;
}

export interface EmitOptions extends RenderOptions {
  /** Takes each file, by its path from the hub's root. */
  write(path: string, content: Content): void;
}

/** A pause lets signals through, and the messages to and from Pagefind. */
const MS_BETWEEN_PAUSES = 4;

/** Renders every file of a site. The pages come first, so that Pagefind finishes while the rest is made. */
export async function renderSite(site: Site, sink: SiteSink, options: RenderOptions): Promise<void> {
  const { style = FOLDERS, compiled, contentOf = (_, file) => file.content() } = options;
  const restyle = linkRestyler(site, options, style);
  let lastPause = 0;

  async function make(path: string): Promise<Content | null | undefined> {
    if (performance.now() - lastPause > MS_BETWEEN_PAUSES) {
      await setImmediate();
      await sink.drain?.();
      lastPause = performance.now();
    }
    const file = site.files.get(path);
    return file && contentOf(path, file);
  }

  const parts = searchParts([...routesOf(site)]);
  for (const [part, routes] of parts.entries()) {
    for (const route of routes) {
      const content = compiled.get(route) ?? (await make(pageFile(route)));
      // The author's own files come as bytes, and stay as they are.
      if (content instanceof Uint8Array) sink.write(pageFile(route), content);
      else if (content !== undefined)
        sink.writePage(pageFile(route, style), content && restyle(content), pageLink(route, style), part);
    }
    sink.endPart(part);
  }
  for (const path of site.files.keys()) {
    if (routeOf(path) !== null) continue;
    const content = (await make(path)) ?? null;
    sink.write(path, typeof content === 'string' && /\.(?:html|xml)$/.test(path) ? restyle(content) : content);
  }
  sink.write(...partsFile(parts.length));
}

/** Pagefind indexes only marked pages once it meets one, so the hub's marks would change the host's own search. */
const hiddenFromHostSearch = (html: string): string =>
  html.replace(/(?<=<\w[^<>]*) data-pagefind-body(?:="\w*")?/, '').replace('<body', '<body data-pagefind-ignore="all"');

/** Hands every file of a site to `write`, its search index included. */
export async function emitSite(site: Site, { write, ...options }: EmitOptions): Promise<void> {
  const writer = new SiteWriter();
  writer.open((path, content) => {
    const isHidden = options.embedded && typeof content === 'string' && path.endsWith('.html');
    write(path, isHidden ? hiddenFromHostSearch(content) : content);
  });
  try {
    await renderSite(site, writer, options);
    await writer.finish();
  } finally {
    await writer.close();
  }
}
