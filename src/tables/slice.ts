import { isNotMeasured } from './cells.ts';
import type { Column, Table } from './table.ts';

function sliceColumn(column: Column, rows: readonly number[]): Column {
  const [first = 0] = rows;
  const isStretch = rows.at(-1) === first + rows.length - 1;
  const values = isStretch
    ? column.values.subarray(first, first + rows.length)
    : Float64Array.from(rows, (row) => column.values[row] ?? Number.NaN);
  const label = (row: number): string => column.label(rows[row] ?? -1);
  const holdsWord = (value: number, row: number): boolean => Number.isNaN(value) && !isNotMeasured(label(row));
  const isEmpty = values.every((value, row) => Number.isNaN(value) && !holdsWord(value, row));
  // A stray word among other rows does not spoil these.
  const problems = column.problems.length > 0 && values.some(holdsWord) ? column.problems : [];
  return { ...column, kind: isEmpty ? 'empty' : column.kind, values, problems, label };
}

/** Some rows of a table, in rising order, as a table of their own. */
export const sliceTable = (table: Table, rows: readonly number[]): Table => ({
  ...table,
  rowCount: rows.length,
  columns: table.columns.map((column) => sliceColumn(column, rows)),
  lineOf: (row) => table.lineOf(rows[row] ?? -1),
});
