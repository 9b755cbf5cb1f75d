import { RunView } from '../../analysis/data/run-view.ts';
import { readColumnName } from '../../base/column-name.ts';
import { error, isError, Problem } from '../../base/diagnostics.ts';
import { labelKey, quote } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import {
  type Cell,
  type ColumnFacts,
  type Imported,
  indexOfColumn,
  isPlainTable,
  mergeImported,
} from '../../importers/imported.ts';
import { declaredColumn, readOptionsOf } from '../../model/dataset.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import { tableFromRows } from '../../tables/from-rows.ts';
import { readTable } from '../../tables/read.ts';
import type { Column, ReadOptions, ReadResult, Table } from '../../tables/table.ts';
import { extendedText, type Rows, type Spelling, tableText } from './table-text.ts';
import type { TextFile } from './text-file.ts';

/** A run as it will be stored. */
export interface RunTable {
  text: string;
  /** Every row of it, the earlier ones too. */
  imported: Imported;
  table: Table;
}

function tableOf({ table, diagnostics }: ReadResult): Table {
  if (!table) throw new Problem(...diagnostics.filter(isError));
  return table;
}

const readOptions = (file: string, spec: DatasetSpec): ReadOptions => ({
  file,
  ...readOptionsOf(spec),
});

/** What the rows mean, whatever they will look like. */
function typed({ header, rows, columns }: Imported, file: string, spec: DatasetSpec): Table {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? '')));
  const declaredUnit = (name: string): string | undefined =>
    columns.get(name)?.unit ?? declaredColumn(spec, name)?.unit;
  return tableOf(tableFromRows(header, cells, { file, decimal: '.', declaredUnit }));
}

function isSame(found: Column | undefined, wanted: Column, rowCount: number): boolean {
  if (!found || found.problems.length > wanted.problems.length) return false;
  return Array.from({ length: rowCount }).every((_, row) =>
    wanted.kind === 'number' && !Number.isNaN(wanted.values[row])
      ? found.values[row] === wanted.values[row]
      : labelKey(found.label(row)) === labelKey(wanted.label(row)),
  );
}

/** The first spelling that reads back as `imported`, cell for cell. Null if none does. */
function faithful(
  imported: Imported,
  file: string,
  spec: DatasetSpec,
  textIn: (spelling: Spelling, isNumeric: boolean[]) => string,
): RunTable | null {
  const wanted = typed(imported, file, spec);
  const isNumeric = imported.header.map((name) =>
    wanted.columns.some((column) => column.name === name && column.kind === 'number'),
  );
  const declaredUnit = (name: string): string | undefined =>
    imported.columns.get(name)?.unit ?? declaredColumn(spec, name)?.unit;
  for (const isPadded of [false, true]) {
    for (const mark of spec.decimal === ',' ? ([',', '.'] as const) : (['.', ','] as const)) {
      const text = textIn({ mark, isPadded }, isNumeric);
      const { table } = readTable(Buffer.from(text), {
        file,
        decimal: spec.decimal,
        declaredUnit,
        keepRow: () => true,
      });
      if (table?.rowCount !== wanted.rowCount) continue;
      const byName = new Map(table.columns.map((column) => [column.name, column]));
      if (wanted.columns.every((column) => isSame(byName.get(column.name), column, table.rowCount)))
        return { text, imported, table };
    }
  }
  return null;
}

/** Puts a tool's values into the units that the dataset declares, since they will be read in those. */
function inDeclaredUnits(imported: Imported, spec: DatasetSpec): Imported {
  const columns = new Map(imported.columns);
  const isPlain = isPlainTable(imported);
  const converters = imported.header.map((name) => {
    const own = columns.get(name)?.unit ?? (isPlain ? null : readColumnName(name).unit);
    const unit = declaredColumn(spec, name)?.unit;
    const convert = own && unit && own !== unit ? converter(own, unit) : null;
    if (convert) columns.set(name, { ...columns.get(name), unit });
    return convert;
  });
  if (!converters.some(Boolean)) return imported;
  const rows = imported.rows.map((row) =>
    row.map((cell, at) => (typeof cell === 'number' ? (converters[at]?.(cell) ?? cell) : cell)),
  );
  return { ...imported, rows, columns };
}

export function newTable(given: Imported, file: string, spec: DatasetSpec): RunTable {
  const imported = inDeclaredUnits(given, spec);
  const made = faithful(imported, file, spec, (spelling, isNumeric) =>
    tableText(file, { ...imported, isNumeric }, spelling),
  );
  if (made) return made;
  const message = 'These results cannot be written so that they read back the same.';
  throw new Problem(
    error('import-unwritable', { file, line: 1 }, message, 'Give each column a name, and one kind of value.'),
  );
}

