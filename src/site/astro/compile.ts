import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AstroIntegration } from 'astro';
import { Problem } from '../../base/diagnostics.ts';
import type { Address } from '../build/address.ts';
import { filesIn } from '../build/manifest.ts';
import { addCodePages, type PlannedHub, takeCompiledPage } from './code-pages.ts';
import { compileProblem } from './compile-problem.ts';
import { addMdx } from './mdx.ts';
import { withAstroProject } from './project.ts';

const codePagesOnly = (planned: PlannedHub): AstroIntegration => ({
  name: 'perfhub',
  hooks: {
    'astro:config:setup'(setup) {
      addCodePages(setup, '', () => planned);
      addMdx(setup, true);
      setup.updateConfig({
        // Scoped styles and assets are named by their paths from the root, which must not depend on where the hub is.
        // Astro has chosen its own folders by now, so it still writes nothing there.
        root: pathToFileURL(`${realpathSync(planned.hub.root)}/`),
        // The compiled pages run in the temporary project, out of reach of the hub's packages.
        vite: { ssr: { noExternal: true, external: ['sharp'] } },
      });
    },
  },
});

/** Compiles a site's code pages. Returns their HTML by route, and hands their images, styles and scripts to `write`. */
export function compileCodePages(
  planned: PlannedHub,
  { base, origin }: Address,
  write: (path: string, content: Uint8Array) => void,
): Promise<Map<string, string>> {
  return withAstroProject(async (astro, config) => {
    const outDir = join(config.root, 'dist');
    try {
      await astro.build({ ...config, outDir, base, site: origin ?? undefined, integrations: [codePagesOnly(planned)] });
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
