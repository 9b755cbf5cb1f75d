import type { DatasetView } from '../../analysis/data/dataset-view.ts';
import type { Condition, RunView } from '../../analysis/data/run-view.ts';
import { listedInWhere, passing } from '../../analysis/figures/where.ts';
import { namingColumns } from '../../analysis/kind.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { columnKey, labelKey, listOf, quote } from '../../base/text.ts';
import { DEFAULT_KEY, indexOfColumn } from '../../importers/imported.ts';
import { rolesOf } from '../../kinds/specs.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';

/** The key and the parameters of one scenario, by column. */
export type Scenario = Map<string, string>;

/** A study's figures on one dataset. `data` is null until the dataset has a run. */
export interface Subject {
  spec: DatasetSpec;
  figures: FigureSpec[];
  data: DatasetView | null;
}

const MAX_SCENARIOS = 10_000;

export const keyOf = ({ spec }: Pick<Subject, 'spec'>): string => spec.key ?? DEFAULT_KEY;

export const distinctColumns = (names: string[]): string[] =>
  names.filter((name, at) => indexOfColumn(names, name) === at);

/** The columns that make a scenario, the key first. */
export function scenarioColumns(subject: Subject): string[] {
  const { spec, figures, data } = subject;
  const naming = figures.flatMap((figure) => {
    const roles = rolesOf(figure);
    return namingColumns(roles, figure).filter((name) => !roles.maybeMeasured?.includes(name));
  });
  // An undeclared text that is the same throughout, such as a host's name, describes that run and not the next.
  const telling = data?.parameters().filter((name) => (data.published.labels(name)?.names.length ?? 0) > 1) ?? [];
  const filtered = figures.flatMap((figure) => listedInWhere(figure).map(({ column }) => column));
  const implied = [...naming.filter((name) => columnKey(name) !== 'run'), ...telling];
  return distinctColumns([keyOf(subject), ...(spec.parameters ?? implied), ...filtered]);
}

function conditionsOf(figure: FigureSpec, subject: Subject, columns: string[]): Condition[] {
  const named = new Map(listedInWhere(figure).map(({ column, names }) => [column, names]));
  if (figure.scenarios) named.set(keyOf(subject), figure.scenarios);
  const [x, ...more] = rolesOf(figure).x;
  // With data, `order` may list only the first few points.
  if (!subject.data && figure.order && x && more.length === 0 && indexOfColumn([...named.keys()], x) < 0)
    named.set(x, figure.order);
  return [...named].map(([column, names]) => ({ column: columns[indexOfColumn(columns, column)] ?? column, names }));
}

function scenariosIn(
  view: RunView,
  conditions: Condition[],
  columns: string[],
  keep = (rows: number[]) => rows,
): Scenario[] {
  const labels = columns.flatMap((name) => {
    const column = view.labels(name);
    return column ? { name, column } : [];
  });
  const firstRows = new Map(
    keep(view.select(conditions)).map((row) => [labels.map(({ column }) => column.codes[row]).join(), row]),
  );
  return [...firstRows.values()].map((row) => new Map(labels.map(({ name, column }) => [name, column.nameAt(row)])));
}

function combinations(conditions: Condition[], figure: FigureSpec): Scenario[] {
  if (conditions.reduce((count, { names }) => count * names.length, 1) > MAX_SCENARIOS) {
    const message = `The figure ${quote(figure.id)} names more than ${MAX_SCENARIOS} scenarios.`;
    throw new Problem(error('too-many-points', figure.source, message, 'Shorten the lists in its "where".'));
  }
  return conditions.reduce<Scenario[]>(
    (partial, { column, names }) => partial.flatMap((one) => names.map((name) => new Map([...one, [column, name]]))),
    [new Map()],
  );
}

/** One figure's scenarios: those in the published run, and those with a value that only the figure names so far. */
function scenariosOfFigure(figure: FigureSpec, subject: Subject, columns: string[]): Scenario[] {
  const { data } = subject;
  const conditions = conditionsOf(figure, subject, columns);
  if (!data) return combinations(conditions, figure);
  const key = keyOf(subject);
  const isNew = (column: string, name: string): boolean => data.published.labels(column)?.codeOf(name) === undefined;
  const published = scenariosIn(data.published, conditions, columns, (rows) =>
    passing(figure, data, data.published, rows),
  );
  if (!conditions.some(({ column, names }) => names.some((name) => isNew(column, name)))) return published;

  const added = combinations(conditions, figure).flatMap((named) => {
    if (![...named].some((pair) => isNew(...pair))) return [];
    const wanted = [...named].map(([column, name]) => ({ column, names: [name] }));
    const fallbackRun = data.dataset.runs.findLast((run) => data.of(run).select(wanted).length > 0);
    if (fallbackRun) return scenariosIn(data.of(fallbackRun), wanted, columns);
    if (named.has(key) && isNew(key, named.get(key) ?? '')) return named;
    // A new value takes the other parameters of its neighbours, but not a key that names just one of them.
    const known = wanted.filter(({ column, names: [name = ''] }) => !isNew(column, name));
    const sharesKey = (data.published.labels(key)?.names.length ?? 0) < scenariosIn(data.published, [], columns).length;
    const neighbours = scenariosIn(data.published, known, sharesKey ? columns : columns.filter((name) => name !== key));
    return neighbours.map((neighbour) => new Map([...neighbour, ...named]));
  });
  return [...published, ...added];
}

const covers = (whole: Scenario, part: Scenario): boolean =>
  [...part].every(([column, value]) => whole.has(column) && labelKey(whole.get(column) ?? '') === labelKey(value));

/** Every scenario of the figures, once. Throws a Problem if one lacks a value that the command `needs`. */
export function scenariosOf(subject: Subject, columns: string[], needs: string[]): Scenario[] {
  const found = subject.figures.flatMap((figure) =>
    scenariosOfFigure(figure, subject, columns).map((scenario) => ({ figure, scenario })),
  );
  const scenarios = new Map<string, Scenario>();
  const fullest = found.reduce((most, { scenario }) => Math.max(most, scenario.size), 0);
  for (const { figure, scenario } of found) {
    // One figure may leave open what another spells out.
    if (
      scenario.size < fullest &&
      found.some((other) => other.scenario.size > scenario.size && covers(other.scenario, scenario))
    )
      continue;
    const missing = needs.filter((name) => !scenario.has(name));
    if (missing[0] !== undefined) {
      const message = `The command needs ${listOf(missing.map((name) => `{${name}}`))}, and neither the data nor the figure ${quote(figure.id)} says which values to measure.`;
      const how = missing[0] === keyOf(subject) ? 'scenarios: [a, b]' : `where: { ${missing[0]}: [a, b] }`;
      throw new Problem(error('measure-unnamed-points', figure.source, message, `Name them in the figure: "${how}".`));
    }
    const ordered = new Map(
      columns.flatMap((name): [string, string][] => (scenario.has(name) ? [[name, scenario.get(name) ?? '']] : [])),
    );
    scenarios.set(JSON.stringify([...ordered].map(([name, value]) => [name, labelKey(value)])), ordered);
  }
  const [first] = subject.figures;
  if (scenarios.size > 0 || !first) return [...scenarios.values()];
  const message = `No row of the published run meets all the conditions of the figure ${quote(first.id)}.`;
  throw new Problem(error('empty-figure', first.source, message, 'Loosen its "where" or its "scenarios".'));
}

/** `fast, workers=4`. */
export const scenarioName = (scenario: Scenario, key: string): string =>
  [...scenario]
    .flatMap(([column, value]) => (value === '' ? [] : column === key ? value : `${column}=${value}`))
    .join(', ');
