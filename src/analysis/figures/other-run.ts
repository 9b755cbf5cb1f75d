import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Condition, RunView } from '../data/run-view.ts';
import type { Group } from './groups.ts';
import type { Layout } from './layout.ts';
import { differingColumns, requireOneScenario } from './one-scenario.ts';
import { passing } from './where.ts';

/** Whether these names, which are some of a scenario's, fit another scenario of the run too. */
export const leavesDoubt = (data: DatasetView, view: RunView, names: Condition[], areRequests = false): boolean =>
  names.length === 0 || differingColumns(data, view, view.select(names), areRequests).length > 0;

/**
 * The rows of another run that hold the same scenario as `rows` of `from`. A tool's output often lacks some of the
 * dataset's columns; the ones that it has will do, so long as they leave no doubt which scenario is meant.
 */
export function matchingRows(
  data: DatasetView,
  { view: from, rows, identity }: Pick<Group, 'view' | 'rows' | 'identity'>,
  view: RunView,
  areRequests = false,
): number[] {
  if (view === from) return rows;
  const shared = identity.filter(({ column }) => view.labels(column));
  if (shared.length < identity.length && leavesDoubt(data, from, shared, areRequests)) return [];
  const found = view.select(shared);
  const [row] = rows;
  // Undeclared text columns count only where they tell scenarios apart: a host's name differs in every run.
  const narrowing = differingColumns(data, view, found, areRequests).flatMap(({ column }): Condition[] => {
    const name = row === undefined ? undefined : from.labels(column.name)?.nameAt(row);
    return name === undefined ? [] : [{ column: column.name, names: [name], exactly: true }];
  });
  return narrowing.length > 0 ? view.select([...shared, ...narrowing]) : found;
}

/** The published layout, filled with another run's rows. A point that the run lacks stays, as a gap. */
export function layoutOn(layout: Layout, spec: FigureSpec, data: DatasetView, run: Run): Layout {
  const view = data.of(run);
  const { roles } = layout;
  const rowsOf = (group: Group): number[] => {
    if (roles.rows !== 'scenarios') return matchingRows(data, group, view, roles.rows === 'requests');
    return group.identity.every(({ column }) => view.labels(column)) ? view.select(group.identity) : [];
  };
  const series = layout.series.map((one) => {
    const groups = one.groups.map((group) => ({ ...group, view, rows: passing(spec, data, view, rowsOf(group)) }));
    requireOneScenario(spec, roles, data, groups);
    return { ...one, groups };
  });
  return { ...layout, runs: [run], series };
}
