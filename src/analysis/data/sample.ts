import { medianInterval, medianOfSorted, sortedCopy } from '../../stats/summary.ts';
import type { Interval, Sample } from '../figure.ts';
import type { Caveat } from './caveat.ts';

const NO_CAVEATS: readonly Caveat[] = [];

export const unmeasured = (placeholder: string | null = null): Sample => ({
  value: null,
  n: 0,
  range: null,
  interval: null,
  rounds: [],
  placeholder,
  caveats: NO_CAVEATS,
});

export function sampleOfRounds(rounds: number[]): Sample {
  if (rounds.length === 0) return unmeasured();
  const sorted = rounds.length === 1 ? rounds : sortedCopy(rounds);
  const interval = rounds.length === 1 ? null : medianInterval(sorted);
  return {
    value: medianOfSorted(sorted),
    n: rounds.length,
    range: rounds.length > 1 ? { low: sorted[0] as number, high: sorted.at(-1) as number } : null,
    interval: interval && { low: interval.low, high: interval.high },
    rounds,
    placeholder: null,
    caveats: NO_CAVEATS,
  };
}

export const singleValue = (value: number | null): Sample => sampleOfRounds(value === null ? [] : [value]);

/** The same sample with every value changed by `change`, as into another unit. */
export function mapSample(sample: Sample, change: (value: number) => number): Sample {
  const mapInterval = (interval: Interval | null): Interval | null => {
    const ends = interval && [change(interval.low), change(interval.high)];
    return ends && { low: Math.min(...ends), high: Math.max(...ends) };
  };
  return {
    ...sample,
    value: sample.value === null ? null : change(sample.value),
    range: mapInterval(sample.range),
    interval: mapInterval(sample.interval),
    rounds: sample.rounds.map(change),
    ...(sample.byTest && { byTest: sample.byTest.map(change) }),
  };
}

/** An interval widened to hold the median, which can lie just outside a published range that was rounded. */
export const around = ({ low, high }: Interval, value: number): Interval => ({
  low: Math.min(low, value),
  high: Math.max(high, value),
});
