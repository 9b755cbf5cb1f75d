import { attempt, type Diagnostic, error, isError, Problem } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { readTable } from '../tables/read.ts';
import type { ReadOptions } from '../tables/table.ts';
import { type Detected, detect, plainFormatOf } from './detect.ts';
import { type GeneralTable, generalFormatOf, readGeneral } from './general/read.ts';
import { DEFAULT_KEY, type Detail, type Imported, indexOfColumn, promoteSettings } from './imported.ts';
import { telltalePart } from './log-text.ts';
import { importPlain } from './plain.ts';
import { readTool } from './read-tool.ts';
import { setColumn } from './set-columns.ts';
import type { Tool } from './tool.ts';

export { FORMATS, loadReaders } from './detect.ts';

export interface ImportOptions extends ReadOptions {
  /** One of `FORMATS`, or an alias; detected if left out. */
  format?: string | undefined;
  /** Columns to give every row. */
  set?: Map<string, string> | undefined;
  /** The file whose name stands in where a tool names no benchmark; `file` by default. */
  namedAfter?: string | undefined;
  /** The name of the key column; `scenario_id` by default. */
  key?: string | undefined;
  /** The dataset's declared parameters, which a plain table cannot tell by itself. */
  parameters?: readonly string[] | undefined;
  /** The dataset's column of failures. */
  failed?: string | undefined;
  /** The path to the rows in JSON, such as `result[query][round]`. With it, no tool's importer is asked. */
  rows?: string | undefined;
  /** The dataset's own path, for JSON that is neither a table nor a tool's. */
  datasetRows?: string | undefined;
  /** The sheet or the Markdown table: its name, its number, or `all`. */
  table?: string | undefined;
  /** The measures that the dataset has. A file that gives them as a flat table is that table, whatever it looks like. */
  knownColumns?: readonly string[] | undefined;
  /** The part of a tool's output that the dataset holds, if not its rounds. */
  detail?: Detail | undefined;
  /** Whether the dataset is new, so that nothing yet depends on how its columns are laid out. */
  isFirstRun?: boolean | undefined;
}

export interface ImportResult {
  /** Null when `diagnostics` holds an error. */
  imported: Imported | null;
  diagnostics: Diagnostic[];
}

/** `results/sync.txt` is `sync`. Standard input has no name. */
function nameOfFile(file: string): string | null {
  const base = file.split(/[/\\]/).at(-1) ?? '';
  if (/^(?:-|<?stdin>?|standard input)?$/i.test(base)) return null;
  return base.replace(/(?<=.)\.[a-z][a-z0-9]*$/i, '');
}

/** Whether a tool's file gives more of the dataset's measures as a plain table, as it does if the dataset was made of one. */
function isKnownTable(bytes: Uint8Array, tool: Tool, { knownColumns = [], ...options }: ImportOptions): boolean {
  if (options.format !== undefined || knownColumns.length === 0) return false;
  const knownIn = (header: string[]): number => knownColumns.filter((name) => indexOfColumn(header, name) >= 0).length;
  const top = telltalePart(bytes);
  const header = readTable(top, { ...options, keepRow: () => true }).table?.columns.map(({ name }) => name) ?? [];
  const asTable = knownIn(header);
  if (asTable === 0 || asTable === knownColumns.length) return asTable > 0;
  const imported = attempt([], () => readTool(tool, top, options.file, { key: DEFAULT_KEY, unnamed: '' }, []));
  return imported !== null && asTable > knownIn(imported.header);
}

/** The rows of a tool's output that the dataset holds. */
function partOf(imported: Imported, { detail, file }: ImportOptions): Imported {
  const part = detail === undefined || imported.showing?.rows === detail ? imported : imported.details?.get(detail);
  if (part) return part;
  const message = `The dataset holds a tool's ${detail}, and this output of ${imported.format} has none.`;
  const fix = 'Measure as the dataset was measured, or name another dataset.';
  throw new Problem(error('import-no-results', { file, line: 1 }, message, fix));
}

/** What a file is: a tool's output, or else the tables in it. */
type Source = Detected & { bytes: Uint8Array; tables: GeneralTable[] };

/** Throws a Problem. */
export function readSource(bytes: Uint8Array, options: ImportOptions, diagnostics: Diagnostic[]): Source {
  const asked = generalFormatOf(bytes, options);
  const found = asked ? { format: asked, tool: null } : detect(bytes, options.file, options.format);
  const detected = found.tool && isKnownTable(bytes, found.tool, options) ? plainFormatOf(bytes, options.file) : found;
  return { ...detected, bytes, tables: detected.tool ? [] : readGeneral(bytes, detected.format, options, diagnostics) };
}

/** Null when `diagnostics` holds an error. */
export function importSource(source: Source, options: ImportOptions, diagnostics: Diagnostic[]): Imported | null {
  const { file, namedAfter = file, key = DEFAULT_KEY } = options;
  const [, setKey] = [...(options.set ?? [])].find(([name]) => columnKey(name) === columnKey(key)) ?? [];
  const { format, tool, bytes, tables } = source;
  const imported = attempt(diagnostics, () => {
    let found = tool
      ? readTool(tool, bytes, file, { key, unnamed: setKey ?? nameOfFile(namedAfter) ?? format }, diagnostics)
      : importPlain(tables, { ...options, key }, diagnostics);
    for (const pair of options.set ?? []) found = setColumn(found, pair, file, diagnostics);
    return promoteSettings(tool ? partOf(found, options) : found);
  });
  return diagnostics.some(isError) ? null : imported;
}

/** Reads a tool's output, or a plain table, into one row a round. */
export function importResults(bytes: Uint8Array, options: ImportOptions): ImportResult {
  const diagnostics: Diagnostic[] = [];
  const source = attempt(diagnostics, () => readSource(bytes, options, diagnostics));
  return { imported: source && importSource(source, options, diagnostics), diagnostics };
}
