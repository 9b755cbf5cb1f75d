import { readColumnName } from '../base/column-name.ts';
import { type Diagnostic, Problem } from '../base/diagnostics.ts';
import { readTable } from '../tables/read.ts';
import type { Column, ReadOptions } from '../tables/table.ts';
import { type Cell, type Imported, indexOfColumn } from './imported.ts';

function cellOf(column: Column, row: number): Cell {
  const label = column.label(row);
  if (label === '') return null;
  const value = column.values[row] ?? Number.NaN;
  if (column.kind !== 'number' || Number.isNaN(value)) return label;
  if (label === String(value)) return value;
  // `1.10` and `007` may be names, and `4 KiB` carries its unit. `1,5 ms` must not depend on the old file's locale.
  if (!Number.isNaN(Number(label)) || !/\d[,.\s'’]\d|[^\d\s.\p{L}%/]/u.test(label)) return label;
  return column.unit ? `${value} ${column.unit}` : value;
}

/** Whether stray words in a numeric column are faults. In one such as `threads`, `auto` is a fine label. */
function isMeasurement({ name, kind, unit, values }: Column): boolean {
  if (kind !== 'number') return false;
  return unit !== null || readColumnName(name).better !== null || values.some((value) => Math.abs(value % 1) > 0);
}

/** Plain CSV or JSON Lines, with every row and column. */
export function importPlain(
  bytes: Uint8Array,
  options: ReadOptions & { format: string; key: string },
  diagnostics: Diagnostic[],
): Imported {
  const { table, diagnostics: found } = readTable(bytes, options);
  if (!table) throw new Problem(...found);
  diagnostics.push(...found);
  const header = table.columns.map(({ name }) => name);
  const key = table.columns[indexOfColumn(header, options.key)];
  const others = table.columns.filter((column) => column !== key);
  const problems = others.filter(isMeasurement).flatMap((column) => column.problems);
  if (problems.length > 0) diagnostics.push(...problems);
  return {
    format: options.format,
    header,
    rows: Array.from({ length: table.rowCount }, (_, row) => table.columns.map((column) => cellOf(column, row))),
    parameters: others.filter(({ kind }) => kind === 'text').map(({ name }) => name),
    columns: new Map(),
    meta: {},
    key: key?.name ?? options.key,
  };
}
