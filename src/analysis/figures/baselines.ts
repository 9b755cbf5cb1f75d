import { groupBy } from '../../base/collections.ts';
import { placeOf } from '../../model/source.ts';
import { geometricMean } from '../../stats/geomean.ts';
import type { Comparison, Overall, Point, Series } from '../figure.ts';
import { findPoint, findSeries, type Shape, seriesIn } from './find.ts';
import { everyPoint, pointAt } from './points.ts';

/** The series that the others of a panel are set against. */
export function baselineSeriesOf(figure: Shape, facet: string | null): Series | null {
  const { baselineSeries, source } = figure.spec;
  if (baselineSeries === undefined) return null;
  return seriesIn(figure, findSeries(figure, baselineSeries, placeOf(source, 'baselineSeries')).name, facet);
}

/** The point of a series that its other points are set against: the named one, else its total, else the first. */
export function ownBaseline(figure: Shape, series: Series): Point | undefined {
  const { baseline, source } = figure.spec;
  if (baseline !== undefined)
    return pointAt(figure.layout, series, findPoint(figure, baseline, placeOf(source, 'baseline')));
  return series.points.find(({ role }) => role === 'total') ?? everyPoint(series)[0];
}

/** What the points of `series` are set against by default; a baseline gives itself. */
export function baselineIn(figure: Shape, series: Series): (point: Point) => Point | undefined {
  const own = ownBaseline(figure, series);
  const other = baselineSeriesOf(figure, series.facet);
  if (!other) return () => own;
  return (point) => pointAt(figure.layout, other, figure.spec.baseline === undefined ? point : (own ?? point));
}

export function baselinesOf(figure: Shape): Map<Point, Point> {
  const baselines = new Map<Point, Point>();
  for (const series of figure.series) {
    const baselineOf = baselineIn(figure, series);
    for (const point of everyPoint(series)) {
      const baseline = baselineOf(point);
      if (baseline && baseline !== point) baselines.set(point, baseline);
    }
  }
  return baselines;
}

/** Each series against the baseline series, as the geometric mean of its ratios. */
export function overallOf(figure: Shape, comparisons: Comparison[]): Overall[] {
  if (figure.spec.baselineSeries === undefined || figure.spec.baseline !== undefined) return [];
  const bySeries = groupBy(comparisons, ({ of: { point } }) => seriesIn(figure, point.series, point.facet));
  return figure.series.flatMap((series) => {
    const baseline = baselineSeriesOf(figure, series.facet);
    if (!baseline || series === baseline) return [];
    // Only ratios of positive values have a logarithm that means "so many times".
    const used = bySeries.get(series)?.filter(({ of, ratio }) => ratio && (of.sample.value ?? 0) > 0) ?? [];
    const counted = new Set(used.map(({ of }) => of.point.x));
    const present = new Set([series, baseline].flatMap(everyPoint).map(({ x }) => x));
    return {
      series,
      baseline,
      ratio: used.length > 0 ? geometricMean(used.map(({ ratio }) => ratio ?? 1)) : null,
      used,
      leftOut: figure.layout.categories.filter((x) => present.has(x) && !counted.has(x)),
    };
  });
}
