import { FailedRows } from '../../analysis/data/failed-rows.ts';
import { Labels } from '../../analysis/data/labels.ts';
import { readColumnName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { namesRounds, wordsIn } from '../../importers/general/column-words.ts';
import { DEFAULT_KEY, type Imported, isPlainTable } from '../../importers/imported.ts';
import type { Column, Table } from '../../tables/table.ts';
import { namesMetrics } from './measures.ts';
import { type PlainRoles, plainRoles } from './plain-roles.ts';

/** What a table's columns are taken to be. */
export interface Roles extends PlainRoles {
  rowCount: number;
  key: Labels | null;
  /** What a row is, where that is known. */
  rows: 'rounds' | NonNullable<Imported['showing']>['rows'];
  /** A plain table's other columns, such as counters and notes. */
  ignored: string[];
  /** The parameter whose values are unlike measures, as in a table of `system,metric,value`. */
  metrics?: string | undefined;
  /** Which scenarios a tool knows not to be comparable. */
  showing?: Imported['showing'];
}

/** What is known of a table beside its cells. */
export type Known = Pick<Imported, 'format' | 'parameters' | 'settings' | 'showing'> &
  Partial<Pick<Imported, 'reading' | 'columns'>>;

/** A tool's own headline comes first; fio's `run_time_s` and the like are only bookkeeping. */
const OF_TOOLS = ['time_s', 'throughput_per_s', 'latency_p99_s', 'latency_avg_s', 'bytes_per_op'];
const BOOKKEEPING = ['errors', 'iterations', 'rounds'];
const MANY_ITERATIONS = 1000;

/** Nobody repeats a benchmark so often: iterations by the thousand are single requests. */
const countsRounds = ({ name, values }: Column): boolean =>
  namesRounds(name) && !(wordsIn(name).startsWith('iter') && new Set(values).size >= MANY_ITERATIONS);

/** Whether a column only bounds another, as `time_min` does. */
function isBound({ name }: Column, columns: readonly Column[]): boolean {
  const bounded = /^(.+)_(?:min|max)$/.exec(columnKey(name))?.[1];
  return columns.some((other) => columnKey(other.name) === bounded);
}

/** By the column's name, or because its values read like `Latency (ms)` and `Memory (MB)`. */
function listsMetrics({ column, names }: Labels): boolean {
  if (column.kind !== 'text' || names.length < 2) return false;
  if (namesMetrics(column)) return true;
  const units = names.map((name) => (/\d/.test(name.replace(/p\d+/i, '')) ? null : readColumnName(name).unit));
  return units.every(Boolean) && new Set(units).size > 1 && !/^units?$/i.test(column.name);
}

function rolesOfPlain(
  table: Table,
  columns: Column[],
  key: Labels | null,
  { parameters, settings = [], reading = {} }: Known,
): Roles {
  const { rowCount } = table;
  const failed = columns.find(({ name }) => name === reading.failed);
  const failures = failed && new FailedRows(failed, table);
  const own = columns
    .filter((column) => column !== failed && !isBound(column, columns))
    .map((column) => failures?.readAround(column) ?? column);
  // What stands around the rows in JSON describes them, and is one number for all their rounds.
  const roles = plainRoles(
    own.filter(({ name }) => !settings.includes(name)),
    rowCount,
    key,
    parameters,
  );
  // Any other number was written once for all of a row's rounds, and would pass for as many measurements.
  const { roundColumns } = reading;
  const measures = roundColumns ? own.filter(({ name }) => roundColumns.has(name)) : roles.measures;
  const used = [...roles.parameters.map(({ column }) => column), ...measures];
  const ignored = own.filter((column) => column.kind !== 'empty' && !used.includes(column)).map(({ name }) => name);
  const rows = roundColumns || own.some(countsRounds) ? 'rounds' : undefined;
  const metrics = roles.parameters.find((labels) => listsMetrics(labels))?.column.name;
  return { ...roles, measures, rowCount, key, rows, ignored, metrics };
}

/** Sorts a table's columns. A tool says what its parameters are; in a plain table the names and the values must. */
export function rolesOf(table: Table, known: Known): Roles {
  const { rowCount } = table;
  const keyColumn = table.columns.find(({ name }) => columnKey(name) === DEFAULT_KEY);
  const key = keyColumn ? new Labels(keyColumn, rowCount) : null;
  const columns = table.columns
    .filter((column) => column !== keyColumn)
    .map((column) => ({ ...column, facts: known.columns?.get(column.name) }));
  if (isPlainTable(known)) return rolesOfPlain(table, columns, key, known);
  const parameters = columns.filter(({ name }) => known.parameters.includes(name));
  const numbers = columns.filter((column) => column.kind === 'number' && !parameters.includes(column));
  const headlines = (known.showing?.measures ?? OF_TOOLS).flatMap((name) =>
    numbers.filter((column) => column.name === name),
  );
  return {
    rowCount,
    key,
    rows: known.showing?.rows ?? 'rounds',
    ignored: [],
    unsure: [],
    showing: known.showing,
    parameters: parameters.map((column) => new Labels(column, rowCount)),
    measures:
      headlines.length > 0
        ? headlines
        : numbers.filter(({ name }) => !BOOKKEEPING.includes(name) && !known.settings?.includes(name)),
  };
}
