import { remember, unique, uniqueBy } from '../../base/collections.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import { findNamed } from '../data/labels.ts';
import type { Figure, Point, Series } from '../figure.ts';
import { everyPoint } from './points.ts';

export type Shape = Pick<Figure, 'spec' | 'series' | 'layout'>;

// A claim about every point asks for the same name once for each of them.
const foundSeries = new WeakMap<Series[], Map<string, Series>>();
const foundPoints = new WeakMap<Series[], Map<string, Point>>();
const byKey = new WeakMap<Series[], Map<string, Series>>();

/** The first series of that name, in any panel. */
export function findSeries(figure: Shape, name: string, place: Place): Series {
  const found = remember(foundSeries, figure.series, () => new Map<string, Series>());
  return remember(found, name, () => searchSeries(figure, name, place));
}

/** The first point of that name, in any series. */
export function findPoint(figure: Shape, name: string, place: Place): Point {
  const found = remember(foundPoints, figure.series, () => new Map<string, Point>());
  return remember(found, name, () => searchPoints(figure, name, place));
}

export function findFacet({ spec, layout: { facets } }: Shape, name: string, place: Place): string {
  const found = findNamed(facets, (facet) => facet.name, name);
  if (found) return found.name;
  const names = facets.map((facet) => facet.name);
  const fix = names.length > 0 ? suggest(name, names, 'panels') : 'It has no "facet", so leave this prop out.';
  throw new Problem(error('unknown-facet', place, `The figure ${quote(spec.id)} has no panel ${quote(name)}.`, fix));
}

/** The series of that name in one panel. Where the panel has none, an empty one stands in. */
export function seriesIn({ series }: Pick<Figure, 'series'>, name: string | null, facet: string | null): Series {
  const keyOf = (one: Pick<Series, 'name' | 'facet'>): string => `${one.name}\0${one.facet}`;
  const index = remember(byKey, series, () => new Map(series.map((one) => [keyOf(one), one])));
  return remember(index, keyOf({ name, facet }), () => {
    const label = series.find((one) => one.name === name)?.label ?? null;
    return { name, label, facet, points: [], omitted: [] };
  });
}

export function seriesNamed({ layout, series }: Shape, name: string): Series | undefined {
  // In a wide figure the series are columns, and columns ignore case.
  const isColumn = (one: Series): boolean =>
    layout.roles.isWide && [one.name, one.label].some((known) => known && columnKey(known) === columnKey(name));
  const named = uniqueBy(series, (one) => one.name).filter((one) => one.name !== null);
  return findNamed(named, (one) => one.name ?? '', name) ?? named.find(isColumn);
}

export function pointNamed({ series }: Pick<Figure, 'series'>, name: string): Point | undefined {
  const distinct = uniqueBy(series.flatMap(everyPoint), ({ x }) => x);
  return (
    findNamed(distinct, ({ x }) => x, name) ??
    distinct.find(({ aliases }) => aliases?.some((alias) => columnKey(alias) === columnKey(name)))
  );
}

function searchSeries(figure: Shape, name: string, place: Place): Series {
  const found = seriesNamed(figure, name);
  if (found) return found;
  const names = unique(figure.series.flatMap((one) => one.name ?? []));
  const fix = names.length > 0 ? suggest(name, names, 'series') : 'It has no series: name a point with of="…".';
  const message = `The figure ${quote(figure.spec.id)} has no series ${quote(name)}.`;
  throw new Problem(error('unknown-series', place, message, fix));
}

function searchPoints(figure: Shape, name: string, place: Place): Point {
  const found = pointNamed(figure, name);
  if (found) return found;
  const fix = suggest(name, unique(figure.series.flatMap(everyPoint).map(({ x }) => x)), 'points');
  const message = `The figure ${quote(figure.spec.id)} has no point ${quote(name)}.`;
  throw new Problem(error('unknown-point', place, message, fix));
}
