import { accessSync, chmodSync, constants, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Whether a file or folder is closed to this user, or marked read-only, which root should respect too. */
export function isReadOnly(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return false;
  // Windows marks a folder so for other reasons, and ignores the mark.
  if (found.isDirectory() && process.platform === 'win32') return false;
  try {
    accessSync(path, constants.W_OK | (found.isDirectory() ? constants.R_OK | constants.X_OK : 0));
    return (found.mode & 0o222) === 0;
  } catch {
    return true;
  }
}

/** A folder and all those under it, each before it is read. Links are not followed. */
function* foldersIn(folder: string): Generator<string> {
  yield folder;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) yield* foldersIn(join(folder, entry.name));
  }
}

/** Removes one of perfhub's temporary folders, read-only parts included. What still resists is no reason to fail. */
export function discard(folder: string): void {
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch {
    try {
      for (const inner of foldersIn(folder)) chmodSync(inner, 0o700);
      remove();
    } catch {
      // It is another user's, or in use.
    }
  }
}
