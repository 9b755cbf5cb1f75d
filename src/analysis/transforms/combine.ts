import { remember } from '../../base/collections.ts';
import { geometricMean } from '../../stats/geomean.ts';
import { mergedCaveats } from '../data/caveat.ts';
import { unmeasured } from '../data/sample.ts';
import type { Frame, Metric, Point, Sample } from '../figure.ts';
import type { Layout } from '../figures/layout.ts';
import { titleInFacet } from '../figures/points.ts';
import { hasRatio } from './normalise.ts';

/** One x over the tests. It reads each cell once, since a reader waits for this at each tick in a large ranking. */
class Tally {
  readonly cells: Point[] = [];
  readonly scenarios = new Set<Point['scenario']>();
  // The rest is of the cells that count.
  readonly samples: Sample[] = [];
  readonly rows: number[] = [];
  loss: number | null = null;
  readonly #values: number[] = [];
  readonly #lows: number[] = [];
  readonly #highs: number[] = [];
  readonly #rounds = new Set<Sample['n']>();
  readonly #byTest: Float64Array;

  constructor(tests: number) {
    this.#byTest = new Float64Array(tests).fill(Number.NaN);
  }

  add(cell: Point, test: number): void {
    this.cells.push(cell);
    this.scenarios.add(cell.scenario);
    if (!hasRatio(cell)) return;
    const { sample, rows, loss } = cell;
    this.samples.push(sample);
    this.#values.push(sample.value as number);
    this.#rounds.add(sample.n);
    if (sample.range) {
      this.#lows.push(sample.range.low);
      this.#highs.push(sample.range.high);
    }
    if (loss !== null) this.loss = Math.max(this.loss ?? loss, loss);
    if (rows.length > 0) this.#byTest[test] = sample.value as number;
    for (const row of rows) this.rows.push(row);
  }

  /** Its range is what the mean would be with every test at its lowest round, and at its highest. */
  mean(): Sample {
    const [low, high] = [geometricMean(this.#lows), geometricMean(this.#highs)];
    return {
      ...unmeasured(),
      value: geometricMean(this.#values),
      n: only(this.#rounds),
      range: this.#lows.length === this.#values.length && low > 0 ? { low, high } : null,
      caveats: mergedCaveats(this.samples),
      byTest: this.#byTest,
    };
  }
}

/** What all have in common, or null if they differ. */
const only = <T>([first, ...others]: Set<T>): T | null => (others.length === 0 ? (first ?? null) : null);

/**
 * One point for each x: the geometric mean of its values over the series, which are its tests. A point without rows
 * counts towards the mean, as a penalty does, but is no result to set against another's.
 */
export function combined({ categories, series }: Frame, layout: Layout, metric: Metric): Frame {
  const tallies = new Map<string, Tally>();
  const newTally = (): Tally => new Tally(series.length);
  for (const [test, { points }] of series.entries())
    for (const point of points) remember(tallies, point.x, newTally).add(point, test);
  const facet = series[0]?.facet ?? null;
  const points = categories.flatMap((x): Point[] => {
    const tally = tallies.get(x);
    const first = tally?.cells[0];
    if (!first) return [];
    const { cells, samples } = tally;
    const point: Point = {
      x,
      series: null,
      facet,
      xTitle: first.xTitle,
      title: titleInFacet(layout, facet, first.xTitle),
      role: 'result',
      position: null,
      scenario: only(tally.scenarios),
      view: first.view,
      rows: samples.length > 0 ? tally.rows : cells.flatMap(({ rows }) => rows),
      identity: [],
      metric,
      sample: samples.length > 0 ? tally.mean() : (cells.find(({ rows }) => rows.length > 0) ?? first).sample,
      count: samples.length,
      loss: tally.loss,
    };
    return [point];
  });
  return { categories: points.map(({ x }) => x), series: [{ name: null, label: null, facet, points, omitted: [] }] };
}
