import { merge, pairs, sum } from 'd3-array';
import type { Direction } from '../base/units.ts';
import type { Axis, ChartSeries, Curve, Datum, StackChart, XYChart } from './chart.ts';
import { drawnValues, isOffScale, nines } from './scale.ts';

// What both drawers read out of a description in the same way.

export const NOTHING_MEASURED = 'Nothing was measured';

export interface Point {
  /** A category's index, a percentile's nines, or the datum's own x. */
  x: number;
  datum: Datum;
}

export const NOT_MEASURED_DATUM: Datum = {
  label: '',
  x: null,
  value: null,
  text: 'not measured',
  spread: null,
  rounds: [],
  n: null,
  note: null,
  colour: null,
};

/** The ends that were set for the x axis. One that was not, or that a log axis cannot hold, is infinite. */
export function rangeOf({ x }: XYChart): [low: number, high: number] {
  const [low = null, high = null] = ('range' in x && x.range) || [];
  const isSet = (end: number | null): end is number => end !== null && !isOffScale(end, x.scale);
  return [isSet(low) ? low : Number.NEGATIVE_INFINITY, isSet(high) ? high : Number.POSITIVE_INFINITY];
}

export function isInRange(chart: XYChart, x: number): boolean {
  if (!('range' in chart.x)) return true;
  const [low, high] = rangeOf(chart);
  return x >= low && x <= high;
}

/** The x of a curve or a rule, in the terms of `Point`. */
export const placeOf = (chart: XYChart, x: number): number => (chart.x.scale === 'tail' ? nines(x) : x);

/** Whether x was measured, so that a point is known by its label and not by its tick. */
export const namesPoints = ({ x }: XYChart): boolean => 'ticks' in x && x.ticks === 'auto';

/** A series' data that have an x, in the order in which its line joins them. */
export function pointsOf(chart: XYChart, series: ChartSeries): Point[] {
  const indexes = chart.x.scale === 'category' ? new Map(chart.x.categories.map((name, i) => [name, i])) : null;
  const points: Point[] = [];
  for (const datum of series.data) {
    const x = indexes?.get(datum.label) ?? datum.x;
    if (x !== null) points.push({ x: placeOf(chart, x), datum });
  }
  return namesPoints(chart) && !chart.frontier ? points : points.sort((a, b) => a.x - b.x);
}

/** The stretches of a line: it is cut where a value is missing, and before the first point at or past a break.
 * A front passes over the points that are not on it. */
export function stretchesOf(chart: XYChart, points: readonly Point[]): Point[][] {
  const breaks = chart.rules.filter((rule) => rule.role === 'break').map((rule) => placeOf(chart, rule.x));
  const stretches: Point[][] = [];
  let previous: Point | null = null;
  for (const point of points) {
    if (point.datum.beaten || (chart.frontier && point.datum.value === null)) continue;
    const from = previous?.x;
    if (point.datum.value === null) previous = null;
    else {
      if (from === undefined || breaks.some((x) => from < x !== point.x < x)) stretches.push([]);
      stretches.at(-1)?.push(point);
      previous = point;
    }
  }
  return stretches;
}

/** Where a law is fitted to a series, the law is its line and the points stand alone. */
export const isJoined = (chart: XYChart, series: ChartSeries): boolean =>
  chart.frontier === true ||
  (chart.kind === 'line' && !chart.curves.some((curve) => curve.role === 'fit' && curve.colour === series.colour));

const MAX_MARKERS = 60;

/** Whether a line of so many points goes without markers, and is told from others by its dash. */
export const isBare = (chart: XYChart, points: number): boolean => chart.x.scale === 'tail' || points > MAX_MARKERS;

/** The places that the x axis must hold. */
export function placesIn(chart: XYChart, points: readonly Point[]): number[] {
  const others = merge<number>(chart.curves.map((curve) => curve.points.map(([x]) => x))).concat(
    chart.rules.map(({ x }) => x),
  );
  const places = points.map(({ x }) => x).concat(others.map((x) => placeOf(chart, x)));
  return places.filter((x) => isInRange(chart, x)).concat(rangeOf(chart).filter(Number.isFinite));
}

/** How far each bar of a stack reaches on either side of zero. */
export const stackEnds = ({ bars }: StackChart): number[] =>
  bars.flatMap(({ parts }) => [
    sum(parts, ({ value }) => Math.max(value, 0)),
    sum(parts, ({ value }) => Math.min(value, 0)),
  ]);

const heightsOf = (curves: Curve[]): number[] => merge(curves.map(({ points }) => points.map(([, y]) => y)));

/** The heights at which the series' lines cross the ends of the range of x. */
function heightsAtEdges(chart: XYChart): number[] {
  const edges = rangeOf(chart).filter(Number.isFinite);
  const joined = edges.length > 0 ? chart.series.filter((series) => isJoined(chart, series)) : [];
  // A line is straight as it is drawn, which on a log axis is in the logarithms.
  const across = chart.x.scale === 'log' ? Math.log : Number;
  const up = chart.value.scale === 'log' ? Math.log : Number;
  return joined
    .flatMap((series) => stretchesOf(chart, pointsOf(chart, series)).flatMap((stretch) => pairs(stretch)))
    .flatMap(([from, to]) =>
      edges.flatMap((edge) => {
        if (from.x < edge === to.x < edge) return [];
        const share = (across(edge) - across(from.x)) / (across(to.x) - across(from.x));
        const height = (1 - share) * up(from.datum.value ?? 0) + share * up(to.datum.value ?? 0);
        return up === Math.log ? Math.exp(height) : height;
      }),
    )
    .filter(Number.isFinite);
}

/** The values that the value axis must hold. Ideal scaling gets some headroom, and is clipped beyond it. */
export function heightsIn(chart: XYChart): number[] {
  const measured: number[] = [];
  for (const { data } of chart.series)
    for (const datum of data) if (datum.x === null || isInRange(chart, datum.x)) measured.push(...drawnValues(datum));
  const values = measured.concat(
    heightsAtEdges(chart),
    heightsOf(chart.curves.filter((curve) => curve.role !== 'ideal')),
  );
  const ceiling = values.reduce((most, value) => Math.max(most, value), 0) * 1.1;
  const ideal = heightsOf(chart.curves.filter((curve) => curve.role === 'ideal'));
  return values.concat(ideal.map((value) => Math.min(value, ceiling)).filter((value) => value > 0));
}

/** What is said after the value axis' title: `log scale, higher is better`. */
export function axisRemark(chart: { value: Axis; better?: Direction | null }): string {
  const remarks = [chart.value.scale === 'log' && 'log scale', chart.better && `${chart.better} is better`];
  return remarks.filter(Boolean).join(', ');
}

export function xTitle({ x }: XYChart): string {
  const remark = 'ticks' in x ? axisRemark({ value: x, better: x.better }) : '';
  return remark ? `${x.title}, ${remark}` : x.title;
}
