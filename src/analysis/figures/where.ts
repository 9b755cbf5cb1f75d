import { remember } from '../../base/collections.ts';
import { type Diagnostic, error, type Place, Problem, warning } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { WhereTest } from '../../model/schemas/figure.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Condition, RunView } from '../data/run-view.ts';
import { readBound, timeOf } from './bounds.ts';

/** The entries of `where` that list their values. */
export const listedInWhere = ({ where }: Pick<FigureSpec, 'where'>): Condition[] =>
  [...(where ?? [])].flatMap(([column, names]) => (Array.isArray(names) ? { column, names } : []));

const testsInWhere = ({ where }: FigureSpec): [column: string, WhereTest][] =>
  [...(where ?? [])].flatMap(([column, test]) => (Array.isArray(test) ? [] : [[column, test] as [string, WhereTest]]));

/** The values that a figure lists, in `scenarios` and in `where`. */
export function filtersOf(spec: FigureSpec, data: DatasetView): Condition[] {
  const where = listedInWhere(spec);
  return spec.scenarios && data.key ? [{ column: data.key, names: spec.scenarios }, ...where] : where;
}

/** `*` stands for any text and `?` for one character. Only the last `*` is ever retried, so no pattern is slow. */
export function isLike(name: string, pattern: string): boolean {
  const [text, wanted] = [[...name], [...pattern]];
  let [at, next, star, resumeAt] = [0, 0, -1, 0];
  while (at < text.length) {
    if (wanted[next] === '*') [star, resumeAt] = [next++, at];
    else if (wanted[next] === '?' || wanted[next] === text[at]) [at, next] = [at + 1, next + 1];
    else if (star < 0) return false;
    else [at, next] = [++resumeAt, star + 1];
  }
  return wanted.slice(next).every((character) => character === '*');
}

type RowTest = (row: number) => boolean;

function nameTest(view: RunView, column: string, { like, not }: WhereTest): RowTest[] {
  const labels = (like ?? not) && view.labels(column);
  if (!labels) return [];
  const refused = new Set(Array.isArray(not) ? not.map((name) => labels.codeOf(name)) : []);
  const unlike = not && !Array.isArray(not) ? not.like : [];
  const isKept = labels.names.map(
    (name, code) =>
      !refused.has(code) &&
      (like?.some((pattern) => isLike(name, pattern)) ?? true) &&
      !unlike.some((pattern) => isLike(name, pattern)),
  );
  return [(row) => isKept[labels.codes[row] ?? -1] ?? false];
}

function rangeTest(spec: FigureSpec, data: DatasetView, view: RunView, column: string, test: WhereTest): RowTest[] {
  const kind = view.column(column)?.kind;
  if ((test.min ?? test.max) === undefined || !kind) return [];
  const labels = kind === 'date' ? view.labels(column) : null;
  const metric = labels ? 'time' : data.metric(column);
  const [low = Number.NEGATIVE_INFINITY, high = Number.POSITIVE_INFINITY] = (['min', 'max'] as const).map((end) => {
    const text = test[end];
    return text === undefined ? undefined : readBound(end, text, metric, placeOf(spec.source, 'where', column, end));
  });
  const times = labels?.names.map((name) => timeOf(name) ?? Number.NaN);
  const values = metric === 'time' ? null : view.values(metric);
  // A value in another unit can miss its own bound in the last binary digit.
  const [from, to] = times ? [low, high] : [low - Math.abs(low) * 1e-12, high + Math.abs(high) * 1e-12];
  return [
    (row) => {
      const value = (times ? times[labels?.codes[row] ?? -1] : values?.[row]) ?? Number.NaN;
      return value >= from && value <= to;
    },
  ];
}

const knownTests = new WeakMap<FigureSpec, WeakMap<RunView, RowTest[]>>();

