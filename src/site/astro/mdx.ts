import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AstroIntegration } from 'astro';
import { Failure } from '../../base/failure.ts';
import type { Setup } from './code-pages.ts';
import { withoutStackTrace } from './failure.ts';

const MDX = '@astrojs/mdx';

/** For each Astro that perfhub's own MDX integration may not suit, the major version that does. */
const MDX_FOR_ASTRO = { '^7.2.10': 8, '^7.0.0': 7, '^6.4.0': 6, '^6.0.0': 5, '^5.0.0': 4 };

const manifestOf = (name: string, from: URL | string) =>
  JSON.parse(readFileSync(createRequire(from).resolve(`${name}/package.json`), 'utf8'));

/** For ranges as Astro's packages write them: `^7.2.10`, or several such. */
const isIn = (version: string, range: string): boolean =>
  [...range.matchAll(/\^((\d+)\.\d+\.\d+)/g)].some(
    ([, least = '', major]) =>
      version.startsWith(`${major}.`) && version.localeCompare(least, 'en', { numeric: true }) >= 0,
  );

/** npm picks perfhub's copy of the MDX integration by Node's version, so it may be for another Astro than the host's. */
function mismatch(root: URL): Failure | null {
  let astro: string;
  try {
    astro = manifestOf('astro', root).version;
  } catch {
    // The project has no Astro of its own, so this one is perfhub's.
    return null;
  }
  const wanted: string = manifestOf(MDX, import.meta.url).peerDependencies.astro;
  if (isIn(astro, wanted)) return null;
  const major = Object.entries(MDX_FOR_ASTRO).find(([range]) => isIn(astro, range))?.[1] ?? 'latest';
  return new Failure(
    `The hub has pages with code. The ${MDX} that came with perfhub needs Astro ${wanted}, and this site has ${astro}.`,
    `Run "npm install ${MDX}@${major}", and add its mdx() to the site's integrations.`,
  );
}

/** Adds the MDX integration unless the host has it. `isNeeded` is false where no page has code yet. */
export function addMdx(setup: Setup, isNeeded: boolean): void {
  // Decided after all other integrations: Starlight adds its own, and only in the right order if it finds none.
  const last: AstroIntegration = {
    name: 'perfhub:mdx',
    hooks: {
      'astro:config:setup': ({ config, updateConfig }) =>
        withoutStackTrace(async () => {
          if (config.integrations.some(({ name }) => name === MDX)) return;
          const failure = mismatch(config.root);
          if (failure && isNeeded) throw failure;
          if (failure) return;
          const { default: mdx } = await import('@astrojs/mdx');
          updateConfig({ integrations: [mdx()] });
        }),
    },
  };
  setup.updateConfig({ integrations: [last] });
}
