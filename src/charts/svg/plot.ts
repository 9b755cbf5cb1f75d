import type { ChartSeries, XYChart } from '../chart.ts';
import type { Point } from '../points.ts';
import type { Viewport } from './drawing.ts';
import type { Space } from './labels.ts';

/** A series as it is drawn. */
export interface Trace {
  series: ChartSeries;
  points: Point[];
  /** Too many points for markers, whiskers and labels. */
  bare: boolean;
  /** Pixels by which its points step aside, so that its whiskers do not hide another series'. */
  dodge: number;
}

/** What the layers of a line or scatter chart share. */
export interface Plot {
  chart: XYChart;
  viewport: Viewport;
  traces: Trace[];
  width: number;
  height: number;
  /** From the data's terms to pixels. */
  x(x: number): number;
  y(value: number): number;
  space: Space;
}
