import { join } from 'node:path';
import { close, createIndex } from 'pagefind';

/** Writes the search index for the pages in `outDir`. */
export async function writeSearchIndex(outDir: string): Promise<void> {
  const { index } = await createIndex({ includeCharacters: '_' });
  await index?.addDirectory({ path: outDir });
  await index?.writeFiles({ outputPath: join(outDir, 'pagefind') });
  await close();
}
