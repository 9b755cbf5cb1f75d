import { unique } from '../../base/collections.ts';
import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import { columnKey, listOf, quote } from '../../base/text.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Labels } from '../data/labels.ts';
import type { RunView } from '../data/run-view.ts';
import type { Roles } from '../kind.ts';
import type { Group } from './groups.ts';
import { listedInWhere } from './where.ts';

// Numbers that are set far more often than measured.
const LIKELY_SETTING =
  /(?:^|_)(?:threads|workers|procs|cores|cpus|connections|clients|concurrency|vus|size|batch|depth|level)$/;
const ROUND_COUNTER =
  /(?:^|_)(?:rounds?|runs?|reps?|repeat|repetition|trial|iter|iteration|sample|seed|index|id)(?:_|$)/;
/** Among raw requests, a text column with more names than this is an id or an address, not a setting. */
const MAX_MODES = 20;

/** The columns in which `rows` differ, of those that make a scenario; a parameter says more than the key. */
export function differingColumns(data: DatasetView, view: RunView, rows: number[], areRequests = false): Labels[] {
  if (rows.length < 2) return [];
  return [...data.parameters(view), ...(data.key ? [data.key] : [])].flatMap((name) => {
    const isImplied = areRequests && !data.isKey(name) && !data.settings.includes(name);
    const column = view.column(name, null);
    // A glance at the first rows spares indexing a million ids.
    const head = isImplied ? new Set(rows.slice(0, 200).map((row) => column?.label(row))) : null;
    if (head && (head.size > MAX_MODES || head.size === rows.length)) return [];
    const labels = view.labels(name);
    return labels && labels.firstOther(rows) !== undefined ? [labels] : [];
  });
}

function describeDifference(labels: Labels, { view, rows }: Pick<Group, 'view' | 'rows'>): string {
  const sides = [rows[0] ?? 0, labels.firstOther(rows) ?? 0].map(
    (row) => `${quote(labels.nameAt(row))} on line ${view.placeOf(row).line}`,
  );
  return `the column ${quote(labels.column.name)} has ${sides.join(' and ')} of ${view.run.table.file}`;
}

/** Says why a column counts as a parameter, where that is another figure's doing. */
function blameOf(name: string, spec: FigureSpec, data: DatasetView): string {
  const figure = data.impliedBy(name);
  if (!figure || (figure.id === spec.id && figure.source.file === spec.source.file)) return '';
  const { file, line } = figure.source;
  return ` ${quote(name)} counts as a parameter because the figure ${quote(figure.id)} (${file}:${line}) tells its points apart by it.`;
}

const pointName = ({ x, series, facet }: Group): string =>
  quote([facet?.text, series?.text, x.text].filter(Boolean).join(', ') || 'all requests');

/** Throws a Problem if a point's rows are not all rounds of one scenario. */
export function requireOneScenario(spec: FigureSpec, roles: Roles, data: DatasetView, groups: Group[]): void {
  if (roles.rows === 'scenarios') return;
  if (
    data.dataset.spec.detail === 'histogram' &&
    roles.rows === 'rounds' &&
    groups.some(({ rows }) => rows.length > 1)
  ) {
    const message = `The figure ${quote(spec.id)} would take the buckets of a histogram for rounds.`;
    throw new Problem(error('invalid-histogram', spec.source, message, 'Draw it with "kind: latency" and "total".'));
  }
  for (const group of groups) {
    const [first, ...others] = differingColumns(data, group.view, group.rows, roles.rows === 'requests');
    if (!first) continue;
    const { name } = first.column;
    const also =
      others.length > 0 ? ` They also differ in ${listOf(others.map(({ column }) => quote(column.name)))}.` : '';
    const message = `Two scenarios land on the point ${pointName(group)} of the figure ${quote(spec.id)}: ${describeDifference(first, group)}.${also}${blameOf(name, spec, data)}`;
    const asRounds = data.isKey(name)
      ? 'give them the same key'
      : `list the real "parameters" in ${data.dataset.source.file}`;
    const fix = `Choose one with "where: { ${name}: … }", or show both with "series: ${name}". If they are rounds of one scenario, ${asRounds}.`;
    throw new Problem(error('mixed-scenarios', spec.source, message, fix));
  }
}

/** Whether every point has the same few values in a column, as a grid of settings gives and no measurement does. */
function isGrid(name: string, groups: Group[]): boolean {
  if (groups.length < 2 || ROUND_COUNTER.test(columnKey(name))) return false;
  let grid: number[] | undefined;
  for (const { view, rows } of groups) {
    const values = view.column(name, null)?.values;
    const own = unique(rows.map((row) => values?.[row] ?? Number.NaN)).sort((a, b) => a - b);
    grid ??= own;
    if (own.length > MAX_MODES || own.length !== grid.length || own.some((value, at) => value !== grid?.[at]))
      return false;
  }
  // Steps of one are a counter, or a count that varies a little.
  return !!grid?.slice(1).some((value, at) => value - (grid[at] as number) > 1);
}

/** Warns where rounds differ in a number that looks like a setting, and the dataset does not say. */
export function warnOfHiddenSettings(
  spec: FigureSpec,
  roles: Roles,
  data: DatasetView,
  groups: Group[],
  diagnostics: Diagnostic[],
): void {
  const group = groups.find(({ rows }) => rows.length > 1);
  if (!group || data.dataset.spec.parameters) return;
  const drawn = roles.named.map(([name]) => columnKey(name));
  const chosen = listedInWhere(spec)
    .map(({ column }) => columnKey(column))
    .filter((key) => !ROUND_COUNTER.test(key));
  for (const { name, kind } of group.view.run.table.columns) {
    const key = columnKey(name);
    if (kind !== 'number' || drawn.includes(key)) continue;
    if (!LIKELY_SETTING.test(key) && !chosen.includes(key) && !isGrid(name, groups)) continue;
    const mixed = groups.find(({ view, rows }) => view.labels(name)?.firstOther(rows) !== undefined);
    const labels = mixed?.view.labels(name);
    if (!mixed || !labels) continue;
    const message = `The figure ${quote(spec.id)} takes the rows of ${pointName(mixed)} as rounds of one scenario, but ${describeDifference(labels, mixed)}.`;
    const fix = `If it is a setting, add "where: { ${name}: … }" or "series: ${name}". If not, list the real "parameters" in ${data.dataset.source.file}.`;
    diagnostics.push(warning('possible-parameter', spec.source, message, fix));
  }
}
