import { titleWithUnit } from '../../analysis/display.ts';
import type { Figure, Point } from '../../analysis/figure.ts';
import { labelOf } from '../../analysis/figures/layout.ts';
import type { Range, XYChart } from '../../charts/chart.ts';
import type { ColourOf } from '../kind.ts';
import { axisStyle, axisStyleOf } from './axis-style.ts';
import { curvesOf } from './curves.ts';
import { seriesChart, thingOf } from './series-chart.ts';

/** Settings that span this much, such as sizes from 1 to 4096, would crowd one end of a linear axis. */
const LOG_FROM_SPAN = 30;

/** The `xRange` of a line or a scatter, in the unit of its positions. */
export type XYFigure = Figure<unknown, Point, { xRange: Range | null }>;

/** The x axis of a line or a scatter, and where a point's position lies on it. */
function xAxisOf(figure: XYFigure): { axis: XYChart['x']; place(position: number): number } {
  const { xMetric, points, categories, layout, spec, details } = figure;
  const positions = points.flatMap(({ position }) => position ?? []);
  const asked = spec.xScale === 'time' ? undefined : spec.xScale;
  const style = xMetric && axisStyle(xMetric, positions, asked);
  const place = (position: number): number => style?.convert(position) ?? position;
  const range = details.xRange && { range: details.xRange.map((end) => end && place(end)) as Range };
  if (style) {
    const better = spec.frontier && { better: xMetric.better };
    return { axis: { ...style.axis, ticks: 'auto', ...range, ...better }, place };
  }
  const isBare = categories.every((name) => !Number.isNaN(Number(name)));
  const title = titleWithUnit(figure.xTitle, isBare ? (layout.xColumn?.unit ?? null) : null);
  // An `order` that is not ascending is one of names, whatever they look like.
  const isAscending = figure.series.every((series) =>
    series.points.every(
      ({ position }, index) => (position ?? 0) >= (series.points[index - 1]?.position ?? Number.NEGATIVE_INFINITY),
    ),
  );
  if (positions.length < points.length || !(isAscending || spec.fit || spec.xScale || range))
    return { axis: { title, scale: 'category', categories: categories.map((x) => labelOf(layout, x)) }, place };
  if (layout.isTime) return { axis: { title, scale: 'time', ...range }, place };
  const sorted = positions.toSorted((a, b) => a - b);
  const [least = 0, middle = 0, most = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  const isLog = !spec.fit && least > 0 && most / least >= LOG_FROM_SPAN && middle < most / 4;
  return { axis: { title, scale: asked ?? (isLog ? 'log' : 'linear'), ticks: 'data', ...range }, place };
}

export function xyChart(kind: XYChart['kind'], figure: XYFigure, colourOf: ColourOf): XYChart {
  const style = axisStyleOf(figure.metric, figure.points, figure.spec.scale);
  const { axis, place } = xAxisOf(figure);
  const placed = ({ position, isBeaten }: Point) => {
    if (axis.scale === 'category') return {};
    return position === null
      ? { value: null, text: 'not measured' }
      : { x: place(position), ...(isBeaten && { beaten: true }) };
  };
  return {
    ...seriesChart(figure, colourOf, placed, style),
    kind,
    x: axis,
    curves: figure.scaling.flatMap((scaling) => curvesOf(scaling, style, colourOf(thingOf(figure, scaling.series)))),
    rules: [],
    ...(figure.spec.frontier && { frontier: true }),
  };
}
