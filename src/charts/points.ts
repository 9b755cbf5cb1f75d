import { sum } from 'd3-array';
import type { CanvasChart, ChartSeries, Curve, Datum, StackChart, XYChart } from './chart.ts';
import { drawnValues, nines } from './scale.ts';

// What both drawers read out of a description in the same way.

export const NOTHING_MEASURED = 'Nothing was measured';

export interface Point {
  /** A category's index, a percentile's nines, or the datum's own x. */
  x: number;
  datum: Datum;
}

function finiteDatum(datum: Datum): Datum {
  if (drawnValues(datum).every(Number.isFinite) && Number.isFinite(datum.x ?? 0)) return datum;
  const { x, value, spread } = datum;
  return {
    ...datum,
    x: Number.isFinite(x) ? x : null,
    value: Number.isFinite(value) ? value : null,
    text: value === null || Number.isFinite(value) ? datum.text : 'not measured',
    spread: spread && Number.isFinite(spread.low) && Number.isFinite(spread.high) ? spread : null,
    rounds: datum.rounds.filter(Number.isFinite),
  };
}

/** The chart without the numbers that have no place on any axis. */
export function finite(chart: CanvasChart): CanvasChart {
  if (chart.kind === 'stack') {
    const bars = chart.bars.map((bar) => ({
      ...bar,
      parts: bar.parts.map((part) => (Number.isFinite(part.value) ? part : { value: 0, text: 'not measured' })),
    }));
    return { ...chart, bars };
  }
  const series = chart.series.map((one) => ({ ...one, data: one.data.map(finiteDatum) }));
  if (chart.kind === 'bar') return { ...chart, series };
  const isPlaced = ([x, y]: [number, number]): boolean =>
    Number.isFinite(x) &&
    Number.isFinite(y) &&
    (x > 0 || chart.x.scale !== 'log') &&
    (y > 0 || chart.value.scale !== 'log');
  const curves = chart.curves.map((curve) => ({ ...curve, points: curve.points.filter(isPlaced) }));
  return { ...chart, series, curves, rules: chart.rules.filter((rule) => Number.isFinite(rule.x)) };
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
  return namesPoints(chart) ? points : points.sort((a, b) => a.x - b.x);
}

/** The stretches of a line: it is cut where a value is missing, and before the first point at or past a break. */
export function stretchesOf(chart: XYChart, points: readonly Point[]): Point[][] {
  const breaks = chart.rules.filter((rule) => rule.role === 'break').map((rule) => placeOf(chart, rule.x));
  const stretches: Point[][] = [];
  let previous: Point | null = null;
  for (const point of points) {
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
  chart.kind === 'line' && !chart.curves.some((curve) => curve.role === 'fit' && curve.colour === series.colour);

const MAX_MARKERS = 60;

/** Whether a line of so many points goes without markers, and is told from others by its dash. */
export const isBare = (chart: XYChart, points: number): boolean => chart.x.scale === 'tail' || points > MAX_MARKERS;

/** The places that the x axis must hold. */
export function placesIn(chart: XYChart, points: readonly Point[]): number[] {
  const others = chart.curves.flatMap((curve) => curve.points.map(([x]) => x)).concat(chart.rules.map(({ x }) => x));
  return points.map(({ x }) => x).concat(others.map((x) => placeOf(chart, x)));
}

/** How far each bar of a stack reaches on either side of zero. */
export const stackEnds = ({ bars }: StackChart): number[] =>
  bars.flatMap(({ parts }) => [
    sum(parts, ({ value }) => Math.max(value, 0)),
    sum(parts, ({ value }) => Math.min(value, 0)),
  ]);

const heightsOf = (curves: Curve[]): number[] => curves.flatMap((curve) => curve.points.map(([, y]) => y));

/** The values that the value axis must hold. Ideal scaling gets some headroom, and is clipped beyond it. */
export function heightsIn(chart: XYChart): number[] {
  const measured = chart.series.flatMap((series) => series.data.flatMap(drawnValues));
  const values = measured.concat(heightsOf(chart.curves.filter((curve) => curve.role !== 'ideal')));
  const ceiling = values.reduce((most, value) => Math.max(most, value), 0) * 1.1;
  const ideal = heightsOf(chart.curves.filter((curve) => curve.role === 'ideal'));
  return values.concat(ideal.map((value) => Math.min(value, ceiling)).filter((value) => value > 0));
}

/** What is said after the value axis' title: `log scale, higher is better`. */
export function axisRemark(chart: CanvasChart): string {
  if (chart.kind === 'stack') return '';
  const remarks = [chart.value.scale === 'log' && 'log scale', chart.better && `${chart.better} is better`];
  return remarks.filter(Boolean).join(', ');
}

export const xTitle = ({ x }: XYChart): string => (x.scale === 'log' ? `${x.title}, log scale` : x.title);
