import { remember, unique } from '../../base/collections.ts';
import { labelKey } from '../../base/text.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lostShare } from '../data/loss.ts';
import { unmeasured } from '../data/sample.ts';
import type { Frame, Metric, Point, Reading, Series } from '../figure.ts';
import type { Group } from './groups.ts';
import type { Layout, SeriesLayout } from './layout.ts';
import { settingTitle } from './titles.ts';

/** `tree at 4 threads`; a series that reads as a date or a number goes last, as in `tree (2026-08-04)`. */
function titleIn(series: string | null, xTitle: string): string {
  if (series === null || xTitle === '') return series ?? xTitle;
  return /^\d/.test(series) ? `${xTitle} (${series})` : `${series} ${/^\d|\d$/.test(xTitle) ? 'at' : 'on'} ${xTitle}`;
}

/** A title, with the panel that it is in. */
export function titleInFacet({ facets }: Layout, facet: string | null, title: string): string {
  const label = facet === null ? undefined : (facets.find(({ name }) => name === facet)?.label ?? facet);
  if (label === undefined || title === '') return label ?? title;
  return title.endsWith(')') ? `${title} in ${label}` : `${title} (${label})`;
}

function pointOf(_data: DatasetView, layout: Layout, series: SeriesLayout, group: Group, metric: Metric): Point {
  const { view, rows, scenario, identity } = group;
  const xTitle = group.x.label ?? settingTitle(group.x.text, layout.xColumn);
  const facet = series.facet?.name ?? null;
  return {
    x: group.x.text,
    series: series.name,
    facet,
    xTitle,
    title: titleInFacet(layout, facet, titleIn(series.label, xTitle)),
    role: 'result',
    position: group.x.number,
    scenario,
    view,
    rows,
    identity,
    metric,
    sample: view.sample(metric, rows),
    loss: lostShare(view, rows),
  };
}

export const seriesOf = <P extends Point>({ name, label, facet }: SeriesLayout, points: P[]): Series<P> => ({
  name,
  label,
  facet: facet?.name ?? null,
  points,
  omitted: [],
});

/** The frame that every transform starts from: a point for each group, measured over its rounds. */
export const frameOf = (data: DatasetView, layout: Layout): Frame => ({
  categories: layout.categories,
  series: layout.series.map((one) =>
    seriesOf(
      one,
      one.groups.map((group) => pointOf(data, layout, one, group, one.metrics[0] as Metric)),
    ),
  ),
});

/** A frame with other points in each series. */
export const mapSeries = <From extends Point, To extends Point>(
  { categories, series }: Frame<From>,
  change: (series: Series<From>) => To[],
): Frame<To> => ({ categories, series: series.map((one) => ({ ...one, points: change(one), omitted: [] })) });

export const seriesKey = ({ series, facet }: Pick<Point, 'series' | 'facet'>): string =>
  `${labelKey(series ?? '')}\0${labelKey(facet ?? '')}`;
/** Names a point alike in every run. */
export const pointKey = (point: Pick<Point, 'series' | 'facet' | 'x'>): string =>
  `${seriesKey(point)}\0${labelKey(point.x)}`;

/** The points of a series, whether they are shown or not. */
export const everyPoint = <P extends Point>({ points, omitted }: Series<P>): P[] =>
  omitted.length === 0 ? points : [...points, ...omitted];

/** The metric of the value axis. Several columns on one axis keep only what they have in common. */
export function axisMetric({ series }: Frame): Metric {
  const metrics = series.flatMap((one) => everyPoint(one)[0]?.metric ?? []);
  const first = metrics[0] as Metric;
  const isAgreed = metrics.every(({ better }) => better === first.better);
  if (unique(metrics.map(({ label }) => label)).length === 1) return first;
  return { ...first, label: 'Value', better: isAgreed ? first.better : null };
}

export const readingOf = (point: Point): Reading => ({
  point,
  title: point.title,
  metric: point.metric,
  sample: point.sample,
  isThin: false,
});

const indexes = new WeakMap<Series, Map<string, Point>>();

/** The point of `series` at the same x as `like`. Where the series has none, a point with no value stands in. */
export function pointAt(layout: Layout, series: Series, like: Point): Point {
  const index = remember(indexes, series, () => new Map(everyPoint(series).map((point) => [labelKey(point.x), point])));
  const { x, xTitle, role, position, view } = like;
  return remember(index, labelKey(x), () => ({
    x,
    series: series.name,
    facet: series.facet,
    xTitle,
    title: titleInFacet(layout, series.facet, titleIn(series.label, xTitle)),
    role,
    position,
    scenario: null,
    view,
    rows: [],
    identity: [],
    metric: series.points[0]?.metric ?? like.metric,
    sample: unmeasured(),
    loss: null,
  }));
}
