import { unique } from '../base/collections.ts';
import { readColumnName } from '../base/column-name.ts';
import { error, Problem } from '../base/diagnostics.ts';
import { columnKey, quote } from '../base/text.ts';
import { converter } from '../base/units.ts';
import type { Column, ReadOptions, Table } from './table.ts';

/** A column whose rows are those of `column` that `rows` lists. */
const withRows = (column: Column, rows: Uint32Array): Column => ({
  ...column,
  values: Float64Array.from(rows, (row) => column.values[row] ?? Number.NaN),
  label: (row) => column.label(rows[row] ?? 0),
});

function filledDown(column: Column): Column {
  const rows = new Uint32Array(column.values.length);
  for (let row = 1; row < rows.length; row++) rows[row] = column.label(row) === '' ? (rows[row - 1] ?? 0) : row;
  return withRows(column, rows);
}

/** The number that `*` stands for in a name, or null if the name is not like `pattern`. */
function numberIn(name: string, pattern: string): number | null {
  const [before = '', after = ''] = columnKey(pattern).split('*');
  const key = columnKey(name);
  const digits = key.startsWith(before) && key.endsWith(after) && key.slice(before.length, key.length - after.length);
  return digits && /^\d+$/.test(digits) ? Number(digits) : null;
}

/** One column from `parts`, which take turns row by row. */
function interleaved(
  name: string,
  parts: (Column | undefined)[],
  table: Table,
  declaredUnit: string | undefined,
  key: string,
): Column {
  const present = parts.flatMap((part) => part ?? []);
  const unit = declaredUnit ?? readColumnName(name).unit ?? present.find((part) => part.unit)?.unit ?? null;
  const converters = parts.map((part) => {
    if (!part?.unit || !unit || part.unit === unit) return null;
    const convert = converter(part.unit, unit);
    if (convert) return convert;
    const message = `The column ${quote(part.name)} is in ${part.unit}, but goes into ${quote(name)}, in ${unit}.`;
    const place = { file: table.file, line: table.headerLine };
    throw new Problem(error('unit-mismatch', place, message, `Correct the unit, or ${quote(key)}.`));
  });
  const count = parts.length;
  const values = Float64Array.from({ length: table.rowCount * count }, (_, row) => {
    const value = parts[row % count]?.values[Math.floor(row / count)] ?? Number.NaN;
    return converters[row % count]?.(value) ?? value;
  });
  const label = (row: number): string =>
    Number.isNaN(values[row]) ? (parts[row % count]?.label(Math.floor(row / count)) ?? '') : String(values[row]);
  return { name, kind: 'number', unit, values, problems: present.flatMap(({ problems }) => problems), label };
}

/** The columns that are not `used`, with each row `count` times, and then those that `key` has `made`. */
function lengthened(table: Table, used: ReadonlySet<Column>, count: number, made: Column[], key: string): Table {
  const others = table.columns.filter((column) => !used.has(column));
  const clash = others.find((column) => made.some(({ name }) => columnKey(name) === columnKey(column.name)));
  if (clash) {
    const message = `${quote(key)} makes a column ${quote(clash.name)}, and the file has one already.`;
    const place = { file: table.file, line: table.headerLine };
    throw new Problem(error('duplicate-column', place, message, `Give it another name in ${quote(key)}.`));
  }
  const rows = Uint32Array.from({ length: table.rowCount * count }, (_, row) => row / count);
  const columns = [...others.map((column) => withRows(column, rows)), ...made];
  return { ...table, rowCount: rows.length, columns, lineOf: (row) => table.lineOf(rows[row] ?? 0) };
}

/** Gives each round that stands in a column a row of its own. */
function withRoundsAsRows(table: Table, { roundColumns = new Map(), declaredUnit }: ReadOptions): Table {
  const measures = [...roundColumns].flatMap(([name, pattern]) => {
    const numbered = table.columns.flatMap((column): [number, Column][] => {
      const number = numberIn(column.name, pattern);
      return number === null ? [] : [[number, column]];
    });
    return numbered.length > 0 ? { name, byRound: new Map(numbered) } : [];
  });
  if (measures.length === 0) return table;
  const rounds = unique(measures.flatMap(({ byRound }) => [...byRound.keys()])).sort((a, b) => a - b);
  const used = new Set(measures.flatMap(({ byRound }) => [...byRound.values()]));
  const made = measures.map(({ name, byRound }) => {
    const parts = rounds.map((round) => byRound.get(round));
    return interleaved(name, parts, table, declaredUnit?.(name), 'roundColumns');
  });
  return lengthened(table, used, rounds.length, made, 'roundColumns');
}

/** Whether a header is a step of a sweep, such as `8` or `64 KiB`. */
export const isAmount = (header: string): boolean => /^\d+(?: ?[kKMG]i?B?| ?B)?$/.test(header);

/** The column of an unpivoted table that holds the headers, which take turns row by row. */
function headersAsColumn(name: string, headers: string[], table: Table): Column {
  const areNumbers = headers.every((header) => /^\d+$/.test(header));
  const label = (row: number): string => headers[row % headers.length] ?? '';
  const values = Float64Array.from({ length: table.rowCount * headers.length }, (_, row) =>
    areNumbers ? Number(label(row)) : Number.NaN,
  );
  const place = { file: table.file, line: table.headerLine };
  const message = `The column ${quote(name)} holds the names of columns, not numbers.`;
  const problems = areNumbers
    ? []
    : [error('not-a-number', place, message, 'Use the column that "unpivot" gives as "values".')];
  return { name, kind: areNumbers ? 'number' : 'text', unit: null, values, problems, label };
}

/**
 * Gives each cell a row of its own, with its range. Only the columns that stay are listed, so that a system which a later
 * run adds cannot be overlooked. A table that has the column of names is long already.
 */
function unpivoted(table: Table, { unpivot, declaredUnit }: ReadOptions): Table {
  const byKey = new Map(table.columns.map((column) => [columnKey(column.name), column]));
  if (!unpivot || byKey.has(columnKey(unpivot.names))) return table;
  const kept = new Set(unpivot.except.map(columnKey));
  const isBound = (key: string): boolean => byKey.has(/^(.+)_(?:min|max)$/.exec(key)?.[1] ?? '\0');
  const parts = [...byKey].flatMap(([key, column]) => (kept.has(key) || isBound(key) ? [] : column));
  if (parts.length === 0) return table;
  const used = new Set<Column>();
  const made = ['', '_min', '_max'].flatMap((end) => {
    const own = parts.map(({ name }) => {
      const column = byKey.get(columnKey(name) + end);
      if (column) used.add(column);
      // The header `64 KB` does not give the unit of its cells.
      return column && isAmount(name) && column.unit === readColumnName(name).unit ? { ...column, unit: null } : column;
    });
    const unit = declaredUnit?.(unpivot.values) ?? readColumnName(unpivot.values).unit ?? undefined;
    return own.some(Boolean) ? interleaved(unpivot.values + end, own, table, unit, 'unpivot') : [];
  });
  const names = headersAsColumn(
    unpivot.names,
    parts.map(({ name }) => name),
    table,
  );
  return lengthened(table, used, parts.length, [names, ...made], 'unpivot');
}

/** A table that was laid out for people, as one full row a round. */
export function reshaped(table: Table, options: ReadOptions): Table {
  const merged = new Set(options.fillDown?.map(columnKey));
  const columns = table.columns.map((column) => (merged.has(columnKey(column.name)) ? filledDown(column) : column));
  return unpivoted(withRoundsAsRows({ ...table, columns }, options), options);
}
