import { isError, type Place, Problem } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { findMarkdownTables, readMarkdownTable } from '../tables/markdown.ts';
import { readTable } from '../tables/read.ts';
import { findSummaryRows } from '../tables/summary-rows.ts';
import type { Column, ReadResult, Table } from '../tables/table.ts';
import { inBaseUnit } from './quantities.ts';
import type { Pairs, Results, Values } from './results.ts';

/** One row of a tool's CSV. A column that the file lacks reads as empty. */
export interface CsvRow {
  line: number;
  text(column: string): string;
  /** The unit that a column's name or its cells give. */
  unit(column: string): string | null;
  /** In base units, from the cell's own unit or else `unit`. Throws a Problem if the column holds a stray word. */
  number(column: string, unit?: string): number | null;
  /** Its cells in the columns that `known` does not match. Somebody added those, and they may tell scenarios apart. */
  others(known: RegExp): Pairs;
  /** Several numbers, from pairs of a column of ours and `[theirs, unit]`. */
  values(columns: Readonly<Record<string, readonly [column: string, unit?: string]>>): Values;
}

export interface CsvReport {
  header: string[];
  readonly rows: CsvRow[];
  /** The same one by one, for a table of millions. */
  eachRow(): Generator<CsvRow>;
}

function reportOf(table: Table, placeOf: (line: number) => Place): CsvReport {
  const byKey = new Map(table.columns.map((column) => [columnKey(column.name), column]));
  const numeric = (name: string): Column | undefined => {
    const column = byKey.get(columnKey(name));
    const problems = column?.problems.map((problem) => ({ ...problem, ...placeOf(problem.line) })) ?? [];
    if (problems.length > 0) throw new Problem(...problems);
    return column;
  };
  const rowAt = (row: number): CsvRow => {
    const number: CsvRow['number'] = (name, unit = '') => {
      const column = numeric(name);
      const value = column?.values[row] ?? Number.NaN;
      return Number.isNaN(value) ? null : inBaseUnit(value, column?.unit || unit);
    };
    return {
      line: placeOf(table.lineOf(row)).line,
      text: (name) => byKey.get(columnKey(name))?.label(row) ?? '',
      unit: (name) => byKey.get(columnKey(name))?.unit ?? null,
      number,
      others: (known) =>
        table.columns.flatMap(({ name, label }) => (known.test(name) ? [] : [[name, label(row)] as const])),
      values: (columns) => new Map(Object.entries(columns).map(([ours, theirs]) => [ours, number(...theirs)])),
    };
  };
  return {
    header: table.columns.map(({ name }) => name),
    get rows() {
      return [...this.eachRow()];
    },
    *eachRow() {
      for (let row = 0; row < table.rowCount; row++) yield rowAt(row);
    },
  };
}

/** How many of the lines are the table's: a log may go on after it, in lines with few separators. */
function tableLength(lines: readonly string[]): number {
  const [top = ''] = lines;
  const separator = /[;\t]/.exec(top)?.[0] ?? ',';
  const width = (line: string): number => line.split(separator).length;
  // A spreadsheet may drop a row's empty cells from its end, but a short row that ends the file was cut.
  const isRow = (line: string, index: number): boolean =>
    !line.startsWith('{') && width(line) >= (index < lines.length - 1 ? Math.max(2, 0.7 * width(top)) : width(top));
  return lines.findLastIndex(isRow) + 1;
}

interface CsvOptions {
  /** Overrides what a column's name seems to say. */
  declaredUnit?: (column: string) => string | undefined;
  /** The label of the tool's own total row. */
  total?: string;
}

/** The table, without the rows that somebody added to sum it up. */
function readReport(bytes: Uint8Array, { total, ...options }: CsvOptions): ReadResult {
  const file = 'report.csv';
  const whole = readTable(bytes, { ...options, file, keepRow: () => true });
  if (!whole.table) return whole;
  // A benchmark may be called `Sum` or `Average`, but then the tool has filled in its other names too.
  const names = whole.table.columns.filter(({ kind, label }) => kind === 'text' && label(0) !== '');
  const isOwn = (row: number, label: string): boolean =>
    label === total || (names.length > 1 && names.every((column) => column.label(row) !== ''));
  const { rows } = findSummaryRows(whole.table, isOwn);
  if (rows.size === 0) return whole;
  const labels = new Set([...rows].flatMap((row) => whole.table?.columns.map(({ label }) => label(row)) ?? []));
  return readTable(bytes, { ...options, file, keepRow: (label) => !labels.has(label) });
}

/**
 * The tables that start at each line that `header` matches. They go through the one reader of tables, so that they may
 * be in any locale or saved by a spreadsheet.
 */
export function csvReportsIn(
  lines: readonly string[],
  header: RegExp,
  results: Results,
  options: CsvOptions = {},
): CsvReport[] {
  const starts = lines.flatMap((line, index) => (header.test(line) ? [index] : []));
  const { file } = results.at(1);
  return starts.map((start, at) => {
    const section = lines.slice(start, starts[at + 1]);
    const length = tableLength(section);
    const rest = section.findIndex((line, index) => index >= length && /\d.*[,;\t].*\d/.test(line));
    if (rest >= 0) results.cutShort(start + rest + 1, section[rest] ?? '');
    if (start + length === lines.length && !lines.at(-1)?.endsWith('"')) results.mayBeCut(lines.length);
    const bytes = new TextEncoder().encode(`${section.slice(0, length).join('\n')}\n`);
    const { table, diagnostics } = readReport(bytes, options);
    const moved = diagnostics.map((diagnostic) => ({ ...diagnostic, file, line: diagnostic.line + start }));
    if (!table || moved.some(isError)) throw new Problem(...moved);
    for (const diagnostic of moved) results.report(diagnostic);
    return reportOf(table, (line) => results.at(line + start));
  });
}

/** The Markdown tables whose first line `header` matches. */
export function markdownReportsIn(lines: readonly string[], header: RegExp, results: Results): CsvReport[] {
  const { file } = results.at(1);
  return findMarkdownTables(lines.join('\n'))
    .filter((found) => header.test(found.lines[0] ?? ''))
    .map((found) => {
      const { table, diagnostics } = readMarkdownTable(found, { file, keepRow: () => true });
      if (!table || diagnostics.some(isError)) throw new Problem(...diagnostics);
      for (const diagnostic of diagnostics) results.report(diagnostic);
      return reportOf(table, (line) => results.at(line));
    });
}
