import type { Evaluation } from '../analysis/evaluation.ts';
import { allPages, notFoundPage } from '../document/pages/all.ts';
import { isCut } from '../document/parts/dataset-rows.ts';
import { bundleFiles, rowsBundle } from '../evaluation/bundle.ts';
import { downloads } from '../export/downloads.ts';
import { readHubFile } from '../load/files.ts';
import { fileRoute, rowsFile } from '../model/routes.ts';
import { type SiteContext, siteContext } from './context.ts';
import { renderDocument, renderParts } from './render.tsx';
import { rootFiles } from './root-files.ts';
import type { CodePage, Site, SiteFile, SiteOptions } from './site.ts';

type Content = string | Uint8Array;
type Entry = [path: string, content: () => Content | Promise<Content>, subject?: unknown];

/** All of `public/`, and of the other folders only what a page links to. */
function* hubFiles({ evaluation, hub }: SiteContext): Generator<Entry> {
  for (const file of hub.files) if (file.startsWith('public/')) yield [fileRoute(file), () => readHubFile(hub, file)];
  for (const links of evaluation.links.values())
    for (const link of links.values()) if (link.kind === 'file') yield [link.route, () => readHubFile(hub, link.file)];
}

/** Lays out the site for an evaluation that has no errors. Nothing is rendered until it is asked for. */
export const planSite = (evaluation: Evaluation, options: SiteOptions): Site =>
  siteOf(siteContext(evaluation, options));

export function siteOf(site: SiteContext): Site {
  const { evaluation, options } = site;
  const files = new Map<string, SiteFile>();
  const add = (entries: Iterable<Entry>): void => {
    for (const [path, content, subject] of entries) files.set(path, { content: async () => content(), subject });
  };
  const pages = allPages(site);

  // The hub's own files replace the stock favicon, robots.txt and 404 page, but never a page or its data.
  add(rootFiles(site, pages));
  if (!options.embedded) add([['404.html', () => renderDocument(site, notFoundPage)]]);
  add(hubFiles(site));
  add([...site.assets.files].map(([route, content]) => [route, () => content]));
  add(downloads(evaluation));
  for (const result of evaluation.studies.values())
    add([...bundleFiles(evaluation, result)].map(([path, content]) => [path, content, result]));
  for (const view of evaluation.views.values())
    if (isCut(view.dataset)) add([[rowsFile(view.dataset), () => rowsBundle(evaluation, view), view]]);

  const codePages: CodePage[] = [];
  for (const plan of pages) {
    const { route, page } = plan;
    if (page?.hasCode) codePages.push({ route, file: page.file, parts: () => renderParts(site, plan, page) });
    else add([[`${route}index.html`, () => renderDocument(site, plan), plan.subject && [plan.subject, page]]]);
  }
  return { files, codePages };
}
