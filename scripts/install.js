import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const scratch = fileURLToPath(new URL(`../lib/.${process.pid}.tmp`, import.meta.url));
const isChunk = ({ path }) => /-[A-Z\d]{8}\.js$/.test(path);

/**
 * Writes compiled files so that a reader never meets a missing or partial one: each arrives by a rename,
 * and chunks arrive before the entries that import them. Then drops what is left in `prune` from older builds.
 */
export function install(files, { prune, graceMinutes }) {
  for (const { path, contents } of files.toSorted((a, b) => isChunk(b) - isChunk(a))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(scratch, contents);
    renameSync(scratch, path);
  }
  mkdirSync(prune, { recursive: true });
  const current = new Set(files.map(({ path }) => path));
  for (const path of readdirSync(prune).map((name) => join(prune, name))) {
    const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (!current.has(path) && age >= graceMinutes * 60_000) rmSync(path, { force: true });
  }
}
