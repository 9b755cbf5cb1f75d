import type { ChartEvent, ChartSeries, Curve, Datum, XYChart } from '../chart.ts';
import type { LineMark, Mark, Paint, RuleMark, XY } from '../marks/mark.ts';
import { isInRange, isJoined, type Point, placeOf, stretchesOf } from '../points.ts';
import { isOffScale } from '../scale.ts';
import { CURVE_DASHES, dashOf, RULE_DASHES } from '../symbols.ts';
import { uprightSpread } from './spread.ts';

/** A series as it is drawn. */
export interface Trace {
  series: ChartSeries;
  points: Point[];
  /** Too many points for markers, whiskers and labels. */
  bare: boolean;
  /** Pixels by which its points step aside, so that its whiskers do not hide another series'. */
  dodge: number;
}

export type Pen = Paint & Required<Pick<LineMark, 'width' | 'dash'>>;

export const paintOf = ({ colour, emphasis }: Paint, datum?: Datum): Paint => ({
  colour: datum?.colour ?? colour,
  emphasis: datum?.emphasis ?? emphasis,
  faint: datum?.beaten,
});

export const lineWidth = ({ emphasis }: ChartSeries, points: number): number =>
  (points > 150 || emphasis === 'muted' ? 1.25 : 2) * (emphasis === 'accent' ? 1.25 : 1);

/** Markers tell series apart where there are any; dashes do it for bare lines. */
export const tracePen = (chart: XYChart, { series, bare, points }: Omit<Trace, 'dodge'>): Pen => ({
  colour: series.colour,
  emphasis: series.emphasis,
  width: lineWidth(series, points.length),
  dash: bare && chart.series.length > 1 ? dashOf(series.colour) : [],
});

export function curvePen({ series }: XYChart, { role, colour }: Curve): Pen {
  const isGrey = role === 'ideal' && series.length < 2;
  return {
    colour: isGrey ? undefined : colour,
    emphasis: isGrey ? undefined : series.find((one) => one.colour === colour)?.emphasis,
    width: role === 'ideal' ? 1.5 : 2,
    dash: CURVE_DASHES[role],
  };
}

export const eventPen = ({ role, change }: Pick<ChartEvent, 'role' | 'change'>): Paint & Pick<Pen, 'dash'> => ({
  ink: role === 'step' ? (change ?? 'text') : 'quiet',
  dash: RULE_DASHES[role],
});

/** An upright rule, on a y that runs from 0 to 1. */
export const eventMark = (event: ChartEvent, x: number): RuleMark => ({
  type: 'rule',
  from: [x, 1],
  to: [x, 0],
  ...eventPen(event),
});

export const curveMark = (chart: XYChart, curve: Curve): LineMark => ({
  type: 'line',
  points: curve.points.map(([x, y]) => [placeOf(chart, x), y]),
  ...curvePen(chart, curve),
});

const xyOf = ({ x, datum }: Point): XY => [x, datum.value ?? 0];

export const isOff = (chart: XYChart, { x, datum }: Point): boolean =>
  datum.value !== null && (isOffScale(datum.value, chart.value.scale) || isOffScale(x, chart.x.scale));

/** The points that have a value and lie in the range of x. */
export const shownPoints = (chart: XYChart, { points }: Trace): Point[] =>
  points.filter(({ x, datum }) => datum.value !== null && isInRange(chart, x));

/** What whiskers would show, as a band along a bare line. */
function spreadArea(stretch: readonly Point[], paint: Paint): Mark[] {
  if (stretch.length < 2 || !stretch.some(({ datum }) => datum.spread)) return [];
  const edge = (end: 'low' | 'high'): XY[] =>
    stretch.map(({ x, datum }) => [x, datum.spread?.[end] ?? datum.value ?? 0]);
  return [{ type: 'area', top: edge('high'), bottom: edge('low'), ...paint }];
}

/** What lies beneath a series' markers: its line, and the cloud of the points that have no marker and no line. */
export function lineMarks(chart: XYChart, trace: Trace, withSpread: boolean): Mark[] {
  const { series, bare, dodge } = trace;
  const paint = paintOf(series);
  const joined = isJoined(chart, series);
  const loose = bare ? shownPoints(chart, trace).filter(({ datum }) => !joined || datum.beaten) : [];
  const cloud: Mark = { type: 'dot', look: 'cloud', points: loose.map(xyOf), ...paint, faint: chart.frontier };
  if (!joined) return [cloud];
  const stretches = stretchesOf(chart, trace.points).filter((stretch) => bare || stretch.length > 1);
  const inRange = (stretch: Point[]): Point[] => stretch.filter(({ x }) => isInRange(chart, x));
  const pen = tracePen(chart, trace);
  return [
    cloud,
    ...(bare && withSpread ? stretches.flatMap((stretch) => spreadArea(inRange(stretch), paint)) : []),
    ...stretches.map((stretch): Mark => ({ type: 'line', points: stretch.map(xyOf), nudge: [dodge, 0], ...pen })),
  ];
}

/** The points that get a marker. A bare line keeps its last, and those that are off the scale. */
export function markedPoints(chart: XYChart, trace: Trace): Point[] {
  const shown = shownPoints(chart, trace);
  if (!trace.bare) return shown;
  const last =
    isJoined(chart, trace.series) || chart.kind === 'line' ? shown.findLast(({ datum }) => !datum.beaten) : null;
  return shown.filter((point) => point === last || isOff(chart, point));
}

/** A series' whiskers, rounds and markers. Beaten points go beneath the others. */
export function pointMarks(chart: XYChart, trace: Trace, withSpread: boolean): Mark[] {
  const { series, bare, dodge } = trace;
  const points = markedPoints(chart, trace).toSorted((a, b) => Number(!a.datum.beaten) - Number(!b.datum.beaten));
  const markers = (own: Point[], paint: Paint): Mark => ({
    type: 'dot',
    look: 'marker',
    points: own.map(xyOf),
    nudge: [dodge, 0],
    ...paint,
  });
  if (bare) return [markers(points, paintOf(series))];
  return [
    ...(withSpread ? points.flatMap(({ x, datum }) => uprightSpread(datum, x, dodge, paintOf(series, datum))) : []),
    ...points.map((point) => markers([point], paintOf(series, point.datum))),
  ];
}
