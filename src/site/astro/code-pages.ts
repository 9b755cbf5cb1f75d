import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { HookParameters, ViteUserConfig } from 'astro';
import type { Hub } from '../../model/hub.ts';
import { pageFile } from '../build/page-style.ts';
import { packageFile } from '../package-files.ts';
import type { CodePage, Site } from '../site.ts';

export interface PlannedHub {
  hub: Hub;
  site: Site;
}

export type Setup = HookParameters<'astro:config:setup'>;
export type VitePlugin = NonNullable<ViteUserConfig['plugins']>[number];

const LIST = 'virtual:perfhub/code-pages';
const RESOLVED_LIST = `\0${LIST}`;

/** Added to a page's path to name its module, which so lies beside the page and shares its relative imports. */
export const MODULE_ENDING = '.perfhub.mdx';

// Astro ranks equal routes by name, which it puts in lower case. Ranked last, a code page never displaces a host's page unnoticed.
const PARAMETER = 'zz_perfhub_page';

// Written by code-page.astro.
const MARK = / data-perfhub-code-page(?:="\w*")?/;

export const isCodePageModule = (id: string): boolean => id === RESOLVED_LIST || id.endsWith(MODULE_ENDING);
export const isCodePageRoute = (pattern: string): boolean => pattern.includes(PARAMETER);

const moduleId = (hub: Hub, file: string): string =>
  `${join(realpathSync(hub.root), file).replaceAll(sep, '/')}${MODULE_ENDING}`;

/** What is compiled for a page: its front matter, which its expressions may read, its MDX and its HTML. */
async function moduleSource(hub: Hub, page: CodePage): Promise<string> {
  const { mdx, ...parts } = await page.parts();
  const text = hub.pages.find(({ file }) => file === page.file)?.text ?? '';
  const frontMatter = /^---\s*\n(?:.*\r?\n)*?---[ \t]*\r?\n/.exec(text)?.[0] ?? '';
  // Encoded, because Vite replaces the likes of import.meta.env even inside a string.
  const data = encodeURIComponent(JSON.stringify(parts)).replaceAll('.', '%2E');
  return `${frontMatter}\n${mdx}\n\nexport const perfhubParts = JSON.parse(decodeURIComponent("${data}"));\n`;
}

function modules(current: () => PlannedHub | null, pathPrefix: string): VitePlugin {
  return {
    name: 'perfhub:code-pages',
    enforce: 'pre',
    resolveId(id) {
      if (id === LIST) return RESOLVED_LIST;
      return id.endsWith(MODULE_ENDING) ? id.replace(/^\/@fs(?:\/(?=\w:))?/, '') : null;
    },
    load(id) {
      if (!isCodePageModule(id)) return null;
      const planned = current();
      if (!planned) return id === RESOLVED_LIST ? 'export const pages = [];' : '';
      const { hub, site } = planned;
      if (id !== RESOLVED_LIST) {
        const page = site.codePages.find(({ file }) => moduleId(hub, file) === id);
        return page ? moduleSource(hub, page) : '';
      }
      const entries = site.codePages.map(({ file, route }) => {
        const path = JSON.stringify(`${pathPrefix}${route}`.slice(0, -1) || undefined);
        const load = `() => import(${JSON.stringify(moduleId(hub, file))})`;
        return `{ file: ${JSON.stringify(file)}, params: { ${PARAMETER}: ${path} }, load: ${load} }`;
      });
      return `export const pages = [${entries.join(',\n')}];`;
    },
  };
}

/** Has Astro render the code pages of the current site, under `prefix`. */
export function addCodePages(setup: Setup, prefix: string, current: () => PlannedHub | null): void {
  // The dev server warns of each request that a route matches in vain, so there the route keeps to the hub's paths.
  const [patternPrefix, pathPrefix] = setup.command === 'dev' ? [prefix, ''] : ['', prefix];
  setup.injectRoute({
    pattern: `/${patternPrefix}[...${PARAMETER}]`,
    entrypoint: packageFile('lib/code-page.astro'),
    prerender: true,
  });
  setup.updateConfig({ vite: { plugins: [modules(current, pathPrefix)] } });
}

/** Takes a code page's HTML out of Astro's output. Null if Astro gave its address to another page. */
export function takeCompiledPage(out: string, route: string): string | null {
  for (const path of [join(out, pageFile(route)), join(out, `${route.slice(0, -1)}.html`)]) {
    const html = existsSync(path) ? readFileSync(path, 'utf8') : '';
    if (!MARK.test(html)) continue;
    rmSync(path);
    return `${html.replace(MARK, '').trimEnd()}\n`;
  }
  return null;
}
