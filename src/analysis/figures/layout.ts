import { groupBy, remember } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { columnKey, labelKey, quote } from '../../base/text.ts';
import { converter, usualDirection } from '../../base/units.ts';
import { declaredUnitOf, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Metric } from '../figure.ts';
import type { Roles } from '../kind.ts';
import { timeOf } from './bounds.ts';
import { meansRun } from './check-spec.ts';
import { type Group, groupRows, type Name, type Plan, tooManyPoints } from './groups.ts';
import { differingColumns, requireOneScenario, warnOfHiddenSettings } from './one-scenario.ts';
import { naturalOrder, pointOrder } from './order.ts';
import { settingTitle } from './titles.ts';
import { cutRoundsWarnings } from './where.ts';

const MAX_PANELS = 1000;

export interface Facet {
  name: string;
  label: string;
}

export interface SeriesLayout {
  name: string | null;
  label: string | null;
  facet: Facet | null;
  metrics: Metric[];
  groups: Group[];
}

/** Which points a figure has, and in what order. It comes from the published run, whichever run is judged. */
export interface Layout {
  roles: Roles;
  runs: Run[];
  /** The column that names the points, where there is just one. */
  xColumn: Metric | null;
  xTitle: string;
  /** Whether the points' positions are times. */
  isTime: boolean;
  seriesTitle: string | null;
  facets: Facet[];
  categories: string[];
  /** What readers see in place of those names that the dataset gives a label. */
  labels: ReadonlyMap<string, string>;
  /** Panel by panel. */
  series: SeriesLayout[];
}

/** Beside a sure time, a name such as `tests_s` is drawn as one too. It stays in doubt until its unit is declared. */
function asTimes(data: DatasetView, metrics: Metric[]): Metric[] {
  if (!metrics.some(({ unit }) => unit && usualDirection(unit) === 'lower')) return metrics;
  return metrics.map((metric) => {
    const { timeOrRate } = readColumnName(metric.name);
    const isOpen =
      timeOrRate &&
      declaredUnitOf(data.dataset.spec, metric.name) === undefined &&
      usualDirection(metric.unit ?? '') !== 'lower';
    return isOpen ? { ...metric, unit: timeOrRate, better: null, doubtedDirection: 'lower' } : metric;
  });
}

