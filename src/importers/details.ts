import type { Benchmark, Results, Values } from './results.ts';

/** A latency in seconds, and how many requests took more than the bucket before and no more than this. */
export type Bucket = readonly [latency: number, count: number];

/** Buckets from a rising list of latencies, each with how many requests took no longer. */
export const fromCumulative = (points: readonly Bucket[]): Bucket[] =>
  points.map(([latency, total], at) => [latency, total - (points[at - 1]?.[1] ?? 0)]);

/** Buckets from percentiles of `total` requests, so that each of those percentiles comes back as it was given. */
export const fromPercentiles = (points: readonly (readonly [percent: number, latency: number])[], total: number) =>
  fromCumulative(
    points
      .toSorted(([a], [b]) => a - b)
      .map(([percent, latency]): Bucket => [latency, Math.ceil(Number(((percent * total) / 100).toPrecision(12)))]),
  );

/** Adds a row for each bucket, to `rows`. Counts add up, so that runs merge without averaging a percentile. */
export function addBuckets(rows: Results, benchmark: Benchmark, buckets: readonly Bucket[]): void {
  rows.showing = { measures: ['latency_s'], rows: 'histogram' };
  for (const [latency, count] of buckets) {
    if (count > 0 && Number.isFinite(latency))
      rows.rounds.push({ benchmark, values: new Map(Object.entries({ latency_s: latency, count })), isRound: false });
  }
}

/** Keeps a histogram beside the results. */
export function addHistogram(results: Results, benchmark: Benchmark, buckets: readonly Bucket[]): void {
  if (buckets.some(([latency, count]) => count > 0 && Number.isFinite(latency)))
    addBuckets(results.detail('histogram'), benchmark, buckets);
}

export interface Interval {
  /** With `elapsed_s`, the time from the start of the run to the interval's end. */
  values: Values;
  line: number;
}

/** Adds a row for each interval, to `rows`. The time is a parameter, so that no two intervals are rounds of each other. */
export function addIntervalRows(rows: Results, benchmark: Benchmark, intervals: readonly Interval[]): void {
  rows.columns.set('elapsed_s', { label: 'Time into the run', better: 'neither' });
  const taken = new Set<number>();
  for (const { values: given, line } of intervals) {
    const values = new Map([...given].filter(([, value]) => Number.isFinite(value)));
    const exact = values.get('elapsed_s') ?? Number.NaN;
    // Without its jitter, the same moment of another run matches.
    const elapsed = [1, 2, 3, 6].map((digits) => Number(exact.toFixed(digits))).find((time) => !taken.has(time));
    if (!values.delete('elapsed_s') || elapsed === undefined) continue;
    taken.add(elapsed);
    const parameters = [...(benchmark.parameters ?? []), ['elapsed_s', String(elapsed)] as const];
    rows.rounds.push({ benchmark: { ...benchmark, line, parameters }, values, isRound: false });
  }
}

/** Keeps a run's reports over time beside the results, with the same measures. */
export function addIntervals(results: Results, benchmark: Benchmark, intervals: readonly Interval[]): void {
  if (intervals.length === 0) return;
  const rows = results.detail('intervals');
  rows.showing = {
    ...results.showing,
    measures: ['throughput_per_s', ...(results.showing?.measures ?? [])],
    rows: 'intervals',
  };
  addIntervalRows(rows, benchmark, intervals);
}
