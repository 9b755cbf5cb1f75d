import { extent, ticks } from 'd3-array';
import { shorten } from '../../base/text.ts';
import type { XYChart } from '../chart.ts';
import { curveMark, eventPen, lineWidth, paintOf } from '../lower/xy.ts';
import { namesIn } from '../names.ts';
import type { Theme } from '../palette.ts';
import {
  heightsIn,
  isBare,
  isInRange,
  isJoined,
  namesPoints,
  type Point,
  placeOf,
  placesIn,
  pointsOf,
  rangeOf,
  stretchesOf,
  xTitle,
} from '../points.ts';
import { isOffScale, rangedDomain, tailTicks, tickText } from '../scale.ts';
import { dashOf } from '../symbols.ts';
import { timeTicks } from '../time.ts';
import { tipOf } from '../tips.ts';
import { axisLook, fixedTicks, numericAxis, valueTitle } from './axes.ts';
import { brief, cssColour, type Dataset, type Parts } from './parts.ts';
import { pointLook } from './styles.ts';

const MARKER_RADIUS = 4;
const MAX_TICK_LENGTH = 20;
/** A canvas has no key, and so no room for more names than this. */
const MAX_NAMES = 8;

const captionsPoints = (chart: XYChart): boolean => namesPoints(chart) && !(chart.frontier && chart.series.length > 1);

/** Whether a canvas would have to cut or drop some of the names of a chart's points. */
export function needsKey(chart: XYChart): boolean {
  const { x, series } = chart;
  const captions = captionsPoints(chart) ? series.flatMap(({ data }) => data.map(({ label }) => label)) : [];
  const names = (x.scale === 'category' ? x.categories : captions).filter(Boolean);
  return names.length > MAX_NAMES || names.map(namesIn([chart]).short).some(({ length }) => length > MAX_TICK_LENGTH);
}

function xAxis(chart: XYChart, points: readonly Point[], theme: Theme) {
  const { x } = chart;
  const xs = placesIn(chart, points);
  const ticked = (texts: [number, string][], min: number, max: number) => ({
    options: {
      type: 'linear',
      min,
      max,
      ...fixedTicks(new Map(texts.map(([at, text]) => [at, shorten(text, MAX_TICK_LENGTH)])), theme),
    } as const,
    onAxis: (value: number) => value,
  });
  if (x.scale === 'category')
    return ticked([...x.categories.map(namesIn([chart]).short).entries()], -0.5, x.categories.length - 0.5);
  if (x.scale === 'tail') {
    const nines = tailTicks(xs);
    const [min = 0, max = 1] = extent([...xs, ...nines.map(([at]) => at)]);
    return ticked(nines, min, max);
  }
  const [min = 0, max = 0] = extent(xs);
  if (x.scale === 'time') return ticked(timeTicks(min, max, 5), min, max);
  // As on the page, a front's axis spends no width on reaching zero.
  const isTight = chart.frontier && x.scale === 'linear' && min < max;
  const axis = numericAxis(
    xs,
    x,
    false,
    theme,
    isTight ? rangedDomain(xs, x.scale, rangeOf(chart), 6) : rangeOf(chart),
  );
  // Chart.js thins ticks as if they were evenly spaced, so data's labels serve only where they stand apart.
  const places = [...new Set(points.map((point) => point.x))].sort((a, b) => a - b);
  const steps = places.slice(1).map((place, index) => place - (places[index] ?? 0));
  const [least = max - min, most = 0] = extent(steps);
  if (x.ticks === 'auto' || (x.scale === 'linear' && least < (max - min) / 20 && least < most * 0.99)) return axis;
  const labels = points.map((point): [number, string] => [axis.onAxis(point.x), point.datum.label]);
  if (x.scale === 'log') return { ...axis, options: { ...axis.options, ...fixedTicks(new Map(labels), theme) } };
  const margin = (max - min) * 0.03 || 1;
  // A curve may run on past the last datum.
  const beyond = ticks(min, max, 6).filter((at) => at - (places.at(-1) ?? max) > (max - min) / 10);
  return ticked(
    [...labels, ...beyond.map((at): [number, string] => [at, tickText(at, max)])],
    min - margin,
    max + margin,
  );
}

