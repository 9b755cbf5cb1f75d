import { sum } from 'd3-array';
import { uniqueBy } from '../../base/collections.ts';
import type { XYChart } from '../chart.ts';
import { curveMark, eventMark, lineMarks, markedPoints, pointMarks, shownPoints, type Trace } from '../lower/xy.ts';
import type { Scales } from '../marks/mark.ts';
import { drawMarks } from '../marks/render.ts';
import type { Names } from '../names.ts';
import { type Point, placeOf } from '../points.ts';
import { drawnValues, isOffScale } from '../scale.ts';
import { tipOf } from '../tips.ts';
import type { Viewport } from './drawing.ts';
import { type Box, boxAround, type Space } from './labels.ts';

/** What the layers of a line or scatter chart share. */
export interface Plot {
  chart: XYChart;
  viewport: Viewport;
  names: Names;
  traces: Trace[];
  width: number;
  height: number;
  /** From the data's terms to pixels. */
  x(x: number): number;
  y(value: number): number;
  space: Space;
}

/** The room that a point takes with its whisker and its rounds. */
export function boxOf(plot: Plot, trace: Trace, { x, datum }: Point): Box {
  const ys = (trace.bare || plot.viewport.mini ? [datum.value ?? 0] : drawnValues(datum)).map(plot.y);
  return boxAround(plot.x(x) + trace.dodge, Math.min(...ys), Math.max(...ys), 5);
}

/** With more points than this, markers are smaller. */
const MANY_POINTS = 60;
const MANY_ON_A_CARD = 12;
const SMALL_MARKER = 0.7;
const LAYERS = { muted: 0, plain: 1, accent: 2 };

/** Draws the marks. Every shape takes its space before any label looks for some. */
export function drawShapes(plot: Plot): string {
  const { chart, width, height, space, viewport } = plot;
  const traces = plot.traces.toSorted(
    (a, b) => LAYERS[a.series.emphasis ?? 'plain'] - LAYERS[b.series.emphasis ?? 'plain'],
  );
  const scales: Scales = {
    x: (x) => plot.x(x) / width,
    y: plot.y,
    isOff: ([x, y]) => isOffScale(x, chart.x.scale) || isOffScale(y, chart.value.scale),
    width,
    height,
  };
  // Rules that fall on nearly the same pixel are drawn once.
  const events = uniqueBy(chart.rules, ({ role, x }) => `${role} ${Math.round(plot.x(placeOf(chart, x)) / 4)}`);
  const isCrowded = sum(traces, ({ points }) => points.length) > (viewport.mini ? MANY_ON_A_CARD : MANY_POINTS);
  const marks = [
    ...chart.curves.map((curve) => curveMark(chart, curve)),
    ...traces.flatMap((trace) => lineMarks(chart, trace, !viewport.mini)),
    ...traces
      .flatMap((trace) => pointMarks(chart, trace, !viewport.mini))
      .map((mark) => (isCrowded && mark.type === 'dot' ? { ...mark, size: SMALL_MARKER } : mark)),
  ];
  const { markup, obstacles } = drawMarks(
    {
      marks: events.map((event) => eventMark(event, placeOf(chart, event.x))),
      scales: { ...scales, y: (y) => (1 - y) * height },
    },
    { marks, scales },
  );
  for (const line of obstacles) space.takeLine(line);
  // A card has so little room that its few labels may cover what is muted.
  for (const trace of traces)
    for (const point of markedPoints(chart, trace))
      if (!viewport.mini || point.datum.emphasis !== 'muted') space.takePoint(boxOf(plot, trace, point));
  const targets = plot.traces.map((trace) =>
    viewport.targets?.('points', () =>
      shownPoints(chart, trace).map(({ x, datum }) => ({
        at: scales.x(x),
        y: plot.y(datum.value ?? 0),
        tip: () => tipOf(datum, trace.series.name, chart.value.scale),
      })),
    ),
  );
  return markup + targets.join('');
}
