import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lossOf } from '../data/loss.ts';
import { mapSample, singleValue, unmeasured } from '../data/sample.ts';
import { converting } from '../display.ts';
import type { Latency, Metric, Point, Segment, Series } from '../figure.ts';
import { percentileNamed } from './check-spec.ts';
import type { Group } from './groups.ts';
import type { Layout, SeriesLayout } from './layout.ts';
import { type Durations, Requests, TAIL_PERCENTILE } from './requests.ts';

const DEFAULT_PERCENTILES = [50, 99, 99.9];
const BARE: Omit<Segment, 'role' | 'label'> = {
  note: null,
  count: null,
  at: () => unmeasured(),
  tail: null,
  typical: null,
};

/** The percentile that a point stands for, and that a reference without `at` reads. */
export const mainPercentile = ({ isSummary, percentiles }: Omit<Latency, 'tailCounts'>): number =>
  !isSummary || percentiles.includes(TAIL_PERCENTILE) ? TAIL_PERCENTILE : (percentiles.at(-1) ?? TAIL_PERCENTILE);

type MakePoint = (group: Group, x: string, metric: Metric, segment: Segment) => Point;

/** Adds up the segments' percentiles: a figure that no request had, shown so that nobody works it out unwarned. */
function sumOf(segments: Point[], metric: Metric): Segment {
  const at: Segment['at'] = (percentile) => {
    let sum = 0;
    for (const point of segments.filter(({ segment }) => segment?.role === 'segment')) {
      const value = point.segment?.at(percentile).value ?? null;
      if (value === null) return unmeasured();
      sum += converting(point.metric.unit, metric.unit)(value);
    }
    return singleValue(segments.some(({ segment }) => segment?.role === 'segment') ? sum : null);
  };
  const among = (requests: 'tail' | 'typical'): Segment['tail'] => {
    const parts = segments.filter(({ segment }) => segment?.role === 'segment');
    const whole = { mean: 0, share: 0 };
    for (const point of parts) {
      const part = point.segment?.[requests];
      if (!part) return null;
      whole.mean += converting(point.metric.unit, metric.unit)(part.mean);
      whole.share += part.share;
    }
    return parts.length > 0 ? whole : null;
  };
  const counts = segments.flatMap(({ segment }) => segment?.count ?? []);
  return {
    ...BARE,
    count: counts.length > 0 ? Math.min(...counts) : null,
    role: 'sum',
    label: 'Sum of segments',
    at,
    tail: among('tail'),
    typical: among('typical'),
  };
}

function rawPoints(
  spec: FigureSpec,
  series: SeriesLayout,
  make: MakePoint,
  diagnostics: Diagnostic[],
): { points: Point[]; tail: number } {
  const [group] = series.groups;
  const [common] = series.metrics;
  if (!group || !common) return { points: [], tail: 0 };
  const { view, rows } = group;
  const columns = new Map(
    series.metrics.map((metric): [string, Durations & { metric: Metric }] => {
      const all = view.values(metric);
      const convert = converting(metric.unit, common.unit);
      const values = new Float64Array(rows.length).map((_, index) => convert(all?.[rows[index] ?? 0] ?? Number.NaN));
      return [metric.name, { name: metric.name, metric, values }];
    }),
  );
  const isMeasured = ({ values }: Durations): boolean => values.some((value) => !Number.isNaN(value));
  const parts = (spec.segments ?? []).flatMap((name) => (typeof name === 'string' ? (columns.get(name) ?? []) : []));
  const total = columns.get(spec.total ?? '');
  const requests = new Requests(parts.filter(isMeasured), total, rows.length);
  diagnostics.push(...requests.warnings(group, [...columns.values()]));

  const measured = (role: Segment['role'], x: string, label: string, metric: Metric, values: Float64Array): Point =>
    make(group, x, metric, {
      ...BARE,
      role,
      label,
      ...requests.describe(values, converting(common.unit, metric.unit)),
    });
  const segments = (spec.segments ?? []).map((entry) => {
    if (typeof entry !== 'string') {
      return make(group, entry.label, common, {
        ...BARE,
        role: 'placeholder',
        label: entry.label,
        note: entry.note ?? null,
      });
    }
    const column = columns.get(entry) as Durations & { metric: Metric };
    const { metric } = column;
    if (isMeasured(column)) return measured('segment', entry, metric.label, metric, column.values);
    const blank = view.sample(metric, rows.slice(0, 1));
    return make(group, entry, metric, {
      ...BARE,
      role: blank.placeholder ? 'placeholder' : 'segment',
      label: metric.label,
      at: () => blank,
    });
  });
  const whole = measured('total', total?.name ?? 'total', total?.metric.label ?? 'Total', common, requests.total);
  if (segments.length === 0) return { points: [whole], tail: requests.tail.length };
  const rest = measured('unaccounted', 'unaccounted', 'Unaccounted', common, requests.unaccounted());
  return {
    points: [...segments, rest, make(group, 'sum', common, sumOf(segments, common)), whole],
    tail: requests.tail.length,
  };
}

