import type { Caveat } from '../../analysis/data/caveat.ts';
import { singleValue } from '../../analysis/data/sample.ts';
import type { Group } from '../../analysis/figures/groups.ts';
import { type Diagnostic, type Place, warning } from '../../base/diagnostics.ts';
import { countOf, quote } from '../../base/text.ts';
import { type PercentileRule, percentileOfSorted } from '../../stats/percentile.ts';
import { type Segment, TAIL_PERCENTILE } from './frame.ts';

/** A typical request is one of the middle half. */
const TYPICAL_PERCENTILES = [25, 75] as const;
/** Rounded durations can add up to a little more than their total. */
const ROUNDING = 0.005;

type Shares = Pick<Segment, 'count' | 'at' | 'tail' | 'typical'>;

/** One duration a request, in the figure's unit; NaN where it was not measured. */
export interface Durations {
  name: string;
  values: Float64Array;
}

function sortedMeasured(values: Float64Array): Float64Array {
  // NaN sorts last. Filtering a typed array would box every value.
  const sorted = values.slice().sort();
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

/** The requests of one series, and where their time goes. */
export class Requests {
  /** The segments added up, request by request. */
  readonly added: Float64Array;
  readonly total: Float64Array;
  readonly tail: number[] = [];
  private readonly typical: number[] = [];

  constructor(
    private readonly segments: Durations[],
    total: Durations | undefined,
    size: number,
    private readonly rule: PercentileRule | undefined,
  ) {
    this.added = new Float64Array(size);
    for (const { values } of segments) this.added = this.added.map((sum, index) => sum + (values[index] as number));
    this.total = total?.values ?? this.added;
    const sorted = sortedMeasured(this.total);
    const [slow = 0, low = 0, high = 0] = [TAIL_PERCENTILE, ...TYPICAL_PERCENTILES].map((p) =>
      percentileOfSorted(sorted, p, rule),
    );
    this.total.forEach((value, index) => {
      if (value >= slow) this.tail.push(index);
      if (value >= low && value <= high) this.typical.push(index);
    });
  }

  /** The percentiles and shares of one duration. `restore` takes a value back to its column's own unit. */
  describe(values: Float64Array, restore: (value: number) => number, caveats: Caveat[]): Shares {
    const sorted = sortedMeasured(values);
    const among = (requests: number[]): Segment['tail'] => {
      let [part, whole, count] = [0, 0, 0];
      for (const index of requests) {
        if (Number.isNaN(values[index])) continue;
        part += values[index] as number;
        whole += this.total[index] as number;
        count++;
      }
      return count > 0 && whole > 0 ? { mean: restore(part / count), share: part / whole } : null;
    };
    return {
      count: sorted.length,
      at: (percentile, rule = this.rule) => ({
        ...singleValue(sorted.length > 0 ? restore(percentileOfSorted(sorted, percentile, rule)) : null),
        caveats,
      }),
      tail: among(this.tail),
      typical: among(this.typical),
    };
  }

  /** What the total has beyond its segments, without the dust of binary arithmetic. */
  unaccounted(): Float64Array {
    return this.total.map((total, index) => {
      const rest = total - (this.added[index] as number);
      return Math.abs(rest) < 1e-12 * Math.abs(total) ? 0 : rest;
    });
  }

  warnings({ view, rows }: Group, columns: Durations[]): Diagnostic[] {
    const found = (test: (index: number) => boolean): { place: Place; requests: string } | null => {
      let [first, count] = [-1, 0];
      for (let index = 0; index < rows.length; index++) {
        if (test(index) && count++ === 0) first = index;
      }
      return count === 0
        ? null
        : { place: view.placeOf(rows[first]), requests: `${countOf(count, 'request')}, the first on this line` };
    };
    const overlap =
      this.segments.length > 0 &&
      found(
        (index) =>
          (this.added[index] as number) - (this.total[index] as number) >
          ROUNDING * Math.abs(this.total[index] as number),
      );
    const overlaps = overlap
      ? [
          warning(
            'overlapping-segments',
            overlap.place,
            `The segments add up to more than the total in ${overlap.requests}.`,
            'Make each segment end where the next begins; shares of overlapping segments pass 100%.',
          ),
        ]
      : [];
    return [
      ...overlaps,
      ...columns.flatMap(({ name, values }) => {
        const negative = found((index) => (values[index] as number) < 0);
        const missing =
          values.some((value) => !Number.isNaN(value)) &&
          found((index) => Number.isNaN(values[index]) && !view.failed?.has(rows[index] as number));
        return [
          negative &&
            warning(
              'negative-duration',
              negative.place,
              `${quote(name)} is negative in ${negative.requests}.`,
              'Take both timestamps from one monotonic clock.',
            ),
          missing &&
            warning(
              'incomplete-requests',
              missing.place,
              `${quote(name)} is not measured in ${missing.requests}. They are left out of its percentiles.`,
              'If those requests failed or timed out, the real tail is worse than shown: record how long they took.',
            ),
        ].filter((diagnostic) => !!diagnostic);
      }),
    ];
  }
}
