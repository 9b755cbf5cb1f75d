import type { Figure, Metric } from '../../../analysis/figure.ts';
import { baselineSeriesOf, ownBaseline } from '../../../analysis/figures/baselines.ts';
import { listedInWhere } from '../../../analysis/figures/where.ts';
import { uniqueBy } from '../../../base/collections.ts';
import { columnKey } from '../../../base/text.ts';
import type { State } from './state.ts';

/** An entry of a menu. The published figure's has only nulls in `sets`. */
export interface Choice<Key extends keyof State> {
  label: string;
  group?: string;
  sets: Pick<State, Key>;
}

export type BaselineKey = 'baseline' | 'baselineSeries';

/** The measured columns that some point of the figure has a value in, in the file's order. */
export function metricChoices(figure: Figure): Choice<'metric'>[] {
  const { spec, data, points, runs } = figure;
  const { y, x = [] } = spec;
  if (!y) return [];
  const keysOf = (names: (string | undefined)[]) => new Set(names.map((name) => columnKey(name ?? '')));
  const settings = keysOf([
    ...x,
    ...figure.layout.roles.series,
    spec.point,
    spec.facet,
    ...listedInWhere(spec).map(({ column }) => column),
  ]);
  const view = data.of(runs.at(-1) ?? data.dataset.published);
  const isDrawn = ({ name }: Metric): boolean => y.length === 1 && view.column(name) === view.column(y[0] ?? '');
  const hasValue = (metric: Metric): boolean =>
    runs.every((run) => !data.of(run).column(metric.name)?.problems.length) &&
    points.some((point) => point.view.sample(metric, point.rows).value !== null);
  const needsDirection = spec.pick || spec.frontier || figure.kind.restsOn === 'tests';
  const others = data
    .measures(view)
    .filter(({ name, better }) => (better || !needsDirection) && !settings.has(columnKey(name)))
    .filter((metric) => !isDrawn(metric) && hasValue(metric));
  const own = y.map((name) => data.metric(name).label).join(', ');
  const labels = [own, ...others.map(({ label }) => label)];
  const isShared = (label: string): boolean => labels.indexOf(label) !== labels.lastIndexOf(label);
  return [
    { label: own, sets: { metric: null } },
    ...others.map(({ name, label }) => ({
      label: isShared(label) ? `${label} (${name})` : label,
      sets: { metric: name },
    })),
  ];
}

/** What a figure's points can be set against: one of its points, or one of its series. */
export function baselineChoices(figure: Figure): Choice<BaselineKey>[] {
  const { spec, kind, layout } = figure;
  // A history sets each value against its own past.
  if (layout.roles.spansHistory) return [];
  const series = uniqueBy(figure.series, ({ name }) => name);
  const [first, second] = series[0]?.points ?? [];
  // A kind may compare only its series, as where the points are parts of one whole.
  const comparesPoints = !first || !second || kind.compares(second, first, { ...spec, baseline: first.x });
  const titles = new Map(figure.points.map(({ x, xTitle }) => [x, xTitle]));
  const xs = !comparesPoints || titles.size < 2 ? [] : figure.categories.filter((x) => titles.has(x));
  const choices: Choice<BaselineKey>[] = [
    ...xs.map((x) => ({
      label: titles.get(x) ?? x,
      ...(series.length > 1 && { group: 'A point of each series' }),
      sets: { baseline: x, baselineSeries: null },
    })),
    ...(series.length > 1 ? series : []).map(({ name, label }) => ({
      label: label ?? '',
      ...(comparesPoints && { group: 'A series, point by point' }),
      sets: { baseline: null, baselineSeries: name },
    })),
  ];
  if (choices.length === 0) return [];

  const ownSeries = baselineSeriesOf(figure, series[0]?.facet ?? null);
  const bases = (ownSeries ? [ownSeries] : series).map((one) => ownBaseline(figure, one));
  const isOwn = ({ sets }: Choice<BaselineKey>): boolean =>
    ownSeries
      ? spec.baseline === undefined && sets.baselineSeries === ownSeries.name
      : bases.every((point) => point?.x === sets.baseline);
  const sets = { baseline: null, baselineSeries: null };
  if (choices.some(isOwn)) return choices.map((choice) => (isOwn(choice) ? { ...choice, sets } : choice));
  const label = ownSeries
    ? (bases[0]?.title ?? '')
    : figure.comparisons.length === 0
      ? 'None'
      : 'The first point of each series';
  return [{ label, sets }, ...choices];
}

export const isChosen = <Key extends keyof State>({ sets }: Choice<Key>, state: State): boolean =>
  Object.entries(sets).every(([key, value]) => JSON.stringify(state[key as Key]) === JSON.stringify(value));