function summaryPoints(spec: FigureSpec, series: SeriesLayout, make: MakePoint): Point[] {
  const [first] = series.groups;
  const [common] = series.metrics;
  if (!first || !common) return [];
  const metrics = new Map(
    [...(spec.percentileColumns ?? [])].map(([key, name]) => [
      percentileNamed(key),
      series.metrics.find((metric) => metric.name === name),
    ]),
  );
  const points = series.groups.map((group) => {
    const at: Segment['at'] = (percentile) => {
      const metric = metrics.get(percentile);
      return metric
        ? mapSample(group.view.sample(metric, group.rows), converting(metric.unit, common.unit))
        : unmeasured();
    };
    const samples = [...metrics.keys()].map(at);
    const isPlaceholder =
      samples.every(({ value }) => value === null) && samples.some(({ placeholder }) => placeholder);
    const isTotal = columnKey(group.x.text) === columnKey(spec.total ?? 'total');
    return make(group, group.x.text, common, {
      ...BARE,
      role: isTotal ? 'total' : isPlaceholder ? 'placeholder' : 'segment',
      label: group.x.text,
      at,
    });
  });
  const segments = points.filter(({ segment }) => segment?.role !== 'total');
  const sum = make(
    { ...first, rows: segments.flatMap(({ rows }) => rows), scenario: null },
    'sum',
    common,
    sumOf(segments, common),
  );
  return [...segments, sum, ...points.filter((point) => !segments.includes(point))];
}

/** The series of a latency figure. Each has a point for each segment, their sum and the total. */
export function measureLatency(
  spec: FigureSpec,
  data: DatasetView,
  layout: Layout,
  diagnostics: Diagnostic[],
): { series: Series[]; latency: Latency } {
  const isSummary = spec.percentileColumns !== undefined;
  const offered =
    spec.percentileColumns && [...spec.percentileColumns.keys()].map(percentileNamed).sort((a, b) => a - b);
  const percentiles = [...new Set(offered ?? spec.percentiles ?? DEFAULT_PERCENTILES)];
  const latency: Latency = { isSummary, percentiles, tailCounts: new Map() };
  const { total } = spec;
  if (isSummary && total !== undefined && !layout.categories.some((name) => columnKey(name) === columnKey(total))) {
    const message = `The figure ${quote(spec.id)} has no row ${quote(total)}.`;
    throw new Problem(
      error('unknown-point', placeOf(spec.source, 'total'), message, suggest(total, layout.categories, 'rows')),
    );
  }

  const series = layout.series.map((one): Series => {
    const make: MakePoint = ({ view, rows, scenario }, x, metric, segment) => ({
      x,
      series: one.name,
      xTitle: segment.label,
      title: one.label === null ? segment.label : `${segment.label} (${one.label})`,
      position: null,
      scenario,
      view,
      rows,
      metric: { ...metric, label: 'Latency', better: 'lower' },
      sample: segment.at(mainPercentile(latency)),
      loss: lossOf(data, view, rows)?.share ?? null,
      segment,
    });
    if (isSummary) return { name: one.name, label: one.label, points: summaryPoints(spec, one, make) };
    const { points, tail } = rawPoints(spec, one, make, diagnostics);
    latency.tailCounts.set(one.name, tail);
    return { name: one.name, label: one.label, points };
  });
  return { series, latency };
}
