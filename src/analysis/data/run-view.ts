import { remember } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import { declaredColumn, type Run } from '../../model/dataset.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import { isPlaceholder } from '../../tables/cells.ts';
import type { Column } from '../../tables/table.ts';
import type { Metric, Sample } from '../figure.ts';
import { Labels } from './labels.ts';
import { sampleOfRounds, unmeasured } from './sample.ts';

/** Rows that have one of `names` in `column`. */
export interface Condition {
  column: string;
  names: readonly string[];
  exactly?: boolean;
}

interface Measured {
  column: Column;
  values: Float64Array;
  min: Float64Array | null;
  max: Float64Array | null;
}

/** One run, read under the dataset's names and units. */
export class RunView {
  private readonly byKey: Map<string, Column>;
  private readonly columnOf = new Map<string, Column | null>();
  private readonly labelsOf = new Map<string, Labels | null>();
  private readonly measuredOf = new Map<string, Measured | null>();

  constructor(
    readonly run: Run,
    private readonly spec: DatasetSpec,
  ) {
    this.byKey = new Map(run.table.columns.map((column) => [columnKey(column.name), column]));
  }

  placeOf(row?: number): Place {
    const { table } = this.run;
    return { file: table.file, line: row === undefined ? table.headerLine : table.lineOf(row) };
  }

  /** The column that a name stands for: itself, the one that feeds it, or the same measure in another unit. */
  column(name: string, unit?: string | null): Column | null {
    return remember(this.columnOf, `${name}\n${unit}`, () =>
      this.find(name, unit === undefined ? readColumnName(name).unit : unit),
    );
  }

  private find(name: string, unit: string | null): Column | null {
    const declared = declaredColumn(this.spec, name);
    const own = this.byKey.get(columnKey(name));
    if (own && own.kind !== 'empty') return own;
    const wanted: [name: string | undefined, unit: string | null | undefined][] = [
      [declared?.from, declared?.from && readColumnName(declared.from).unit],
      [name, declared?.unit ?? unit],
    ];
    for (const [candidate, candidateUnit] of wanted) {
      if (candidate === undefined) continue;
      const { stem } = readColumnName(candidate);
      const found = [
        this.byKey.get(columnKey(candidate)),
        ...this.run.table.columns.filter(
          (other) =>
            candidateUnit &&
            other.unit &&
            readColumnName(other.name).stem === stem &&
            converter(other.unit, candidateUnit),
        ),
      ].find((column) => column && column.kind !== 'empty');
      if (found) return found;
    }
    return own ?? (declared?.from === undefined ? null : (this.byKey.get(columnKey(declared.from)) ?? null));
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

  /** A metric's value in each row, in the metric's unit; NaN where not measured. Null if the run lacks the column. */
  values(metric: Metric): Float64Array | null {
    return this.measured(metric)?.values ?? null;
  }

  /** A metric over the rounds in `rows`. Throws a Problem if its column cannot be read as numbers. */
  sample(metric: Metric, rows: readonly number[]): Sample {
    const measured = this.measured(metric);
    if (!measured) return unmeasured();
    const { column, values, min, max } = measured;
    const counted = rows.filter((row) => !Number.isNaN(values[row]));
    const [first] = counted;
    if (first === undefined) return unmeasured(rows.map((row) => column.label(row)).find(isPlaceholder) ?? null);
    const sample = sampleOfRounds(counted.map((row) => values[row] as number));
    // Several rows are rounds, whatever each of them sums up.
    if (counted.length > 1) return sample;

    const n = this.roundsIn(first);
    const [low = Number.NaN, high = Number.NaN] = [min?.[first], max?.[first]];
    if (low > high) {
      const message = `The column ${quote(`${column.name}_min`)} is above ${quote(`${column.name}_max`)} in this row.`;
      throw new Problem(
        error('invalid-range', this.placeOf(first), message, 'Put the smallest round in _min and the largest in _max.'),
      );
    }
    const range = low <= high && n !== 1 ? { low, high } : null;
    return range || (n ?? 1) > 1 ? { ...sample, n, range, rounds: [] } : sample;
  }

  /** How many rounds a summary row stands for, if it says. */
  roundsIn(row: number): number | null {
    const rounds = this.byKey.get('rounds')?.values[row] ?? Number.NaN;
    return Number.isInteger(rounds) && rounds >= 1 ? rounds : null;
  }

  private measured(metric: Metric): Measured | null {
    return remember(this.measuredOf, `${metric.name}\n${metric.unit}`, () => {
      const column = this.column(metric.name, metric.unit);
      if (!column) return null;
      const bound = (ending: string): Float64Array | null => {
        const beside = this.byKey.get(`${columnKey(column.name)}_${ending}`);
        return beside ? this.convert(beside, beside.unit ?? column.unit, metric) : null;
      };
      return { column, values: this.convert(column, column.unit, metric), min: bound('min'), max: bound('max') };
    });
  }

  private convert(column: Column, unit: string | null, metric: Metric): Float64Array {
    if (column.problems.length > 0) throw new Problem(...column.problems);
    if (column.kind === 'date') {
      const message = `The column ${quote(column.name)} holds dates, and is read as a measurement.`;
      throw new Problem(error('not-a-measure', this.placeOf(), message, 'Use it as x, or name another column.'));
    }
    const isFed = columnKey(column.name) !== columnKey(metric.name);
    if (unit === metric.unit || column.kind === 'empty' || (isFed && (!unit || !metric.unit))) return column.values;
    const convert = unit && metric.unit ? converter(unit, metric.unit) : null;
    if (convert) return column.values.map(convert);
    const inUnit = (symbol: string | null): string => (symbol ? `is in ${symbol}` : 'has no unit');
    const message = `The column ${quote(column.name)} ${inUnit(unit)} here, but ${quote(metric.name)} ${inUnit(metric.unit)}.`;
    const fix = `Give every run a unit of the same kind, or declare the unit of ${quote(metric.name)} in the dataset's YAML.`;
    throw new Problem(error('unit-mismatch', this.placeOf(), message, fix));
  }
}
