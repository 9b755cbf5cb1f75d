import { remember, unique } from '../../base/collections.ts';
import { geometricMean } from '../../stats/geomean.ts';
import { mergedCaveats } from '../data/caveat.ts';
import { unmeasured } from '../data/sample.ts';
import type { Frame, Metric, Point, Sample } from '../figure.ts';
import type { Layout } from '../figures/layout.ts';
import { titleInFacet } from '../figures/points.ts';
import { hasRatio } from './normalise.ts';

/** Its range is what the mean would be with every test at its lowest round, and at its highest. */
function meanOf(counted: Point[], byTest: Float64Array): Sample {
  const samples = counted.map(({ sample }) => sample);
  const ranges = samples.map(({ range }) => range).filter((range) => range !== null);
  const [low = 0, high = 0] = (['low', 'high'] as const).map((end) => geometricMean(ranges.map((range) => range[end])));
  return {
    ...unmeasured(),
    value: geometricMean(samples.map(({ value }) => value as number)),
    n: samples.every(({ n }) => n === samples[0]?.n) ? (samples[0]?.n ?? null) : null,
    range: ranges.length === samples.length && low > 0 ? { low, high } : null,
    caveats: mergedCaveats(samples),
    byTest,
  };
}

/** `flatMap` takes many times as long, which a reader feels at each tick in a large ranking. */
function rowsOf(cells: Point[]): number[] {
  const all: number[] = [];
  for (const { rows } of cells) for (const row of rows) all.push(row);
  return all;
}

/**
 * One point for each x: the geometric mean of its values over the series, which are its tests. A point without rows
 * counts towards the mean, as a penalty does, but is no result to set against another's.
 */
export function combined({ categories, series }: Frame, layout: Layout, metric: Metric): Frame {
  const byX = new Map<string, { cells: Point[]; byTest: Float64Array }>();
  for (const [test, { points }] of series.entries()) {
    for (const point of points) {
      const own = remember(byX, point.x, () => ({
        cells: [],
        byTest: new Float64Array(series.length).fill(Number.NaN),
      }));
      own.cells.push(point);
      if (hasRatio(point) && point.rows.length > 0) own.byTest[test] = point.sample.value as number;
    }
  }
  const facet = series[0]?.facet ?? null;
  const points = categories.flatMap((x): Point[] => {
    const { cells = [], byTest = new Float64Array() } = byX.get(x) ?? {};
    const [first] = cells;
    if (!first) return [];
    const counted = cells.filter(hasRatio);
    const [scenario = null, other] = unique(cells.map((cell) => cell.scenario));
    const losses = counted.map(({ loss }) => loss).filter((loss) => loss !== null);
    const point: Point = {
      x,
      series: null,
      facet,
      xTitle: first.xTitle,
      title: titleInFacet(layout, facet, first.xTitle),
      role: 'result',
      position: null,
      scenario: other === undefined ? scenario : null,
      view: first.view,
      rows: rowsOf(counted.length > 0 ? counted : cells),
      identity: [],
      metric,
      sample:
        counted.length > 0 ? meanOf(counted, byTest) : (cells.find(({ rows }) => rows.length > 0) ?? first).sample,
      count: counted.length,
      loss: losses.length > 0 ? losses.reduce((most, loss) => Math.max(most, loss)) : null,
    };
    return [point];
  });
  return { categories: points.map(({ x }) => x), series: [{ name: null, label: null, facet, points, omitted: [] }] };
}
