import { max, min } from 'd3-array';
import { at } from './at.ts';
import { median } from './summary.ts';

/** A level lasts once this many values are at it. */
export const SHORTEST_LEVEL = 3;
/** The median of this many values ignores anything shorter than a level, and keeps a step sharp. */
const LEVEL_WINDOW = 2 * SHORTEST_LEVEL - 1;
const NOISE_WINDOW = 31;
const OUTLIER_DEVIATIONS = 3;
/** The median of |a − b| for two independent standard normal values. */
const MEDIAN_NORMAL_GAP = 0.9539;

export interface SeparatedNoise {
  /** The series, with each outlier replaced by the median around it. */
  cleaned: Float64Array;
  /** The standard deviation over the whole series. Never zero. */
  noise: number;
  /** The same at each value, raised where the series is noisier than usual. */
  localNoise: Float64Array;
}

/** Measures the noise of a centred, unitless series that may hold steps and outliers. */
export function separateNoise(series: Float64Array): SeparatedNoise {
  const smooth = runningMedian(series, LEVEL_WINDOW);
  const noise = Math.max(gapNoise(series), noiseFloor(series, smooth));
  const localGaps = runningMedian(gaps(series), NOISE_WINDOW);
  const localNoise = series.map((_, i) => Math.max(noise, at(localGaps, Math.max(0, i - 1)) / MEDIAN_NORMAL_GAP));
  const cleaned = series.map((value, i) =>
    Math.abs(value - at(smooth, i)) > OUTLIER_DEVIATIONS * at(localNoise, i) ? at(smooth, i) : value,
  );
  return { cleaned, noise, localNoise };
}

/** The standard deviation as the gaps between neighbours tell it, which steps and outliers barely move. */
export function gapNoise(series: Float64Array): number {
  return median(gaps(series)) / MEDIAN_NORMAL_GAP;
}

function gaps(series: Float64Array): Float64Array {
  return series.subarray(1).map((value, i) => Math.abs(value - at(series, i)));
}

/** At either end the window stops sliding, rather than shrinking. */
function runningMedian(series: Float64Array, window: number): Float64Array {
  return series.map((_, i) => {
    const start = Math.max(0, Math.min(i - (window >> 1), series.length - window));
    return median(series.subarray(start, start + window));
  });
}

function noiseFloor(series: Float64Array, smooth: Float64Array): number {
  // Coarsely rounded values mostly repeat, so their gaps say "no noise" although they flicker by one digit.
  const flickers = series.filter((value, i) => value !== at(smooth, i)).length >= SHORTEST_LEVEL;
  const resolution = flickers ? (min(gaps(series).filter((gap) => gap > 0)) ?? 0) : 0;
  // Even noise-free values need a floor, above the rounding errors in them and in the partition's sums.
  return Math.max(resolution / 2, 1e-9, 1e-5 * (max(smooth, Math.abs) ?? 0));
}
