import { sum } from 'd3-array';
import { at } from './at.ts';

/** The fewest rounds whose range covers the true median 95% of the time. */
export const ROUNDS_FOR_INTERVAL = 6;

export interface MedianInterval {
  low: number;
  high: number;
  /** How often such an interval holds the true median: at least the level asked for. */
  coverage: number;
}

export function sortedCopy(values: ArrayLike<number>): Float64Array {
  return new Float64Array(values).sort();
}

/** The middle value, or the mean of the middle two. NaN for no values. */
export function medianOfSorted(sorted: ArrayLike<number>): number {
  const middle = sorted.length >> 1;
  return sorted.length % 2 === 1 ? at(sorted, middle) : at(sorted, middle - 1) / 2 + at(sorted, middle) / 2;
}

export function median(values: ArrayLike<number>): number {
  return medianOfSorted(sortedCopy(values));
}

/** The distribution-free interval from the k-th smallest to the k-th largest value; null if there are too few. */
export function medianInterval(sorted: ArrayLike<number>, level = 0.95): MedianInterval | null {
  const n = sorted.length;
  const { first, masses } = binomialLowerHalf(n);
  // The slack lets a level that is met exactly survive rounding.
  const allowed = ((1 - level) / 2) * (1 + 1e-12);
  let rank = first;
  let tail = 0;
  for (const mass of masses) {
    if (tail + mass > allowed) break;
    tail += mass;
    rank++;
  }
  return rank === 0 ? null : { low: at(sorted, rank - 1), high: at(sorted, n - rank), coverage: 1 - 2 * tail };
}

/**
 * P(B = first), …, P(B = floor(n/2)) for B ~ Binomial(n, 1/2), leaving out what is too small to matter.
 * It works outwards from the centre, because 2^-n underflows.
 */
function binomialLowerHalf(n: number): { first: number; masses: number[] } {
  const weights = [1];
  let first = Math.floor(n / 2);
  for (let weight = 1; first > 0 && weight > 1e-30; first--) {
    weight *= first / (n - first + 1);
    weights.push(weight);
  }
  const total = 2 * sum(weights) - (n % 2 === 0 ? 1 : 0);
  return { first, masses: weights.reverse().map((weight) => weight / total) };
}
