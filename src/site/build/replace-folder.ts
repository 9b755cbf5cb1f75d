import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { digestOf, type Edit, setEditsAside } from './edits.ts';
import { filesIn, MANIFEST, type Manifest, readManifest, writeManifest } from './manifest.ts';
import { checkOutFolder, isOutput, realPath, STAGING } from './out-folder.ts';
import { discard } from './permissions.ts';
import { withScratch } from './scratch.ts';

/** Beside the folder; inside it where files could not be renamed into it from there, as with a mounted volume. */
function stagingPlace(folder: string): string {
  const parent = dirname(folder);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) {
    mkdirSync(parent, { recursive: true });
    return parent;
  }
  try {
    accessSync(parent, constants.W_OK);
    return statSync(parent).dev === found.dev ? parent : folder;
  } catch {
    return folder;
  }
}

type Move = [from: string, to: string];

function moveAllOrNone(moves: Move[]): void {
  const done: Move[] = [];
  try {
    for (const move of moves) {
      renameSync(...move);
      done.push(move);
    }
  } catch (thrown) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    throw thrown;
  }
}

/** The files of the earlier output, by whether they stay where they are. */
interface Found {
  kept: string[];
  others: string[];
}

/** The folders that lead to these files, in one Unicode form. */
function foldersOf(files: string[]): Set<string> {
  const folders = new Set<string>();
  for (const file of files)
    for (let path = posix.dirname(file.normalize()); path !== '.' && !folders.has(path); path = posix.dirname(path))
      folders.add(path);
  return folders;
}

/** Takes all that is in `folder` to `old`, and brings all that is in `fresh`, around the files that are kept. */
function movesOf(folder: string, fresh: string, old: string, { kept, others }: Found): Move[] {
  const stayingFolders = foldersOf(kept);
  const staying = new Set([...stayingFolders, ...kept.map((file) => file.normalize())]);
  const changing = foldersOf(kept.length > 0 ? [...others, ...filesIn(fresh)] : []);
  const moves: Move[] = [];
  function visit(inner: string, hasFresh: boolean): void {
    const entries = (root: string): string[] =>
      readdirSync(join(root, inner))
        .filter((name) => inner !== '' || (isOutput(name) && name !== MANIFEST))
        .map((name) => inner + name);
    const [going, coming] = [entries(folder), hasFresh ? entries(fresh) : []];
    const isMoved = (path: string): boolean => !staying.has(path.normalize());
    for (const path of going.filter(isMoved)) moves.push([join(folder, path), join(old, String(moves.length))]);
    for (const path of coming.filter(isMoved)) moves.push([join(fresh, path), join(folder, path)]);
    for (const path of going)
      if (stayingFolders.has(path.normalize()) && changing.has(path.normalize()))
        visit(`${path}/`, hasFresh && existsSync(join(fresh, path)));
  }
  visit('', true);
  return moves;
}

/**
 * Moves entries, and not the folder itself, which a server or a shell may have open. Meanwhile the manifest lists the
 * files of both outputs, so wherever a kill lands, the next command knows all that it finds.
 */
function swap(
  folder: string,
  fresh: string,
  staging: string,
  found: Found,
  earlier: Manifest | null,
  next: Manifest,
): void {
  function publish(manifest: Manifest): void {
    writeManifest(staging, manifest);
    renameSync(join(staging, MANIFEST), join(folder, MANIFEST));
  }
  const both = (key: 'files' | 'digests'): string[] => [...new Set([...(earlier?.[key] ?? []), ...(next[key] ?? [])])];
  const old = join(staging, 'old');
  for (const path of [folder, old]) mkdirSync(path, { recursive: true });
  publish({ ...next, files: both('files'), digests: both('digests'), isPartial: true });
  try {
    moveAllOrNone(movesOf(folder, fresh, old, found));
  } catch (thrown) {
    if (earlier) publish(earlier);
    else rmSync(join(folder, MANIFEST));
    throw thrown;
  }
  publish(next);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Clears up after builds that were killed outright. */
function removeAbandoned(place: string): void {
  for (const name of readdirSync(place).filter((entry) => entry.startsWith(STAGING))) {
    const pid = Number.parseInt(name.slice(STAGING.length), 10);
    if (pid > 0 && !isRunning(pid)) discard(join(place, name));
  }
}

export interface ReplaceOptions extends Pick<Manifest, 'command' | 'base'> {
  hub: string;
  /** Given this, files that were edited since the last time are copied aside and named, before they are replaced. */
  onEdits?(edits: Edit[]): void;
  /** Files of the earlier output that belong to the next too. */
  kept?: Set<string>;
}

/**
 * Replaces what is in `out` with what `fill` writes into an empty folder, and returns those files. Those in
 * `kept` by the time it ends stay where they are.
 * If anything fails, `out` stays as it was. A folder that holds anything but earlier output is refused.
 */
export async function replaceFolder(
  out: string,
  { hub, onEdits, kept = new Set(), ...about }: ReplaceOptions,
  fill: (folder: string) => Promise<void> | void,
): Promise<string[]> {
  checkOutFolder(out, hub, about.command);
  const folder = realPath(out);
  const place = stagingPlace(folder);
  accessSync(place, constants.W_OK);
  removeAbandoned(place);
  return withScratch(mkdtempSync(join(place, `${STAGING}${process.pid}-`)), async (staging) => {
    const fresh = join(staging, 'new');
    mkdirSync(fresh);
    await fill(fresh);
    const files = [...filesIn(fresh), ...kept].sort();
    const next = { ...about, files, digests: onEdits && files.map((file) => digestOf(fresh, file)) };
    // Something may have been put there in the meantime.
    const others = checkOutFolder(out, hub, about.command).filter((file) => !kept.has(file));
    const earlier = readManifest(folder);
    if (earlier) onEdits?.(setEditsAside(folder, earlier, next));
    swap(folder, fresh, staging, { kept: [...kept], others }, earlier, next);
    return files;
  });
}
