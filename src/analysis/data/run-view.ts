import { remember } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import { type Dataset, declaredUnitOf, type Run } from '../../model/dataset.ts';
import type { Metric, Sample } from '../figure.ts';
import type { Caveat } from './caveat.ts';
import type { DataColumn } from './derived.ts';
import type { FailedRows } from './failed-rows.ts';
import { Labels } from './labels.ts';
import { LOSS, type LossColumn } from './loss.ts';
import { gapsAmong, type Measured, sampleOfRows } from './rounds.ts';
import { RunColumns } from './run-columns.ts';
import { unmeasured } from './sample.ts';

/** Rows that have one of `names` in `column`. */
export interface Condition {
  column: string;
  names: readonly string[];
  exactly?: boolean;
}

/** One run, read under the dataset's names and units. */
export class RunView {
  private readonly read: RunColumns;
  private readonly columnOf = new Map<string, DataColumn | null>();
  private readonly labelsOf = new Map<string, Labels | null>();
  private readonly measuredOf = new WeakMap<Metric, Measured | null>();
  private readonly measuredByName = new Map<string, Measured | null>();

  constructor(
    readonly run: Run,
    { spec, source }: Pick<Dataset, 'spec' | 'source'>,
  ) {
    this.read = new RunColumns(run, spec, source);
  }

  /** The file's columns, then the dataset's formulas. */
  get columns(): readonly DataColumn[] {
    return this.read.listed;
  }

  /** The rows that failed, where the dataset has a column that says so. */
  get failed(): FailedRows | null {
    return this.read.failed;
  }

  get loss(): LossColumn | null {
    return this.read.loss;
  }

  placeOf(row?: number): Place {
    const { table } = this.run;
    return { file: table.file, line: row === undefined ? table.headerLine : table.lineOf(row) };
  }

  /** The column that a name stands for: a derived one, itself, the one that feeds it, or the same measure in another unit. */
  column(name: string, unit?: string | null): DataColumn | null {
    return remember(this.columnOf, unit === undefined ? name : `${name}\n${unit}`, () =>
      this.read.find(name, unit === undefined ? readColumnName(name).unit : unit),
    );
  }

  labels(name: string): Labels | null {
    return remember(this.labelsOf, name, () => {
      // A name stays as typed, so `size_kb` cannot stand for `size_bytes`.
      const column = this.column(name, null);
      return column && new Labels(column, this.run.table.rowCount);
    });
  }

  /** The conditions that find the same scenario as `row` in another run, by those of `columns` that this run has. */
  identityOf(row: number, columns: Iterable<string>): Condition[] {
    return [...columns].flatMap((column) => {
      const labels = this.labels(column);
      return labels ? { column, names: [labels.nameAt(row)], exactly: !labels.areNumbers } : [];
    });
  }

  /** The rows that meet every condition, in file order. */
  select(conditions: readonly Condition[]): number[] {
    const tests = conditions
      .map(({ column, names, exactly }) => {
        const labels = this.labels(column);
        const codes = new Set(names.flatMap((name) => labels?.codeOf(name, exactly) ?? []));
        const lists = [...codes].map((code) => labels?.rowsWith(code) ?? []);
        return { labels, codes, lists, size: lists.reduce((sum, { length }) => sum + length, 0) };
      })
      .sort((a, b) => a.size - b.size);
    const [narrowest, ...others] = tests;
    if (!narrowest) return Array.from({ length: this.run.table.rowCount }, (_, row) => row);
    const rows = narrowest.lists.length > 1 ? narrowest.lists.flat().sort((a, b) => a - b) : (narrowest.lists[0] ?? []);
    return rows.filter((row) => others.every(({ labels, codes }) => codes.has(labels?.codes[row] ?? -1)));
  }

  /** A metric's value in each row, in the metric's unit; NaN where not measured or failed. Null if the run lacks the column. */
  values(metric: Metric): Float64Array | null {
    return this.measured(metric)?.values ?? null;
  }

  /** A metric over the rounds in `rows`. Throws a Problem if its column cannot be read as numbers. */
  sample(metric: Metric, rows: readonly number[]): Sample {
    const measured = this.measured(metric);
    return measured ? sampleOfRows(this, metric, measured, rows) : unmeasured();
  }

  /** Why some of `rows` have no value of a metric, without working out the sample of the rest. */
  gaps(metric: Metric, rows: readonly number[]): Caveat[] {
    const measured = this.measured(metric);
    return measured ? gapsAmong(this, measured, rows) : [];
  }

  /** How many rounds a summary row stands for, if it says. */
  roundsIn(row: number): number | null {
    const rounds = this.read.inFile('rounds')?.values[row] ?? Number.NaN;
    return Number.isInteger(rounds) && rounds >= 1 ? rounds : null;
  }

  private measured(metric: Metric): Measured | null {
    return remember(this.measuredOf, metric, () =>
      metric === LOSS
        ? this.measure(this.loss, metric)
        : remember(this.measuredByName, `${metric.name}\n${metric.unit}`, () =>
            this.measure(this.column(metric.name, metric.unit), metric),
          ),
    );
  }

  private measure(column: DataColumn | null, metric: Metric): Measured | null {
    if (!column) return null;
    const values = this.convert(column, metric);
    const [min = null, max = null] = this.read.rangeOf(column)?.map((end) => this.convert(end, metric)) ?? [];
    return { column, values: this.failed?.without(values) ?? values, min, max };
  }

  private convert(column: DataColumn, metric: Metric): Float64Array {
    const { unit } = column;
    if (column.problems.length > 0) throw new Problem(...column.problems);
    if (column.kind === 'date') {
      const message = `The column ${quote(column.name)} holds dates, and is read as a measurement.`;
      throw new Problem(error('not-a-measure', this.placeOf(), message, 'Use it as x, or name another column.'));
    }
    if (column.rowUnits && unit !== metric.unit && metric.unit) return column.rowUnits.valuesIn(metric.unit);
    const isFed = columnKey(column.name) !== columnKey(metric.name);
    if (unit === metric.unit || column.kind === 'empty' || (isFed && (!unit || !metric.unit))) return column.values;
    const convert = unit && metric.unit ? converter(unit, metric.unit) : null;
    if (convert) return column.values.map(convert);
    if (
      !isFed &&
      readColumnName(column.name).timeOrRate === metric.unit &&
      !declaredUnitOf(this.read.spec, column.name)
    )
      return column.values;
    const inUnit = (symbol: string | null): string => (symbol ? `is in ${symbol}` : 'has no unit');
    const message = `The column ${quote(column.name)} ${inUnit(unit)} here, but ${quote(metric.name)} ${inUnit(metric.unit)}.`;
    const fix = `Give every run a unit of the same kind, or declare the unit of ${quote(metric.name)} in the dataset's YAML.`;
    throw new Problem(error('unit-mismatch', this.placeOf(), message, fix));
  }
}
