import { sum } from 'd3-array';
import { at } from './at.ts';
import { twoSidedNormalP } from './normal.ts';
import { exactRankSumP } from './rank-sum.ts';
import { sortedCopy } from './summary.ts';

const MAX_FOR_EXACT = 50;

export interface MannWhitney {
  /** The pairs with x > y, plus half of those with x = y. */
  u: number;
  p: number;
  exact: boolean;
}

/** The two-sided test: exact up to 50 values a side, ties included, and the corrected normal approximation above. */
export function mannWhitney(x: ArrayLike<number>, y: ArrayLike<number>): MannWhitney {
  const [m, n] = [x.length, y.length];
  const { u, ties } = countPairs(sortedCopy(x), sortedCopy(y));
  const distance = Math.abs(u - (m * n) / 2);
  const exact = Math.max(m, n) <= MAX_FOR_EXACT;
  if (distance === 0) return { u, p: 1, exact };
  return { u, p: exact ? exactRankSumP(Math.min(m, n), ties, distance) : approximateP(m, n, ties, distance), exact };
}

/**
 * The least p that samples of these sizes can give without ties: that of two samples which do not overlap.
 * Ties can go lower: to half of it in the exact test where the sizes differ, and further in the approximation.
 */
export function smallestP(m: number, n: number): number {
  if (m === 0 || n === 0) return 1;
  if (Math.max(m, n) > MAX_FOR_EXACT) return approximateP(m, n, [], (m * n) / 2);
  let splits = 1;
  for (let i = 1; i <= Math.min(m, n); i++) splits = (splits * (Math.max(m, n) + i)) / i;
  return 2 / splits;
}

/** Merges two sorted samples into U and the sizes of the groups of equal values. */
function countPairs(x: Float64Array, y: Float64Array): { u: number; ties: number[] } {
  const ties: number[] = [];
  let u = 0;
  for (let i = 0, j = 0; i < x.length || j < y.length; ) {
    const value = Math.min(x[i] ?? Number.POSITIVE_INFINITY, y[j] ?? Number.POSITIVE_INFINITY);
    if (Number.isNaN(value)) throw new RangeError('NaN cannot be ranked.');
    const [xBelow, yBelow] = [i, j];
    while (at(x, i) === value) i++;
    while (at(y, j) === value) j++;
    u += ((i - xBelow) * (yBelow + j)) / 2;
    ties.push(i - xBelow + j - yBelow);
  }
  return { u, ties };
}

function approximateP(m: number, n: number, ties: readonly number[], distance: number): number {
  const total = m + n;
  const tieCorrection = sum(ties, (tied) => tied ** 3 - tied) / (total * (total - 1));
  const variance = ((m * n) / 12) * (total + 1 - tieCorrection);
  return twoSidedNormalP(Math.max(0, distance - 0.5) / Math.sqrt(variance));
}
