import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { type Diagnostic, error, Problem } from '../base/diagnostics.ts';
import { compareNaturally } from '../base/text.ts';
import type { Hub } from '../model/hub.ts';
import { decodeText, findMergeMarker } from '../tables/decode.ts';

const MAX_TEXT_BYTES = 2_000_000;

function unreadable(file: string, cause: unknown): Diagnostic {
  const { code } = cause as NodeJS.ErrnoException;
  const place = { file, line: 1 };
  return code === 'ENOENT' || code === 'ELOOP'
    ? error('unreadable-file', place, 'This is a link to nothing.', 'Remove the link, or restore its target.')
    : error('unreadable-file', place, `This cannot be read (${code}).`, 'Check its permissions.');
}

/** The files under one folder of a hub, in a fixed order. Links are followed only while they stay inside the hub. */
export function listFiles(root: string, folder: string, diagnostics: Diagnostic[]): string[] {
  const realRoot = realpathSync(root);
  const files: string[] = [];

  const visit = (file: string, ancestors: string[]): void => {
    try {
      const real = realpathSync(join(root, file));
      const fromRoot = relative(realRoot, real);
      if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot)) {
        const fix = 'Copy what it points to into the hub. A hub reads and publishes only its own files.';
        diagnostics.push(error('outside-hub', { file, line: 1 }, 'This link leads out of the hub.', fix));
        return;
      }
      const stats = statSync(real);
      if (stats.isFile()) files.push(file);
      if (!stats.isDirectory() || ancestors.includes(real)) return;
      for (const entry of readdirSync(real, { withFileTypes: true })) {
        // Editors and spreadsheets keep their lock files beside the real ones.
        if (folder === 'public' ? /^\.(?:git|DS_Store)$/.test(entry.name) : /^(?:\.|~\$)/.test(entry.name)) continue;
        if (entry.isFile()) files.push(`${file}/${entry.name}`);
        else visit(`${file}/${entry.name}`, [...ancestors, real]);
      }
    } catch (cause) {
      if (file !== folder || (cause as NodeJS.ErrnoException).code !== 'ENOENT')
        diagnostics.push(unreadable(file, cause));
    }
  };

  visit(folder, [realRoot]);
  return files.sort(compareNaturally);
}

/** A file's bytes. One over `most` bytes is refused, unread, with the problem that `tooLarge` makes of its size. */
export function readBytes(
  root: string,
  file: string,
  most: number,
  tooLarge: (size: number) => Diagnostic,
): Uint8Array {
  try {
    const { size } = statSync(join(root, file));
    if (size > most) throw new Problem(tooLarge(size));
    return readFileSync(join(root, file));
  } catch (cause) {
    throw cause instanceof Problem ? cause : new Problem(unreadable(file, cause));
  }
}

export const readTextBytes = (root: string, file: string): Uint8Array =>
  readBytes(root, file, MAX_TEXT_BYTES, () =>
    error(
      'too-large',
      { file, line: 1 },
      'This file is over 2 MB, the limit for a page or a YAML file.',
      'Split it up.',
    ),
  );

/** A page or a YAML file as text, with `\n` line ends. */
export function readText(root: string, file: string): string {
  const text = decodeText(readTextBytes(root, file), file);
  // A page may show a conflict in a code block.
  const marker = findMergeMarker(
    text.replace(/^(```|~~~)[\s\S]*?^\1/gm, (code) => code.replace(/[^\n]/g, '')),
    file,
  );
  if (marker) throw new Problem(marker);
  return text;
}

export const readHubFile = (hub: Pick<Hub, 'root'>, file: string): Uint8Array => readFileSync(join(hub.root, file));
