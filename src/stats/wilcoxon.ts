import { twoSidedNormalP } from './normal.ts';

/** Up to this many pairs, every assignment of signs is counted. Past it the normal curve is close enough. */
const MAX_EXACT = 50;
/** Differences that are equal on paper, such as log 2 twice, can differ in their last binary digits. */
const TIE = 1e-12;

/** With fewer pairs than this, not even one side winning them all gives p < 0.05. */
export const PAIRS_FOR_TEST = 6;

/** The sizes of the differences that are not zero, ascending, and which of them are positive. */
function bySize(differences: readonly number[]): { sizes: Float64Array; isPositive: Uint8Array } {
  // A typed array sorts several times faster than by a comparison. The largest size left is then at one of its ends.
  const signed = new Float64Array(differences.filter((one) => Math.abs(one) > TIE)).sort();
  const [sizes, isPositive] = [new Float64Array(signed.length), new Uint8Array(signed.length)];
  for (let low = 0, high = signed.length - 1; low <= high; ) {
    const place = high - low;
    const largest = (-(signed[low] as number) > (signed[high] as number) ? signed[low++] : signed[high--]) as number;
    sizes[place] = Math.abs(largest);
    isPositive[place] = largest > 0 ? 1 : 0;
  }
  return { sizes, isPositive };
}

/** Twice each size's rank, where tied sizes share the mean of theirs. `sizes` ascend. */
function doubledRanks(sizes: Float64Array): number[] {
  const ranks: number[] = [];
  for (let start = 0, end = 0; start < sizes.length; start = end) {
    while (end < sizes.length && (sizes[end] as number) - (sizes[start] as number) <= TIE) end++;
    for (let index = start; index < end; index++) ranks.push(start + end + 1);
  }
  return ranks;
}

/** The chance that the ranks which get a plus by the toss of a coin add up to `most` or less. */
function chanceOfAtMost(ranks: number[], most: number): number {
  const ways = new Float64Array(most + 1);
  ways[0] = 1;
  for (const rank of ranks)
    for (let sum = most; sum >= rank; sum--) ways[sum] = (ways[sum] as number) + (ways[sum - rank] as number);
  return ways.reduce((total, count) => total + count, 0) / 2 ** ranks.length;
}

/**
 * The two-sided Wilcoxon signed-rank test of paired differences. Differences of zero are left out. `lean` is positive
 * where the positive differences outrank the negative ones.
 */
export function wilcoxon(differences: readonly number[]): { p: number; lean: number } {
  const { sizes, isPositive } = bySize(differences);
  const ranks = doubledRanks(sizes);
  const total = sizes.length * (sizes.length + 1);
  const positive = ranks.reduce((sum, rank, index) => (isPositive[index] ? sum + rank : sum), 0);
  const lean = 2 * positive - total;
  if (sizes.length <= MAX_EXACT)
    return { p: Math.min(1, 2 * chanceOfAtMost(ranks, Math.min(positive, total - positive))), lean };
  return { p: twoSidedNormalP(lean / Math.sqrt(ranks.reduce((sum, rank) => sum + rank * rank, 0))), lean };
}
