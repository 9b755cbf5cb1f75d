import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AstroIntegration } from 'astro';
import { Problem } from '../../base/diagnostics.ts';
import type { Address } from '../build/address.ts';
import { filesIn } from '../build/manifest.ts';
import { addCodePages, type PlannedHub, takeCompiledPage, type VitePlugin } from './code-pages.ts';
import { compileProblem } from './compile-problem.ts';
import { addMdx } from './mdx.ts';
import { withAstroProject } from './project.ts';

/** The compiled pages run in the temporary project, out of reach of the hub's packages. */
const bundleEverything: VitePlugin = {
  name: 'perfhub:bundle-everything',
  configEnvironment: (name) => (name === 'client' ? null : { resolve: { noExternal: true, external: ['sharp'] } }),
};

const codePagesOnly = (planned: PlannedHub): AstroIntegration => ({
  name: 'perfhub',
  hooks: {
    'astro:config:setup'(setup) {
      addCodePages(setup, '', () => planned);
      addMdx(setup, true);
      setup.updateConfig({ vite: { plugins: [bundleEverything] } });
    },
  },
});

/** Compiles a site's code pages. Returns their HTML by route, and hands their images, styles and scripts to `write`. */
export function compileCodePages(
  planned: PlannedHub,
  { base, origin }: Address,
  write: (path: string, content: Uint8Array) => void,
): Promise<Map<string, string>> {
  return withAstroProject(planned.hub.root, codePagesOnly(planned), async (astro, config) => {
    const outDir = join(config.root, 'dist');
    try {
      await astro.build({ ...config, outDir, base, site: origin ?? undefined });
    } catch (thrown) {
      throw new Problem(compileProblem(thrown, planned));
    }
    const pages = new Map<string, string>();
    for (const { route, file } of planned.site.codePages) {
      const html = takeCompiledPage(outDir, route);
      if (html === null) throw new Error(`Astro wrote no page for ${file}.`);
      pages.set(route, html);
    }
    for (const path of filesIn(outDir)) write(path, readFileSync(join(outDir, path)));
    return pages;
  });
}
