import { attempt, type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { type KeyPath, placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { namingColumns } from '../data/dataset-view.ts';

/** Whether `name` stands for the dataset's runs. A column of that name wins, unless the figure lists runs. */
export const meansRun = (name: string, spec: FigureSpec, data: DatasetView): boolean =>
  columnKey(name) === 'run' && (spec.runs !== undefined || !data.published.column(name));

export const spansRuns = (spec: FigureSpec, data: DatasetView): boolean =>
  namingColumns(spec).some((name) => meansRun(name, spec, data));

export const kindOf = (spec: FigureSpec): NonNullable<FigureSpec['kind']> => spec.kind ?? 'bar';

function runsOf(spec: FigureSpec, data: DatasetView): Run[] {
  const { name, runs, published } = data.dataset;
  if (!spec.runs) return spansRuns(spec, data) ? runs : [published];
  const ids = runs.map(({ id }) => id);
  const unknown = spec.runs.flatMap((id, index) =>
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
  return [...new Set(spec.runs)].flatMap((id) => runs.filter((run) => run.id === id));
}

type Mistake = [isMade: unknown, key: string, problem: string, fix: string];

function mistakesIn(spec: FigureSpec, data: DatasetView): Mistake[] {
  const kind = kindOf(spec);
  const shared: Mistake[] = [
    [
      (spec.runs?.length ?? 0) > 1 && !spansRuns(spec, data),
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
      spec.baselineSeries && !spec.series && (spec.y?.length ?? 0) < 2,
      'baselineSeries',
      'has a "baselineSeries" but no series',
      'Add "series", or use "baseline".',
    ],
    [
      spec.fit && (kind === 'latency' || spec.point),
      'fit',
      'cannot have a "fit", which needs a count such as threads as x',
      'Remove "fit", or use a line figure without "point".',
    ],
  ];
  if (kind !== 'latency') {
    const latencyKey = (['segments', 'total', 'percentileColumns'] as const).find((key) => spec[key] !== undefined);
    if (latencyKey && !spec.y)
      return [[true, latencyKey, `has "${latencyKey}", which is for latency figures`, 'Add "kind: latency".']];
    return [
      ...shared,
      [!spec.x, 'x', 'has no "x"', 'Add x: the column that names its points.'],
      [!spec.y, 'y', 'has no "y"', 'Add y: the column that was measured.'],
      [
        spec.series && (spec.y?.length ?? 0) > 1,
        'series',
        'has both "series" and a list as "y"',
        'Keep one: each makes the series.',
      ],
      [
        spec.point && (kind === 'bar' || (spec.x?.length ?? 0) > 1),
        'point',
        'has a "point", which needs a line or scatter with one measured column as x',
        'Add "kind: line" or "kind: scatter", and name one column as x.',
      ],
    ];
  }
  const percentiles = [
    ...(spec.percentiles ?? []),
    ...[...(spec.percentileColumns?.keys() ?? [])].map(percentileNamed),
  ];
  return [
    ...shared,
    [
      !spec.percentileColumns && !spec.segments && !spec.total,
      'segments',
      'has no "segments"',
      'List the columns that a request passes through, and name the whole as "total".',
    ],
    [spec.percentileColumns && !spec.x, 'x', 'has no "x"', 'Add x: the column that names the segments.'],
    [
      spec.percentileColumns?.size === 0,
      'percentileColumns',
      'names no percentile',
      'Write them as { 50: p50_us, 99: p99_us }.',
    ],
    [
      percentiles.some((percentile) => !(percentile >= 0 && percentile <= 100)),
      spec.percentiles ? 'percentiles' : 'percentileColumns',
      'has a percentile outside 0 to 100',
      'Write them as 50, 99 and 99.9.',
    ],
  ];
}

/** `99.9` or `p99.9` as a number; NaN for anything else. */
export const percentileNamed = (name: string): number => Number(/^p?(\d+(?:\.\d+)?)$/i.exec(name.trim())?.[1]);

/** Every column that a figure reads, with where it is named. */
function columnsNamed(spec: FigureSpec): [name: string, ...path: KeyPath][] {
  const listed = (key: 'x' | 'y'): [string, ...KeyPath][] => (spec[key] ?? []).map((name, index) => [name, key, index]);
  const single = (key: 'series' | 'point' | 'total'): [string, ...KeyPath][] =>
    spec[key] === undefined ? [] : [[spec[key], key]];
  const shared = [
    ...single('series'),
    ...[...(spec.where?.keys() ?? [])].map((name): [string, ...KeyPath] => [name, 'where', name]),
  ];
  if (kindOf(spec) !== 'latency') return [...shared, ...listed('x'), ...listed('y'), ...single('point')];
  if (spec.percentileColumns) {
    return [
      ...shared,
      ...listed('x'),
      ...[...spec.percentileColumns].map(([key, name]): [string, ...KeyPath] => [name, 'percentileColumns', key]),
    ];
  }
  const segments = (spec.segments ?? []).flatMap((name, index): [string, ...KeyPath][] =>
    typeof name === 'string' ? [[name, 'segments', index]] : [],
  );
  return [...shared, ...segments, ...single('total')];
}

/** The runs that a figure shows. Throws a Problem with every mistake in its keys. */
export function checkSpec(spec: FigureSpec, data: DatasetView): Run[] {
  const problems: Diagnostic[] = mistakesIn(spec, data)
    .filter(([isMade]) => isMade)
    .map(([, key, problem, fix]) =>
      error('invalid-figure', placeOf(spec.source, key), `The figure ${quote(spec.id)} ${problem}.`, fix),
    );
  const runs = attempt(problems, () => runsOf(spec, data));
  for (const [name, ...path] of runs ? columnsNamed(spec) : []) {
    const isRun = path[0] !== 'where' && path[0] !== 'y' && meansRun(name, spec, data);
    if (runs && !isRun) attempt(problems, () => data.require(name, placeOf(spec.source, ...path), runs));
  }
  if (!runs || problems.length > 0) throw new Problem(...problems);
  return runs;
}
