import { groupBy, unique } from '../../base/collections.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Labels } from '../data/labels.ts';
import type { RunView } from '../data/run-view.ts';
import type { Group } from '../figures/groups.ts';
import { differingColumns } from '../figures/one-scenario.ts';

/** A key value at one setting of its parameters. */
export interface NamedScenario extends Pick<Group, 'view' | 'rows' | 'identity'> {
  /** The key value, with the parameters that tell it from the others of that key: `Sort (size=10)`. */
  name: string;
}

const splitBy = (rows: number[], columns: Labels[]): number[][] => [
  ...groupBy(rows, (row) => columns.map(({ codes }) => codes[row]).join()).values(),
];

function nameOf(row: number, key: Labels | null, telling: Labels[]): string {
  const given = telling.filter((labels) => labels.nameAt(row) !== '');
  const pairs = given.map((labels) => `${labels.column.name}=${labels.nameAt(row)}`).join(', ');
  const id = key?.nameAt(row);
  if (id) return pairs ? `${id} (${pairs})` : id;
  const [only] = telling.length === 1 ? given : [];
  return only && !only.areNumbers ? only.nameAt(row) : pairs || 'all rows';
}

/** Every scenario of a run, in file order. Among raw requests, an id or an address makes no scenario. */
export function scenariosIn(data: DatasetView, view: RunView, areRequests: boolean): NamedScenario[] {
  const key = data.key === null ? null : view.labels(data.key);
  const known = [...(data.key === null ? [] : [data.key]), ...data.settings];
  return splitBy(view.select([]), key ? [key] : []).flatMap((ofKey) => {
    const differing = differingColumns(data, view, ofKey, areRequests);
    const parts = splitBy(ofKey, differing);
    // A column that follows from the ones before it, such as a description, adds nothing to a name.
    const counts = differing.map((_, index) => splitBy(ofKey, differing.slice(0, index + 1)).length);
    const adding = differing.filter((_, index) => counts[index] !== counts[index - 1]);
    // Without a key, the only scenario of a run still has a name, so that no other passes for it.
    const first = key || areRequests ? [] : data.parameters(view).slice(0, 1);
    const telling = adding.length > 0 ? adding : first.flatMap((name) => view.labels(name) ?? []);
    const columns = unique([...known, ...telling.map(({ column }) => column.name)]);
    return parts.map((rows) => {
      const [row = 0] = rows;
      return { view, rows, identity: view.identityOf(row, columns), name: nameOf(row, key, telling) };
    });
  });
}

/** A scenario with all that must match, as in `scenario_id=home, connections=8`. */
export const spelledOut = ({ identity, name }: NamedScenario): string =>
  identity.flatMap(({ column, names: [value] }) => (value ? `${column}=${value}` : [])).join(', ') || name;
