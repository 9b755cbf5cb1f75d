import { merge, sum } from 'd3-array';
import type { XYChart } from '../chart.ts';
import type { Trace } from '../lower/xy.ts';
import { namesIn } from '../names.ts';
import {
  axisRemark,
  heightsIn,
  isInRange,
  NOTHING_MEASURED,
  namesPoints,
  type Point,
  placesIn,
  pointsOf,
  xTitle,
} from '../points.ts';
import { linearDomain, linearScale, roundScale, type Tick } from '../scale.ts';
import { pointLabels, ruleLabels } from './annotations.ts';
import { cardSeries, MINI_KEYS } from './card.ts';
import {
  type Block,
  type Drawing,
  gap,
  heading,
  type Key,
  legend,
  numberKey,
  remark,
  stacked,
  type Viewport,
} from './drawing.ts';
import { endNames, endNamesWidth, otherKeys, seriesKeys } from './keys.ts';
import { Space } from './labels.ts';
import { group, text } from './markup.ts';
import { drawShapes, type Plot } from './plot.ts';
import type { Caption } from './sheet.ts';
import { LINE_HEIGHT, phrases, widest } from './text.ts';
import { evenTicks, type Frame, tickRow, valueAxis } from './ticks.ts';
import { xScale } from './x-scale.ts';

/** Above the plot, for the label of a point at its top. */
const HEADROOM = 22;
const MAX_MARKERS = 300;
const MAX_KEYED = 80;
/** With more named points or more series than these, a plot is taller. */
const FEW_POINTS = 12;
const FEW_SERIES = 6;

