import { readColumnName } from '../base/column-name.ts';
import type { Diagnostic } from '../base/diagnostics.ts';
import { directionOf } from '../base/units.ts';
import type { Column, Table } from '../tables/table.ts';
import { namesCounter } from './general/column-words.ts';
import type { GeneralTable } from './general/read.ts';
import type { ImportOptions } from './import.ts';
import { type Cell, type ColumnFacts, type Imported, indexOfColumn, mergeImported } from './imported.ts';
import { freeName } from './names.ts';
import { setColumn } from './set-columns.ts';

type PlainOptions = ImportOptions & { key: string };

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

/** A failed row has no measurements, whatever its cells hold. */
function faultsOf({ problems }: Column, table: Table, failedColumn: string | undefined): readonly Diagnostic[] {
  const failed = table.columns.find(({ name }) => indexOfColumn([failedColumn ?? ''], name) === 0);
  if (!failed || problems.length === 0) return problems;
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  const lines = new Set(rows.filter((row) => !/^(?:|0|false)$/i.test(failed.label(row))).map(table.lineOf));
  return problems.filter(({ line }) => !lines.has(line));
}

/** Whether the unit would be lost with the layout, as that of a row of units is. */
const needsUnit = ({ name, unit, values, label }: Column): boolean =>
  unit !== null &&
  readColumnName(name).unit !== unit &&
  values.some((value, row) => value !== 0 && Number(label(row)) === value);

/** One table, with every row and column. */
function importTable(
  { table, format, named, carried = [], facts = new Map(), reading }: GeneralTable,
  options: PlainOptions,
  diagnostics: Diagnostic[],
): Imported {
  const header = table.columns.map(({ name }) => name);
  const key = table.columns[indexOfColumn(header, options.key)];
  const others = table.columns.filter((column) => column !== key);
  const isDeclared = ({ name }: Column): boolean => indexOfColumn(options.parameters ?? [], name) >= 0;
  const isSet = ({ name, kind }: Column): boolean =>
    (kind === 'text' && name !== (reading.failed ?? options.failed)) || (named.includes(name) && !namesCounter(name));
  const isUnitLost = (column: Column): boolean => needsUnit(column) && !options.declaredUnit?.(column.name);
  diagnostics.push(
    ...others.flatMap((column) =>
      isMeasurement(column) && !isDeclared(column)
        ? faultsOf(column, table, reading.failed ?? options.failed)
        : commaDoubts(column),
    ),
  );
  return {
    format,
    header,
    rows: Array.from({ length: table.rowCount }, (_, row) => table.columns.map((column) => cellOf(column, row))),
    parameters: others.filter(options.parameters ? isDeclared : isSet).map(({ name }) => name),
    lines: Array.from({ length: table.rowCount }, (_, row) => table.lineOf(row)),
    columns: new Map<string, ColumnFacts>([
      ...table.columns.filter(isUnitLost).map(({ name, unit }) => [name, { unit: unit ?? undefined }] as const),
      ...facts,
    ]),
    settings: others
      .filter((column) => carried.includes(column.name) && column.kind === 'number' && !isDeclared(column))
      .map(({ name }) => name),
    meta: {},
    key: key?.name ?? options.key,
    reading,
  };
}

/** The tables of a file that is no tool's output, as one. */
export function importPlain(tables: GeneralTable[], options: PlainOptions, diagnostics: Diagnostic[]): Imported {
  const parts = tables.map((found) => {
    const imported = importTable(found, options, diagnostics);
    if (!found.part) return imported;
    const taken = tables.flatMap(({ table }) => table.columns.map(({ name }) => name));
    return setColumn(imported, [freeName(found.part[0], taken), found.part[1]], options.file, diagnostics);
  });
  return parts.length === 1 && parts[0]
    ? parts[0]
    : { ...mergeImported(parts), lines: parts.flatMap(({ lines = [] }) => lines) };
}
