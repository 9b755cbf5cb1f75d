import { attempt, type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Figure } from '../figure.ts';
import { columnsAt, type Measuring, type Mistake, type NamedColumn, namingColumns, type Roles } from '../kind.ts';

/** Whether `name` stands for the dataset's runs. A column of that name wins, unless the figure lists runs. */
export const meansRun = (name: string, spec: FigureSpec, data: DatasetView): boolean =>
  columnKey(name) === 'run' && (spec.runs !== undefined || !data.published.column(name));

export const spansRuns = (spec: FigureSpec, roles: Roles, data: DatasetView): boolean =>
  namingColumns(roles, spec).some((name) => meansRun(name, spec, data));

/** A mistake in the key `key`. `problem` follows "The figure …". */
export const invalidFigure = (spec: FigureSpec, key: string, problem: string, fix: string): Diagnostic =>
  error('invalid-figure', placeOf(spec.source, key), `The figure ${quote(spec.id)} ${problem}.`, fix);

function chosenRuns({ runs: wanted }: FigureSpec, { dataset: { runs } }: DatasetView): Run[] {
  if (!wanted) return runs;
  if (!Array.isArray(wanted)) return runs.slice(-wanted.last);
  return [...new Set(wanted)].flatMap((id) => runs.filter((run) => run.id === id));
}

/** The runs that a reader sees in a figure. */
export const shownRuns = ({ spec, data, layout, runs }: Figure): Run[] =>
  layout.roles.spansHistory ? chosenRuns(spec, data) : runs;

function runsOf(spec: FigureSpec, roles: Roles, data: DatasetView): Run[] {
  const { name, runs, published } = data.dataset;
  if (!spec.runs) return spansRuns(spec, roles, data) ? runs : [published];
  const ids = runs.map(({ id }) => id);
  const unknown = (Array.isArray(spec.runs) ? spec.runs : []).flatMap((id, index) =>
    ids.includes(id)
      ? []
      : error(
          'unknown-run',
          placeOf(spec.source, 'runs', index),
          `The dataset ${quote(name)} has no run ${quote(id)}.`,
          suggest(id, ids, 'runs'),
        ),
  );
  if (unknown.length > 0) throw new Problem(...unknown);
  return roles.spansHistory ? [published] : chosenRuns(spec, data);
}

const sharedMistakes = (spec: FigureSpec, roles: Roles, data: DatasetView): Mistake[] => [
  [
    ((Array.isArray(spec.runs) ? spec.runs.length : spec.runs?.last) ?? 0) > 1 &&
      !roles.spansHistory &&
      !spansRuns(spec, roles, data),
    'runs',
    'shows several runs without telling them apart',
    'Add "series: run".',
  ],
  [
    spec.scenarios && data.key === null,
    'scenarios',
    'lists scenarios, but its dataset has no key column',
    'Name one with "key" in the dataset\'s YAML, or select rows with "where".',
  ],
  [
    spec.baselineSeries && roles.series.length === 0 && !roles.isWide,
    'baselineSeries',
    'has a "baselineSeries" but no series',
    'Add "series", or use "baseline".',
  ],
  [spec.sort && spec.order, 'sort', 'has both "sort" and "order"', 'Keep one: each sets the order of the points.'],
  [spec.scales && spec.facet === undefined, 'scales', 'has "scales" but no panels', 'Add "facet", or use "scale".'],
  [
    spec.facet !== undefined &&
      [...roles.x, ...roles.series, ...roles.measured].some((name) => columnKey(name) === columnKey(spec.facet ?? '')),
    'facet',
    'makes its panels by a column that it already draws',
    'Name another column as "facet".',
  ],
];

/** The runs that a figure shows. Throws a Problem with every mistake in its keys. */
export function checkSpec(kind: Measuring, spec: FigureSpec, data: DatasetView): Run[] {
  const roles = kind.roles(spec);
  const problems = [...sharedMistakes(spec, roles, data), ...kind.mistakes(spec)]
    .filter(([isMade]) => isMade)
    .map(([, key, problem, fix]) => invalidFigure(spec, key, problem, fix));
  const runs = attempt(problems, () => runsOf(spec, roles, data));
  const filtered = [...(spec.where?.keys() ?? [])].map((name): NamedColumn => [name, 'where', name]);
  for (const [name, ...path] of [...filtered, ...roles.named, ...columnsAt('facet', spec.facet)]) {
    const isRun = path[0] !== 'where' && path[0] !== 'y' && meansRun(name, spec, data);
    const holders = runs && roles.spansHistory && path[0] === 'y' ? [...runs, ...data.dataset.runs] : runs;
    if (holders && !isRun) attempt(problems, () => data.require(name, placeOf(spec.source, ...path), holders));
  }
  if (!runs || problems.length > 0) throw new Problem(...problems);
  return runs;
}
