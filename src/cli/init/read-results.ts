import { parse } from 'node:path';
import { unique } from '../../base/collections.ts';
import { type Diagnostic, isError, Problem } from '../../base/diagnostics.ts';
import { tableOfImported } from '../../importers/as-table.ts';
import { namesCounter, wordsIn } from '../../importers/general/column-words.ts';
import { type ImportOptions, importSource, readSource } from '../../importers/import.ts';
import { DEFAULT_KEY, type Imported, mergeImported } from '../../importers/imported.ts';
import { freeName } from '../../importers/names.ts';
import { setColumn } from '../../importers/set-columns.ts';
import { type InputFile, importSeveral } from '../../importers/several.ts';
import type { Table } from '../../tables/table.ts';
import { type Known, type Roles, rolesOf } from './columns.ts';
import type { WideSuite } from './wide-suite.ts';

/** The files of `init --from`, as one run. */
export interface Found extends Known {
  table: Table;
  roles: Roles;
  /** Null for a plain table that is stored as it is. */
  imported: Imported | null;
  fileCount: number;
  diagnostics: Diagnostic[];
  /** The column that was added to tell the files' rows apart, if one was. */
  fileColumn?: string;
  /** How the table was made long, if it was. */
  wide?: WideSuite;
}

type Options = Omit<ImportOptions, 'file'>;

export function fromImported(imported: Imported, file: string, fileCount: number, diagnostics: Diagnostic[]): Found {
  const { table, diagnostics: found } = tableOfImported(imported, { file });
  if (!table) throw new Problem(...found);
  return { ...imported, table, roles: rolesOf(table, imported), imported, fileCount, diagnostics };
}

function fromOne({ bytes, file }: InputFile, options: Options): Found {
  const diagnostics: Diagnostic[] = [];
  const source = readSource(bytes, { ...options, file }, diagnostics);
  const [only] = source.tables;
  if (only && !options.set && (only.format === 'csv' || only.format === 'jsonl')) {
    const known = { format: only.format, parameters: [], reading: only.reading };
    return {
      ...known,
      table: only.table,
      roles: rolesOf(only.table, known),
      imported: null,
      fileCount: 1,
      diagnostics,
    };
  }
  const imported = importSource(source, { ...options, file }, diagnostics);
  if (!imported) throw new Problem(...diagnostics);
  return fromImported(imported, file, 1, diagnostics);
}

/** The least of each path that tells it from the others: `gcc` for `gcc.csv` or for `gcc/results.csv`. */
function shortNames(files: string[]): string[] {
  const ways = [
    (file: string) => parse(file).name,
    (file: string) => parse(parse(file).dir).base,
    (file: string) => parse(file).base,
  ];
  return (
    ways.map((way) => files.map(way)).find((names) => unique(names.filter(Boolean)).length === files.length) ?? files
  );
}

/** Whether files are called like `run1` and `run2`, or `results-1` and `results-2`. */
function countRounds(names: string[]): boolean {
  const stems = unique(names.map((name) => /^(.*?)\d{1,3}$/.exec(name)?.[1]));
  const word =
    wordsIn(stems[0] ?? '?')
      .replace(/_$/, '')
      .split('_')
      .at(-1) ?? '';
  const numbers = names.map((name) => Number(/\d+$/.exec(name)?.[0])).sort((a, b) => a - b);
  const areInTurn = numbers.every((number, at) => number === (numbers[0] === 0 ? at : at + 1));
  if (stems.length > 1 || stems[0] === undefined) return false;
  return word === '' || /^(?:r|results?|out(?:put)?|bench|part)$/.test(word) ? areInTurn : namesCounter(word);
}

/** Whether some scenario comes in two files. */
function overlap({ roles: { key, parameters } }: Found, parts: Imported[]): boolean {
  const naming = [...(key ? [key] : []), ...parameters];
  const owners = new Map<string, Imported>();
  let row = 0;
  return parts.some((part) =>
    part.rows.some(() => {
      const scenario = naming.map(({ codes }) => codes[row]).join();
      row++;
      if (!owners.has(scenario)) owners.set(scenario, part);
      return owners.get(scenario) !== part;
    }),
  );
}

function fromSeveral(inputs: InputFile[], options: Options): Found {
  const { parts, diagnostics } = importSeveral(inputs, options);
  if (diagnostics.some(isError)) throw new Problem(...diagnostics);
  const [file = ''] = parts.keys();
  const together = (all: Imported[]): Found => fromImported(mergeImported(all), file, parts.size, diagnostics);
  const found = together([...parts.values()]);
  const names = shortNames([...parts.keys()]);
  if (countRounds(names) || !overlap(found, [...parts.values()])) return found;
  // They may be further rounds, but just as well another system or version, of which only the file's name tells.
  const column = freeName(
    'file',
    found.table.columns.map(({ name }) => name),
  );
  const apart = together(
    [...parts.values()].map((part, at) => setColumn(part, [column, names[at] ?? ''], file, diagnostics)),
  );
  return { ...apart, fileColumn: column, roles: { ...apart.roles, unsure: [...apart.roles.unsure, column] } };
}

/** Throws a Problem. With `key`, every row gets that name for its scenario. */
export function readResults(inputs: InputFile[], given: Options, key?: string): Found {
  const options = { ...given, isFirstRun: true, set: key === undefined ? undefined : new Map([[DEFAULT_KEY, key]]) };
  const [only] = inputs;
  return only && inputs.length === 1 ? fromOne(only, options) : fromSeveral(inputs, options);
}
