import { shorten } from '../../base/text.ts';
import type { BarChart, StackChart } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { stackEnds } from '../points.ts';
import { valuesOf } from '../scale.ts';
import { axisLook, numericAxis, valueTitle } from './axes.ts';
import { brief, colourOf, type Dataset, type Parts, tipOf } from './parts.ts';
import { hatchedFill, pointLook } from './styles.ts';

const BAR = { maxBarThickness: 26, categoryPercentage: 0.8 };

const categoryAxis = (title: string, labels: readonly string[], theme: Theme) =>
  ({
    type: 'category',
    offset: true,
    ...axisLook(brief(title), theme, false),
    ticks: {
      color: theme.text,
      // Chart.js gives an axis half the canvas at most, and cuts off what is longer.
      callback(this: { chart: { width: number } }, index: number | string): string {
        return shorten(labels[Number(index)] ?? '', Math.max(8, Math.floor(this.chart.width / 24)));
      },
    },
  }) as const;

export function barParts(chart: BarChart, theme: Theme): Parts {
  const { scale } = chart.value;
  const marks = chart.series.map((series) => {
    const byLabel = new Map(series.marks.map((mark) => [mark.label, mark]));
    return chart.categories.map((category) => byLabel.get(category));
  });
  const values = chart.series.flatMap((series) => series.marks.flatMap(valuesOf));
  const { options, onAxis } = numericAxis(values, scale, true, theme);
  const datasets = chart.series.map(({ name, tone }, index): Dataset => {
    const own = marks[index] ?? [];
    const label = brief(name ?? '');
    const data = own.map((mark) => (mark && mark.value !== null ? onAxis(mark.value) : null));
    if (scale === 'log') return { label, data, showLine: false, pointRadius: 5, ...pointLook(own, tone, scale, theme) };
    const colours = own.map((mark) => colourOf(mark?.tone ?? tone, theme));
    return { label, data, ...BAR, backgroundColor: name !== null ? hatchedFill(tone, theme) : colours };
  });
  return {
    type: scale === 'log' ? 'line' : 'bar',
    labels: chart.categories,
    datasets,
    scales: {
      x: { ...options, ...axisLook(valueTitle(chart), theme, true) },
      y: categoryAxis(chart.categoryTitle, chart.categories, theme),
    },
    marks,
    onAxis,
    rules: [],
    tip: (dataset, index) => tipOf(marks[dataset]?.[index], chart.series[dataset]?.name, scale),
  };
}

export function stackParts(chart: StackChart, theme: Theme): Parts {
  const labels = chart.bars.map((bar) => bar.label);
  const { options, onAxis } = numericAxis(stackEnds(chart), 'linear', true, theme);
  return {
    type: 'bar',
    labels,
    datasets: chart.parts.map(({ name, tone }, index) => ({
      label: brief(name),
      data: chart.bars.map((bar) => bar.parts[index]?.value ?? null),
      ...BAR,
      backgroundColor: hatchedFill(tone, theme),
    })),
    scales: {
      x: { ...options, ...axisLook(valueTitle(chart), theme, true), stacked: true },
      y: { ...categoryAxis('', labels, theme), stacked: true },
    },
    marks: [],
    onAxis,
    rules: [],
    tip(dataset, index) {
      const bar = chart.bars[index];
      const part = bar?.parts[dataset];
      const title = chart.parts[dataset]?.name ?? '';
      return bar && part ? { title, lines: [part.text, `${bar.label}: ${bar.text}`], mark: null } : null;
    },
  };
}
