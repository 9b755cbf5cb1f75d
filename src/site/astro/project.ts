import { mkdirSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AstroInlineConfig, AstroIntegration } from 'astro';
import { withScratch } from '../build/scratch.ts';
import type { VitePlugin } from './code-pages.ts';

type Astro = typeof import('astro');

const require = createRequire(import.meta.url);

/** A hub's pages and components are compiled against perfhub's Astro, whether or not the hub has node_modules. */
const ownAstro: VitePlugin = {
  name: 'perfhub:own-astro',
  enforce: 'pre',
  resolveId(id) {
    if (!id.startsWith('astro/')) return null;
    try {
      return require.resolve(id).replaceAll('\\', '/');
    } catch {
      return null;
    }
  },
};

/**
 * Astro finds components, and names their styles, by their paths from its root, so that has to be the hub.
 * It has placed its own folders by the time of this hook, and so still writes nothing there.
 */
const rootedAt = (hub: string): AstroIntegration => ({
  name: 'perfhub:root',
  hooks: {
    'astro:config:setup'({ updateConfig }) {
      updateConfig({ root: pathToFileURL(`${realpathSync(hub)}/`) });
    },
  },
});

/**
 * Runs Astro for a hub that is no Astro project. The project is a temporary folder, which takes everything that
 * Astro and Vite write. It is also the working folder meanwhile, since Astro writes there too.
 */
export function withAstroProject<T>(
  hub: string,
  integration: AstroIntegration,
  work: (astro: Astro, config: AstroInlineConfig & { root: string }) => Promise<T>,
): Promise<T> {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.ASTRO_DISABLE_UPDATE_CHECK = 'true';
  return withScratch(realpathSync.native(mkdtempSync(join(tmpdir(), 'perfhub-'))), async (root) => {
    const installed = dirname(dirname(require.resolve('astro/package.json')));
    symlinkSync(installed, join(root, 'node_modules'), 'junction');
    mkdirSync(join(root, 'src/pages'), { recursive: true });
    const astro = await import('astro');
    const here = process.cwd();
    process.chdir(root);
    try {
      return await work(astro, {
        root,
        configFile: false,
        logLevel: process.env.PERFHUB_DEBUG ? 'info' : 'silent',
        cacheDir: join(root, 'cache/astro'),
        integrations: [rootedAt(hub), integration],
        devToolbar: { enabled: false },
        vite: { cacheDir: join(root, 'cache/vite'), logLevel: 'silent', plugins: [ownAstro] },
      });
    } finally {
      process.chdir(here);
    }
  });
}
