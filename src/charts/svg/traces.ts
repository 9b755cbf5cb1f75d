import type { Curve, XYChart } from '../chart.ts';
import { isJoined, type Point, placeOf, stretchesOf } from '../points.ts';
import { drawnValues, isOffScale } from '../scale.ts';
import { CURVE_DASHES, dashOf } from '../symbols.ts';
import { type Box, boxAround } from './labels.ts';
import { colourClass, dashed, dot, group, marker, offScaleMarker, painted, pinned, px } from './markup.ts';
import { clipped, cloud, pathThrough, thinned, type Vertex } from './paths.ts';
import type { Plot, Trace } from './plot.ts';

/** Rounds stand this far to the right of their whisker, where the marker does not hide them. */
const ROUNDS_ASIDE = 7;

export const stroke = (colour: number | null, data: string, attributes: string): string =>
  data &&
  `<path class="ph-c-line ${colourClass(colour)}"${attributes} vector-effect="non-scaling-stroke" d="${data}"/>`;

/** Markers tell series apart where there are any; dashes do it for bare lines. */
export const traceStyle = ({ series, bare, points }: Trace, chart: XYChart): string =>
  ` stroke-width="${points.length > 150 ? 1.25 : 2}"${bare && chart.series.length > 1 ? dashed(dashOf(series.colour)) : ''}`;

export const curveStyle = ({ role }: Curve): string =>
  ` stroke-width="${role === 'ideal' ? 1.5 : 2}"${dashed(CURVE_DASHES[role])}`;

export const curveColour = ({ role, colour }: Curve, chart: XYChart): number | null =>
  role === 'ideal' && chart.series.length < 2 ? null : colour;

export const isOff = ({ x, datum }: Point, chart: XYChart): boolean =>
  datum.value !== null && (isOffScale(datum.value, chart.value.scale) || isOffScale(x, chart.x.scale));

const vertexOf = (plot: Plot, trace: Trace, { x, datum }: Point): Vertex => [
  plot.x(x) + trace.dodge,
  plot.y(datum.value ?? 0),
];

/** The room that a point takes with its whisker and its rounds. */
export function boxOf(plot: Plot, trace: Trace, point: Point): Box {
  const ys = (trace.bare || plot.viewport.mini ? [point.datum.value ?? 0] : drawnValues(point.datum)).map(plot.y);
  return boxAround(vertexOf(plot, trace, point)[0], Math.min(...ys), Math.max(...ys), 5);
}

export function curvePath(plot: Plot, curve: Curve): string {
  const vertices = curve.points.map(([x, y]): Vertex => [plot.x(placeOf(plot.chart, x)), plot.y(y)]);
  const stretches = clipped(vertices, plot.height);
  for (const stretch of stretches) plot.space.takeLine(stretch);
  return stroke(curveColour(curve, plot.chart), stretches.map(pathThrough).join(''), curveStyle(curve));
}

/** What whiskers would show, as a band along a bare line. */
function band(plot: Plot, stretch: readonly Point[]): string {
  if (stretch.length < 2 || !stretch.some(({ datum }) => datum.spread)) return '';
  const edge = (end: 'low' | 'high'): Vertex[] =>
    thinned(stretch.map(({ x, datum }) => [plot.x(x), plot.y(datum.spread?.[end] ?? datum.value ?? 0)]));
  return `${pathThrough([...edge('high'), ...edge('low').reverse()])}z`;
}

/** A series' line, or its cloud of dots. */
export function tracePath(plot: Plot, trace: Trace): string {
  const { chart } = plot;
  const { colour } = trace.series;
  const stretches = stretchesOf(chart, trace.points);
  const vertices = stretches.map((stretch) => stretch.map((point) => vertexOf(plot, trace, point)));
  if (!isJoined(chart, trace.series))
    return trace.bare ? stroke(colour, cloud(vertices.flat()), ' stroke-width="4" opacity=".7"') : '';
  const lines = trace.bare ? vertices.map(thinned) : vertices.filter((stretch) => stretch.length > 1);
  for (const line of lines) plot.space.takeLine(line);
  const bands = trace.bare && !plot.viewport.mini ? stretches.map((stretch) => band(plot, stretch)).join('') : '';
  return (
    (bands && `<path class="ph-c-bar ${colourClass(colour)}" opacity=".18" d="${bands}"/>`) +
    stroke(colour, lines.map(pathThrough).join(''), traceStyle(trace, chart))
  );
}

function spreadOf(plot: Plot, { datum }: Point, at: number): string {
  const { spread, rounds } = datum;
  const top = spread ? px(plot.y(spread.high)) : 0;
  const length = spread ? px(plot.y(spread.low) - top) : 0;
  const whisker = length === 0 ? '' : pinned(at, top, `<path d="M-4 0h8M0 0v${length}m-4 0h8"/>`);
  const dots = rounds.length > 1 ? rounds.map((round) => dot(at + ROUNDS_ASIDE / plot.width, plot.y(round), 1.6)) : [];
  return whisker + group('stroke="none" opacity=".55"', dots.join(''));
}

/** A series' markers, whiskers and rounds. A bare line keeps its last marker, and those that are off the scale. */
export function traceMarks(plot: Plot, trace: Trace): string {
  const measured = trace.points.filter(({ datum }) => datum.value !== null);
  const last = plot.chart.kind === 'line' ? measured.at(-1) : undefined;
  const crosses = new Set<string>();
  let markup = '';
  for (const point of measured) {
    const off = isOff(point, plot.chart);
    if (trace.bare && !off && point !== last) continue;
    const [x, y] = vertexOf(plot, trace, point);
    if (off && trace.bare) {
      const cell = `${Math.round(x / 8)} ${Math.round(y / 8)}`;
      if (crosses.has(cell)) continue;
      crosses.add(cell);
    }
    const at = x / plot.width;
    const { colour } = point.datum;
    const shape = off ? offScaleMarker(at, y) : marker(colour ?? trace.series.colour, at, y);
    const drawn = (trace.bare || plot.viewport.mini ? '' : spreadOf(plot, point, at)) + shape;
    markup += colour === null ? drawn : group(painted(colour), drawn);
    plot.space.takePoint(boxOf(plot, trace, point));
  }
  return group(painted(trace.series.colour), markup);
}
