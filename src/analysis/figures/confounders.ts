import { groupBy, remember } from '../../base/collections.ts';
import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { columnKey, labelKey, listOf, quote } from '../../base/text.ts';
import { isNotMeasured } from '../../tables/cells.ts';
import { sourcesOf } from '../data/formula/formulas.ts';
import type { Figure, Point } from '../figure.ts';
import { namingColumns } from '../kind.ts';
import { everyPoint } from './points.ts';

/** A setting in which two points differ, beside what names them. It may be what makes their values differ. */
export interface Confounder {
  column: string;
  points: [Point, Point];
  values: [string, string];
}

/** What a benchmark is given to work with. No fair comparison varies it on the side. */
const RESOURCE =
  /(?:^|_)(?:n?threads?|workers|n?procs|processes|cores|v?cpus?|gpus?|nodes|replicas|shards|connections|clients|concurrency|parallelism|vus|batch(?:_size)?|host(?:name)?|machine|hardware|instance(?:_type)?|device|disk|arch|os|platform|compiler|region|precision)$/;
/** What it is asked to do. Tests differ in that by design, so it counts only where there is one series. */
const WORKLOAD =
  /^(?:n|level|depth|rows|items|elements)$|(?:^|_)(?:(?:input|payload|block|message|msg|buffer|value|record|data|dataset|problem)_(?:size|len|length|bytes|[kmg]i?b)|(?:queue|io)_?depth|(?:compression|opt)_level)$/;
/** What it is run on. No choice of settings changes that, so the points of a trade-off must share it. */
const TASK =
  /(?:^|_)(?:data_?set|corpus|input|workload|benchmark|test|file|host(?:name)?|machine|hardware)(?:_name|_id)?$/;
/** Text that describes a point, or is part of what it is. */
const REMARK =
  /(?:^|_)(?:versions?|rev(?:ision)?|commit|sha|command|cmd|args|env|notes?|comments?|remarks?|description|desc|summary|url|link|source|repo|label|title|name|id|author|vendor|licen[cs]e|lang(?:uage)?|family|group|category|type|kind|tags?|status|result|err(?:or)?|units?|date|time|timestamp|track)$/;

/** Names for a whole set of settings, as a key is. */
const SET_OF_SETTINGS = /^(?:config(?:uration)?|setup|topology|preset|scenario)$/;

const candidates = new WeakMap<Figure['layout'], string[]>();

/** The columns that were set, and that the figure does not tell its points apart by. */
const otherSettings = ({ layout, data, spec, kind }: Figure): string[] =>
  remember(candidates, layout, () => {
    const { roles, runs, series } = layout;
    if (kind.restsOn === 'requests' || !runs[0]) return [];
    const view = data.of(runs[0]);
    // A point that is picked from several scenarios, or is one setting of a trade-off, may vary all but its task.
    if (roles.rows === 'scenarios' || roles.measuredX !== undefined) {
      const told = [...roles.series, spec.facet, spec.point, ...(roles.namesScenarios ? [] : roles.x)];
      const isTold = (name: string): boolean => told.some((one) => one && columnKey(one) === columnKey(name));
      return view.columns.flatMap(({ name }) => (TASK.test(columnKey(name)) && !isTold(name) ? name : []));
    }
    const naming = namingColumns(roles, spec);
    const used = new Set([
      ...naming.flatMap((name) => [...sourcesOf(data.dataset.spec, name)]),
      ...roles.measured.map(columnKey),
    ]);
    const parameters = new Set(data.parameters(view).map(columnKey));
    const isByKey = naming.some((name) => data.isKey(name) || SET_OF_SETTINGS.test(columnKey(name)));
    const isOneSeries = roles.isWide ? layout.facets.length === 0 : series.length === 1;
    return view.run.table.columns.flatMap(({ name }) => {
      const key = columnKey(name);
      const isParameter = parameters.has(key);
      if (used.has(key) || data.isKey(name) || (data.dataset.spec.parameters && (!isParameter || isByKey))) return [];
      const isSet = WORKLOAD.test(key) || (isParameter && !REMARK.test(key));
      return RESOURCE.test(key) || (isSet && isOneSeries && !isByKey) ? name : [];
    });
  });

/** The value that all of a point's rounds share. One that varies from round to round was measured. */
function settingOf({ view, rows }: Point, column: string): string | null {
  const labels = view.labels(column);
  const value = rows[0] === undefined || labels?.firstOther(rows) !== undefined ? undefined : labels?.nameAt(rows[0]);
  return value === undefined || isNotMeasured(value) ? null : value;
}

const saysSo = ({ title }: Point, value: string): boolean =>
  /^\d+$/.test(value) ? title.split(/\D+/).includes(value) : title.toLowerCase().includes(value.toLowerCase());

/** What else two points differ in, unless their names say so. */
export function confoundersBetween(figure: Figure, a: Point, b: Point): Confounder[] {
  if (a.sample.value === null || b.sample.value === null) return [];
  return otherSettings(figure).flatMap((column): Confounder[] => {
    const [left, right] = [settingOf(a, column), settingOf(b, column)];
    if (left === null || right === null || labelKey(left) === labelKey(right)) return [];
    return !figure.xMetric && saysSo(a, left) && saysSo(b, right)
      ? []
      : [{ column, points: [a, b], values: [left, right] }];
  });
}

/** One example for each column that also differs between points which the figure sets side by side. */
export function confoundersIn(figure: Figure): Confounder[] {
  if (otherSettings(figure).length === 0) return [];
  const atOneX = groupBy(figure.series.flatMap(everyPoint), ({ x, facet }) => `${x}\0${facet}`);
  const pairs = [
    ...[...atOneX.values()].flatMap(([first, ...others]) => others.map((other) => [other, first as Point] as const)),
    ...figure.baselines,
    // The series of a trade-off have no x in common.
    ...(figure.xMetric
      ? figure.series.flatMap(({ points }) =>
          points.slice(0, 1).map((first) => [first, figure.points[0] as Point] as const),
        )
      : []),
  ];
  const found = new Map<string, Confounder>();
  for (const [a, b] of pairs)
    for (const one of confoundersBetween(figure, b, a)) remember(found, one.column, () => one);
  return [...found.values()];
}

/** `1 for flat and 8 for tree`. */
export const confounderValues = ({ points, values }: Confounder): string =>
  listOf(points.map(({ title }, side) => `${values[side]} for ${title}`));

/** Whether the figure's table shows the column, so that its author knows of it and its readers see it. */
export const isListed = ({ spec }: Figure, { column }: Confounder): boolean =>
  !!spec.columns?.some((listed) => columnKey(listed) === columnKey(column));

export function confounderWarnings(figure: Figure): Diagnostic[] {
  const { id, source, x = [] } = figure.spec;
  const unlisted = confoundersIn(figure).filter((one) => !isListed(figure, one));
  if (unlisted.length === 0) return [];
  const differences = listOf(
    unlisted.map((one) => `${quote(one.column)} (${confounderValues(one)})`),
    4,
  );
  const names = [...x, ...unlisted.map(({ column }) => column)].join(', ');
  const column = unlisted[0]?.column;
  const fix =
    figure.xMetric || figure.spec.pick
      ? `Keep one with "where: { ${column}: … }", or give each a panel with "facet: ${column}".`
      : `Measure them alike. If the difference is meant, show it with "x: [${names}]" or under "columns".`;
  return [warning('confounded', source, `The points of the figure ${quote(id)} also differ in ${differences}.`, fix)];
}
