import { unique } from '../../base/collections.ts';
import { directionOfName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { DEFAULT_PERCENTILE_RULE, type PercentileRule, percentileOfSorted } from '../../stats/percentile.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { Histogram } from '../data/histogram.ts';
import { LOSS, lossColumns } from '../data/loss.ts';
import type { RunView } from '../data/run-view.ts';
import { singleValue } from '../data/sample.ts';
import type { Figure, Metric, Sample } from '../figure.ts';

/** Something that each scenario can be compared in. */
export interface Measure {
  metric: Metric;
  /** Where rows are requests, the percentile that is read of them. */
  percentile: number | null;
  /** How it is read, where a figure asks for another rule than the default. */
  rule?: PercentileRule | undefined;
}

const REQUEST_PERCENTILES = [50, 99];

const hasRequests = ({ layout }: Figure): boolean => layout.roles.rows === 'requests';

const isHistogram = ({ dataset }: DatasetView): boolean => dataset.spec.detail === 'histogram';

/** Whether a dataset's rows are requests, which its figures tell. */
export const holdsRequests = (figures: Figure[]): boolean => figures.some(hasRequests);

/** Each column that a figure shows, read as that figure reads it. Without a figure, each column that has a direction. */
function percentilesOf(data: DatasetView, figures: Figure[]): Measure[] {
  const read = (name: string, rule?: PercentileRule): Measure[] =>
    REQUEST_PERCENTILES.map((percentile) => ({ metric: { ...data.metric(name), better: 'lower' }, percentile, rule }));
  const shown = figures.filter(hasRequests).flatMap(({ layout: { roles, series } }) => {
    const isUsual = roles.percentileRule === DEFAULT_PERCENTILE_RULE || isHistogram(data);
    const names = unique(series.flatMap(({ metrics }) => metrics.map(({ name }) => name)));
    return names.flatMap((name) => read(name, isUsual ? undefined : roles.percentileRule));
  });
  return shown.length > 0 ? shown : data.measures().flatMap(({ name, better }) => (better ? read(name) : []));
}

/** What the dataset measures, and what else the baseline does. `figures` are all those on the dataset. */
export function measuresOf(data: DatasetView, baseline: RunView, figures: Figure[]): Measure[] {
  if (holdsRequests(figures) || isHistogram(data)) return percentilesOf(data, figures);
  const own = data.measures();
  const covered = new Set(own.map(({ name, unit }) => baseline.column(name, unit)));
  const others = data.measures(baseline).flatMap((metric) => {
    const column = baseline.column(metric.name);
    if (!column || covered.has(column)) return [];
    const { unit } = column;
    return metric.unit || !unit
      ? metric
      : { ...metric, unit, better: metric.better ?? directionOfName(metric.name, unit) };
  });
  // A count of lost requests falls when fewer are sent, so their share stands in for it.
  const lost = lossColumns(data)?.lost;
  const isLost = ({ name }: Metric): boolean => lost !== undefined && columnKey(name) === columnKey(lost);
  return [...own, ...others].map((metric) => ({ metric: isLost(metric) ? LOSS : metric, percentile: null }));
}

/** A run's requests are one measurement, however many they are: they share its luck, so they are no rounds. */
export function sampleOf(
  data: DatasetView,
  view: RunView,
  rows: number[],
  { metric, percentile, rule }: Measure,
): Sample {
  if (percentile === null) return view.sample(metric, rows);
  const values = view.values(metric);
  const own = Float64Array.from(rows, (row) => values?.[row] ?? Number.NaN);
  if (isHistogram(data)) return singleValue(new Histogram(view, rows, own).at(percentile));
  const sorted = own.filter((value) => !Number.isNaN(value)).sort();
  return singleValue(sorted.length > 0 ? percentileOfSorted(sorted, percentile, rule) : null);
}
