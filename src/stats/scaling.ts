import { max, min, sum } from 'd3-array';
import { minimiseFromZero } from './minimise.ts';

export type ScalingModel = 'usl' | 'amdahl';

/** X(N) = γN / (1 + α(N − 1) + βN(N − 1)). Amdahl's law is the case β = 0. */
export interface ScalingFit {
  model: ScalingModel;
  /** Contention: the serial fraction. Above 1, throughput falls from the start and it is no fraction. */
  alpha: number;
  /** Coherency: the cost that grows with each pair of workers. */
  beta: number;
  /** The fitted throughput of one worker. */
  gamma: number;
  rss: number;
  rSquared: number;
  /** Where the curve turns down. Null if β = 0, or if it falls from the first worker on. */
  peakN: number | null;
  peakX: number | null;
  /** The level γ/α that the curve approaches. Null unless β = 0 and α > 0. */
  limitX: number | null;
}

interface Point {
  n: number;
  x: number;
}

const PARAMETERS: Record<ScalingModel, number> = { usl: 3, amdahl: 2 };
/** A term that moves no point by this share is as good as zero. */
const NEGLIGIBLE = 1e-9;
/** Falling data with no point at N = 1 can fit ever better as α and β grow, so the search has to stop somewhere. */
const LARGEST_COEFFICIENT = 1e6;

/** Least squares in X itself, with α, β ≥ 0. Null for fewer distinct n than parameters, or any input not positive. */
export function fitScaling(model: ScalingModel, n: ArrayLike<number>, x: ArrayLike<number>): ScalingFit | null {
  const [loads, throughputs] = [Array.from(n), Array.from(x)];
  if (loads.length !== throughputs.length || new Set(loads).size < PARAMETERS[model]) return null;
  if (![...loads, ...throughputs].every((value) => value > 0 && Number.isFinite(value))) return null;

  const unit = max(throughputs) ?? 1;
  const points = loads.map((load, i) => ({ n: load, x: (throughputs[i] ?? 0) / unit }));
  const { alpha, beta } = bestCoefficients(model, points);
  const { gamma, rss } = bestGamma(points, alpha, beta);
  const mean = sum(points, (point) => point.x) / points.length;
  const spread = sum(points, (point) => (point.x - mean) ** 2);

  const curve = { alpha, beta, gamma: gamma * unit };
  const turn = beta > 0 && alpha < 1 ? Math.sqrt((1 - alpha) / beta) : 0;
  // Below one worker the denominator can vanish, so a turn there counts only among measured points.
  const peakN = turn >= Math.min(1, min(loads) ?? 1) ? turn : null;
  return {
    model,
    ...curve,
    rss: rss * unit ** 2,
    // Flat data has no spread to explain, and α = 1 fits it exactly.
    rSquared: spread < NEGLIGIBLE ** 2 ? 1 : 1 - rss / spread,
    peakN,
    peakX: peakN === null ? null : predictScaling(curve, peakN),
    limitX: beta === 0 && alpha > 0 ? curve.gamma / alpha : null,
  };
}

export function predictScaling(fit: Pick<ScalingFit, 'alpha' | 'beta' | 'gamma'>, n: number): number {
  return fit.gamma * speedup(n, fit.alpha, fit.beta);
}

function speedup(n: number, alpha: number, beta: number): number {
  return n / (1 + (alpha + beta * n) * (n - 1));
}

/** γ has a closed form, so the search is over β, with the best α found afresh for each. */
function bestCoefficients(model: ScalingModel, points: readonly Point[]): { alpha: number; beta: number } {
  const reach = Math.max(1, max(points, (point) => point.n) ?? 1);
  const bestAlpha = (beta: number) =>
    minimiseFromZero((alpha) => bestGamma(points, alpha, beta).rss, NEGLIGIBLE / reach, LARGEST_COEFFICIENT);
  const beta =
    model === 'amdahl'
      ? 0
      : minimiseFromZero((tried) => bestAlpha(tried).cost, NEGLIGIBLE / reach / reach, LARGEST_COEFFICIENT).at;
  return { alpha: bestAlpha(beta).at, beta };
}

function bestGamma(points: readonly Point[], alpha: number, beta: number): { gamma: number; rss: number } {
  let cross = 0;
  let squares = 0;
  for (const { n, x } of points) {
    const shape = speedup(n, alpha, beta);
    // With n below 1, large coefficients put a pole among the points.
    if (!(shape > 0 && Number.isFinite(shape))) return { gamma: Number.NaN, rss: Number.POSITIVE_INFINITY };
    cross += shape * x;
    squares += shape * shape;
  }
  const gamma = cross / squares;
  let rss = 0;
  for (const { n, x } of points) rss += (x - gamma * speedup(n, alpha, beta)) ** 2;
  return { gamma, rss };
}
