import { Histogram } from '../../analysis/data/histogram.ts';
import { mapSample, singleValue, unmeasured } from '../../analysis/data/sample.ts';
import { converting } from '../../analysis/display.ts';
import type { Metric } from '../../analysis/figure.ts';
import type { Group } from '../../analysis/figures/groups.ts';
import type { SeriesLayout } from '../../analysis/figures/layout.ts';
import { unique } from '../../base/collections.ts';
import type { Diagnostic } from '../../base/diagnostics.ts';
import { columnKey } from '../../base/text.ts';
import type { Segment, SegmentPoint } from './frame.ts';
import { type LatencySpec, percentileNamed } from './keys.ts';
import { type Durations, Requests } from './requests.ts';

const BARE: Omit<Segment, 'role' | 'label'> = {
  note: null,
  count: null,
  at: () => unmeasured(),
  tail: null,
  typical: null,
};

export type MakePoint = (group: Group, x: string, metric: Metric, segment: Segment) => SegmentPoint;

/** Adds up the segments' percentiles: a figure that no request had, shown so that nobody works it out unwarned. */
function sumOf(segments: SegmentPoint[], metric: Metric): Segment {
  const parts = segments.filter(({ segment }) => segment?.role === 'segment');
  const at: Segment['at'] = (percentile, rule) => {
    let sum = 0;
    for (const point of parts) {
      const value = point.segment?.at(percentile, rule).value ?? null;
      if (value === null) return unmeasured();
      sum += converting(point.metric.unit, metric.unit)(value);
    }
    const caveats = unique(parts.flatMap(({ sample }) => sample.caveats));
    return { ...singleValue(parts.length > 0 ? sum : null), caveats };
  };
  const among = (requests: 'tail' | 'typical'): Segment['tail'] => {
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

/** The points of a series that has one row a request, and how many requests make up its tail. */
export function rawPoints(
  spec: LatencySpec,
  series: SeriesLayout,
  make: MakePoint,
  diagnostics: Diagnostic[],
): { points: SegmentPoint[]; tail: number } {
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
  const requests = new Requests(parts.filter(isMeasured), total, rows.length, spec.percentileRule);
  diagnostics.push(...requests.warnings(group, [...columns.values()]));

  // The requests that never finished are the slowest of all. One that merely skipped a segment leaves no doubt about it.
  const unfinished = view.gaps(common, rows).map((caveat) => ({ ...caveat, areRequests: true }));
  const failed = unfinished.filter(({ kind }) => kind === 'failed');

  const measured = (
    role: Segment['role'],
    x: string,
    label: string,
    metric: Metric,
    values: Float64Array,
  ): SegmentPoint =>
    make(group, x, metric, {
      ...BARE,
      role,
      label,
      ...requests.describe(values, converting(common.unit, metric.unit), role === 'total' ? unfinished : failed),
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

/** The point of a series that has one row a bucket. Which requests were slow together is not known of it. */
export function histogramPoints({ groups: [group], metrics: [metric] }: SeriesLayout, make: MakePoint): SegmentPoint[] {
  if (!group || !metric) return [];
  const values = group.view.values(metric);
  const histogram = new Histogram(
    group.view,
    group.rows,
    group.rows.map((row) => values?.[row] ?? Number.NaN),
  );
  const at: Segment['at'] = (percentile) => singleValue(histogram.at(percentile));
  return [
    make(group, metric.name, metric, { ...BARE, role: 'total', label: metric.label, count: histogram.count, at }),
  ];
}

/** The points of a series that has one row a segment, with its percentiles as columns. */
export function summaryPoints(spec: LatencySpec, series: SeriesLayout, make: MakePoint): SegmentPoint[] {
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
    const samples = [...metrics.keys()].map((percentile) => at(percentile));
    const isPlaceholder =
      samples.every(({ value }) => value === null) && samples.some(({ placeholder }) => placeholder);
    const partRole = isPlaceholder ? 'placeholder' : 'segment';
    const isTotal = columnKey(group.x.text) === columnKey(spec.total ?? 'total');
    return make(group, group.x.text, common, {
      ...BARE,
      role: isTotal ? 'total' : partRole,
      label: group.x.label ?? group.x.text,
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
