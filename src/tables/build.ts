import { attempt, type Diagnostic, error, isError, Problem, warning } from '../base/diagnostics.ts';
import { columnKey, quote } from '../base/text.ts';
import { typeColumn } from './column.ts';
import { fileMarksOf } from './decimal-mark.ts';
import type { Grid, GridColumn } from './grid.ts';
import { unguard } from './guard.ts';
import { reshaped } from './reshape.ts';
import { isNumeric } from './spelling.ts';
import { SPREAD_SIGN, splitSpread, typeSpreadColumn } from './spread.ts';
import { findSummaryRows } from './summary-rows.ts';
import { surveyColumn } from './survey.ts';
import type { ReadOptions, ReadResult, Table } from './table.ts';

// pandas gives this name to a column that had none.
const isUnnamed = (name: string): boolean => name === '' || /^Unnamed: \d+$/.test(name);

/** Whether a column counts the rows from 0 or 1, perhaps starting again where files were joined. */
function countsRows({ cells }: GridColumn): boolean {
  const start = cells.at(0);
  if (start !== '0' && start !== '1') return false;
  for (let row = 1; row < cells.length; row++) {
    if (cells.at(row) !== start && cells.at(row) !== String(Number(cells.at(row - 1)) + 1)) return false;
  }
  return true;
}

function refuseDuplicates({ columns, file, headerLine }: Grid): void {
  const seen = new Map<string, number>();
  for (const [index, { name }] of columns.entries()) {
    if (isUnnamed(name)) continue;
    const first = seen.get(columnKey(name));
    if (first !== undefined) {
      throw new Problem(
        error(
          'duplicate-column',
          { file, line: headerLine },
          `Columns ${first + 1} and ${index + 1} have the same name: ${quote(columns[first]?.name ?? '')} and ${quote(name)}.`,
          'Rename or delete one. Case, and spaces against underscores, do not tell names apart.',
        ),
      );
    }
    seen.set(columnKey(name), index);
  }
}

/** Drops the unnamed columns that are empty or count rows, and names the rest by their position. */
function namedColumns(grid: Grid, diagnostics: Diagnostic[]): GridColumn[] {
  const firstNamed = grid.columns.findIndex(({ name }) => !isUnnamed(name));
  const taken = new Set(grid.columns.map(({ name }) => columnKey(name)));
  return grid.columns.flatMap((column, index) => {
    if (!isUnnamed(column.name)) return [column];
    const row = grid.lines.findIndex((_, at) => column.cells.at(at) !== '');
    if (row < 0 || countsRows(column)) return [];
    let name = `column_${index + 1}`;
    while (taken.has(name)) name += '_unnamed';
    // Before the first name stand the row labels of pandas and R. Later, a number may have spilt over from its left.
    if (index > firstNamed && column.name === '') {
      const place = { file: grid.file, line: grid.lines[row] ?? 1 };
      const message = `Column ${index + 1} holds ${quote(column.cells.at(row))}, but has no name in the header.`;
      const fix = 'Name the column or delete it. If a number was split at its comma, write it without one.';
      diagnostics.push(
        isNumeric(column.cells.at(row))
          ? error('unnamed-column', place, message, fix)
          : warning('unnamed-column', place, `${message} It is read as ${quote(name)}.`, fix),
      );
    }
    return [{ ...column, name }];
  });
}

/** Types the columns over the grid's rows, or only over those in `kept`. */
function tableOf(grid: Grid, columns: GridColumn[], kept: Uint32Array | null, options: ReadOptions): Table {
  const { file, headerLine, delimiter, lines } = grid;
  const rowCount = kept?.length ?? lines.length;
  const gridRow = (row: number): number => kept?.[row] ?? row;
  const lineOf = (row: number): number => lines[gridRow(row)] ?? headerLine;
  const sources = columns.map(({ name, cells, unit }) => {
    const typedAt = (row: number): string => cells.at(gridRow(row));
    const plainAt = delimiter ? (row: number): string => unguard(typedAt(row)) : typedAt;
    const hasSpreads = cells.someText(SPREAD_SIGN);
    const cellAt = hasSpreads ? (row: number): string => splitSpread(plainAt(row))?.value ?? plainAt(row) : plainAt;
    return {
      survey: surveyColumn(name, rowCount, cellAt),
      declaredUnit: options.declaredUnit?.(name),
      rowUnit: unit,
      cellAt,
      withSpreadAt: hasSpreads ? plainAt : null,
      isGuarded: (row: number) => plainAt(row) !== typedAt(row),
      placeOf: (row: number) => ({ file, line: lineOf(row) }),
    };
  });
  const surveys = sources.map(({ survey }) => survey);
  const marks = fileMarksOf(surveys, delimiter, options.decimal);
  const taken = new Set(columns.map(({ name }) => columnKey(name)));
  const typed = sources.flatMap(({ withSpreadAt, ...source }) =>
    withSpreadAt ? typeSpreadColumn({ marks, ...source }, withSpreadAt, taken) : typeColumn({ marks, ...source }),
  );
  return { file, headerLine, rowCount, lineOf, columns: typed };
}

function buildTable(grid: Grid, options: ReadOptions, diagnostics: Diagnostic[]): Table {
  refuseDuplicates(grid);
  if (diagnostics.some(isError)) throw new Problem();
  const columns = namedColumns(grid, diagnostics);
  if (grid.lines.length === 0 || columns.length === 0) {
    const place = { file: grid.file, line: grid.headerLine };
    const fix = 'Add a row for each measurement below the header, or delete the file.';
    throw new Problem(error('no-rows', place, 'The table has no rows of data.', fix));
  }
  const table = tableOf(grid, columns, null, options);
  const isData = (row: number, label: string): boolean => grid.literalRows.has(row) || !!options.keepRow?.(label);
  const summaries = findSummaryRows(table, isData);
  diagnostics.push(...summaries.diagnostics);
  if (summaries.rows.size === 0) return table;
  const kept = Uint32Array.from(grid.lines.keys()).filter((row) => !summaries.rows.has(row));
  return tableOf(grid, columns, kept, options);
}

/** Turns the grid that `read` gives into a table. With any error there is no table, so none is half trusted. */
export function resultOf(read: (diagnostics: Diagnostic[]) => Grid, options: ReadOptions): ReadResult {
  const diagnostics: Diagnostic[] = [];
  const table = attempt(diagnostics, () => reshaped(buildTable(read(diagnostics), options, diagnostics), options));
  return { table: diagnostics.some(isError) ? null : table, diagnostics };
}
