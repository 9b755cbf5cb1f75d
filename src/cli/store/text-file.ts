import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../../tables/decode.ts';
import { refuseOutside } from './stored-dataset.ts';

/** A file of the hub as it is, or would be if it existed. */
export interface TextFile {
  /** From the hub's root. */
  file: string;
  bytes: Uint8Array;
  /** With `\n` line ends. */
  text: string;
}

export type Write = [file: Omit<TextFile, 'text'>, text: string];

export function readTextFile(root: string, file: string): TextFile {
  refuseOutside(root, file);
  const bytes = existsSync(join(root, file)) ? readFileSync(join(root, file)) : new Uint8Array();
  return { file, bytes, text: decodeText(bytes, file) };
}

/** One name does for the draft under the hub's lock, and so the next write clears away what a killed one left. */
export function writeAtomically(path: string, text: string, draftName = '.perfhub.tmp'): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const draft = join(dirname(target), draftName);
  try {
    rmSync(draft, { force: true });
    writeFileSync(draft, text, { flag: 'wx', flush: true });
    if (exists) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Replaces the file in one step, as UTF-8 with the line ends that it had, and a byte order mark if it had one. */
export function writeTextFile(root: string, { file, bytes }: Omit<TextFile, 'text'>, text: string): void {
  const lineFeed = bytes.indexOf(10);
  const hasReturns = bytes.subarray(Math.max(0, lineFeed - 2), Math.max(0, lineFeed)).includes(13);
  const hasMark = /^(?:efbbbf|fffe|feff)/.test(Buffer.from(bytes.subarray(0, 3)).toString('hex'));
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeAtomically(join(root, file), (hasMark ? '\ufeff' : '') + (hasReturns ? text.replaceAll('\n', '\r\n') : text));
}
