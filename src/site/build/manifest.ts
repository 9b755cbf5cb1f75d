import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as z from 'zod';

export const MANIFEST = '.perfhub-build.json';

const manifestSchema = z.object({
  /** The command that wrote the folder. Neither replaces the other's output. */
  command: z.enum(['build', 'export']),
  base: z.string().optional(),
  files: z.array(z.string()),
  /** Of the files as they were written, where edits are looked for. */
  digests: z.array(z.string()).optional(),
  /** While one output gives way to the next, the folder may hold files of both. */
  isPartial: z.boolean().optional(),
});

/** What perfhub wrote into a folder, and so what it may delete there. */
export type Manifest = z.output<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | null {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')));
  } catch {
    return null;
  }
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify({ ...manifest, files: manifest.files.toSorted() })}\n`);
}

/**
 * Everything under `folder` that is not a folder, with forward slashes. `isWanted` sifts its own entries, and `onFolder`
 * is given each folder before it is read.
 */
export function filesIn(
  folder: string,
  isWanted = (_name: string): boolean => true,
  onFolder?: (path: string) => void,
): string[] {
  const files: string[] = [];
  function visit(path: string, prefix: string): void {
    onFolder?.(path);
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      if (prefix === '' && !isWanted(entry.name)) continue;
      // Links are not followed.
      if (entry.isDirectory()) visit(path + sep + entry.name, `${prefix}${entry.name}/`);
      else files.push(prefix + entry.name);
    }
  }
  visit(folder, '');
  return files;
}