function tracesOf(chart: XYChart, viewport: Viewport): Trace[] {
  const total = sum(chart.series, ({ data }) => data.length);
  const count = chart.series.length;
  const dodges = count <= 4 && !viewport.mini && !namesPoints(chart) && chart.curves.length === 0;
  const hasSpread = chart.series.filter(({ data }) => data.some((datum) => datum.spread)).length > 1;
  return chart.series.map((series, index) => {
    const isCrowded = chart.kind === 'line' && !namesPoints(chart) && series.data.length > viewport.width / 10;
    const bare = chart.x.scale === 'tail' || isCrowded || total > MAX_MARKERS;
    const dodge = dodges && hasSpread && !bare ? (index - (count - 1) / 2) * 3 : 0;
    return { series, points: pointsOf(chart, series), bare, dodge };
  });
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

function plotHeight(chart: XYChart, { mini, panel, width }: Viewport, isEmpty: boolean): number {
  if (mini) return 72;
  if (panel) return 160;
  if (isEmpty) return 60;
  const count = sum(chart.series, ({ data }) => data.length);
  const isBusy = (namesPoints(chart) && count > FEW_POINTS) || chart.series.length > FEW_SERIES;
  return (width < 400 ? 200 : 260) + (isBusy ? 90 : 0);
}

/** The x axis' labels. Names that do not all fit give way to numbers, which `key` explains. */
function xLabels(
  { chart, names, viewport }: Plot,
  ticks: readonly Tick[],
  frame: Frame,
): { row: Block; key: string[] } {
  const named = ticks.map((tick) => ({ ...tick, text: names.short(tick.text) }));
  const row = tickRow(named, frame, viewport.mini ? 1 : 3);
  // Dates, versions and sizes have an order, from which a reader can tell those in between.
  const areNames = chart.x.scale === 'category' && !ticks.every(({ text: name }) => /^v?\d/.test(name));
  if (row.isWhole || !areNames) return { row, key: [] };
  if (viewport.mini) return { row: gap(4), key: [] };
  if (ticks.length > MAX_KEYED)
    return { row: stacked([row, centred('The table names each point.', frame.width, 0)]), key: [] };
  const numbers = ticks.map(({ at }, index) => ({ at, text: `${index + 1}` }));
  return { row: tickRow(evenTicks(numbers, frame), frame), key: named.map((tick) => tick.text) };
}

/** The whole legend, for panels that share one. */
export function keysOf(chart: XYChart, viewport: Viewport): Key[] {
  const traces = tracesOf(chart, viewport);
  return [...seriesKeys(chart, traces), ...otherKeys(chart, traces)];
}

/** The rules whose labels lead somewhere. */
export const linksOf = ({ rules }: XYChart): Caption[] => rules.filter(({ href }) => href !== undefined);

export function drawXY(whole: XYChart, viewport: Viewport): Drawing {
  const { panel } = viewport;
  const chart = {
    ...(viewport.mini ? cardSeries(whole, viewport.focus ?? []) : whole),
    rules: whole.rules.filter(({ x }) => isInRange(whole, x)),
  };
  const traces = tracesOf(chart, viewport);
  const own = heightsIn(chart);
  const heights = panel?.values ?? own;
  const isEmpty = heights.length === 0;
  const height = plotHeight(chart, viewport, isEmpty);
  const fromZero = chart.curves.length > 0 || chart.x.scale === 'tail';
  // A card has too little height to spend any on ending at a round value.
  const values =
    viewport.mini && chart.value.scale === 'linear'
      ? linearScale(linearDomain(heights, fromZero), 2, false)
      : roundScale(heights, chart.value, viewport.mini ? 2 : panel ? 4 : 5, fromZero);
  const valueTicks = isEmpty ? [] : values.ticks;
  const left = Math.max(isEmpty ? 0 : widest(valueTicks.map((tick) => tick.text)) + 8, panel?.left ?? 0);
  const namesWidth = panel ? 0 : endNamesWidth(chart, traces, viewport.width);
  const right = namesWidth || (chart.x.scale === 'tail' ? 16 : 2);
  const width = viewport.width - left - right;
  const points = merge<Point>(traces.map((trace) => trace.points));
  const places = xScale(chart, panel?.places ?? placesIn(chart, points), points, width);
  const plot: Plot = {
    chart,
    viewport,
    names: panel?.names ?? namesIn([chart]),
    traces,
    width,
    height,
    x: (x) => places.at(x) * width,
    y: (value) => (1 - values.at(value)) * height,
    space: new Space({ left: 0, top: -HEADROOM, right: width + 2, bottom: height }, width),
  };

  const shapes = drawShapes(plot);
  const names = namesWidth ? endNames(plot) : '';
  const labels =
    own.length === 0
      ? { markup: centred(NOTHING_MEASURED, width, 20).markup, key: [], footnote: '' }
      : pointLabels(plot);
  const words = group('class="ph-c-halo"', labels.markup + ruleLabels(plot));

  // Explore has a legend of its own, whose entries are switches.
  const areSeriesNamed = namesWidth > 0 || viewport.targets !== undefined;
  const keys = panel ? [] : [...(areSeriesNamed ? [] : seriesKeys(chart, traces)), ...otherKeys(chart, traces)];
  const shown = viewport.mini && keys.length > MINI_KEYS ? keys.slice(0, MINI_KEYS - 1) : keys;
  const more =
    shown.length < keys.length ? [{ swatch: '', swatchWidth: 0, label: `and ${keys.length - shown.length} more` }] : [];
  const axis = xLabels(plot, places.ticks, { left, right, width });
  const isTitled = panel?.isTitled ?? true;
  const block = stacked([
    !isTitled ? gap(0) : heading(chart.value.title, '', axisRemark(chart), viewport, left),
    gap(keys.length > 0 ? 4 : 0),
    legend([...shown, ...more], viewport, left),
    gap(HEADROOM),
    { markup: valueAxis(valueTicks, height) + shapes + names + words, height: height + 1 },
    axis.row,
    centred(xTitle(chart), width, 0),
    numberKey([...axis.key, ...labels.key], viewport, left),
    remark(panel || viewport.mini ? '' : plot.names.remark, viewport.width, left),
    gap(labels.footnote ? 4 : 0),
    remark(labels.footnote, viewport.width, left),
  ]);
  return { ...block, left, right };
}
