import { deviation, quantileSorted } from 'd3-array';
import type { Sample } from '../../analysis/figure.ts';
import { remember } from '../../base/collections.ts';
import { sortedCopy } from '../../stats/summary.ts';

/** Quartiles of fewer rounds than this say more about the rule than about the rounds. */
export const ROUNDS_FOR_BOX = 5;
/** Tukey's fences: a round further than this many box lengths from the box is an outlier. */
const REACH = 1.5;
const DENSITY_STEPS = 40;

export interface Box {
  q1: number;
  q3: number;
  /** The furthest rounds that are no outliers. */
  whiskers: [low: number, high: number];
  outliers: number[];
}

const boxes = new WeakMap<Sample, Box | null>();

/** The quartiles are interpolated between the two nearest rounds, as NumPy and R do by default. */
export function boxOf(sample: Sample): Box | null {
  return remember(boxes, sample, () => {
    if (sample.rounds.length < ROUNDS_FOR_BOX) return null;
    const sorted = [...sortedCopy(sample.rounds)];
    const [q1 = 0, q3 = 0] = [0.25, 0.75].map((share) => quantileSorted(sorted, share));
    const isInside = (value: number): boolean => value >= q1 - REACH * (q3 - q1) && value <= q3 + REACH * (q3 - q1);
    return {
      q1,
      q3,
      whiskers: [Math.min(q1, sorted.find(isInside) ?? q1), Math.max(q3, sorted.findLast(isInside) ?? q3)],
      outliers: sorted.filter((value) => !isInside(value)),
    };
  });
}

/** A Gaussian kernel density from `low` to `high`, with Silverman's bandwidth, scaled to a peak of 1. */
export function densityOf(values: number[], low: number, high: number): [at: number, height: number][] {
  const sorted = [...sortedCopy(values)];
  const [q1 = 0, q3 = 0] = [0.25, 0.75].map((share) => quantileSorted(sorted, share));
  const spread = Math.min(deviation(sorted) ?? 0, (q3 - q1) / 1.34 || Number.POSITIVE_INFINITY);
  const step = (high - low) / DENSITY_STEPS;
  // A kernel narrower than a step could fall between two of them, and hide its rounds.
  const bandwidth = Math.max(0.9 * spread * values.length ** -0.2, step / 2);
  if (!(step > 0)) return [];
  const curve = Array.from({ length: DENSITY_STEPS + 1 }, (_, index): [number, number] => {
    const at = low + index * step;
    return [at, sorted.reduce((sum, value) => sum + Math.exp(-0.5 * ((value - at) / bandwidth) ** 2), 0)];
  });
  const peak = Math.max(...curve.map(([, height]) => height));
  return curve.map(([at, height]) => [at, height / peak]);
}
