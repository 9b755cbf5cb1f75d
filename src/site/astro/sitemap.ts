import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { decodePath } from '../../base/url.ts';
import { basePath } from '../build/address.ts';
import type { PlannedHub, Setup } from './code-pages.ts';
import type { Host } from './host.ts';

const ENTRY = /<url><loc>([^<]*)<\/loc>.*?<\/url>/gs;

/**
 * `@astrojs/sitemap` lists every page that Astro rendered, and so a hub's pages with code but none of its others. The
 * hub has a sitemap of its own, so they are taken out again, by an integration that runs after all the others.
 */
export function keepOutOfSitemap(setup: Setup, host: Host, current: () => PlannedHub | undefined): void {
  function prune(out: string): void {
    const base = decodePath(basePath(`${host.config.base}/${host.prefix}`));
    const paths = new Set(current()?.site.codePages.map(({ route }) => base + route));
    const isHubs = (address: string): boolean =>
      paths.has(decodePath(new URL(address.replaceAll('&amp;', '&')).pathname).replace(/(?:\.html|\/)?$/, '/'));
    for (const name of readdirSync(out).filter((file) => /-\d+\.xml$/.test(file))) {
      const xml = readFileSync(join(out, name), 'utf8');
      const pruned = xml.replace(ENTRY, (entry, address) => (URL.canParse(address) && isHubs(address) ? '' : entry));
      if (pruned !== xml) writeFileSync(join(out, name), pruned);
    }
  }
  const last: AstroIntegration = {
    name: 'perfhub:sitemap',
    hooks: { 'astro:build:done': ({ dir }) => prune(fileURLToPath(dir)) },
  };
  setup.updateConfig({ integrations: [last] });
}
