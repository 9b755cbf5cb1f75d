import { at } from './at.ts';

const DECIMALS = 14;

/**
 * How a percentile is read from n sorted samples. `next-rank` takes rank floor(n·p) + 1, `nearest-rank` takes
 * ceil(n·p), which is one lower where n·p is whole, and `linear` interpolates at (n − 1)·p + 1, as NumPy does.
 */
export const PERCENTILE_RULES = ['next-rank', 'nearest-rank', 'linear'] as const;
export type PercentileRule = (typeof PERCENTILE_RULES)[number];
export const DEFAULT_PERCENTILE_RULE: PercentileRule = 'next-rank';

/** n · percent / 100, as its whole part and the rest. In doubles, 100 × 0.29 falls short of 29. */
function exactShare(n: number, percent: number): [whole: number, rest: number] {
  if (percent <= 0) return [0, 0];
  if (percent >= 100) return [n, 0];
  // Fifteen significant digits give back the decimal that the author wrote.
  const [mantissa = '', exponent] = percent.toExponential(DECIMALS).split('e');
  const product = BigInt(n) * BigInt(mantissa.replace('.', ''));
  const divisor = 100n * 10n ** BigInt(DECIMALS - Number(exponent));
  return [Number(product / divisor), Number(product % divisor) / Number(divisor)];
}

/** The zero-based index of the sample that gives a percentile; for `linear`, of the one at or below it. */
export function percentileIndex(n: number, percent: number, rule = DEFAULT_PERCENTILE_RULE): number {
  if (rule === 'linear') return exactShare(Math.max(0, n - 1), percent)[0];
  const [whole, rest] = exactShare(n, percent);
  return Math.min(n - 1, rule === 'nearest-rank' && rest === 0 ? Math.max(0, whole - 1) : whole);
}

/** NaN for no samples. */
export function percentileOfSorted(sorted: ArrayLike<number>, percent: number, rule = DEFAULT_PERCENTILE_RULE): number {
  const index = percentileIndex(sorted.length, percent, rule);
  const rest = rule === 'linear' ? exactShare(Math.max(0, sorted.length - 1), percent)[1] : 0;
  return rest === 0 ? at(sorted, index) : at(sorted, index) + rest * (at(sorted, index + 1) - at(sorted, index));
}

/** How many samples come after the one that gives this percentile. */
export function samplesBeyond(n: number, percent: number): number {
  return Math.max(0, n - 1 - percentileIndex(n, percent));
}
