import type { ColumnStyle } from '../../analysis/display.ts';
import type { Scaling } from '../../analysis/figure.ts';
import { rateOf } from '../../analysis/figures/scaling.ts';
import type { Curve } from '../../charts/chart.ts';
import { predictScaling } from '../../stats/scaling.ts';

const SEGMENTS = 24;
/** How far past the data the curve is drawn, and past a peak that lies further out. */
const REACH = 1.5;
const PAST_PEAK = 1.15;
const FIT_LABELS = { usl: 'USL fit', amdahl: 'Amdahl fit' } as const;

/** Linear scaling from the first point, the fitted law, and its extrapolation where the fit can bear one. */
export function curvesOf({ model, isTime, fit, doubt, steps }: Scaling, style: ColumnStyle, colour: number): Curve[] {
  const [first, last] = [steps[0]?.point, steps.at(-1)?.point];
  if (!first?.position || !last?.position || first === last) return [];
  const curve = (role: Curve['role'], label: string, from: number, to: number, at: (n: number) => number): Curve => ({
    role,
    label,
    colour,
    points: Array.from({ length: SEGMENTS + 1 }, (_, step) => {
      const n = from * (to / from) ** (step / SEGMENTS);
      return [n, style.convert(rateOf(isTime, at(n)), first.metric.unit)];
    }),
  });
  const perWorker = rateOf(isTime, first.sample.value ?? 0) / first.position;
  const ideal = curve('ideal', 'Linear scaling', first.position, last.position, (n) => n * perWorker);
  if (!fit || doubt === 'poor-fit') return [ideal];
  const predict = (n: number): number => predictScaling(fit, n);
  const fitted = curve('fit', FIT_LABELS[model], first.position, last.position, predict);
  if (doubt || (fit.peakN ?? Number.POSITIVE_INFINITY) <= last.position) return [ideal, fitted];
  const end = Math.max(REACH * last.position, PAST_PEAK * (fit.peakN ?? 0));
  return [ideal, fitted, curve('extrapolation', 'Extrapolated', last.position, end, predict)];
}
