import { error, Problem } from '../../base/diagnostics.ts';
import { percentileIndex } from '../../stats/percentile.ts';
import type { RunView } from './run-view.ts';

const COUNT = 'count';

/** The buckets of one or more histograms. They merge by their counts, since percentiles cannot be averaged. */
export class Histogram {
  readonly count: number;
  /** Rising, each with how many requests took no longer. */
  private readonly buckets: [value: number, total: number][];

  /** `values` holds the upper end of each row's bucket. Throws a Problem at a row that counts nothing. */
  constructor(view: RunView, rows: readonly number[], values: ArrayLike<number>) {
    const counts = view.column(COUNT, null)?.values;
    const given = rows.flatMap((row, index): [number, number][] => {
      const [value = Number.NaN, count = Number.NaN] = [values[index], counts?.[row]];
      if (Number.isNaN(value)) return [];
      if (Number.isInteger(count) && count >= 0) return [[value, count]];
      const message = `This row of a histogram has no whole number in the column "${COUNT}".`;
      throw new Problem(error('invalid-histogram', view.placeOf(row), message, 'Give it its number of requests.'));
    });
    let total = 0;
    this.buckets = given
      .sort(([a], [b]) => a - b)
      .map(([value, count]) => {
        total += count;
        return [value, total];
      });
    this.count = total;
  }

  /** The first bucket that reaches the percentile, as HdrHistogram has it. Null for no requests. */
  at(percentile: number): number | null {
    const index = percentileIndex(this.count, percentile, 'nearest-rank');
    return this.count > 0 ? (this.buckets.find(([, total]) => total > index)?.[0] ?? null) : null;
  }
}
