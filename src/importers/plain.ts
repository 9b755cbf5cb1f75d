import { readColumnName } from '../base/column-name.ts';
import { type Diagnostic, Problem } from '../base/diagnostics.ts';
import { directionOf } from '../base/units.ts';
import { readTable } from '../tables/read.ts';
import type { Column, ReadOptions } from '../tables/table.ts';
import { type Cell, type Imported, indexOfColumn } from './imported.ts';

/** A number only where that changes nothing: `1.10` and `007` may be names, and `4 KiB` carries its unit. */
function cellOf(column: Column, row: number): Cell {
  const label = column.label(row);
  const value = column.values[row] ?? Number.NaN;
  return column.kind === 'number' && !Number.isNaN(value) && label === String(value) ? value : label || null;
}

/** Whether stray words in a numeric column are faults. In one such as `threads`, `auto` is a fine label. */
function isMeasurement({ name, kind, unit, values }: Column): boolean {
  const better = readColumnName(name).better ?? (unit === null ? null : directionOf(unit));
  return kind === 'number' && (better !== null || values.some((value) => Math.abs(value % 1) > 0));
}

/** `1.000` can stay as it is typed, but `1,000` would be read on from here as a thousand. */
const commaDoubts = (column: Column): Diagnostic[] =>
  column.problems.length > 0 &&
  column.values.some((value, row) => Number.isNaN(value) && column.label(row).includes(','))
    ? column.problems.filter(({ code }) => code === 'ambiguous-number')
    : [];

/** Plain CSV or JSON Lines, with every row and column. */
export function importPlain(
  bytes: Uint8Array,
  options: ReadOptions & { format: string; key: string; parameters?: readonly string[] | undefined },
  diagnostics: Diagnostic[],
): Imported {
  const { table, diagnostics: found } = readTable(bytes, options);
  if (!table) throw new Problem(...found);
  diagnostics.push(...found);
  const header = table.columns.map(({ name }) => name);
  const key = table.columns[indexOfColumn(header, options.key)];
  const others = table.columns.filter((column) => column !== key);
  const isDeclared = ({ name }: Column): boolean => indexOfColumn(options.parameters ?? [], name) >= 0;
  diagnostics.push(
    ...others.flatMap((column) =>
      isMeasurement(column) && !isDeclared(column) ? column.problems : commaDoubts(column),
    ),
  );
  return {
    format: options.format,
    header,
    rows: Array.from({ length: table.rowCount }, (_, row) => table.columns.map((column) => cellOf(column, row))),
    parameters: others
      .filter((column) => (options.parameters ? isDeclared(column) : column.kind === 'text'))
      .map(({ name }) => name),
    lines: Array.from({ length: table.rowCount }, (_, row) => table.lineOf(row)),
    columns: new Map(),
    meta: {},
    key: key?.name ?? options.key,
  };
}
