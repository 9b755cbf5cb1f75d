import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { labelKey, quote } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { namingColumns } from '../data/dataset-view.ts';
import type { Metric } from '../figure.ts';
import { kindOf, meansRun } from './check-spec.ts';
import { type Group, groupRows, tooManyPoints } from './groups.ts';
import { requireOneScenario, warnOfHiddenSettings } from './one-scenario.ts';
import { naturalOrder, pointOrder } from './order.ts';
import { settingTitle } from './titles.ts';

const MAX_BARS = 500;

export interface SeriesLayout {
  name: string | null;
  label: string | null;
  metrics: Metric[];
  groups: Group[];
}

/** Which points a figure has, and in what order. It comes from the published run, whichever run is judged. */
export interface Layout {
  runs: Run[];
  /** The column that names the points, where there is just one. */
  xColumn: Metric | null;
  xTitle: string;
  seriesTitle: string | null;
  categories: string[];
  series: SeriesLayout[];
}

export const hasRawRequests = (spec: FigureSpec): boolean => kindOf(spec) === 'latency' && !spec.percentileColumns;

/** The measured columns of a figure, the one that sets its unit first. */
function measuredColumns(spec: FigureSpec): string[] {
  if (kindOf(spec) !== 'latency') return spec.y ?? [];
  if (spec.percentileColumns) return [...spec.percentileColumns.values()];
  return [
    ...(spec.total === undefined ? [] : [spec.total]),
    ...(spec.segments ?? []).filter((segment) => typeof segment === 'string'),
  ];
}

/** Metrics that share an axis, set to be shown in one unit. */
function onOneAxis(spec: FigureSpec, metrics: Metric[]): Metric[] {
  const [first] = metrics;
  if (!first) {
    throw new Problem(
      error(
        'invalid-figure',
        spec.source,
        `The figure ${quote(spec.id)} has no measured column.`,
        'Name one as "total" or among "segments".',
      ),
    );
  }
  const odd = metrics.find(({ unit }) => unit !== first.unit && !(unit && first.unit && converter(unit, first.unit)));
  if (odd) {
    const [a, b] = [first, odd].map(({ name, unit }) => `${quote(name)} (${unit ?? 'no unit'})`);
    const fix = "Give each a figure of its own, or declare their units in the dataset's YAML.";
    throw new Problem(
      error(
        'unit-mismatch',
        placeOf(spec.source, 'y'),
        `${a} and ${b} cannot share the axis of the figure ${quote(spec.id)}.`,
        fix,
      ),
    );
  }
  const isMixed = metrics.some(({ unit }) => unit !== first.unit);
  const display = metrics.find((metric) => metric.display)?.display ?? (isMixed ? first.unit : null);
  return metrics.map((metric) => (metric.display === display ? metric : { ...metric, display }));
}

export function layOut(spec: FigureSpec, data: DatasetView, runs: Run[], diagnostics: Diagnostic[]): Layout {
  const isRaw = hasRawRequests(spec);
  const xColumns = isRaw ? [] : namingColumns({ point: spec.point, x: spec.x });
  const metrics = onOneAxis(
    spec,
    [...new Set(measuredColumns(spec))].map((name) => data.metric(name)),
  );
  // A column that cannot be read may look like a parameter, so say what is wrong with it first.
  for (const run of runs) for (const metric of metrics) data.of(run).values(metric);

  const groups = groupRows(spec, data, runs, xColumns, diagnostics);
  requireOneScenario(spec, data, groups, isRaw);
  if (!isRaw) warnOfHiddenSettings(spec, data, groups, diagnostics);
  const isWide = kindOf(spec) !== 'latency' && metrics.length > 1;
  if (kindOf(spec) === 'bar' && groups.length * metrics.length > MAX_BARS) throw tooManyPoints(spec, MAX_BARS, 'bars');

  const names = pointOrder(spec, groups, diagnostics);
  const ranks = new Map(names.map(({ text }, rank) => [labelKey(text), rank]));
  const rankOf = ({ x }: Group): number => ranks.get(labelKey(x.text)) ?? 0;
  const ordered = groups
    .map((group) => ({ ...group, x: names[rankOf(group)] ?? group.x }))
    .sort((a, b) => rankOf(a) - rankOf(b));

  const columnOf = (name: string): Metric | null => (meansRun(name, spec, data) ? null : data.metric(name));
  const titleOf = (name: string): string => columnOf(name)?.label ?? 'Run';
  const bySeries = groupBy(ordered, ({ series }) => labelKey(series?.text ?? ''));
  let series: SeriesLayout[] = [{ name: null, label: null, metrics, groups: ordered }];
  if (isWide)
    series = metrics.map((metric) => ({ name: metric.name, label: metric.label, metrics: [metric], groups: ordered }));
  else if (spec.series !== undefined) {
    const column = columnOf(spec.series);
    series = naturalOrder(spec, groups, (group) => group.series).map(({ text }) => ({
      name: text,
      label: settingTitle(text, column),
      metrics,
      groups: bySeries.get(labelKey(text)) ?? [],
    }));
  }
  const [onlyColumn] = xColumns.length === 1 ? xColumns : [];
  return {
    runs,
    xColumn: onlyColumn === undefined ? null : columnOf(onlyColumn),
    xTitle: isRaw ? 'Segment' : xColumns.map(titleOf).join(' / '),
    seriesTitle: spec.series === undefined ? null : titleOf(spec.series),
    categories: names.map(({ text }) => text),
    series,
  };
}
