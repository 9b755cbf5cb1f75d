import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** A new empty folder outside the checkout, removed when the test run ends. */
export const tempFolder = (): string => mkdtempSync(join(inject('scratch'), 'hub-'));

export function writeFiles(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A temporary hub with these files, by their paths from its root. */
export const tempHub = (files: Files): string => writeFiles(tempFolder(), files);

/** A temporary copy of a folder in tests/fixtures, with `changes` written over it. */
export function copyOfFixture(name: string, changes: Files = {}): string {
  const folder = tempFolder();
  cpSync(join(repository, 'tests/fixtures', name), folder, { recursive: true });
  return writeFiles(folder, changes);
}

/** The files under a folder, sorted, with forward slashes. */
export const listFiles = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort();

export const readText = (...path: string[]): string => readFileSync(join(...path), 'utf8');

/** A digest of each file under a folder, to tell whether any has changed. */
export const snapshotOf = (folder: string): Record<string, string> =>
  Object.fromEntries(
    listFiles(folder).map((path) => [
      path,
      createHash('sha1')
        .update(readFileSync(join(folder, path)))
        .digest('hex'),
    ]),
  );
