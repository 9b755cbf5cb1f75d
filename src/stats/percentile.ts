import { at } from './at.ts';

const DECIMALS = 14;

/** floor(n · percent / 100), zero-based and at most n − 1. In doubles, 100 × 0.29 falls short of 29. */
export function percentileIndex(n: number, percent: number): number {
  if (percent <= 0) return 0;
  if (percent >= 100) return n - 1;
  // Fifteen significant digits give back the decimal that the author wrote.
  const [mantissa = '', exponent] = percent.toExponential(DECIMALS).split('e');
  const digits = BigInt(mantissa.replace('.', ''));
  const divisor = 100n * 10n ** BigInt(DECIMALS - Number(exponent));
  return Math.min(n - 1, Number((BigInt(n) * digits) / divisor));
}

/** Always one of the samples, never an interpolation. NaN for no samples. */
export function percentileOfSorted(sorted: ArrayLike<number>, percent: number): number {
  return at(sorted, percentileIndex(sorted.length, percent));
}

/** How many samples come after the one that gives this percentile. */
export function samplesBeyond(n: number, percent: number): number {
  return Math.max(0, n - 1 - percentileIndex(n, percent));
}
