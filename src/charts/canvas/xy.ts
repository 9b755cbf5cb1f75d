import { extent, ticks } from 'd3-array';
import { shorten } from '../../base/text.ts';
import type { ChartSeries, XYChart } from '../chart.ts';
import type { Theme } from '../palette.ts';
import {
  heightsIn,
  isBare,
  isJoined,
  namesPoints,
  type Point,
  placeOf,
  placesIn,
  pointsOf,
  stretchesOf,
  xTitle,
} from '../points.ts';
import { isOffScale, tailTicks, tickText } from '../scale.ts';
import { CURVE_DASHES, dashOf, RULE_DASHES } from '../symbols.ts';
import { axisLook, fixedTicks, numericAxis, valueTitle } from './axes.ts';
import { brief, cssColour, type Dataset, type Parts, tipOf } from './parts.ts';
import { pointLook } from './styles.ts';

function xAxis(chart: XYChart, points: readonly Point[], theme: Theme) {
  const { x } = chart;
  const xs = placesIn(chart, points);
  const ticked = (texts: [number, string][], min: number, max: number) => ({
    options: {
      type: 'linear',
      min,
      max,
      ...fixedTicks(new Map(texts.map(([at, text]) => [at, shorten(text, 20)])), theme),
    } as const,
    onAxis: (value: number) => value,
  });
  if (x.scale === 'category') return ticked([...x.categories.entries()], -0.5, x.categories.length - 0.5);
  if (x.scale === 'tail') {
    const nines = tailTicks(xs);
    const [min = 0, max = 1] = extent([...xs, ...nines.map(([at]) => at)]);
    return ticked(nines, min, max);
  }
  if (x.scale === 'time') return numericAxis(xs, 'linear', false, theme);
  const axis = numericAxis(xs, x.scale, false, theme);
  // Chart.js thins ticks as if they were evenly spaced, so data's labels serve only where they stand apart.
  const [min = 0, max = 0] = extent(xs);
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
  const points = chart.series.map((series) => pointsOf(chart, series));
  const x = xAxis(chart, points.flat(), theme);
  const y = numericAxis(heightsIn(chart), scale, chart.curves.length > 0 || chart.x.scale === 'tail', theme);
  const rows = points.map((own) => withCuts(chart, own));
  const data = rows.map((row) => row.map((point) => point?.datum));

  const measured = (series: ChartSeries, index: number): Dataset => {
    const row = rows[index] ?? [];
    const isJoinedUp = isJoined(chart, series);
    const bare = isJoinedUp && isBare(chart, series.data.length);
    const needsMarker = (at: number): boolean =>
      !bare || isOffScale(row[at]?.datum.value ?? null, scale) || (!row[at - 1] && !row[at + 1]);
    const look = pointLook(data[index] ?? [], series.colour, scale, theme);
    return {
      label: brief(series.name ?? ''),
      data: row.map((point, at) => ({
        x: x.onAxis((point ?? row[at - 1])?.x ?? 0),
        y: point ? y.onAxis(point.datum.value ?? 0) : null,
      })),
      ...look,
      // The legend shows the first point's style.
      pointStyle: look.pointStyle.map((style, at) => (needsMarker(at) ? style : 'line')),
      pointRotation: look.pointRotation.map((rotation, at) => (needsMarker(at) ? rotation : 0)),
      showLine: isJoinedUp,
      borderWidth: row.length > 150 ? 1.25 : 2,
      borderDash: bare && series.name !== null ? dashOf(series.colour) : [],
      borderCapStyle: 'round',
      pointRadius: row.map((_, at) => (needsMarker(at) ? (row.length > 300 ? 2 : 4) : 0)),
    };
  };
  const curves = chart.curves.map(
    ({ role, label, colour, points: vertices }): Dataset => ({
      label: brief(label),
      data: vertices.map(([at, value]) => ({ x: placeOf(chart, at), y: value })),
      borderColor: role === 'ideal' && chart.series.length < 2 ? theme.muted : cssColour(colour, theme),
      borderWidth: role === 'ideal' ? 1.5 : 2,
      borderDash: CURVE_DASHES[role],
      borderCapStyle: 'round',
      pointStyle: 'line',
      pointRadius: 0,
    }),
  );
  // Left to itself the axis would grow to hold all of the ideal line.
  const isCapped = y.options.type === 'linear' && chart.curves.some(({ role }) => role === 'ideal');
  const cap = isCapped ? { max: y.options.suggestedMax, ticks: { ...y.options.ticks, includeBounds: false } } : {};
  return {
    type: 'line',
    labels: [],
    rowNames: [],
    namesPoints: namesPoints(chart),
    datasets: [...chart.series.map(measured), ...curves],
    scales: {
      x: { ...x.options, ...axisLook(brief(xTitle(chart)), theme, false) },
      y: { ...y.options, ...cap, ...axisLook(valueTitle(chart), theme, true) },
    },
    data,
    onAxis: y.onAxis,
    rules: chart.rules.map((rule) => ({ x: placeOf(chart, rule.x), label: rule.label, dash: RULE_DASHES[rule.role] })),
    tip: (dataset, index) => tipOf(data[dataset]?.[index], chart.series[dataset]?.name, scale),
  };
}
