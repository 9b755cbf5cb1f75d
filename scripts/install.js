import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const scratch = fileURLToPath(new URL(`../lib/.${process.pid}.tmp`, import.meta.url));
const isChunk = ({ path }) => /-[A-Z\d]{8}\.js$/.test(path);

/**
 * Writes compiled files so that a reader never meets a missing or partial one: each arrives by a rename,
 * and chunks arrive before the entries that import them.
 */
export function install(files) {
  for (const { path, contents } of files.toSorted((a, b) => isChunk(b) - isChunk(a))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(scratch, contents);
    renameSync(scratch, path);
  }
}

/** Removes from `folder` what is not among `files`, once it has not been written for `graceMinutes`. */
export function prune(folder, files, graceMinutes) {
  mkdirSync(folder, { recursive: true });
  const current = new Set(files.map(({ path }) => path));
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (!current.has(path) && age >= graceMinutes * 60_000) rmSync(path, { force: true });
  }
}
