import { remember } from '../../base/collections.ts';
import { labelKey } from '../../base/text.ts';
import { samplesBeyond } from '../../stats/percentile.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lossOf } from '../data/loss.ts';
import { unmeasured } from '../data/sample.ts';
import type { Metric, Point, Reading, Series } from '../figure.ts';
import type { Group } from './groups.ts';
import type { Layout, SeriesLayout } from './layout.ts';
import { settingTitle } from './titles.ts';

/** `tree at 4 threads`; a series that reads as a date or a number goes last, as in `tree (2026-08-04)`. */
function titleIn({ label }: Pick<Series, 'label'>, xTitle: string): string {
  if (label === null) return xTitle;
  return /^\d/.test(label) ? `${xTitle} (${label})` : `${label} ${/^\d|\d$/.test(xTitle) ? 'at' : 'on'} ${xTitle}`;
}

export function pointOf(data: DatasetView, layout: Layout, series: SeriesLayout, group: Group, metric: Metric): Point {
  const { view, rows, scenario } = group;
  const xTitle = settingTitle(group.x.text, layout.xColumn);
  return {
    x: group.x.text,
    series: series.name,
    xTitle,
    title: titleIn(series, xTitle),
    position: group.x.number,
    scenario,
    view,
    rows,
    metric,
    sample: view.sample(metric, rows),
    loss: lossOf(data, view, rows)?.share ?? null,
    segment: null,
  };
}

export const readingOf = (point: Point): Reading => ({
  point,
  title: point.title,
  metric: point.metric,
  sample: point.sample,
  isThin: false,
});

/** A percentile rests on the samples at or beyond it. With fewer than this, one slow request moves it. */
export const SAMPLES_FOR_PERCENTILE = 10;

export function readPercentile(point: Point, percentile: number): Reading {
  const count = point.segment?.count;
  return {
    ...readingOf(point),
    title: `${point.title} at p${percentile}`,
    sample: point.segment?.at(percentile) ?? unmeasured(),
    isThin: !!count && samplesBeyond(count, percentile) + 1 < SAMPLES_FOR_PERCENTILE,
  };
}

const indexes = new WeakMap<Series, Map<string, Point>>();

/** The point of `series` at the same x as `like`. Where the series has none, a point with no value stands in. */
export function pointAt(series: Series, like: Point): Point {
  const index = remember(indexes, series, () => new Map(series.points.map((point) => [labelKey(point.x), point])));
  return remember(index, labelKey(like.x), () => ({
    ...like,
    series: series.name,
    title: titleIn(series, like.xTitle),
    scenario: null,
    rows: [],
    metric: series.points[0]?.metric ?? like.metric,
    sample: unmeasured(),
    loss: null,
    segment: like.segment && { ...like.segment, count: null, at: () => unmeasured(), tail: null, typical: null },
  }));
}
