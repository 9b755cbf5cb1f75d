import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, IntegrationResolvedRoute } from 'astro';
import { Failure } from '../../base/failure.ts';
import { listOf } from '../../base/text.ts';
import type { Hub } from '../../model/hub.ts';
import { basePath, siteAddress } from '../build/address.ts';
import { type PageStyle, routesOf } from '../build/page-style.ts';
import type { Site, SiteOptions } from '../site.ts';
import { isCodePageRoute } from './code-pages.ts';

/** The Astro site that a hub is added to. */
export interface Host {
  config: AstroConfig;
  routes: IntegrationResolvedRoute[];
  /** Where the hub lies in it: empty, or as in `perf/`. */
  prefix: string;
}

const ownRoutes = ({ routes }: Host): IntegrationResolvedRoute[] =>
  routes.filter(({ origin, pattern }) => origin !== 'internal' && !isCodePageRoute(pattern));

export const isEmbedded = (host: Host): boolean => host.prefix !== '' || ownRoutes(host).length > 0;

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

export const clashFailure = (paths: string[]): Failure =>
  new Failure(
    `The hub and the site around it both have ${listOf(paths.map((path) => `/${path}`))}.`,
    "Give the hub a prefix that the site does not use, as in perfhub({ prefix: 'perf' }), or move the site's page.",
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
