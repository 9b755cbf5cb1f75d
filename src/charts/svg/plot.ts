import type { XYChart } from '../chart.ts';
import type { Trace } from '../lower/xy.ts';
import type { Names } from '../names.ts';
import type { Point } from '../points.ts';
import { drawnValues } from '../scale.ts';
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
