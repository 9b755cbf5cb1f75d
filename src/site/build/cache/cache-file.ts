import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sourceFolders } from '../../../load/hub.ts';
import { isWithin } from '../../../load/paths.ts';
import { realPath } from '../out-folder.ts';
import { DIGEST_LENGTH, digestOf } from './digest.ts';
import { programDigest } from './program-digest.ts';

const MAX_FILES = 64;
const OWN_NAME = /^[\w-]{22}\.perfhub-cache(?:\.\d+)?$/;

/** One value that outlives a build. Nothing that happens to its file is an error: the work is then done again. */
export interface CacheFile<Value> {
  read(): Value | null;
  write(value: Value): void;
}

/** Where the build of `hub` into `out` keeps its cache; null if there is no place, or it would be published. */
export function cacheFolder(hub: string, out: string): string | null {
  try {
    const { PERFHUB_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
    const chosen = PERFHUB_CACHE_DIR || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'perfhub');
    const folder = realPath(resolve(chosen));
    const published = [out, ...sourceFolders(hub).map((name) => join(hub, name))];
    return published.some((path) => isWithin(realPath(path), folder)) ? null : folder;
  } catch {
    return null;
  }
}

function removeOldest(folder: string): void {
  const names = readdirSync(folder).filter((name) => OWN_NAME.test(name));
  if (names.length <= MAX_FILES) return;
  const files = names.map((name) => ({ name, time: statSync(join(folder, name)).mtimeMs }));
  for (const { name } of files.sort((a, b) => b.time - a.time).slice(MAX_FILES / 2)) rmSync(join(folder, name));
}

// The program is part of the checksum, so another version's file counts as damaged.
const checksumOf = (bytes: Uint8Array): string => digestOf(programDigest() + digestOf(bytes));

export function cacheFile<Value>(folder: string, name: string): CacheFile<Value> {
  const file = join(folder, `${digestOf(name)}.perfhub-cache`);
  return {
    read() {
      try {
        const stored = readFileSync(file);
        const bytes = stored.subarray(DIGEST_LENGTH);
        return stored.toString('latin1', 0, DIGEST_LENGTH) === checksumOf(bytes) ? deserialize(bytes) : null;
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        const bytes = serialize(value);
        const draft = `${file}.${process.pid}`;
        writeFileSync(draft, checksumOf(bytes));
        writeFileSync(draft, bytes, { flag: 'a' });
        renameSync(draft, file);
        removeOldest(folder);
      } catch {
        // The folder is read-only, or full.
      }
    },
  };
}
