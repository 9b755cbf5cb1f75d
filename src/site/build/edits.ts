import { createHash } from 'node:crypto';
import { cpSync, lstatSync, mkdtempSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isWithin } from '../../load/paths.ts';
import { MANIFEST, type Manifest } from './manifest.ts';

export interface Edit {
  /** A file that someone changed after perfhub wrote it. */
  path: string;
  /** Where that version is kept. */
  copy: string;
}

/** Of a file's name and content, whatever line ends Git has given it. */
export const digestOf = (folder: string, file: string): string =>
  createHash('sha256')
    .update(`${file.normalize()}\0`)
    .update(readFileSync(join(folder, file), 'latin1').replaceAll('\r\n', '\n'), 'latin1')
    .digest('base64url')
    .slice(0, 16);

/** Copies aside the files in `folder` that are neither as the `earlier` manifest has them, nor as the `next` will. */
export function setEditsAside(folder: string, earlier: Manifest, next: Manifest): Edit[] {
  const known = new Set([...(earlier.digests ?? []), ...(next.digests ?? [])]);
  // A manifest of version 0.1.0 has no digests, but it was written after its files.
  const since = earlier.digests ? Number.NEGATIVE_INFINITY : statSync(join(folder, MANIFEST)).mtimeMs;
  const edited = earlier.files.filter((file) => {
    if (!isWithin(folder, join(folder, file))) return false;
    const found = lstatSync(join(folder, file), { throwIfNoEntry: false });
    return found?.isFile() && found.mtimeMs > since && !known.has(digestOf(folder, file));
  });
  if (edited.length === 0) return [];
  const aside = mkdtempSync(join(tmpdir(), 'perfhub-edits-'));
  return edited.map((file) => {
    const edit = { path: join(folder, file), copy: join(aside, file) };
    cpSync(edit.path, edit.copy);
    return edit;
  });
}
