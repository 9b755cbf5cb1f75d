import { groupBy } from '../base/collections.ts';
import type { DatasetView } from './data/dataset-view.ts';
import type { RunView } from './data/run-view.ts';
import type { Scenario } from './evaluation.ts';
import type { Group } from './figures/groups.ts';
import { differingColumns } from './figures/one-scenario.ts';

/** A scenario at one setting of its parameters. */
export interface Variant extends Pick<Group, 'view' | 'rows' | 'identity'> {
  /** The value of each parameter, in the order of `data.parameters(view)`. */
  settings: string[];
}

/** Sorts rows of a run into scenarios, each a key value with its parameters. */
function variantsIn(data: DatasetView, view: RunView, rows: number[]): Variant[] {
  const parameters = data.parameters(view).flatMap((name) => view.labels(name) ?? []);
  const key = data.key === null ? null : view.labels(data.key);
  const columns = [...(key ? [key] : []), ...parameters];
  // Without these, a run that has only one of the variants would stand in for the others too.
  const telling = differingColumns(data, view, rows).map(({ column }) => column.name);
  return [...groupBy(rows, (row) => columns.map(({ codes }) => codes[row]).join()).values()].map((own) => {
    const row = own[0] as number;
    const identity = view.identityOf(row, [...(data.key === null ? [] : [data.key]), ...data.settings, ...telling]);
    return { view, rows: own, identity, settings: parameters.map((labels) => labels.nameAt(row)) };
  });
}

/** A scenario's variants in the published run, else in the newest run that has it. */
export function variantsOf(data: DatasetView, { id, dataset }: Scenario): Variant[] {
  for (const run of [dataset.published, ...dataset.runs.toReversed()]) {
    const view = data.of(run);
    const rows = view.select([{ column: data.key ?? '', names: [id], exactly: true }]);
    if (rows.length > 0) return variantsIn(data, view, rows);
  }
  return [];
}
