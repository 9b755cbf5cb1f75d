import { min } from 'd3-array';
import { difference } from '../../analysis/compare.ts';
import type { Frame, Point, Series } from '../../analysis/figure.ts';
import { hasRatio } from '../../analysis/transforms/normalise.ts';

/** How a system fared, beside its score. */
export interface Standing {
  /** Null without a score. */
  rank: number | null;
  /** The tests on which no system of the figure did better. */
  wins: number;
  /** Where it is furthest behind the best; null if it is nowhere behind. */
  worst: { test: Series; ratio: number } | null;
}

/** A test without which another system would be first. */
export interface Upset {
  test: Series;
  leader: Point;
}

type Placed = Point & { standing: Standing };

export function standingsOf(systems: Point[], scored: Frame, ranks: Map<Point, number>): Placed[] {
  const standings = new Map<string, Standing>(
    systems.map((one) => [one.x, { rank: ranks.get(one) ?? null, wins: 0, worst: null }]),
  );
  for (const test of scored.series) {
    const results = test.points.filter(
      (point) => hasRatio(point) && point.rows.length > 0 && standings.get(point.x)?.rank,
    );
    const best = results.reduce(
      (least, { sample }) => Math.min(least, sample.value as number),
      Number.POSITIVE_INFINITY,
    );
    for (const { x, sample } of results) {
      const [standing, ratio] = [standings.get(x) as Standing, sample.value as number];
      if (difference(ratio, best) === 0) standing.wins++;
      if (difference(ratio, standing.worst?.ratio ?? 1) > 0) standing.worst = { test, ratio };
    }
  }
  return systems.map((one) => ({ ...one, standing: standings.get(one.x) as Standing }));
}

export function upsetsOf(systems: Placed[], scored: Frame): Upset[] {
  const contenders = systems.filter(({ standing }) => standing.rank !== null);
  if (scored.series.length < 2) return [];
  return scored.series.flatMap((test) => {
    const ratios = new Map<string, number>();
    for (const point of test.points) if (hasRatio(point)) ratios.set(point.x, point.sample.value as number);
    const scores = contenders.map((system) => {
      const [count, ratio] = [system.count ?? 0, ratios.get(system.x)];
      const sum = count * Math.log(system.sample.value as number) - Math.log(ratio ?? 1);
      const left = ratio === undefined ? count : count - 1;
      return left > 0 ? Math.exp(sum / left) : Number.NaN;
    });
    const least = min(scores) ?? 0;
    // Taking a logarithm back out of a mean leaves more dust than one division does.
    const leaders = contenders.filter((_, index) => (scores[index] as number) <= least * (1 + 1e-9));
    const [leader] = leaders;
    return leader && leaders.every(({ standing }) => standing.rank !== 1) ? { test, leader } : [];
  });
}
