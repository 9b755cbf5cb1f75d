import { deviation, max, mean, min, minIndex, pairs } from 'd3-array';
import { at } from './at.ts';
import { bestCuts } from './partition.ts';
import { median } from './summary.ts';

/** A level lasts once this many values are at it. */
const SHORTEST_LEVEL = 3;
/** The median of this many values ignores anything shorter than a level, and keeps a step sharp. */
const WINDOW = 2 * SHORTEST_LEVEL - 1;
const OUTLIER_DEVIATIONS = 3;
/** The median of |a − b| for two independent standard normal values. */
const MEDIAN_NORMAL_GAP = 0.9539;

interface Level {
  start: number;
  end: number;
  mean: number;
  noise: number;
}

/**
 * The zero-based index of the first value at each lasting new level. Outliers are set aside, a penalised
 * least-squares partition proposes steps, and each must then stand out from the noise on its own two sides.
 */
export function changePoints(values: ArrayLike<number>): number[] {
  if (values.length < 2 * SHORTEST_LEVEL) return [];
  const series = unitless(new Float64Array(values));
  const smooth = runningMedian(series);
  const noise = seriesNoise(series, smooth);
  const cleaned = series.map((value, i) =>
    Math.abs(value - at(smooth, i)) > OUTLIER_DEVIATIONS * noise ? at(smooth, i) : value,
  );
  const level = (start: number, end: number): Level => {
    const part = cleaned.subarray(start, end);
    const ownNoise = Math.max(gapNoise(series.subarray(start, end)), deviation(part) ?? 0);
    return { start, end, mean: mean(part) ?? 0, noise: Math.max(noise, ownNoise) };
  };

  // The longer the series, the more places chance has to fake a step.
  const logLength = Math.log(series.length);
  const cuts = bestCuts(cleaned, 3 * logLength * noise ** 2, SHORTEST_LEVEL);
  const levels = pairs([0, ...cuts, series.length], level);
  while (levels.length > 1) {
    const evidence = pairs(levels, stepEvidence);
    const weakest = minIndex(evidence);
    const [before, after] = levels.slice(weakest, weakest + 2);
    if (!before || !after || at(evidence, weakest) >= 2 * logLength + 5) break;
    levels.splice(weakest, 2, level(before.start, after.end));
  }
  return levels.slice(1).map(({ start }) => start);
}

/** Centred logarithms, since a benchmark's noise grows with its level; without them, shares of the largest size. */
function unitless(values: Float64Array): Float64Array {
  const largest = max(values, Math.abs) || 1;
  const scaled = values.every((value) => value > 0) ? values.map(Math.log) : values.map((value) => value / largest);
  const centre = median(scaled);
  return scaled.map((value) => value - centre);
}

function runningMedian(series: Float64Array): Float64Array {
  return series.map((_, i) => {
    const start = Math.max(0, Math.min(i - (WINDOW >> 1), series.length - WINDOW));
    return median(series.subarray(start, start + WINDOW));
  });
}

function gaps(series: Float64Array): Float64Array {
  return series.subarray(1).map((value, i) => Math.abs(value - at(series, i)));
}

/** The standard deviation as the gaps between neighbours tell it, which steps and outliers barely move. */
function gapNoise(series: Float64Array): number {
  return median(gaps(series)) / MEDIAN_NORMAL_GAP;
}

function seriesNoise(series: Float64Array, smooth: Float64Array): number {
  // Coarsely rounded values mostly repeat, so their gaps say "no noise" although they flicker by one digit.
  const flickers = series.filter((value, i) => value !== at(smooth, i)).length >= SHORTEST_LEVEL;
  const resolution = flickers ? (min(gaps(series).filter((gap) => gap > 0)) ?? 0) : 0;
  // Even noise-free values need a floor, above the rounding errors in them and in the partition's sums.
  const rounding = Math.max(1e-9, 1e-5 * (max(smooth, Math.abs) ?? 0));
  return Math.max(gapNoise(series), resolution / 2, rounding);
}

/** Welch's t between two levels, as about −2 ln p, so that short levels need a larger step. */
function stepEvidence(before: Level, after: Level): number {
  const meanVariance = ({ start, end, noise }: Level): number => noise ** 2 / (end - start);
  const tSquared = (after.mean - before.mean) ** 2 / (meanVariance(before) + meanVariance(after));
  const freedom = after.end - before.start - 2;
  return freedom * Math.log1p(tSquared / freedom);
}
