import type { ChartConfiguration } from 'chart.js';
import { barParts, stackParts } from './canvas/bars.ts';
import { overlay } from './canvas/overlay.ts';
import type { ChartType, Datum } from './canvas/parts.ts';
import { xyParts } from './canvas/xy.ts';
import type { Chart } from './chart.ts';
import type { Theme } from './palette.ts';
import { finite } from './points.ts';

export type ChartJsConfig = ChartConfiguration<ChartType, Datum[], string>;

function partsOf(chart: Chart, theme: Theme) {
  if (chart.kind === 'bar') return barParts(chart, theme);
  return chart.kind === 'stack' ? stackParts(chart, theme) : xyParts(chart, theme);
}

/**
 * The Chart.js config for a description. The caller registers BarController, LineController, BarElement, LineElement,
 * PointElement, CategoryScale, LinearScale, LogarithmicScale, Legend and Tooltip, and gives the canvas' parent a height.
 */
export function chartJsConfig(chart: Chart, theme: Theme): ChartJsConfig {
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
      interaction: { mode: 'nearest', intersect: false, axis: chart.kind === 'bar' ? 'y' : 'xy' },
      scales: parts.scales,
      plugins: {
        legend: {
          display: parts.datasets.some(({ label }) => label),
          align: 'start',
          labels: {
            usePointStyle: parts.type === 'line',
            boxWidth: 16,
            boxHeight: parts.type === 'line' ? 8 : 12,
            filter: ({ text }) => Boolean(text),
          },
        },
        tooltip: {
          backgroundColor: theme.surface,
          borderColor: theme.muted,
          borderWidth: 1,
          titleColor: theme.text,
          bodyColor: theme.text,
          usePointStyle: parts.type === 'line',
          filter: ({ datasetIndex, dataIndex }) => parts.tip(datasetIndex, dataIndex) !== null,
          callbacks: {
            title: ([item]) => (item && parts.tip(item.datasetIndex, item.dataIndex)?.title) ?? '',
            label: ({ datasetIndex, dataIndex }) => parts.tip(datasetIndex, dataIndex)?.lines ?? [],
          },
        },
      },
    },
  };
}
