import { readColumnName } from '../base/column-name.ts';
import { columnKey } from '../base/text.ts';
import { usualDirection } from '../base/units.ts';
import type { ImportOptions } from '../importers/import.ts';
import type { ReadOptions, Table } from '../tables/table.ts';
import type { ColumnSpec, DatasetSpec, RunMeta } from './schemas/dataset.ts';
import type { Source } from './source.ts';

export interface Run {
  id: string;
  /** Its date, if any, is in ISO form. */
  meta: RunMeta;
  /** Its YAML file; a run from outside the hub has none. */
  source?: Source;
  table: Table;
  /** What a tool's output says of itself, where no YAML does: the columns that were set, and those that count failures. */
  parameters?: readonly string[];
  loss?: DatasetSpec['loss'];
  failed?: DatasetSpec['failed'];
}

export interface Dataset {
  name: string;
  route: string;
  spec: DatasetSpec;
  /** Its YAML file, whether or not that exists. */
  source: Source;
  /** Oldest first: by date, else by name. */
  runs: Run[];
  published: Run;
}

const CIRCUMSTANCES = ['host', 'recipe'] as const;

/** A way in which runs can differ, so that their absolute values do not compare. */
export type Difference = (typeof CIRCUMSTANCES)[number];

/** What is known to differ between two runs. */
export const differencesBetween = (a: RunMeta, b: RunMeta): Difference[] =>
  CIRCUMSTANCES.filter((key) => a[key] !== undefined && b[key] !== undefined && a[key] !== b[key]);

export const differencesAmong = (runs: readonly Run[]): Difference[] =>
  CIRCUMSTANCES.filter((key) => new Set(runs.flatMap(({ meta }) => meta[key] ?? [])).size > 1);

export function declaredColumn(spec: DatasetSpec, name: string): ColumnSpec | undefined {
  if (!spec.columns) return undefined;
  const key = columnKey(name);
  return spec.columns.get(name) ?? [...spec.columns].find(([declared]) => columnKey(declared) === key)?.[1];
}

/** A column's declared unit. For a name that could be a time or a rate, `better` or `display` settles it too. */
export function declaredUnitOf(spec: DatasetSpec, name: string): string | undefined {
  const { unit, better, display } = declaredColumn(spec, name) ?? {};
  const { timeOrRate, better: implied } = readColumnName(name);
  if (unit !== undefined || !timeOrRate) return unit;
  const direction = display === undefined ? better : usualDirection(display);
  if (display === undefined && better === implied) return undefined;
  if (direction === 'lower') return timeOrRate;
  return direction === 'higher' && implied === null && timeOrRate === 's' ? '/s' : undefined;
}

/** What a dataset says about reading its files. */
export const readOptionsOf = (spec: DatasetSpec): Omit<ReadOptions, 'file' | 'keepRow'> => ({
  decimal: spec.decimal,
  fillDown: spec.fillDown,
  roundColumns: spec.roundColumns,
  unpivot: spec.unpivot,
  declaredUnit: (column) => declaredUnitOf(spec, column),
});

/** The names under which a file would give the dataset's measures. */
function measuresIn({ parameters = [], columns }: DatasetSpec, stored: Table | null | undefined): string[] {
  const numbers = stored?.columns.filter(({ kind }) => kind === 'number').map(({ name }) => name) ?? [];
  const sources = [...(columns?.values() ?? [])].flatMap(({ from }) => from ?? []);
  const set = new Set(parameters.map(columnKey));
  return [...numbers.filter((name) => !set.has(columnKey(name))), ...sources];
}

/** What a dataset, with one of its `stored` tables, says about reading a file that is bound for it. */
export const importOptionsOf = (spec: DatasetSpec, stored?: Table | null): Omit<ImportOptions, 'file'> => ({
  knownColumns: measuresIn(spec, stored),
  key: spec.key,
  parameters: spec.parameters,
  failed: spec.failed,
  datasetRows: spec.rows,
  detail: spec.detail,
  ...readOptionsOf(spec),
});
