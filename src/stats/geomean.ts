import { fsum } from 'd3-array';

/** The geometric mean of positive ratios. NaN for none, or if any is not positive. */
export function geometricMean(ratios: ArrayLike<number>): number {
  const logs = Array.from(ratios, (ratio) => Math.log(ratio));
  // fsum would skip the NaN of a negative ratio, and so pass it off as 1.
  return logs.every(Number.isFinite) ? Math.exp(fsum(logs) / logs.length) : Number.NaN;
}
