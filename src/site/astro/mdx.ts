import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AstroIntegration } from 'astro';
import { Failure } from '../../base/failure.ts';
import type { Setup } from './code-pages.ts';

const MDX = '@astrojs/mdx';

const manifestOf = (name: string, from: URL | string) =>
  JSON.parse(readFileSync(createRequire(from).resolve(`${name}/package.json`), 'utf8'));

/** npm picks perfhub's copy of the MDX integration by Node's version, so it may be for another Astro than the host's. */
function mdxSuits(root: URL): boolean {
  let astro: string;
  try {
    astro = manifestOf('astro', root).version;
  } catch {
    // The project has no Astro of its own, so this one is perfhub's.
    return true;
  }
  const wanted: string = manifestOf(MDX, import.meta.url).peerDependencies.astro;
  return wanted.includes(`^${Number.parseInt(astro, 10)}.`);
}

/** Adds the MDX integration unless the host has it. `isNeeded` is false where no page has code yet. */
export function addMdx(setup: Setup, isNeeded: boolean): void {
  // Decided after all other integrations: Starlight adds its own, and only in the right order if it finds none.
  const last: AstroIntegration = {
    name: 'perfhub:mdx',
    hooks: {
      async 'astro:config:setup'({ config, updateConfig }) {
        if (config.integrations.some(({ name }) => name === MDX)) return;
        if (mdxSuits(config.root)) {
          const { default: mdx } = await import('@astrojs/mdx');
          updateConfig({ integrations: [mdx()] });
        } else if (isNeeded) {
          throw new Failure(
            `The hub has pages with code, and the ${MDX} that came with perfhub does not suit this site's Astro.`,
            'Add the one that does with "npx astro add mdx".',
          );
        }
      },
    },
  };
  setup.updateConfig({ integrations: [last] });
}
