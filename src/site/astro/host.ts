import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, IntegrationResolvedRoute } from 'astro';
import type { Evaluation } from '../../analysis/evaluation.ts';
import { type Diagnostic, formatDiagnostic } from '../../base/diagnostics.ts';
import { Failure } from '../../base/failure.ts';
import { listOf } from '../../base/text.ts';
import type { Hub } from '../../model/hub.ts';
import { basePath, siteAddress } from '../build/address.ts';
import { linkRestyler, type PageStyle, routesOf } from '../build/page-style.ts';
import type { Site, SiteOptions } from '../site.ts';
import { isCodePageRoute } from './code-pages.ts';

/** The Astro site that a hub is added to. */
export interface Host {
  config: AstroConfig;
  routes: IntegrationResolvedRoute[];
  /** Where the hub lies in it: empty, or as in `perf/`. */
  prefix: string;
  /** False where the host only uses the components. */
  publishesHub: boolean;
}

const ownRoutes = ({ routes }: Host): IntegrationResolvedRoute[] =>
  routes.filter(({ origin, pattern }) => origin !== 'internal' && !isCodePageRoute(pattern));

export const isEmbedded = (host: Host): boolean =>
  !host.publishesHub || host.prefix !== '' || ownRoutes(host).length > 0;

const bare = (path: string): string => path.replace(/^\/|\/$/g, '');

/** Whether the host has a fixed route at a path from the hub's root. */
export const hostHasRoute = (host: Host, path: string): boolean =>
  ownRoutes(host).some(({ pathname }) => pathname !== undefined && bare(pathname) === bare(`${host.prefix}${path}`));

export const pageStyleOf = ({ config }: Host): PageStyle => ({
  format: config.build.format,
  trailingSlash: config.trailingSlash,
});

export function siteOptionsOf(host: Host, hub: Hub): SiteOptions {
  const base = basePath(`${host.config.base}/${host.prefix}`);
  const { origin } = siteAddress(base, host.config.site ?? hub.config.site);
  return { base, origin, embedded: isEmbedded(host) };
}

/** The hub as the host's own pages quote it. */
export interface QuotedHub {
  evaluation: Evaluation;
  /** Where its pages are published, with a slash at the end; null if nowhere. */
  base: string | null;
  /** Rewrites the links to those pages as the host spells them. */
  restyle(html: string): string;
}

/** Without a `site` in the host, links lead to the one that hub.yaml names, if any. */
export function quotedHub(evaluation: Evaluation, site: Site | null, host: Host): QuotedHub {
  if (!site)
    return { evaluation, base: evaluation.hub.config.site?.replace(/\/*$/, '/') ?? null, restyle: (html) => html };
  const options = siteOptionsOf(host, evaluation.hub);
  return { evaluation, base: options.base, restyle: linkRestyler(site, options, pageStyleOf(host)) };
}

/** A problem of the hub in `root`, with its file named from where Astro was started. */
export const formatInHost = (diagnostic: Diagnostic, root: string): string =>
  formatDiagnostic({ ...diagnostic, file: relative('.', join(root, diagnostic.file)).replaceAll(sep, '/') });

export const clashFailure = (paths: string[]): Failure =>
  new Failure(
    `The hub and the site around it both have ${listOf(paths.map((path) => `/${path}`))}.`,
    "Give the hub a prefix that the site does not use, as in perfhub({ prefix: 'perf' }), or move the site's page. To use only the components, write perfhub({ pages: false }).",
  );

/** Whether writing `content` at `path` would destroy something. */
export function wouldOverwrite(path: string, content: string | Uint8Array): boolean {
  if (!existsSync(path)) return false;
  return !statSync(path).isFile() || !readFileSync(path).equals(Buffer.from(content));
}

/** The clashes that can be known before Astro builds: with the host's fixed routes and its public files. */
export async function foreseeableClashes(host: Host, site: Site): Promise<string[]> {
  const taken = new Set(ownRoutes(host).flatMap(({ pathname }) => (pathname === undefined ? [] : bare(pathname))));
  const inPublic = (path: string): string => join(fileURLToPath(host.config.publicDir), host.prefix, path);
  const clashes = [...routesOf(site), ...site.files.keys()].filter((path) => taken.has(bare(`${host.prefix}${path}`)));
  for (const [path, file] of site.files) {
    if (existsSync(inPublic(path)) && wouldOverwrite(inPublic(path), await file.content())) clashes.push(path);
  }
  return clashes.map((path) => `${host.prefix}${path}`);
}