/** A series' points, with an empty place wherever its line is cut. */
const withCuts = (chart: XYChart, points: readonly Point[]): (Point | undefined)[] =>
  stretchesOf(chart, points).flatMap((stretch, index) => (index > 0 ? [undefined, ...stretch] : stretch));

export function xyParts(chart: XYChart, theme: Theme): Parts {
  const { scale } = chart.value;
  const all = chart.series.map((series) => ({ series, points: pointsOf(chart, series) }));
  const x = xAxis(
    chart,
    all.flatMap(({ points }) => points.filter((point) => isInRange(chart, point.x))),
    theme,
  );
  const y = numericAxis(heightsIn(chart), chart.value, chart.curves.length > 0 || chart.x.scale === 'tail', theme);
  const lines = all.map(({ series, points }) => ({ series, row: withCuts(chart, points), isFront: true }));
  // Beaten points are a dataset of their own, so that the line passes them by.
  const beaten = all
    .map(({ series, points }) => ({
      series,
      row: points.filter(({ datum }) => datum.beaten && datum.value !== null),
      isFront: false,
    }))
    .filter(({ row }) => row.length > 0);
  const sets = [...lines, ...beaten];
  const data = sets.map(({ row }) =>
    row.map((point) => (point && isInRange(chart, point.x) ? point.datum : undefined)),
  );
  const isRanged = rangeOf(chart).some(Number.isFinite);

  const measured = sets.map(({ series, row, isFront }, index): Dataset => {
    const own = data[index] ?? [];
    const isJoinedUp = isFront && isJoined(chart, series);
    const bare = isJoinedUp && isBare(chart, row.length);
    const needsMarker = (at: number): boolean =>
      !bare || isOffScale(row[at]?.datum.value ?? null, scale) || (!row[at - 1] && !row[at + 1]);
    const look = pointLook(own, series, scale, theme);
    return {
      label: isFront ? brief(series.name ?? '') : '',
      data: row.map((point, at) => ({
        x: x.onAxis((point ?? row[at - 1])?.x ?? 0),
        y: point ? y.onAxis(point.datum.value ?? 0) : null,
      })),
      ...look,
      ...(isRanged && { clip: MARKER_RADIUS + 1 }),
      ...(series.emphasis === 'muted' && { order: 1 }),
      showLine: isJoinedUp,
      borderWidth: lineWidth(series, row.length),
      borderDash: bare && series.name !== null ? dashOf(series.colour) : [],
      borderCapStyle: 'round',
      pointRadius: own.map((datum, at) => (datum && needsMarker(at) ? MARKER_RADIUS / (row.length > 300 ? 2 : 1) : 0)),
    };
  });
  const curves = chart.curves.map((curve): Dataset => {
    const { points, width, dash, ...paint } = curveMark(chart, curve);
    return {
      label: brief(curve.label),
      data: points.map(([at, value]) => ({ x: at, y: value })),
      borderColor: cssColour(paint, theme),
      borderWidth: width,
      borderDash: dash,
      borderCapStyle: 'round',
      pointRadius: 0,
    };
  });
  // Left to itself the axis would grow to hold all of the ideal line.
  const isCapped = y.options.type === 'linear' && chart.curves.some(({ role }) => role === 'ideal');
  const cap = isCapped ? { max: y.options.suggestedMax, ticks: { ...y.options.ticks, includeBounds: false } } : {};
  return {
    type: 'line',
    labels: [],
    rowNames: [],
    ...(captionsPoints(chart) && { nameOf: namesIn([chart]).short }),
    datasets: [...measured, ...curves],
    scales: {
      x: { ...x.options, ...axisLook(brief(xTitle(chart)), theme, false) },
      y: { ...y.options, ...cap, ...axisLook(valueTitle(chart), theme, true) },
    },
    data,
    paints: sets.map(({ series }) => paintOf(series)),
    onAxis: y.onAxis,
    rules: chart.rules
      .filter((rule) => isInRange(chart, rule.x))
      .map((rule) => ({ x: placeOf(chart, rule.x), label: rule.label, ...eventPen(rule) })),
    tip(dataset, index) {
      const datum = data[dataset]?.[index];
      return datum ? tipOf(datum, sets[dataset]?.series.name, scale) : null;
    },
  };
}
