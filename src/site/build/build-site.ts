import type { Evaluation } from '../../analysis/evaluation.ts';
import { planSite } from '../plan.ts';
import { writeSearchIndex } from '../search.ts';
import type { Address } from './address.ts';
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
  const target = { hub: evaluation.hub.root, command: 'build', base: address.base } as const;
  const files = await replaceFolder(out, target, async (folder) => {
    const site = planSite(evaluation, { ...address, embedded: false });
    const write = fileWriter(folder);
    onProgress('Writing…');
    for (const [path, file] of site.files) write(path, await file.content());
    await writeSearchIndex(folder);
  });
  return files.filter((file) => file.endsWith('.html')).length;
}
