import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { listOf } from '../../base/text.ts';
import { shownPath } from '../terminal.ts';

export interface NewFile {
  /** Absolute. */
  path: string;
  content: string | Uint8Array;
  /** Whether a file that is there already will do. */
  optional?: boolean;
}

// A link that leads nowhere is in the way too.
export const isTaken = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Writes all the files or none, and never over anything. Returns those written. */
export function writeNewFiles(files: readonly NewFile[]): NewFile[] {
  const inTheWay = files.filter(({ path, optional }) => !optional && isTaken(path)).map(({ path }) => shownPath(path));
  if (inTheWay.length > 0) {
    throw new Failure(
      `${listOf(inTheWay, 3)} ${inTheWay.length === 1 ? 'exists' : 'exist'} already, so nothing was written.`,
      'Move that away, or name another folder, as in "perfhub init perf".',
    );
  }
  const written: NewFile[] = [];
  try {
    for (const file of files.filter(({ path }) => !isTaken(path))) {
      mkdirSync(dirname(file.path), { recursive: true });
      writeFileSync(file.path, file.content, { flag: 'wx' });
      written.push(file);
    }
  } catch (thrown) {
    for (const { path } of written) rmSync(path);
    throw thrown;
  }
  return written;
}
