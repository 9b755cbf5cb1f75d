import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Problem, printable } from '../base/diagnostics.ts';
import { Failure, UsageError } from '../base/failure.ts';
import { columnKey, compareNaturally, quote } from '../base/text.ts';
import { formatNamed } from '../importers/detect.ts';
import { parseRowsPath } from '../importers/general/rows-path.ts';
import { FORMATS, type ImportOptions, loadReaders } from '../importers/import.ts';
import type { InputFile } from '../importers/several.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../tables/limits.ts';
import { criterionBenchmarks, criterionBytes } from './criterion-folder.ts';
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

/** Runs `read`, and turns its Problem into the complaint of an option. */
function asArgument<T>(read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    throw thrown instanceof Problem ? new InvalidArgumentError(printable(thrown.diagnostics[0]?.fix ?? '')) : thrown;
  }
}

const NOWHERE = { file: STDIN, line: 1 };

const parseFormat = (typed: string): string => asArgument(() => formatNamed(typed, NOWHERE).format);

export const rowsOption = (): Option =>
  new Option('--rows <path>', 'where the rows are in nested JSON, as in "result[query][round]"').argParser((typed) => {
    asArgument(() => parseRowsPath(typed, NOWHERE));
    return typed;
  });

/** The options that say how to read a file. */
export interface FileOptions {
  format?: string | undefined;
  rows?: string | undefined;
  sheet?: string | undefined;
  table?: string | undefined;
}

export const withFileOptions = (command: Command): Command =>
  command
    .option('--format <name>', `${FORMATS.join(', ')} (default: told from the content)`, parseFormat)
    .addOption(rowsOption().conflicts(['sheet', 'table']))
    .addOption(new Option('--sheet <name>', 'the sheet of a workbook: its name, its number, or all').conflicts('table'))
    .option('--table <name>', 'the table of a Markdown file: its heading, its number, or all');

export const readingOf = ({
  format,
  rows,
  sheet,
  table,
}: FileOptions): Pick<ImportOptions, 'format' | 'rows' | 'table'> => ({
  format,
  rows,
  table: sheet ?? table,
});

export async function bytesOf(file: string): Promise<Uint8Array> {
  if (file === STDIN) return buffer(process.stdin);
  const found = statSync(pathFrom(file));
  const joined = criterionBytes(file, found.isDirectory());
  if (joined) return joined;
  if (found.isDirectory()) throw new Failure(`${file} is a folder, not a file.`, `Name its files: ${file}/*`);
  if (found.size > MAX_FILE_BYTES) throw new Problem(fileTooLarge(file, found.size));
  return readFileSync(pathFrom(file));
}

// Hidden files, a spreadsheet program's lock, and what describes or draws the results.
const BESIDE_RESULTS =
  /^(?:\.|~\$|(?:readme|licen[cs]e|sources|notes)(?:\.|$))|\.(?:ya?ml|toml|png|svg|jpe?g|pdf|html|sh|py)$/i;

/** The files of results in a folder, or the name itself if it is none. */
function filesNamedBy(typed: string): string[] {
  if (typed === STDIN || !statSync(pathFrom(typed), { throwIfNoEntry: false })?.isDirectory()) return [typed];
  if (criterionBenchmarks(typed).length > 0) return [typed];
  const entries = readdirSync(pathFrom(typed), { withFileTypes: true }).filter(
    ({ name }) => !BESIDE_RESULTS.test(name),
  );
  const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  if (names.length > 0 && names.length === entries.length)
    return names.sort(compareNaturally).map((name) => join(typed, name));
  const cause = entries.length === 0 ? 'holds no file of results' : 'holds other folders';
  throw new Failure(`The folder ${typed} ${cause}.`, `Name the files to read, as in ${join(typed, '*.csv')}`);
}

/** Reads the files, and loads the code that they need. */
export async function readInputs(files: string[], format: string | undefined): Promise<InputFile[]> {
  const inputs: InputFile[] = [];
  for (const typed of files) {
    const bytes = await bytesOf(typed);
    await loadReaders(bytes, format);
    inputs.push({ file: typed === STDIN ? 'stdin' : typed, bytes });
  }
  return inputs;
}

/** The files that the arguments name: a folder stands for those in it, and none for standard input. */
export function filesToRead(given: string[]): string[] {
  const typed = given.flatMap(filesNamedBy);
  if (typed.length === 0 && process.stdin.isTTY) {
    throw new UsageError('There is nothing to read.', "Name one or more files, or pipe a tool's output in.");
  }
  const paths = typed.map((file) => (file === STDIN ? file : pathFrom(file)));
  const repeated = typed.find((_, index) => paths.indexOf(paths[index] ?? '') < index);
  if (repeated === undefined) return typed.length === 0 ? [STDIN] : typed;
  throw new UsageError(`${repeated} is named twice, so its rounds would count twice.`, 'Name each file once.');
}
