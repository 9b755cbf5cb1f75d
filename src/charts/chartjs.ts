import type { ChartConfiguration } from 'chart.js';
import { barParts, stackParts } from './canvas/bars.ts';
import { overlay } from './canvas/overlay.ts';
import type { CanvasDatum, ChartType, Parts } from './canvas/parts.ts';
import { needsKey, xyParts } from './canvas/xy.ts';
import { type CanvasChart, type Chart, isCanvasChart } from './chart.ts';
import { finite } from './finite.ts';
import { THEMES, type Theme } from './palette.ts';

export type ChartJsConfig = ChartConfiguration<ChartType, CanvasDatum[], string>;

/** Whether Chart.js can draw a chart with all of its names. The page's SVG numbers those that do not fit, with a key. */
export const suitsCanvas = (chart: Chart): chart is CanvasChart =>
  isCanvasChart(chart) && (chart.kind === 'bar' || chart.kind === 'stack' || !needsKey(chart));

function partsOf(chart: CanvasChart, theme: Theme): Parts {
  switch (chart.kind) {
    case 'bar':
      return barParts(chart, theme);
    case 'stack':
      return stackParts(chart, theme);
    case 'line':
    case 'scatter':
      return xyParts(chart, theme);
  }
}

/**
 * The Chart.js config for a description. The caller registers BarController, LineController, BarElement, LineElement,
 * PointElement, CategoryScale, LinearScale and LogarithmicScale, and gives the canvas' parent a height.
 */
export function chartJsConfig(chart: CanvasChart, theme: Theme): ChartJsConfig {
  const parts = partsOf(finite(chart), theme);
  const isLevel = chart.kind === 'bar' || chart.kind === 'stack';
  return {
    type: parts.type,
    data: { labels: parts.labels, datasets: parts.datasets },
    plugins: [overlay(parts, isLevel, theme)],
    options: {
      indexAxis: isLevel ? 'y' : 'x',
      animation: false,
      maintainAspectRatio: false,
      locale: 'en-US',
      color: theme.text,
      layout: { padding: { top: 6, right: 8 } },
      events: [],
      scales: parts.scales,
    },
  };
}

/** What to say about a datum of that config. The page prints it, since text on a canvas neither wraps nor is read out. */
export const tipsOf = (chart: CanvasChart): Parts['tip'] => partsOf(finite(chart), THEMES.light).tip;
