import { error, Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { unitOf } from '../../base/units.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { fitScaling, type ScalingFit } from '../../stats/scaling.ts';
import type { Scaling, ScalingStep, Series } from '../figure.ts';

/** One more than the model has parameters, so that the fit can be wrong. */
export const POINTS_FOR_FIT = { usl: 4, amdahl: 3 } as const;
const MIN_R_SQUARED = 0.9;
/** Neither law can describe scaling that is better than linear. */
export const MAX_EFFICIENCY = 1.15;
const PEAK_REACH = 2;
const CEILING_REACH = 3;

/** The laws describe a rate. This takes a value to its rate, and a rate back to a value. */
export const rateOf = (isTime: boolean, value: number): number => (isTime ? 1 / value : value);

/** What a fit predicts, in the column's own unit. For a time, the peak is its lowest and the ceiling its floor. */
export function predictionsOf({
  fit,
  doubt,
  isTime,
}: Scaling): Record<'peak' | 'peakValue' | 'ceiling', number | null> {
  if (!fit || doubt) return { peak: null, peakValue: null, ceiling: null };
  return {
    peak: fit.peakN,
    peakValue: fit.peakX && rateOf(isTime, fit.peakX),
    ceiling: fit.limitX && rateOf(isTime, fit.limitX),
  };
}

function doubtAbout(fit: ScalingFit, steps: ScalingStep[], rates: number[]): Scaling['doubt'] {
  const isSuperlinear =
    fit.alpha === 0 && fit.beta === 0 && steps.some(({ efficiency }) => efficiency > MAX_EFFICIENCY);
  if (fit.rSquared < MIN_R_SQUARED || fit.alpha > 1 || isSuperlinear) return 'poor-fit';
  const mostN = steps.at(-1)?.point.position ?? 0;
  const mostX = rates.reduce((most, rate) => Math.max(most, rate), 0);
  const isFar = fit.peakN === null ? (fit.limitX ?? 0) > CEILING_REACH * mostX : fit.peakN > PEAK_REACH * mostN;
  return isFar ? 'far-peak' : null;
}

export function scalingOf(spec: FigureSpec, series: Series): Scaling[] {
  const model = spec.fit;
  if (!model) return [];
  const refuse = (problem: string, fix: string): never => {
    throw new Problem(
      error(
        'invalid-figure',
        placeOf(spec.source, 'fit'),
        `The figure ${quote(spec.id)} cannot have a "fit": ${problem}.`,
        fix,
      ),
    );
  };
  const odd = series.points.find(({ position }) => position === null || position <= 0);
  if (odd)
    refuse(
      `its point ${quote(odd.x)} is no count above zero`,
      'Use a count such as threads as x, and leave other points out with "where".',
    );
  const metric = series.points[0]?.metric;
  const isTime = metric?.better === 'lower';
  if (isTime && unitOf(metric.unit ?? '').dimension !== 'time')
    refuse('scaling laws describe a rate or a time, and this is neither', 'Use one of those as y.');

  const measured = series.points
    .filter(({ sample }) => (sample.value ?? 0) > 0)
    .map((point) => ({ point, n: point.position ?? 0, x: rateOf(isTime, point.sample.value ?? 0) }))
    .sort((a, b) => a.n - b.n);
  const steps = measured.map(({ point, n, x }, index) => {
    const [first = { n, x }, before] = [measured[0], measured[index - 1]];
    return { point, efficiency: x / first.x / (n / first.n), gain: before ? x / before.x : null };
  });
  const rates = measured.map(({ x }) => x);
  const fit =
    measured.length < POINTS_FOR_FIT[model]
      ? null
      : fitScaling(
          model,
          measured.map(({ n }) => n),
          rates,
        );
  return [{ series, model, isTime, fit, doubt: fit ? doubtAbout(fit, steps, rates) : 'too-few-points', steps }];
}
