import { columnStyle, styleOf, titleWithUnit } from '../../analysis/display.ts';
import type { Figure } from '../../analysis/figure.ts';
import { lossNote } from '../../wording/caveats.ts';
import type { Chart, ChartSeries, XYChart } from '../chart.ts';
import { coloursOf } from './colours.ts';
import { curvesOf } from './curves.ts';
import { dataOf, spreadNotes } from './data.ts';
import { latencyCharts } from './latency.ts';

const MAX_DESCRIBED = 12;
/** Settings that span this much, such as sizes from 1 to 4096, would crowd one end of a linear axis. */
const LOG_FROM_SPAN = 30;

/** The x axis of a line or a scatter, and where a point's position lies on it. */
function xAxisOf(figure: Figure): { axis: XYChart['x']; place(position: number): number } {
  const { xMetric, points, categories, layout } = figure;
  const positions = points.flatMap(({ position }) => position ?? []);
  if (xMetric) {
    const style = columnStyle(xMetric, positions);
    return { axis: { title: style.title, scale: 'linear', ticks: 'auto' }, place: style.convert };
  }
  const isBare = categories.every((name) => !Number.isNaN(Number(name)));
  const title = titleWithUnit(figure.xTitle, isBare ? (layout.xColumn?.unit ?? null) : null);
  const place = (position: number): number => position;
  // An `order` that is not ascending is one of names, whatever they look like.
  const isAscending = figure.series.every((series) =>
    series.points.every(
      ({ position }, index) => (position ?? 0) >= (series.points[index - 1]?.position ?? Number.NEGATIVE_INFINITY),
    ),
  );
  if (positions.length < points.length || (!isAscending && !figure.spec.fit))
    return { axis: { title, scale: 'category', categories }, place };
  const sorted = positions.toSorted((a, b) => a - b);
  const [least = 0, middle = 0, most = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  const isLog = !figure.spec.fit && least > 0 && most / least >= LOG_FROM_SPAN && middle < most / 4;
  return { axis: { title, scale: isLog ? 'log' : 'linear', ticks: 'data' }, place };
}

function descriptionOf(title: string, series: ChartSeries[]): string {
  const values = series.flatMap(({ name, data }) =>
    data.map(({ label, text }) => `${name === null ? '' : `${name}, `}${label}: ${text}`),
  );
  return values.length > MAX_DESCRIBED
    ? `${title}: ${values.length} values, which the table lists.`
    : `${title}. ${values.join('; ')}.`;
}

/** A figure's charts, the main one first. Colours are shared among `studyFigures`. */
export function chartsOf(figure: Figure, studyFigures: readonly Figure[]): Chart[] {
  const colours = coloursOf(studyFigures);
  if (figure.latency) return latencyCharts(figure, figure.latency, colours);
  const style = styleOf(figure.metric, figure.points);
  // A fitted curve needs a numeric axis, so a fit turns bars into a line.
  const kind = figure.kind === 'scatter' ? 'scatter' : figure.kind === 'line' || figure.spec.fit ? 'line' : 'bar';
  const x = kind === 'bar' ? null : xAxisOf(figure);
  const isNumeric = x !== null && x.axis.scale !== 'category';
  const series = figure.series.map((one) => {
    const data = dataOf(one.points, style, (point) => ({
      label: point.x,
      x: isNumeric && point.position !== null ? x.place(point.position) : null,
      note: lossNote(point),
      colour: colours.ofPoint(figure, point),
      ...(isNumeric && point.position === null && { value: null, text: 'not measured' }),
    }));
    return { name: one.label, colour: data[0]?.colour ?? colours.ofSeries(figure, one), data };
  });
  const shared = {
    title: figure.title,
    description: descriptionOf(style.title, series),
    notes: spreadNotes(figure.points.map(({ sample }) => sample)),
    value: { title: style.title, scale: figure.spec.scale ?? 'linear' },
    better: figure.metric.better,
    series,
  };
  if (kind === 'bar' || !x)
    return [{ ...shared, kind: 'bar', categoryTitle: figure.xTitle, categories: figure.categories }];
  const curves = figure.scaling.flatMap((scaling) =>
    curvesOf(scaling, style, colours.ofSeries(figure, scaling.series)),
  );
  return [{ ...shared, kind, x: x.axis, curves, rules: [] }];
}
