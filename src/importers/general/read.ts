import { type Diagnostic, error, isError, Problem, warning } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';
import { decodeText, findMergeMarker } from '../../tables/decode.ts';
import { findMarkdownTables, readMarkdownTable } from '../../tables/markdown.ts';
import { isJson, readTable, TOP_LENGTH } from '../../tables/read.ts';
import { reshaped } from '../../tables/reshape.ts';
import { emptyFile } from '../../tables/row-problems.ts';
import type { ReadResult, Table } from '../../tables/table.ts';
import type { ImportOptions } from '../import.ts';
import type { Reading } from '../imported.ts';
import { chooseParts } from './choose-table.ts';
import { failureColumn } from './column-words.ts';
import { jsonReadersFor } from './json-readers.ts';
import type { JsonRows } from './json-rows.ts';
import { mergedColumns, roundColumnsOf } from './laid-out.ts';
import { findLog } from './logs.ts';
import { columnsOf, parseRowsPath } from './rows-path.ts';
import { isWorkbook, sheetsOf } from './workbooks.ts';

/** A table in a file that no tool's importer reads. */
export interface GeneralTable extends Partial<Pick<JsonRows, 'carried' | 'facts'>> {
  table: Table;
  format: string;
  /** Where several sheets or tables are read together: the column that tells them apart, and this one's name. */
  part?: [column: string, name: string];
  /** The columns that a path's brackets made. */
  named: string[];
  reading: Reading;
}

type Found = Omit<GeneralTable, 'table'> & ReadResult;

function byPath(bytes: Uint8Array, text: string, rows: string, options: ImportOptions): Found {
  const place = { file: options.file, line: 1 };
  const steps = parseRowsPath(rows, place);
  const json = jsonReadersFor(bytes);
  if (!json && text.trim() === '') throw new Problem(emptyFile(options.file));
  if (!json)
    throw new Problem(
      error('invalid-json', place, 'This is not JSON, so it has no path to rows.', 'Leave out --rows.'),
    );
  return { ...json.readJsonRows(text, steps, options), format: 'json', named: columnsOf(steps), reading: { rows } };
}

function fromText(bytes: Uint8Array, text: string, format: string, options: ImportOptions): Found {
  const { file, rows, datasetRows, knownColumns = [] } = options;
  if (rows !== undefined) return byPath(bytes, text, rows, options);
  const flat = (): Found => ({
    ...readTable(bytes, options),
    format: format === 'csv' ? format : 'jsonl',
    named: [],
    reading: {},
  });
  if (options.format !== undefined && format !== 'json') return flat();
  const nested =
    format !== 'csv' || isJson(text.slice(0, TOP_LENGTH), file) || /^\s*\[\s*[[\d]/.test(text)
      ? jsonReadersFor(bytes)?.findNestedJson(text, file)
      : null;
  if (nested && datasetRows !== undefined) return byPath(bytes, text, datasetRows, options);
  const found = flat();
  // A dataset may have been made of just such records, flattened.
  const known = new Set(knownColumns.map(columnKey));
  const isKnown = found.table?.columns.some(({ name, kind }) => kind === 'number' && known.has(columnKey(name)));
  const refusal = isKnown ? null : (nested ?? findLog(text, found.table, file, found.format));
  if (refusal) throw new Problem(refusal);
  return found;
}

function fromParts(bytes: Uint8Array, text: string, format: string, options: ImportOptions): Found[] {
  const { file, table: wanted } = options;
  const noun = format === 'xlsx' ? 'sheet' : 'table';
  const parts =
    format === 'xlsx'
      ? sheetsOf(bytes, file).map(({ name, isHidden, read }) => ({
          name,
          isHidden,
          line: 1,
          read: () => read(options),
        }))
      : findMarkdownTables(text).map((found) => ({
          name: found.title,
          line: found.line,
          read: () => readMarkdownTable(found, options),
        }));
  const chosen = chooseParts(parts, wanted, file, noun);
  return chosen.map(({ name, table, diagnostics }) => ({
    table,
    format,
    diagnostics: diagnostics.map((found) =>
      chosen.length > 1 && noun === 'sheet' && found.code !== 'import-left-out'
        ? { ...found, message: `In the sheet ${quote(name)}: ${found.message}` }
        : found,
    ),
    named: [],
    reading: {},
    ...(chosen.length > 1 && { part: [noun, name] }),
  }));
}

/** Undoes a layout that was made for people, as far as the dataset does not declare it already. */
function tidied(found: GeneralTable, options: ImportOptions, diagnostics: Diagnostic[]): GeneralTable {
  const { table, format } = found;
  const isForPeople = !format.startsWith('json');
  const fillDown = isForPeople ? mergedColumns(table) : [];
  for (const name of fillDown) {
    const message = `The column ${quote(name)} is filled in once for each group of rows, as merged cells are. Its empty cells are read as the one above.`;
    const fix = 'If an empty cell means that there is no value, write n/a in it.';
    diagnostics.push(warning('import-filled-down', { file: table.file, line: table.headerLine }, message, fix));
  }
  // An older dataset's figures may name `run1` itself.
  const roundColumns = options.isFirstRun && !options.roundColumns ? roundColumnsOf(table) : new Map<string, string>();
  const failed = options.isFirstRun && options.failed === undefined ? failureColumn(table)?.name : undefined;
  const reading = {
    ...found.reading,
    ...(fillDown.length > 0 && { fillDown }),
    ...(roundColumns.size > 0 && { roundColumns }),
    ...(failed !== undefined && { failed }),
  };
  return { ...found, table: reshaped(table, { ...options, fillDown, roundColumns }), reading };
}

/** The format that a file has before any tool is asked: by its first bytes, or by the options. Throws a Problem. */
export function generalFormatOf(bytes: Uint8Array, { file, format, rows, table }: ImportOptions): string | null {
  if (rows !== undefined) return 'json';
  if (isWorkbook(bytes, file)) return 'xlsx';
  if (format !== 'xlsx') return table === undefined ? null : 'markdown';
  const fix = 'Leave out --format, or save the file as .xlsx.';
  throw new Problem(error('spreadsheet-file', { file, line: 1 }, 'This is no .xlsx workbook.', fix));
}

function tablesIn(bytes: Uint8Array, format: string, options: ImportOptions): Found[] {
  if (format === 'xlsx') return fromParts(bytes, '', format, options);
  const doubts: Diagnostic[] = [];
  const text = decodeText(bytes, options.file, doubts);
  // A file that is stored must still open, but a new one can be saved again.
  if (doubts.length > 0) throw new Problem(...doubts.map((doubt): Diagnostic => ({ ...doubt, severity: 'error' })));
  const isMarkdown =
    format === 'markdown' || (format === 'csv' && !options.format && findMarkdownTables(text).length > 0);
  if (!isMarkdown) return [fromText(bytes, text, format, options)];
  const conflict = findMergeMarker(text, options.file);
  if (conflict) throw new Problem(conflict);
  return fromParts(bytes, text, 'markdown', options);
}

/** The tables of a file that is no tool's output: one, unless several sheets or tables are asked for. Throws a Problem. */
export function readGeneral(
  bytes: Uint8Array,
  format: string,
  options: ImportOptions,
  diagnostics: Diagnostic[],
): GeneralTable[] {
  const found = tablesIn(bytes, format, options);
  const noticed = found.flatMap((one) => one.diagnostics);
  if (noticed.some(isError)) throw new Problem(...noticed);
  diagnostics.push(...noticed);
  return found.flatMap(({ table, diagnostics: _, ...rest }) =>
    table ? tidied({ table, ...rest }, options, diagnostics) : [],
  );
}
