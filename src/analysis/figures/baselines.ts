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
  const [first] = series.points;
  return (first?.segment && series.points.find(({ segment }) => segment?.role === 'total')) || first;
}

/** What a point of `series` is set against by default; a baseline gives itself. */
export function baselineOf(figure: Shape, series: Series, point: Point): Point | undefined {
  const baselineSeries = baselineSeriesOf(figure);
  if (!baselineSeries) return ownBaseline(figure, series);
  return pointAt(baselineSeries, figure.spec.baseline === undefined ? point : (ownBaseline(figure, series) ?? point));
}

export function baselinesOf(figure: Shape): Map<Point, Point> {
  const baselines = new Map<Point, Point>();
  for (const series of figure.series) {
    for (const point of series.points) {
      const baseline = baselineOf(figure, series, point);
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
