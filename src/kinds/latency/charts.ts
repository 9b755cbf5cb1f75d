import { type ColumnStyle, measuredValues } from '../../analysis/display.ts';
import { formatPercent } from '../../base/format.ts';
import type { BarChart, Chart, StackChart, XYChart } from '../../charts/chart.ts';
import type { ColourOf } from '../kind.ts';
import { axisStyle } from '../shared/axis-style.ts';
import { chartText, dataOf, subjectOf } from '../shared/chart-data.ts';
import { thingOf } from '../shared/series-chart.ts';
import {
  type LatencyFigure,
  partsOf,
  percentileStyle,
  readPercentile,
  type SegmentPoint,
  TAIL_PERCENTILE,
  withRole,
} from './frame.ts';
import { latencyLines } from './glance.ts';

/** p50 to p99.99, evenly spaced on the tail axis: the chart is the same size for any number of requests. */
const CURVE_PERCENTILES = [
  50, 60, 68, 75, 80, 85, 90, 92, 94, 96, 97, 98, 98.5, 99, 99.2, 99.4, 99.6, 99.7, 99.8, 99.85, 99.9, 99.92, 99.94,
  99.96, 99.97, 99.98, 99.99,
];

interface Context {
  figure: LatencyFigure;
  style: ColumnStyle;
  colourOf: ColourOf;
}

function stackChart({ figure, style, colourOf }: Context): StackChart[] {
  const parts = [...new Map(figure.series.flatMap(partsOf).map((point) => [point.x, point])).values()];
  if (parts.length === 0) return [];
  const bars = figure.series.flatMap((series) =>
    (['typical', 'tail'] as const).map((which) => {
      const [total] = withRole(series, 'total');
      const mean = total?.segment?.[which]?.mean;
      const name = which === 'tail' ? `Tail (p${TAIL_PERCENTILE} and above)` : 'Typical request';
      return {
        label: series.label === null ? name : `${series.label}: ${name}`,
        text: total && mean !== undefined ? chartText(style, total.metric, mean) : 'not measured',
        parts: parts.map(({ x }) => {
          const point = series.points.find((one) => one.x === x);
          const part = point?.segment?.[which];
          // Overlapping segments leave a negative rest, which has no length.
          return point && part
            ? { value: Math.max(0, style.convert(part.mean, point.metric.unit)), text: formatPercent(part.share) }
            : { value: 0, text: 'not measured' };
        }),
      };
    }),
  );
  return [
    {
      kind: 'stack',
      title: figure.title,
      description: latencyLines(figure).join(' '),
      notes: ['Mean time in each segment. A typical request is one of the middle half.'],
      value: { title: style.title, scale: 'linear' },
      parts: parts.map((point) => ({ name: point.xTitle, colour: colourOf(point.x) })),
      bars,
    },
  ];
}

function curveChart(
  { figure, style, colourOf }: Context,
  title: string,
  points: SegmentPoint[],
  isByMode: boolean,
): XYChart {
  // Past the last sample a curve would only repeat the maximum.
  const reach = (point: SegmentPoint): number[] =>
    CURVE_PERCENTILES.filter((p) => (point.segment?.count ?? 0) * (100 - p) >= 99.99);
  const series = points.map((point) => {
    const percentiles = reach(point);
    const mode = figure.series.find(({ name }) => name === point.series);
    return {
      name: isByMode ? (mode?.label ?? null) : point.xTitle,
      colour: isByMode && mode ? colourOf(thingOf(figure, mode)) : colourOf(point.x),
      data: dataOf(
        percentiles.map((p) => readPercentile(point, p)),
        style,
        (_, index) => ({ label: `p${percentiles[index]}`, x: percentiles[index] ?? null, n: null }),
      ),
    };
  });
  const values = series.flatMap(({ data }) => data.map(({ value }) => value ?? 0));
  const isWide = Math.min(...values) > 0 && Math.max(...values) / Math.min(...values) > 20;
  return {
    kind: 'line',
    title,
    description: `${title}, from the median to the highest percentile that the samples reach.`,
    notes: ['The right end of each curve rests on a few requests.'],
    x: { title: 'Percentile', scale: 'tail' },
    value: { title: style.title, scale: figure.spec.scale ?? (isWide ? 'log' : 'linear') },
    better: 'lower',
    series,
    curves: [],
    rules: [],
  };
}

/** A summary has a few percentiles a segment, and no curve between them. */
function summaryChart({ figure, style }: Context): BarChart {
  const points = withRole(figure, 'segment', 'placeholder', 'total');
  return {
    kind: 'bar',
    title: figure.title,
    description: latencyLines(figure).join(' '),
    notes: [],
    categoryTitle: figure.xTitle,
    categories: points.map(({ title }) => title),
    value: { title: style.title, scale: figure.spec.scale ?? 'linear' },
    better: 'lower',
    series: figure.details.percentiles.map((percentile, colour) => ({
      name: `p${percentile}`,
      colour,
      data: dataOf(
        points.map((point) => readPercentile(point, percentile)),
        style,
        ({ point, sample }) => ({ label: point.title, subject: subjectOf(point), n: sample.n === 1 ? null : sample.n }),
      ),
    })),
  };
}

export function latencyCharts(figure: LatencyFigure, colourOf: ColourOf): Chart[] {
  const { metric, points } = figure;
  const style = axisStyle(metric, measuredValues(points, metric.unit), 'linear', percentileStyle(figure));
  const context = { figure, colourOf, style };
  if (figure.details.isSummary) return [summaryChart(context)];
  const bySegment = figure.series
    .filter((series) => figure.series.length === 1 || withRole(series, 'segment').length > 0)
    .map((series) =>
      curveChart(
        context,
        `Percentiles of each segment${series.label === null ? '' : `, ${series.label}`}`,
        withRole(series, 'segment', 'total'),
        false,
      ),
    );
  const byMode =
    figure.series.length > 1 ? [curveChart(context, 'Percentiles of the total', withRole(figure, 'total'), true)] : [];
  return [...stackChart(context), ...byMode, ...bySegment];
}
