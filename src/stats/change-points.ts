import { deviation, max, mean, minIndex, pairs } from 'd3-array';
import { at } from './at.ts';
import { bestCuts } from './partition.ts';
import { gapNoise, SHORTEST_LEVEL, separateNoise } from './series-noise.ts';
import { median } from './summary.ts';

/** Without a limit, a slow trend would count as noise so sticky that it hid every step. */
const MAX_CORRELATION = 0.8;

/** Discounts the test against wandering noise, to a twentieth of false steps at a correlation of 0.7. */
const WANDERING_WEIGHT = 0.85;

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
  const { cleaned, noise, localNoise } = separateNoise(series);
  const level = (start: number, end: number): Level => {
    const part = cleaned.subarray(start, end);
    const around = mean(localNoise.subarray(start, end)) ?? 0;
    const within = Math.max(gapNoise(series.subarray(start, end)), deviation(part) ?? 0);
    return { start, end, mean: mean(part) ?? 0, noise: Math.max(around, within) };
  };

  // The longer the series, the more places chance has to fake a step. The constants come from simulation.
  const logLength = Math.log(series.length);
  const penalty = 3 * logLength * noise ** 2;
  const evidenceNeeded = 2 * logLength + 5;

  const levels = pairs([0, ...bestCuts(cleaned, penalty, SHORTEST_LEVEL), series.length], level);
  while (levels.length > 1) {
    const inflation = varianceInflation(cleaned, levels);
    const evidence = pairs(levels, (before, after) =>
      Math.min(
        stepEvidence(before, after, inflation),
        WANDERING_WEIGHT * evidenceOverWandering(cleaned, before, after),
      ),
    );
    const weakest = minIndex(evidence);
    const [before, after] = levels.slice(weakest, weakest + 2);
    if (!before || !after || at(evidence, weakest) >= evidenceNeeded) break;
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

/** Where each value leans towards the one before, a mean varies (1 + ρ)/(1 − ρ) times as much as it seems to. */
function varianceInflation(series: Float64Array, levels: readonly Level[]): number {
  let products = 0;
  let squares = 0;
  for (const level of levels) {
    let previous = 0;
    for (const value of series.subarray(level.start, level.end)) {
      const residual = (value - level.mean) / level.noise;
      products += residual * previous;
      squares += residual * residual;
      previous = residual;
    }
  }
  // The added 1 keeps the rounding errors of noise-free values from counting.
  const correlation = Math.min(MAX_CORRELATION, Math.max(0, products / (squares + 1)));
  return (1 + correlation) / (1 - correlation);
}

/** Welch's t between two levels, as about −2 ln p, so that short levels need a larger step. */
function stepEvidence(before: Level, after: Level, inflation: number): number {
  const meanVariance = ({ start, end, noise }: Level): number => (inflation * noise ** 2) / (end - start);
  const tSquared = (after.mean - before.mean) ** 2 / (meanVariance(before) + meanVariance(after));
  const freedom = after.end - before.start - 2;
  return freedom * Math.log1p(tSquared / freedom);
}

/** The squared error left when each residual is predicted from the one before, as well as that can be done. */
function unpredicted(residuals: Float64Array): number {
  let [squares, products, earlier] = [0, 0, 0];
  let previous = 0;
  for (const residual of residuals) {
    squares += residual * residual;
    products += residual * previous;
    earlier += previous * previous;
    previous = residual;
  }
  return squares - (products > 0 ? products ** 2 / earlier : 0);
}

/**
 * How much better two levels explain their values than one level with noise that wanders, as twice the logarithm of
 * the likelihood ratio of two first-order autoregressions. False cuts hide the very correlation that made them, so
 * the single level gets an estimate of its own.
 */
function evidenceOverWandering(series: Float64Array, before: Level, after: Level): number {
  const values = series.subarray(before.start, after.end);
  const centre = mean(values) ?? 0;
  const cut = before.end - before.start;
  const asOne = unpredicted(values.map((value) => value - centre));
  const asTwo = unpredicted(values.map((value, index) => value - (index < cut ? before : after).mean));
  return asOne > asTwo ? (values.length - 2) * Math.log(asOne / asTwo) : 0;
}
