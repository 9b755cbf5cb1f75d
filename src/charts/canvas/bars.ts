import type { BarChart, StackChart } from '../chart.ts';
import { paintOf } from '../lower/xy.ts';
import { namesIn } from '../names.ts';
import type { Theme } from '../palette.ts';
import { stackEnds } from '../points.ts';
import { drawnValues } from '../scale.ts';
import { tipOf } from '../tips.ts';
import { axisLook, numericAxis, valueTitle } from './axes.ts';
import { barShare, brief, cssColour, type Dataset, type Parts } from './parts.ts';
import { hatchedFill, pointLook } from './styles.ts';

const barSize = (lanes: number) => ({ maxBarThickness: 26, barPercentage: 0.72, categoryPercentage: barShare(lanes) });

/** With more bars than this, the scale is at the top too. */
const MAX_SHORT_ROWS = 16;
const MAX_LABEL_LINES = 3;
/** Up to here a chart is tall enough to name every row. */
const MAX_NAMED_ROWS = 100;

/** A label in lines of `length` letters. Names often differ only at their ends, so what is left out is the middle. */
function wrapped(label: string, length: number): string[] {
  const lines: string[] = [];
  for (const word of label
    .split(/(?<=[\s_/,.-])/)
    .flatMap((part) => part.match(new RegExp(`.{1,${length}}`, 'gu')) ?? [])) {
    const longer = (lines.at(-1) ?? '') + word;
    if (lines.length > 0 && longer.trimEnd().length <= length) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  if (lines.length > MAX_LABEL_LINES) lines.splice(1, lines.length - 2, `${lines[1]?.trimEnd()}…`);
  return lines.map((line) => line.trimEnd());
}

const categoryAxis = (title: string, labels: readonly string[], theme: Theme) =>
  ({
    type: 'category',
    offset: true,
    ...axisLook(brief(title), theme, false),
    ticks: {
      color: theme.text,
      autoSkip: labels.length > MAX_NAMED_ROWS,
      font: { lineHeight: 1.05 },
      // Chart.js gives an axis half the canvas at most, and cuts off what is longer.
      callback(this: { chart: { width: number } }, index: number | string): string[] {
        return wrapped(labels[Number(index)] ?? '', Math.max(8, Math.floor(this.chart.width / 24)));
      },
    },
  }) as const;

export function barParts(chart: BarChart, theme: Theme): Parts {
  const { scale } = chart.value;
  const rows = chart.series.map((series) => {
    const byLabel = new Map(series.data.map((datum) => [datum.label, datum]));
    return chart.categories.map((category) => byLabel.get(category));
  });
  const values = chart.series.flatMap((series) => series.data.flatMap(drawnValues));
  const { options, onAxis } = numericAxis(values, chart.value, true, theme);
  const labels = chart.categories.map(namesIn([chart]).short);
  const isTall = labels.length * chart.series.length > MAX_SHORT_ROWS;
  const datasets = chart.series.map((series, index): Dataset => {
    const { name } = series;
    const own = rows[index] ?? [];
    const label = brief(name ?? '');
    const data = own.map((datum) => (datum && datum.value !== null ? onAxis(datum.value) : null));
    if (scale === 'log')
      return { label, data, showLine: false, pointRadius: 5, ...pointLook(own, series, scale, theme) };
    const colours = own.map((datum) => cssColour(paintOf(series, datum), theme));
    return {
      label,
      data,
      ...barSize(chart.series.length),
      backgroundColor: name !== null && !own.some((datum) => datum?.emphasis) ? hatchedFill(series, theme) : colours,
    };
  });
  return {
    type: scale === 'log' ? 'line' : 'bar',
    labels,
    rowNames: labels.map((name) => (/^\d/.test(name) ? `${chart.categoryTitle}: ${name}` : name)),
    datasets,
    scales: {
      x: { ...options, ...axisLook(valueTitle(chart), theme, true) },
      y: categoryAxis(chart.categoryTitle, labels, theme),
      ...(isTall && { xTop: { ...options, ...axisLook('', theme, false), axis: 'x', position: 'top', offset: false } }),
    },
    data: rows,
    paints: chart.series.map((series) => paintOf(series)),
    onAxis,
    rules: [],
    tip(dataset, index) {
      const datum = rows[dataset]?.[index];
      return datum ? tipOf(datum, chart.series[dataset]?.name, scale) : null;
    },
  };
}

export function stackParts(chart: StackChart, theme: Theme): Parts {
  const labels = chart.bars.map((bar) => bar.label);
  const { options, onAxis } = numericAxis(stackEnds(chart), { scale: 'linear' }, true, theme);
  return {
    type: 'bar',
    labels,
    rowNames: labels,
    datasets: chart.parts.map(({ name, colour }, index) => ({
      label: brief(name),
      data: chart.bars.map((bar) => bar.parts[index]?.value ?? null),
      ...barSize(1),
      backgroundColor: hatchedFill({ colour }, theme),
    })),
    scales: {
      x: { ...options, ...axisLook(valueTitle(chart), theme, true), stacked: true },
      y: { ...categoryAxis('', labels, theme), stacked: true },
    },
    data: [],
    paints: [],
    onAxis,
    rules: [],
    tip(dataset, index) {
      const bar = chart.bars[index];
      const part = bar?.parts[dataset];
      const title = chart.parts[dataset]?.name ?? '';
      return bar && part ? { title, lines: [part.text, `of ${bar.text} (${bar.label})`], datum: null } : null;
    },
  };
}