/** Metrics that share an axis, set to be shown in one unit. */
function onOneAxis(spec: FigureSpec, metrics: Metric[]): Metric[] {
  const first = metrics[0] as Metric;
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

/** The roles, with the points named by the columns in which a series' rows differ: by one, if one tells all apart. */
function namedByScenario(plan: Plan, runs: Run[]): Roles {
  const { roles, data } = plan;
  const series = groupRows(plan, runs, []);
  const differing = series.flatMap(({ view, rows }) =>
    differingColumns(data, view, rows).map(({ column }) => column.name),
  );
  const candidates = [...new Set(differing)].filter((name) => columnKey(name) !== columnKey(roles.measuredX ?? ''));
  const tellsAll = (name: string): boolean =>
    series.every(({ view, rows }) =>
      [...groupBy(rows, (row) => view.labels(name)?.codes[row]).values()].every(
        (same) => differingColumns(data, view, same).length === 0,
      ),
    );
  const only = candidates.find(tellsAll);
  if (candidates.length > 0) return { ...roles, x: only === undefined ? candidates : [only] };
  // With no setting to go by, rows with one x are rounds of one point.
  return { ...roles, x: roles.measuredX === undefined ? [] : [roles.measuredX] };
}

/** The groups with their dates as positions; null unless every x is a date that reads in just one way. */
function onTimeAxis({ roles }: Plan, groups: Group[]): Group[] | null {
  const [column = ''] = roles.x;
  if (!roles.hasAxis || roles.x.length !== 1 || groups[0]?.view.column(column)?.kind !== 'date') return null;
  const timed = groups.map((group) => ({ ...group, x: { ...group.x, number: timeOf(group.x.text) } }));
  return timed.every(({ x }) => x.number !== null) ? timed : null;
}

export function layOut(declared: Plan, runs: Run[], diagnostics: Diagnostic[]): Layout {
  const { spec, data, limit } = declared;
  const metricsFor = (groups: Group[]): Metric[] => {
    const columns = [...new Set(declared.roles.measured)].map((name) => data.metricIn(name, [{ groups }]));
    return declared.roles.hasOwnUnits ? columns : onOneAxis(spec, asTimes(data, columns));
  };
  // A column that cannot be read may look like a parameter, so say what is wrong with it first.
  for (const metric of metricsFor([])) for (const run of runs) data.of(run).values(metric);

  const roles = declared.roles.namesScenarios ? namedByScenario(declared, runs) : declared.roles;
  const plan = { ...declared, roles };
  const untimed = groupRows(plan, runs, diagnostics);
  const timed = onTimeAxis(plan, untimed);
  const groups = timed ?? untimed;
  requireOneScenario(spec, roles, data, groups);
  if (roles.rows === 'rounds') {
    warnOfHiddenSettings(spec, roles, data, groups, diagnostics);
    diagnostics.push(...cutRoundsWarnings(spec, data, groups));
  }
  if (!spec.top && groups.length * (roles.isWide ? new Set(roles.measured).size : 1) > limit.most)
    throw tooManyPoints(plan);

  const names = pointOrder(spec, groups, diagnostics);
  const ranks = new Map(names.map(({ text }, rank) => [labelKey(text), rank]));
  const byRank = groupBy(groups, ({ x }) => ranks.get(labelKey(x.text)) ?? 0);
  // Of `4` and `4.0`, every series takes the first spelling.
  const ordered = names.flatMap((x, rank) =>
    (byRank.get(rank) ?? []).map((group) => (group.x.text === x.text ? group : { ...group, x })),
  );

  const columnOf = ([name, ...others]: string[]): Metric | null =>
    name === undefined || others.length > 0 || meansRun(name, spec, data) ? null : data.metric(name);
  const titleOf = (columns: string[]): string => columns.map((name) => columnOf([name])?.label ?? 'Run').join(' / ');
  /** Splits groups by one of their names, in the order of the whole figure. */
  const splitter = (nameOf: (group: Group) => Name | null, columns: string[]) => {
    const column = columnOf(columns);
    const parts = naturalOrder(spec, groups, nameOf).map(({ text, label }) => ({
      name: text,
      label: label ?? settingTitle(text, column),
    }));
    return (some: Group[]): [Facet, Group[]][] => {
      const byName = groupBy(some, (group) => labelKey(nameOf(group)?.text ?? ''));
      return parts.flatMap((part) => {
        const own = byName.get(labelKey(part.name));
        return own ? [[part, own]] : [];
      });
    };
  };

  const panels: [Facet | null, Group[]][] =
    spec.facet === undefined ? [[null, ordered]] : splitter(({ facet }) => facet, [spec.facet])(ordered);
  if (panels.length > MAX_PANELS) throw tooManyPoints({ ...plan, limit: { most: MAX_PANELS, things: 'panels' } });
  const bySeries = splitter(({ series }) => series, roles.series);
  const series = panels.flatMap(([facet, own]): SeriesLayout[] => {
    // Where each row has its unit, a panel need not share the others'.
    const metrics = metricsFor(own);
    if (roles.isWide)
      return metrics.map((metric) => ({
        name: metric.name,
        label: metric.label,
        facet,
        metrics: [metric],
        groups: own,
      }));
    if (roles.series.length === 0) return [{ name: null, label: null, facet, metrics, groups: own }];
    return bySeries(own).map(([{ name, label }, groups]) => ({
      name,
      label,
      facet,
      metrics: roles.hasOwnUnits ? metricsFor(groups) : metrics,
      groups,
    }));
  });
  return {
    roles,
    runs,
    xColumn: columnOf(roles.x),
    xTitle: roles.xTitle ?? titleOf(roles.x),
    isTime: timed !== null,
    seriesTitle: roles.series.length === 0 ? null : titleOf(roles.series),
    facets: panels.flatMap(([facet]) => facet ?? []),
    categories: names.map(({ text }) => text),
    labels: new Map(names.flatMap(({ text, label }) => (label === undefined ? [] : [[text, label]]))),
    series,
  };
}

const knownPanels = new WeakMap<Layout, Layout[]>();

/** The layout of each panel. A figure without a `facet` is its own only panel. */
export const panelLayouts = (layout: Layout): Layout[] =>
  layout.facets.length === 0 ? [layout] : remember(knownPanels, layout, () => splitByFacet(layout));

function splitByFacet(layout: Layout): Layout[] {
  return [...groupBy(layout.series, ({ facet }) => facet as Facet)].map(([facet, series]) => {
    const present = new Set(series.flatMap(({ groups }) => groups.map(({ x }) => x.text)));
    return { ...layout, facets: [facet], series, categories: layout.categories.filter((x) => present.has(x)) };
  });
}

/** A point's name as readers see it. */
export const labelOf = ({ labels }: Pick<Layout, 'labels'>, x: string): string => labels.get(x) ?? x;
