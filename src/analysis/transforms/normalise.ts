import type { Direction } from '../../base/units.ts';
import { mapSample, unmeasured } from '../data/sample.ts';
import type { Frame, Metric, Point } from '../figure.ts';
import { mapSeries } from '../figures/points.ts';

const TIMES_WORSE: Metric = {
  name: 'ratio',
  label: 'Ratio to the best',
  unit: null,
  display: null,
  better: 'lower',
  decimals: 2,
};

/** Only a value above zero can be so many times another. */
export const hasRatio = ({ sample }: Pick<Point, 'sample'>): boolean => (sample.value ?? 0) > 0;

/** The best of the values above zero; NaN if there is none. */
function bestValue(points: readonly Point[], better: Direction): number {
  const values = points.filter(hasRatio).map(({ sample }) => sample.value as number);
  return values.reduce(
    (best, value) => ((better === 'lower') === value < best ? value : best),
    values[0] ?? Number.NaN,
  );
}

// A reader's tick leaves the best of nearly every test as it was.
const lastRatios = new WeakMap<Point, { best: number; better: Direction; ratio: Point }>();

/** Each point as how many times worse than its series' best it is, which is 1 for the best. */
export const timesWorse = (frame: Frame, directionOf: (point: Point) => Direction): Frame =>
  mapSeries(frame, ({ points }) => {
    const better = points[0] ? directionOf(points[0]) : 'lower';
    const best = bestValue(points, better);
    const ratioOf = (value: number): number => (better === 'lower' ? value / best : best / value);
    return points.map((point) => {
      const last = lastRatios.get(point);
      if (last?.best === best && last.better === better) return last.ratio;
      const { sample } = point;
      const gap = sample.value === null ? sample : unmeasured('[not above zero]');
      // A round of zero would make the range endless.
      const spread = (sample.range?.low ?? 1) > 0 ? sample : { ...sample, range: null, interval: null, rounds: [] };
      const ratio = { ...point, metric: TIMES_WORSE, sample: hasRatio(point) ? mapSample(spread, ratioOf) : gap };
      lastRatios.set(point, { best, better, ratio });
      return ratio;
    });
  });
