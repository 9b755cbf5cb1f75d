import type { Evaluation } from '../../analysis/evaluation.ts';
import { planSite } from '../plan.ts';
import type { Address } from './address.ts';
import { emitSite } from './emit-site.ts';
import { routesOf } from './page-style.ts';
import { replaceFolder } from './replace-folder.ts';
import { fileWriter } from './write-files.ts';

export interface BuildOptions extends Address {
  out: string;
  onProgress(text: string): void;
}

/** Writes the site of a hub that has no errors, and returns its number of pages. */
export async function buildSite(
  evaluation: Evaluation,
  { out, onProgress, ...address }: BuildOptions,
): Promise<number> {
  const { hub } = evaluation;
  const options = { ...address, embedded: false };
  const site = planSite(evaluation, options);
  await replaceFolder(out, { hub: hub.root, command: 'build', base: address.base }, async (folder) => {
    const writeFile = fileWriter(folder);
    let compiled = new Map<string, string>();
    // Astro takes seconds to start, so a site that has nothing to compile goes without it.
    if (site.codePages.length > 0) {
      onProgress('Compiling the pages that have code…');
      const { compileCodePages } = await import('../astro/compile.ts');
      compiled = await compileCodePages({ hub, site }, address, writeFile);
    }
    let written = 0;
    await emitSite(site, {
      ...options,
      compiled,
      write(path, content) {
        writeFile(path, content);
        if (written++ % 50 === 0) onProgress(`Writing ${path}`);
      },
    });
  });
  return routesOf(site).size;
}