function asImported(table: Table, spec: DatasetSpec, like: Imported): Imported {
  const header = table.columns.map(({ name }) => name);
  return {
    format: like.format,
    header,
    rows: Array.from({ length: table.rowCount }, (_, row) => table.columns.map((column) => column.label(row) || null)),
    parameters: header.filter((name) => indexOfColumn(spec.parameters ?? [], name) >= 0),
    columns: new Map(
      table.columns.flatMap(({ name, unit }): [string, ColumnFacts][] => (unit ? [[name, { unit }]] : [])),
    ),
    meta: {},
    key: like.key,
  };
}

/** Gives each new column the name of the stored one that it feeds, by `from` or as the same measure in another unit. */
function underStoredNames(imported: Imported, stored: Table, spec: DatasetSpec): Imported {
  const view = new RunView(
    { id: '', meta: { notes: [] }, table: typed(imported, stored.file, spec) },
    { spec, source: { file: stored.file, line: 1, lines: new Map() } },
  );
  const storedNames = stored.columns.map(({ name }) => name);
  const names = new Map<string, string>();
  const columns = new Map(imported.columns);
  for (const { name, unit } of stored.columns) {
    const feeder = view.column(name, unit);
    if (!feeder || names.has(feeder.name) || indexOfColumn(imported.header, name) >= 0) continue;
    if (indexOfColumn(storedNames, feeder.name) >= 0) continue;
    if (unit && feeder.unit && !converter(feeder.unit, unit)) continue;
    for (const end of ['', '_min', '_max']) {
      names.set(feeder.name + end, name + end);
      columns.delete(feeder.name + end);
    }
    if (feeder.unit) columns.set(name, { unit: feeder.unit });
  }
  const renamed = (name: string): string => names.get(name) ?? name;
  const { header, parameters, settings = [] } = imported;
  return {
    ...imported,
    header: header.map(renamed),
    parameters: parameters.map(renamed),
    settings: settings.map(renamed),
    columns,
  };
}

/** Where the stored cells carry their unit, as in `1.2 ms`, a bare number would have none. */
function withUnitsInCells(rows: Cell[][], stored: Table): Cell[][] {
  const endings = stored.columns.map((column) => {
    const first = column.values.findIndex((value) => !Number.isNaN(value) && value !== 0);
    return column.unit && first >= 0 && Number.isNaN(Number(column.label(first))) ? ` ${column.unit}` : '';
  });
  return rows.map((row) =>
    row.map((cell, at) => (typeof cell === 'number' && endings[at] ? cell + endings[at] : cell)),
  );
}

/** A new `1.5` must not settle what an old `4,250` means. */
const keepsValues = (extended: Table, stored: Table): boolean =>
  stored.columns.every(
    ({ kind, values }, at) =>
      kind !== 'number' || values.every((value, row) => Object.is(value, extended.columns[at]?.values[row])),
  );

export function appendedTable(given: Imported, { file, bytes, text }: TextFile, spec: DatasetSpec): RunTable {
  const options = readOptions(file, spec);
  const stored = tableOf(readTable(bytes, { ...options, keepRow: () => true }));
  const incoming = underStoredNames(inDeclaredUnits(given, spec), stored, spec);
  const merged = mergeImported([asImported(stored, spec, given), incoming]);
  const rows = withUnitsInCells(merged.rows.slice(stored.rowCount), stored);
  const imported = { ...merged, rows: [...merged.rows.slice(0, stored.rowCount), ...rows] };
  const added = (isNumeric: boolean[]): Rows => ({ header: merged.header, rows, isNumeric });
  const made = faithful(imported, file, spec, (spelling, isNumeric) =>
    extendedText(text, stored, added(isNumeric), spelling),
  );

  // A spreadsheet's total is told by its sum, and would pass for a measurement once that is out of date.
  const dataRows = (content: Uint8Array): number => readTable(content, options).table?.rowCount ?? 0;
  const isWhole =
    made && keepsValues(made.table, stored) && dataRows(Buffer.from(made.text)) === dataRows(bytes) + rows.length;
  // The stored columns' units are known to the dataset already.
  if (isWhole)
    return {
      ...made,
      imported: {
        ...imported,
        columns: new Map(
          [...incoming.columns].filter(
            ([name]) =>
              indexOfColumn(
                stored.columns.map((c) => c.name),
                name,
              ) < 0,
          ),
        ),
      },
    };
  const message = `Rows cannot be added to ${quote(file)} so that all of it reads back the same.`;
  const fix = 'Remove any row of totals and mend what `perfhub check` reports, or import into a new run with --run.';
  throw new Problem(error('import-unwritable', { file, line: 1 }, message, fix));
}
