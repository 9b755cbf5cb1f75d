import { placeOf } from '../../model/source.ts';
import { geometricMean } from '../../stats/geomean.ts';
import type { Comparison, Figure, Overall, Point, Series } from '../figure.ts';
import { findPoint, findSeries } from './find.ts';
import { pointAt } from './points.ts';

type Shape = Pick<Figure, 'spec' | 'series' | 'points'>;

export const baselineSeriesOf = (figure: Shape): Series | null =>
  figure.spec.baselineSeries === undefined
    ? null
    : findSeries(figure, figure.spec.baselineSeries, placeOf(figure.spec.source, 'baselineSeries'));

/** The point of a series that its other points are set against: the named one, a latency's total, else the first. */
export function ownBaseline(figure: Shape, series: Series): Point | undefined {
  const { baseline, source } = figure.spec;
  if (baseline !== undefined) return pointAt(series, findPoint(figure, baseline, placeOf(source, 'baseline')));
  return series.points.find(({ segment }) => segment?.role === 'total') ?? series.points[0];
}

export function baselinesOf(figure: Shape): Map<Point, Point> {
  const baselineSeries = baselineSeriesOf(figure);
  const baselines = new Map<Point, Point>();
  for (const series of figure.series) {
    const own = ownBaseline(figure, series);
    for (const point of series.points) {
      const like = figure.spec.baseline === undefined ? point : (own ?? point);
      const baseline = baselineSeries ? pointAt(baselineSeries, like) : own;
      if (baseline && baseline !== point) baselines.set(point, baseline);
    }
  }
  return baselines;
}

/** Each series against the baseline series, as the geometric mean of its ratios. */
export function overallOf(figure: Shape & Pick<Figure, 'categories'>, comparisons: Comparison[]): Overall[] {
  const baseline = baselineSeriesOf(figure);
  if (!baseline || figure.spec.baseline !== undefined) return [];
  return figure.series
    .filter((series) => series !== baseline)
    .map((series) => {
      // Only ratios of positive values have a logarithm that means "so many times".
      const used = comparisons.filter(
        ({ of, ratio }) => of.point.series === series.name && ratio && (of.sample.value ?? 0) > 0,
      );
      const counted = new Set(used.map(({ of }) => of.point.x));
      const present = new Set([...series.points, ...baseline.points].map(({ x }) => x));
      return {
        series,
        baseline,
        ratio: used.length > 0 ? geometricMean(used.map(({ ratio }) => ratio ?? 1)) : null,
        used,
        leftOut: figure.categories.filter((x) => present.has(x) && !counted.has(x)),
      };
    });
}
