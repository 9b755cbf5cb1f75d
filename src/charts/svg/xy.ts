import type { XYChart } from '../chart.ts';
import { axisRemark, heightsIn, NOTHING_MEASURED, namesPoints, pointsOf, xTitle } from '../points.ts';
import { linearDomain, linearScale, roundScale, type Tick } from '../scale.ts';
import { pointLabels, ruleLabels, ruleLines } from './annotations.ts';
import { type Block, type Drawing, gap, heading, legend, remark, stacked, type Viewport } from './drawing.ts';
import { endNames, endNamesWidth, otherKeys, seriesKeys } from './keys.ts';
import { Space } from './labels.ts';
import { escaped, group, line, text } from './markup.ts';
import { stretched } from './paths.ts';
import type { Plot, Trace } from './plot.ts';
import { LINE_HEIGHT, phrases, widest } from './text.ts';
import { tickRow } from './ticks.ts';
import { curvePath, traceMarks, tracePath } from './traces.ts';
import { xScale } from './x-scale.ts';

/** Above the plot, for the label of a point at its top. */
const HEADROOM = 22;
const MAX_MARKERS = 300;
const MINI_KEYS = 4;

function tracesOf(chart: XYChart, viewport: Viewport): Trace[] {
  const total = chart.series.reduce((count, { data }) => count + data.length, 0);
  const count = chart.series.length;
  const dodges = count <= 4 && !viewport.mini && !namesPoints(chart) && chart.curves.length === 0;
  const hasSpread = chart.series.filter(({ data }) => data.some((datum) => datum.spread)).length > 1;
  return chart.series.map((series, index) => {
    const isCrowded = chart.kind === 'line' && series.data.length > viewport.width / 10;
    const bare = chart.x.scale === 'tail' || isCrowded || total > MAX_MARKERS;
    const dodge = dodges && hasSpread && !bare ? (index - (count - 1) / 2) * 3 : 0;
    return { series, points: pointsOf(chart, series), bare, dodge };
  });
}

function valueAxis(ticks: readonly Tick[], height: number): string {
  const y = (at: number): number => Math.round((1 - at) * height) + 0.5;
  const rules = (shown: readonly Tick[]): string => shown.map(({ at }) => line(0, y(at), 1, y(at))).join('');
  // Each label keeps clear of the one below it.
  const labelled: Tick[] = [];
  for (const tick of ticks) if ((tick.at - (labelled.at(-1)?.at ?? -1)) * height >= 15) labelled.push(tick);
  return (
    group('class="ph-c-grid"', rules(ticks)) +
    group('class="ph-c-axis"', rules(ticks.filter((tick) => tick.text === '0'))) +
    group('class="ph-c-quiet"', labelled.map((tick) => text(0, -7, y(tick.at), escaped(tick.text), 'end')).join(''))
  );
}

function centred(words: string, width: number, top: number): Block {
  const lines = phrases([{ text: words, style: 'quiet' }], width);
  return {
    markup: lines
      .map(({ markup }, index) => text(0.5, 0, top + (index + 0.5) * LINE_HEIGHT, markup, 'middle'))
      .join(''),
    height: lines.length * LINE_HEIGHT,
  };
}

function plotHeight(viewport: Viewport, isEmpty: boolean): number {
  if (viewport.mini) return 72;
  if (isEmpty) return 60;
  return viewport.width < 400 ? 200 : 260;
}

export function drawXY(chart: XYChart, viewport: Viewport): Drawing {
  const traces = tracesOf(chart, viewport);
  const heights = heightsIn(chart);
  const isEmpty = heights.length === 0;
  const height = plotHeight(viewport, isEmpty);
  const fromZero = chart.curves.length > 0 || chart.x.scale === 'tail';
  // A card has too little height to spend any on ending at a round value.
  const values =
    viewport.mini && chart.value.scale === 'linear'
      ? linearScale(linearDomain(heights, fromZero), 2, false)
      : roundScale(heights, chart.value.scale, viewport.mini ? 2 : 5, fromZero);
  const valueTicks = isEmpty ? [] : values.ticks;
  const left = isEmpty ? 0 : widest(valueTicks.map((tick) => tick.text)) + 8;
  const namesWidth = endNamesWidth(chart, traces, viewport.width);
  const right = namesWidth || (chart.x.scale === 'tail' ? 16 : 2);
  const width = viewport.width - left - right;
  const places = xScale(
    chart,
    traces.flatMap((trace) => trace.points),
    width,
  );
  const plot: Plot = {
    chart,
    viewport,
    traces,
    width,
    height,
    x: (x) => places.at(x) * width,
    y: (value) => (1 - values.at(value)) * height,
    space: new Space({ left: 0, top: -HEADROOM, right: width + 2, bottom: height }, width),
  };

  // Every shape takes its space before any label looks for some.
  const paths = [
    ...chart.curves.map((curve) => curvePath(plot, curve)),
    ...traces.map((trace) => tracePath(plot, trace)),
  ];
  const shapes =
    ruleLines(plot) +
    stretched(width, height, paths.join('')) +
    traces.map((trace) => traceMarks(plot, trace)).join('');
  const names = namesWidth ? endNames(plot) : '';
  const labels = isEmpty ? { markup: centred(NOTHING_MEASURED, width, 20).markup, footnote: '' } : pointLabels(plot);
  const words = group('class="ph-c-halo"', labels.markup + ruleLabels(plot));

  const keys = [...(namesWidth ? [] : seriesKeys(chart, traces)), ...otherKeys(chart, traces)];
  const shown = viewport.mini && keys.length > MINI_KEYS ? keys.slice(0, MINI_KEYS - 1) : keys;
  const more =
    shown.length < keys.length ? [{ swatch: '', swatchWidth: 0, label: `and ${keys.length - shown.length} more` }] : [];
  const block = stacked([
    heading(chart.value.title, '', axisRemark(chart), viewport, left),
    gap(keys.length > 0 ? 4 : 0),
    legend([...shown, ...more], viewport, left),
    gap(HEADROOM),
    { markup: valueAxis(valueTicks, height) + shapes + names + words, height: height + 1 },
    tickRow(places.ticks, { left, right, width }, viewport.mini ? 1 : 3),
    centred(xTitle(chart), width, 0),
    gap(labels.footnote ? 4 : 0),
    remark(labels.footnote, viewport.width, left),
  ]);
  return { ...block, left, right };
}
