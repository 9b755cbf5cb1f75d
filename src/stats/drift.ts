import { rollup, sum } from 'd3-array';
import { twoSidedNormalP } from './normal.ts';
import { median } from './summary.ts';

const FEWEST_ROUNDS = 6;
const SIGNIFICANCE = 0.01;
const SMALLEST_CHANGE = 0.05;
/** The test looks at every pair, so a longer series is first reduced to this many block medians. */
const MAX_POINTS = 100;

export interface Drift {
  /** The fitted change from the first round to the last, as a signed share of the median's size. */
  change: number;
  p: number;
}

interface Point {
  round: number;
  value: number;
}

/** A steady trend over the rounds: significant by the Mann-Kendall test, and large by the Theil-Sen slope. */
export function detectDrift(valuesInOrder: ArrayLike<number>): Drift | null {
  if (valuesInOrder.length < FEWEST_ROUNDS) return null;
  const values = new Float64Array(valuesInOrder);
  const points = blockMedians(values);
  const slopes = pairSlopes(points);
  const p = mannKendallP(points, sum(slopes, Math.sign));
  if (p >= SIGNIFICANCE) return null;
  const change = (median(slopes) * (values.length - 1)) / Math.abs(median(values));
  return Number.isFinite(change) && Math.abs(change) >= SMALLEST_CHANGE ? { change, p } : null;
}

function blockMedians(values: Float64Array): Point[] {
  const blocks = Math.min(values.length, MAX_POINTS);
  const edge = (block: number): number => Math.floor((block * values.length) / blocks);
  return Array.from({ length: blocks }, (_, block) => {
    const [start, end] = [edge(block), edge(block + 1)];
    return { round: (start + end - 1) / 2, value: median(values.subarray(start, end)) };
  });
}

function pairSlopes(points: readonly Point[]): number[] {
  const slopes: number[] = [];
  points.forEach((earlier, i) => {
    for (const later of points.slice(i + 1)) slopes.push((later.value - earlier.value) / (later.round - earlier.round));
  });
  return slopes;
}

/** The normal approximation, corrected for ties and continuity. `score` is the rising pairs less the falling. */
function mannKendallP(points: readonly Point[], score: number): number {
  if (score === 0) return 1;
  const varianceOf = (count: number): number => (count * (count - 1) * (2 * count + 5)) / 18;
  const tied = rollup(
    points,
    (group) => varianceOf(group.length),
    (point) => point.value,
  );
  return twoSidedNormalP((Math.abs(score) - 1) / Math.sqrt(varianceOf(points.length) - sum(tied.values())));
}
