import { readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError } from 'commander';
import { Problem, printable } from '../base/diagnostics.ts';
import { Failure, UsageError } from '../base/failure.ts';
import { columnKey, quote } from '../base/text.ts';
import { formatNamed } from '../importers/detect.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../tables/limits.ts';
import { pathFrom } from './options.ts';

export const STDIN = '-';

export function parseSet(typed: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, name, value] = /^\s*([^=\s][^=]*?)\s*=\s*(\S.*?)\s*$/.exec(typed) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as COLUMN=VALUE, such as workers=4.');
  if ([...earlier.keys()].some((other) => columnKey(other) === columnKey(name))) {
    throw new InvalidArgumentError(`The column ${printable(quote(name))} is set twice.`);
  }
  return earlier.set(name, value);
}

export function parseFormat(typed: string): string {
  try {
    return formatNamed(typed, { file: STDIN, line: 1 }).format;
  } catch (thrown) {
    throw thrown instanceof Problem ? new InvalidArgumentError(thrown.diagnostics[0]?.fix ?? '') : thrown;
  }
}

export async function bytesOf(file: string): Promise<Uint8Array> {
  if (file === STDIN) return buffer(process.stdin);
  const found = statSync(pathFrom(file));
  if (found.isDirectory()) throw new Failure(`${file} is a folder, not a file.`, `Name its files: ${file}/*`);
  if (found.size > MAX_FILE_BYTES) throw new Problem(fileTooLarge(file, found.size));
  return readFileSync(pathFrom(file));
}

export function filesToRead(typed: string[]): string[] {
  if (typed.length === 0 && process.stdin.isTTY) {
    throw new UsageError('There is nothing to read.', "Name one or more files, or pipe a tool's output in.");
  }
  const paths = typed.map((file) => (file === STDIN ? file : pathFrom(file)));
  const repeated = typed.find((_, index) => paths.indexOf(paths[index] ?? '') < index);
  if (repeated === undefined) return typed.length === 0 ? [STDIN] : typed;
  throw new UsageError(`${repeated} is named twice, so its rounds would count twice.`, 'Name each file once.');
}
