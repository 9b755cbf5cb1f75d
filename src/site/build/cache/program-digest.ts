import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { packageFile } from '../../package-files.ts';
import { digestOf } from './digest.ts';

let known: string | undefined;

function manifestOf(name: string): string {
  const folders = createRequire(packageFile('package.json')).resolve.paths(name) ?? [];
  const file = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  return file ? readFileSync(file, 'utf8') : '';
}

/** Stands for all the code that has a say in a site's bytes: the command, the packages that it imports, and Node. */
export function programDigest(): string {
  if (known === undefined) {
    const { digest, packages } = JSON.parse(readFileSync(packageFile('lib/command.json'), 'utf8'));
    const { PAGEFIND_BINARY_PATH, PAGEFIND_EXTENDED_BINARY_PATH } = process.env;
    const programs = [process.versions, PAGEFIND_BINARY_PATH, PAGEFIND_EXTENDED_BINARY_PATH];
    known = digestOf(JSON.stringify([digest, packages.map(manifestOf), programs]));
  }
  return known;
}
