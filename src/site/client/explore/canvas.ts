import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js';
import type { ChartType, Datum } from '../../../charts/canvas/parts.ts';
import type { Chart } from '../../../charts/chart.ts';
import { type ChartJsConfig, chartJsConfig } from '../../../charts/chartjs.ts';
import type { Theme } from '../../../charts/palette.ts';

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, LogarithmicScale, Legend);
ChartJs.defaults.font.family = getComputedStyle(document.body).fontFamily;

export type Drawn = ChartJs<ChartType, Datum[], string>;

const AXIS_HEIGHT = 76;
const PLOT_HEIGHT = 340;
/** Browsers draw nothing on a canvas much taller. */
const MOST_HEIGHT = 5000;

/** Bars take a row each. */
export function heightOf(chart: Chart): number {
  if (chart.kind === 'stack') return AXIS_HEIGHT + 46 * chart.bars.length;
  if (chart.kind !== 'bar') return PLOT_HEIGHT;
  const row = 16 + (chart.categories.length * chart.series.length > 16 ? 18 : 28) * chart.series.length;
  return Math.min(AXIS_HEIGHT + Math.max(chart.categories.length * row, 100), MOST_HEIGHT);
}

export function draw(canvas: HTMLCanvasElement, chart: Chart, theme: Theme, options: ChartJsConfig['options']): Drawn {
  const config = chartJsConfig(chart, theme);
  return new ChartJs(canvas, { ...config, options: { ...config.options, ...options } });
}
