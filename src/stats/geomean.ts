import { Adder } from 'd3-array';

/** The geometric mean of positive ratios. NaN for none, or if any is not positive. */
export function geometricMean(ratios: ArrayLike<number>): number {
  const sum = new Adder();
  for (let index = 0; index < ratios.length; index++) {
    const log = Math.log(ratios[index] as number);
    if (!Number.isFinite(log)) return Number.NaN;
    sum.add(log);
  }
  return Math.exp(Number(sum) / ratios.length);
}
