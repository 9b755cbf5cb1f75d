import type { Labels } from '../../analysis/data/labels.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { likenessToSystems } from './alternatives.ts';
import type { Roles } from './columns.ts';
import { namesTests } from './measures.ts';
import { groupsOf } from './plain-roles.ts';

/** A part of a table that fits one figure, with one scenario on each point. */
export interface View {
  where: Map<string, string[]>;
  x: Labels[];
  series: Labels | null;
  /** The first row of each scenario. */
  rows: number[];
}

const MAX_SERIES = 8;
const MAX_POINTS = 100;

export const namesIn = (column: Labels, rows: number[]): string[] => unique(rows.map((row) => column.nameAt(row)));

export const isOrdered = ({ areNumbers, column }: Labels): boolean =>
  (areNumbers && !namesTests(column)) || column.kind === 'date';

/** The fewest of `columns` that tell as many of `rows` apart as all do. The later ones go first; `fixed` stay. */
export function fewest(columns: Labels[], rows: number[], fixed: Labels[] = []): Labels[] {
  const countBy = (some: Labels[]): number => groupsOf(rows, [...fixed, ...some]).length;
  const count = countBy(columns);
  let kept = columns;
  for (const column of columns.toReversed()) {
    const others = kept.filter((other) => other !== column);
    if (countBy(others) === count) kept = others;
  }
  return [...fixed, ...kept];
}

export const narrowed = (where: View['where'], column: Labels, rows: number[]): View['where'] =>
  new Map(where).set(column.column.name, namesIn(column, rows));

/** Joins the groups that ran the same steps of one parameter, as `sort/stable` and `sort/unstable` do. None becomes all the rows. */
function sameStepsTogether(groups: number[][], parameters: Labels[], rowCount: number): number[][] {
  const stepsOf = (group: number[]): string =>
    parameters.map((column) => namesIn(column, group).sort().join()).join(';');
  return [...groupBy(groups, stepsOf).values()].flatMap((alike) => {
    const rows = alike.flat();
    const varying = parameters.filter((column) => namesIn(column, rows).length > 1);
    return varying.length === 1 && alike.length <= MAX_SERIES && rows.length < rowCount ? [rows] : alike;
  });
}

function viewsIn(roles: Roles, rows: number[], where: View['where']): View[] {
  const { key, parameters } = roles;
  const all = [...(key ? [key] : []), ...parameters];
  const isFilled = (column: Labels): boolean => !namesIn(column, rows).includes('');
  const size = (column: Labels): number => namesIn(column, rows).length;
  const filled = parameters.filter(isFilled);
  // One or two parameters make a better axis than the key, which would only name the points.
  const plain = groupsOf(rows, filled).length === rows.length ? fewest(filled, rows) : null;
  const isGrid = (columns: Labels[]): boolean =>
    columns.reduce((cells, column) => cells * size(column), 1) <= rows.length * 1.5;
  const keyNames = key && size(key) === rows.length && (plain?.length ?? 0) < 2 && !plain?.[0]?.areNumbers;
  const partial = all.filter((column) => !isFilled(column));
  const naming =
    plain && !keyNames && isGrid(plain) ? plain : fewest(partial, rows, fewest(all.filter(isFilled), rows));
  const [first] = naming;
  if (!first)
    return [{ where, x: [all.find(isFilled) ?? all[0]].flatMap((column) => column ?? []), series: null, rows }];

  // Benchmarks that have different parameters each get a figure, and those that have none share one.
  if (naming.length > 1 && isFilled(first) && (!naming.every(isFilled) || (first === key && !isGrid(naming)))) {
    const groups = groupsOf(rows, [first]);
    const single = groups.filter((group) => group.length === 1).flat();
    const swept = sameStepsTogether(
      groups.filter((group) => group.length > 1),
      naming.slice(1),
      rows.length,
    );
    return [...swept, ...(single.length > 0 ? [single] : [])].flatMap((group) =>
      viewsIn(roles, group, narrowed(where, first, group)),
    );
  }
  const likeness = (labels: Labels): number =>
    size(labels) > MAX_SERIES ? -2 : likenessToSystems(labels.column, namesIn(labels, rows), labels === key);
  const [x = first, ...others] = naming.toSorted(
    (a, b) => Number(isOrdered(b)) - Number(isOrdered(a)) || likeness(a) - likeness(b) || size(b) - size(a),
  );
  const splitting = naming.filter((column) => column !== x && isFilled(column));
  const facet = others.length > 1 && isGrid(naming) && splitting.sort((a, b) => likeness(b) - likeness(a)).at(-1);
  if (facet) return groupsOf(rows, [facet]).flatMap((group) => viewsIn(roles, group, narrowed(where, facet, group)));

  // Sizes that happen to differ tell the rows apart, but one line must not run through several systems.
  const mayBeSeries = (column: Labels): boolean =>
    isOrdered(x) && !isOrdered(column) && isFilled(column) && size(column) > 1 && size(column) < rows.length;
  if (others.length === 0)
    others.push(...parameters.filter((column) => mayBeSeries(column) && size(column) <= MAX_SERIES).slice(0, 1));
  const [series] = others;
  // A line for each series needs no full grid.
  const hasSeries = series && others.length === 1 && (isGrid(naming) || isOrdered(x)) && size(series) <= MAX_SERIES;
  const view = hasSeries ? { where, x: [x], series, rows } : { where, x: naming, series: null, rows };
  if (rows.length <= MAX_POINTS || (isOrdered(x) && view.x.length === 1 && rows.length <= MAX_POINTS * 50))
    return [view];
  const shown = groupsOf(rows, [x])
    .slice(0, Math.max(1, Math.floor((size(x) * MAX_POINTS) / rows.length)))
    .flat();
  return shown.length < rows.length ? viewsIn(roles, shown, narrowed(where, x, shown)) : [view];
}

/** A latency figure has series but no x, so a view that has both becomes one for each x. */
export const withoutX = (view: View): View[] => {
  const {
    where,
    x: [x],
    series,
    rows,
  } = view;
  if (!x || !series) return [view];
  return groupsOf(rows, [x]).map((group) => ({
    where: narrowed(where, x, group),
    x: [series],
    series: null,
    rows: group,
  }));
};

/** The first row of each scenario. */
export function scenariosOf({ rowCount, key, parameters }: Roles): number[] {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  return groupsOf(rows, [...(key ? [key] : []), ...parameters]).map(([row = 0]) => row);
}

/** Ways to show the scenarios at `rows`, in order. A tool's total is left out, and its unlike tests stay apart. */
export function viewsOf(roles: Roles, rows: number[]): View[] {
  const { key, parameters, showing, metrics } = roles;
  const parts = rows.filter((row) => showing?.total === undefined || key?.nameAt(row) !== showing.total);
  const hasTotal = key && parts.length > 0 && parts.length < rows.length;
  const [shown, where] = hasTotal ? [parts, narrowed(new Map(), key, parts)] : [rows, new Map()];
  const tests = parameters.find(({ column }) => column.name === (metrics ?? showing?.apart));
  if (!tests || tests.names.length < 2 || tests.names.includes('')) return viewsIn(roles, shown, where);
  return groupsOf(shown, [tests]).flatMap((group) => viewsIn(roles, group, narrowed(where, tests, group)));
}
