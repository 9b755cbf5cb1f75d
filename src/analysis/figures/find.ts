import { remember, unique } from '../../base/collections.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import { findNamed } from '../data/labels.ts';
import type { Figure, Point, Series } from '../figure.ts';

type Shape = Pick<Figure, 'spec' | 'series' | 'points'>;

// A claim about every point asks for the same name once for each of them.
const foundSeries = new WeakMap<Series[], Map<string, Series>>();
const foundPoints = new WeakMap<Point[], Map<string, Point>>();

export function findSeries(figure: Shape, name: string, place: Place): Series {
  const found = remember(foundSeries, figure.series, () => new Map<string, Series>());
  return remember(found, name, () => searchSeries(figure, name, place));
}

/** The first point of that name, in any series. */
export function findPoint(figure: Shape, name: string, place: Place): Point {
  const found = remember(foundPoints, figure.points, () => new Map<string, Point>());
  return remember(found, name, () => searchPoints(figure, name, place));
}

function searchSeries({ spec, series }: Shape, name: string, place: Place): Series {
  // In a wide figure the series are columns, and columns ignore case.
  const asColumn =
    spec.series === undefined
      ? series.find((one) => [one.name, one.label].some((known) => known && columnKey(known) === columnKey(name)))
      : undefined;
  const found =
    findNamed(
      series.filter((one) => one.name !== null),
      (one) => one.name ?? '',
      name,
    ) ?? asColumn;
  if (found) return found;
  const names = series.flatMap((one) => one.name ?? []);
  const fix = names.length > 0 ? suggest(name, names, 'series') : 'It has no series: name a point with of="…".';
  throw new Problem(error('unknown-series', place, `The figure ${quote(spec.id)} has no series ${quote(name)}.`, fix));
}

function searchPoints({ spec, points }: Shape, name: string, place: Place): Point {
  const distinct = [...new Map(points.toReversed().map((point) => [point.x, point])).values()];
  const found =
    findNamed(distinct, ({ x }) => x, name) ??
    distinct.find(
      ({ x, segment }) => segment && [x, segment.label].some((known) => columnKey(known) === columnKey(name)),
    ) ??
    distinct.find(({ segment }) => segment?.role === 'total' && name === 'total');
  if (found) return found;
  const fix = suggest(name, unique(points.map(({ x }) => x)), 'points');
  throw new Problem(error('unknown-point', place, `The figure ${quote(spec.id)} has no point ${quote(name)}.`, fix));
}