/** Those of `rows` that pass the figure's patterns and ranges, in the columns that the run has. */
export function passing(spec: FigureSpec, data: DatasetView, view: RunView, rows: number[]): number[] {
  const tests = remember(
    remember(knownTests, spec, () => new WeakMap<RunView, RowTest[]>()),
    view,
    () =>
      testsInWhere(spec).flatMap(([column, test]) => [
        ...nameTest(view, column, test),
        ...rangeTest(spec, data, view, column, test),
      ]),
  );
  return tests.length === 0 ? rows : rows.filter((row) => tests.every((test) => test(row)));
}

/** Throws a Problem for each listed value or pattern that no run has. One that is only to be left out is a warning. */
export function checkFilters(spec: FigureSpec, data: DatasetView, runs: Run[], diagnostics: Diagnostic[]): void {
  const candidates = [...runs, ...data.dataset.runs];
  const unknown = (column: string, name: string, place: Place, isPattern = false): Diagnostic[] => {
    const isKnown = candidates.some((run) => {
      const labels = data.of(run).labels(column);
      return isPattern ? labels?.names.some((known) => isLike(known, name)) : labels?.codeOf(name) !== undefined;
    });
    if (isKnown) return [];
    const known = runs.flatMap((run) => data.of(run).labels(column)?.names.slice(0, 5000) ?? []).filter(Boolean);
    const message = `No row has ${isPattern ? 'a value like ' : ''}${quote(name)} in the column ${quote(column)}.`;
    const hint = isPattern ? 'A pattern covers the whole value, and * stands for any text. ' : '';
    return [error('unknown-value', place, message, hint + suggest(name, [...new Set(known)], 'values'))];
  };
  const problems = filtersOf(spec, data).flatMap(({ column, names }) =>
    names.flatMap((name, index) => {
      if (names !== spec.scenarios) return unknown(column, name, placeOf(spec.source, 'where', column, index));
      const place = placeOf(spec.source, 'scenarios', index);
      const known = () => runs.flatMap((run) => data.of(run).labels(column)?.names.slice(0, 5000) ?? []);
      const message = `The dataset ${quote(spec.data)} has no scenario ${quote(name)}.`;
      return unknown(column, name, place).map(() =>
        error('unknown-scenario', place, message, suggest(name, known().filter(Boolean), 'scenarios')),
      );
    }),
  );
  for (const [column, { like = [], not = [] }] of testsInWhere(spec)) {
    const placeAt = (key: string): Place => placeOf(spec.source, 'where', column, key);
    problems.push(...like.flatMap((pattern) => unknown(column, pattern, placeAt('like'), true)));
    const idle = (Array.isArray(not) ? not : not.like).flatMap((name) =>
      unknown(column, name, placeAt('not'), !Array.isArray(not)),
    );
    diagnostics.push(...idle.map((problem): Diagnostic => ({ ...problem, severity: 'warning' })));
  }
  if (problems.length > 0) throw new Problem(...problems);
}

/** A range on a measurement can keep some rounds of a scenario and drop others, which moves its median. */
export function cutRoundsWarnings(
  spec: FigureSpec,
  data: DatasetView,
  groups: { view: RunView; rows: number[]; identity: Condition[] }[],
): Diagnostic[] {
  const settings = new Set([...data.parameters()].map((name) => data.published.column(name)));
  return testsInWhere(spec).flatMap(([column, test]) => {
    const isSet = settings.has(data.published.column(column)) || !data.metric(column).better;
    if ((test.min ?? test.max) === undefined || isSet) return [];
    for (const { view, rows, identity } of groups) {
      const [isInRange] = rangeTest(spec, data, view, column, test);
      const parameters = view.identityOf(rows[0] ?? 0, data.parameters(view));
      const dropped =
        rows.length > 0 ? view.select([...identity, ...parameters]).find((row) => !isInRange?.(row)) : undefined;
      if (dropped === undefined) continue;
      const { file, line } = view.placeOf(dropped);
      const message = `The range on ${quote(column)} keeps some rounds of a scenario and leaves out others, such as ${file}:${line}.`;
      const fix = 'The medians are of the rounds that are left. Select by a setting instead, or widen the range.';
      return warning('rounds-left-out', placeOf(spec.source, 'where', column), message, fix);
    }
    return [];
  });
}
