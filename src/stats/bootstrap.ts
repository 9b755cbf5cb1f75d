import { quickselect } from 'd3-array';
import { randomBeta } from 'd3-random';
import { at } from './at.ts';
import { boundedMemo } from './memo.ts';
import { seededRandom } from './random.ts';
import { medianOfSorted, sortedCopy } from './summary.ts';

const RESAMPLES = 4000;
const SEED = 1;

// An entry is 32 kB.
const remembered = boundedMemo<number, Uint32Array>(128);

/**
 * The percentile bootstrap interval of median(of) / median(to), from a fixed seed.
 * Null where a side has a single value, or where the medians, resampled or not, touch zero or differ in sign.
 */
export function ratioInterval(
  of: ArrayLike<number>,
  to: ArrayLike<number>,
  level = 0.95,
): { low: number; high: number } | null {
  if (of.length < 2 || to.length < 2) return null;
  const [sortedOf, sortedTo] = [sortedCopy(of), sortedCopy(to)];
  const sign = Math.sign(medianOfSorted(sortedTo));
  if (!(sign * medianOfSorted(sortedOf) > 0)) return null;

  const [above, below] = [resampledMedians(sortedOf), resampledMedians(sortedTo)];
  const ratios = new Float64Array(RESAMPLES);
  for (let i = 0; i < RESAMPLES; i++) {
    // Draw i meets its mirror image, so swapping the sides gives the same pairs, upside down.
    const numerator = at(above, i);
    const denominator = at(below, RESAMPLES - 1 - i);
    if (!(sign * numerator > 0 && sign * denominator > 0)) return null;
    ratios[i] = numerator / denominator;
  }
  const outside = Math.max(0, Math.round((RESAMPLES * (1 - level)) / 2) - 1);
  return { low: nthSmallest(ratios, outside), high: nthSmallest(ratios, RESAMPLES - 1 - outside) };
}

function nthSmallest(values: Float64Array, index: number): number {
  quickselect(values, index);
  return at(values, index);
}

function resampledMedians(sorted: Float64Array): Float64Array {
  const middles = remembered(sorted.length, () => drawMiddles(sorted.length));
  const medians = new Float64Array(RESAMPLES);
  for (let i = 0; i < RESAMPLES; i++) {
    medians[i] = at(sorted, middles[2 * i] ?? 0) / 2 + at(sorted, middles[2 * i + 1] ?? 0) / 2;
  }
  return medians;
}

/**
 * For each resample of n sorted values, the indexes of its two middle values (the same twice, for odd n).
 * A resample is floor(n·U) for n uniform U, and the k-th smallest U is Beta(k, n + 1 − k): the rest need no drawing.
 */
function drawMiddles(n: number): Uint32Array {
  const random = seededRandom(SEED);
  const k = Math.ceil(n / 2);
  const kthSmallest = randomBeta.source(random)(k, n + 1 - k);
  const middles = new Uint32Array(2 * RESAMPLES);
  for (let i = 0; i < RESAMPLES; i++) {
    const lower = kthSmallest();
    // The next one up is the least of the n − k that lie above it.
    const upper = n % 2 === 1 ? lower : 1 - (1 - lower) * random() ** (1 / (n - k));
    middles[2 * i] = Math.min(n - 1, Math.floor(n * lower));
    middles[2 * i + 1] = Math.min(n - 1, Math.floor(n * upper));
  }
  return middles;
}
