import { remember } from '../../base/collections.ts';
import type { Direction } from '../../base/units.ts';
import type { Frame, Point } from '../figure.ts';
import { everyPoint } from '../figures/points.ts';
import { ranked } from './rank.ts';

/** The frame with its points in the order of `categories`. Those that it does not list are omitted. */
export function arranged<P extends Point>(frame: Frame<P>, categories: string[]): Frame<P> {
  const places = new Map(categories.map((x, place) => [x, place]));
  const placeOf = ({ x }: P): number => places.get(x) ?? 0;
  return {
    categories,
    series: frame.series.map((one) => ({
      ...one,
      points: everyPoint(one)
        .filter(({ x }) => places.has(x))
        .sort((a, b) => placeOf(a) - placeOf(b)),
      omitted: everyPoint(one).filter(({ x }) => !places.has(x)),
    })),
  };
}

/**
 * Puts the best or the worst first, and what has no value last. With several series, a name's place follows from the
 * geometric mean of its ratios to each series' best; with values of zero or less, from its mean rank.
 */
export function sorted<P extends Point>(
  frame: Frame<P>,
  first: 'best' | 'worst',
  directionOf: (point: P) => Direction,
): Frame<P> {
  const rankings = frame.series.map(({ points }) => (points[0] ? ranked(points, directionOf(points[0])) : []));
  const hasRatios = rankings.every((ranking) => ranking.every(({ item }) => (item.sample.value ?? 0) > 0));
  const costs = new Map<string, number[]>();
  for (const ranking of rankings) {
    const best = ranking[0]?.item.sample.value ?? 1;
    for (const { item, rank } of ranking) {
      const cost = hasRatios && rankings.length > 1 ? Math.abs(Math.log((item.sample.value ?? 1) / best)) : rank;
      remember(costs, item.x, (): number[] => []).push(cost);
    }
  }
  const means = new Map([...costs].map(([x, own]) => [x, own.reduce((sum, cost) => sum + cost, 0) / own.length]));
  const sign = first === 'best' ? 1 : -1;
  const measured = frame.categories.filter((x) => means.has(x));
  // A name that has only a few of the series may have just the easy ones, so it follows the rest.
  const most = [...costs.values()].reduce((count, own) => Math.max(count, own.length), 0);
  const isSparse = (x: string): number => Number((costs.get(x)?.length ?? 0) < most / 4);
  measured.sort((a, b) => isSparse(a) - isSparse(b) || sign * ((means.get(a) ?? 0) - (means.get(b) ?? 0)));
  return arranged(frame, [...measured, ...frame.categories.filter((x) => !means.has(x))]);
}

export const topOf = <P extends Point>(frame: Frame<P>, count: number): Frame<P> =>
  arranged(frame, frame.categories.slice(0, count));
