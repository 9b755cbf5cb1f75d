import { accessSync, constants, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn, type Manifest, writeManifest } from './manifest.ts';
import { checkOutFolder, realPath, STAGING } from './out-folder.ts';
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

/** Moves entries, and not the folder itself, which a server or a shell may have open. All move, or none. */
function swap(folder: string, fresh: string, old: string): void {
  const moves = (from: string, to: string): [string, string][] =>
    readdirSync(from)
      .filter((name) => !name.startsWith(STAGING))
      .map((name) => [join(from, name), join(to, name)]);
  for (const path of [folder, old]) mkdirSync(path, { recursive: true });
  const done: [string, string][] = [];
  try {
    for (const move of [...moves(folder, old), ...moves(fresh, folder)]) {
      renameSync(...move);
      done.push(move);
    }
  } catch (thrown) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    throw thrown;
  }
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
    if (pid > 0 && !isRunning(pid)) rmSync(join(place, name), { recursive: true, force: true });
  }
}

/**
 * Replaces what is in `out` with what `fill` writes into an empty folder, and returns those files.
 * If anything fails, `out` stays as it was. A folder that holds anything but earlier output is refused.
 */
export async function replaceFolder(
  out: string,
  { hub, ...about }: { hub: string } & Omit<Manifest, 'files'>,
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
    const files = [...filesIn(fresh)];
    writeManifest(fresh, { ...about, files });
    // Something may have been put there in the meantime.
    checkOutFolder(out, hub, about.command);
    swap(folder, fresh, join(staging, 'old'));
    return files;
  });
}
