import { remember } from '../base/collections.ts';
import { formatPercent, formatRatio, LARGE_RATIO } from '../base/format.ts';
import { reusable } from '../base/reuse.ts';
import { ratioInterval } from '../stats/bootstrap.ts';
import { mannWhitney } from '../stats/mann-whitney.ts';
import { wilcoxon } from '../stats/wilcoxon.ts';
import { around, mapSample } from './data/sample.ts';
import { converting } from './display.ts';
import type { Comparison, Interval, NoiseFinding, Reading, Sample } from './figure.ts';

export const SIGNIFICANCE = 0.05;
export const ROUNDS_FOR_TEST = 4;
/** With fewer rounds a side, the bootstrap's interval covers less than it claims. */
const ROUNDS_FOR_BOOTSTRAP = 5;

export const UNKNOWN_NOISE: NoiseFinding = { noise: 'unknown', basis: 'none', p: null };

/** A median of two rounds, or a converted unit, can differ from its equal in the last binary digit. */
export const difference = (a: number, b: number): number => (Math.abs(a - b) <= 1e-13 * Math.abs(b) ? 0 : a - b);

/** The Wilcoxon test of two values' log ratios, on the tests that both have. */
function pairedTest(a: Float64Array, b: Float64Array) {
  const logs: number[] = [];
  let [lower, higher] = [0, 0];
  for (let test = 0; test < a.length; test++) {
    // A margin can take a value down to zero or less, and then any positive one is far above it.
    const log = Math.log(Math.max(a[test] as number, 1e-300) / Math.max(b[test] as number, 1e-300));
    if (!Number.isNaN(log)) logs.push(log);
    if (log < -1e-12) lower++;
    if (log > 1e-12) higher++;
  }
  return { ...wilcoxon(logs), pairs: { count: logs.length, lower, higher } };
}

// A figure, its table and its claims ask about the same pairs.
const pairedTests = new WeakMap<Float64Array, WeakMap<Float64Array, ReturnType<typeof pairedTest>>>();

/** `gap` is the first value less the second. */
function pairedNoise(a: Float64Array, b: Float64Array, gap: number): NoiseFinding {
  const known = remember(pairedTests, a, () => new WeakMap());
  const { p, lean, pairs } = remember(known, b, () => pairedTest(a, b));
  return { noise: p < SIGNIFICANCE && lean * gap > 0 ? 'clear' : 'unclear', basis: 'paired', p, pairs };
}

/** Whether the difference between two medians stands out from the rounds' noise. */
export function noiseBetween(a: Sample, b: Sample): NoiseFinding {
  if (a.value === null || b.value === null) return UNKNOWN_NOISE;
  if (a.byTest && b.byTest) return pairedNoise(a.byTest, b.byTest, a.value - b.value);
  if (Math.min(a.rounds.length, b.rounds.length) >= ROUNDS_FOR_TEST) {
    const { u, p } = mannWhitney(a.rounds, b.rounds);
    // Ranks can lean one way and medians the other; the test then says nothing for the medians.
    const agrees = (u - (a.rounds.length * b.rounds.length) / 2) * (a.value - b.value) > 0;
    return { noise: p < SIGNIFICANCE && agrees ? 'clear' : 'unclear', basis: 'test', p };
  }
  if (!a.range || !b.range) return UNKNOWN_NOISE;
  const [left, right] = [around(a.range, a.value), around(b.range, b.value)];
  return { noise: left.low <= right.high && right.low <= left.high ? 'unclear' : 'clear', basis: 'range', p: null };
}

/** The sample of `to`, in the unit of `of`. */
export const alignedTo = (of: Reading, to: Reading): Sample =>
  of.metric.unit === to.metric.unit ? to.sample : mapSample(to.sample, converting(to.metric.unit, of.metric.unit));

export function ratioOf(of: number | null, to: number | null): number | null {
  if (of === null || to === null || to === 0 || Math.sign(of) * Math.sign(to) < 0) return null;
  const ratio = Math.abs(of / to);
  if (!Number.isFinite(ratio) || (ratio === 0 && of !== 0)) return null;
  return difference(ratio, 1) === 0 ? 1 : ratio;
}

export function compare(of: Reading, to: Reading): Comparison {
  const other = alignedTo(of, to);
  return { of, to, ratio: ratioOf(of.sample.value, other.value), ...noiseBetween(of.sample, other) };
}

// A pair's interval is asked for by the glance, by each claim about it and by the report.
const sameInterval = reusable<Interval | null>();

/** The bootstrap's 95% interval for of / to, where there are enough rounds. */
export const intervalOfRatio = (of: Reading, to: Reading): Interval | null =>
  Math.min(of.sample.rounds.length, to.sample.rounds.length) >= ROUNDS_FOR_BOOTSTRAP
    ? sameInterval(of.sample, [to.sample, of.metric.unit, to.metric.unit], () =>
        ratioInterval(of.sample.rounds, alignedTo(of, to).rounds),
      )
    : null;

/** `7% lower`, from of / to. `sign` is -1 for negative values, where a larger ratio is a lower value. */
export function changeText(ratio: number, sign = 1): string {
  if (difference(ratio, 1) === 0) return 'unchanged';
  if (ratio === 0) return sign > 0 ? 'down to zero' : 'up to zero';
  // Of a negative value, "100% lower" would read as zero.
  if (sign < 0 && ratio >= 1.5) return `${formatRatio(ratio)} as far below zero`;
  if (ratio >= LARGE_RATIO) return `${formatRatio(ratio)} higher`;
  // A tiny ratio must not round to a fall of 100%.
  const share = ratio < 1 ? Math.min(1 - ratio, 1 - Number.EPSILON) : ratio - 1;
  return `${formatPercent(share)} ${(ratio - 1) * sign > 0 ? 'higher' : 'lower'}`;
}
