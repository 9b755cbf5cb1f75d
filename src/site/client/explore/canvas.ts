import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js';
import { type CanvasDatum, type ChartType, rowHeight } from '../../../charts/canvas/parts.ts';
import type { CanvasChart } from '../../../charts/chart.ts';
import { chartJsConfig } from '../../../charts/chartjs.ts';
import type { Theme } from '../../../charts/palette.ts';

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, LogarithmicScale);
ChartJs.defaults.font.family = getComputedStyle(document.body).fontFamily;

export type Drawn = ChartJs<ChartType, CanvasDatum[], string>;

const AXIS_HEIGHT = 84;
const PLOT_HEIGHT = 340;
/** Browsers draw nothing on a canvas much taller. */
const MAX_HEIGHT = 5000;

/** Bars take a row each. */
export function heightOf(chart: CanvasChart): number {
  if (chart.kind !== 'bar' && chart.kind !== 'stack') return PLOT_HEIGHT;
  const [rows, lanes] = chart.kind === 'bar' ? [chart.categories.length, chart.series.length] : [chart.bars.length, 1];
  const roominess = rows * lanes > 12 ? 1 : 1.15;
  return Math.min(AXIS_HEIGHT + Math.round(rows * rowHeight(lanes) * roominess), MAX_HEIGHT);
}

export const draw = (canvas: HTMLCanvasElement, chart: CanvasChart, theme: Theme): Drawn =>
  new ChartJs(canvas, chartJsConfig(chart, theme));
