import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, labelKey, quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { Column } from '../../tables/table.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Condition, RunView } from '../data/run-view.ts';
import { meansRun } from './check-spec.ts';

const MAX_POINTS = 20_000;
const BLANK = '(blank)';

/** A name of a point or a series, with its place on a numeric axis. */
export interface Name {
  text: string;
  number: number | null;
}

/** The rows of one point, before anything is measured. */
export interface Group {
  x: Name;
  series: Name | null;
  view: RunView;
  rows: number[];
  scenario: string | null;
  /** Finds the same scenario in another run. */
  identity: Condition[];
}

export const tooManyPoints = (spec: FigureSpec, most: number, things: string): Problem =>
  new Problem(
    error(
      'too-many-points',
      spec.source,
      `The figure ${quote(spec.id)} has more than ${most} ${things}.`,
      'Narrow it with "where", or split it. For one row a request, use "kind: latency".',
    ),
  );

const whereOf = ({ where }: FigureSpec): Condition[] =>
  [...(where ?? [])].map(([column, names]) => ({ column, names }));

export function filtersOf(spec: FigureSpec, data: DatasetView): Condition[] {
  const where = whereOf(spec);
  return spec.scenarios && data.key ? [{ column: data.key, names: spec.scenarios }, ...where] : where;
}

/** Reports each scenario or `where` value that no run of the dataset has. */
function checkFilters(spec: FigureSpec, data: DatasetView, runs: Run[]): void {
  const candidates = [...runs, ...data.dataset.runs];
  const problems = filtersOf(spec, data).flatMap(({ column, names }) =>
    names.flatMap((name, index) => {
      if (candidates.some((run) => data.of(run).labels(column)?.codeOf(name) !== undefined)) return [];
      const known = runs.flatMap((run) => data.of(run).labels(column)?.names.slice(0, 5000) ?? []).filter(Boolean);
      return names === spec.scenarios
        ? error(
            'unknown-scenario',
            placeOf(spec.source, 'scenarios', index),
            `The dataset ${quote(spec.data)} has no scenario ${quote(name)}.`,
            suggest(name, known, 'scenarios'),
          )
        : error(
            'unknown-value',
            placeOf(spec.source, 'where', column, index),
            `No row has ${quote(name)} in the column ${quote(column)}.`,
            suggest(name, [...new Set(known)], 'values'),
          );
    }),
  );
  if (problems.length > 0) throw new Problem(...problems);
}

function identityOf(view: RunView, row: number, spec: FigureSpec, data: DatasetView, naming: string[]): Condition[] {
  const columns = new Set([...(data.key ? [data.key] : []), ...naming, ...data.settings]);
  return [...view.identityOf(row, columns), ...whereOf(spec)];
}

/** Stops at the first name too many. Giving codes to millions of distinct names would take gigabytes. */
function refuseTooManyNames(spec: FigureSpec, column: Column | null, rows: number[]): void {
  if (!column || rows.length <= MAX_POINTS) return;
  const names = new Set<string>();
  for (const row of rows) {
    if (names.add(labelKey(column.label(row))).size > MAX_POINTS) throw tooManyPoints(spec, MAX_POINTS, 'points');
  }
}

/** Sorts a figure's rows into points. `xColumns` name them; with none, each series is one group. */
export function groupRows(
  spec: FigureSpec,
  data: DatasetView,
  runs: Run[],
  xColumns: string[],
  diagnostics: Diagnostic[],
): Group[] {
  checkFilters(spec, data, runs);
  const naming = [...xColumns, ...(spec.series === undefined ? [] : [spec.series])];
  const columns = naming.filter((name) => !meansRun(name, spec, data));
  const groups = new Map<string, Group>();

  const gather = (view: RunView, rows: number[], shownRun: RunView): void => {
    for (const name of columns) refuseTooManyNames(spec, view.column(name, null), rows);
    const labels = naming.map((name) => (columns.includes(name) ? (view.labels(name) ?? undefined) : null));
    if (labels.includes(undefined)) return;
    const namesAt = (row: number): Name[] =>
      labels.map((column) => ({
        text: column ? column.nameAt(row) || BLANK : shownRun.run.id,
        number: column?.numberAt(row) ?? null,
      }));
    const byCodes = new Map<string | number, Group>();
    for (const row of rows) {
      const codes =
        labels.length === 1 ? (labels[0]?.codes[row] ?? 0) : labels.map((column) => column?.codes[row]).join();
      let group = byCodes.get(codes);
      if (!group) {
        const names = namesAt(row);
        const series = spec.series === undefined ? null : (names.pop() ?? null);
        const [only] = names;
        const x = only && names.length === 1 ? only : { text: names.map(({ text }) => text).join(' / '), number: null };
        const key = JSON.stringify([labelKey(x.text), series && labelKey(series.text)]);
        const scenario = (data.key && view.labels(data.key)?.nameAt(row)) || null;
        group = groups.get(key) ?? {
          x,
          series,
          view: shownRun,
          rows: [],
          scenario,
          identity: identityOf(view, row, spec, data, columns),
        };
        groups.set(key, group);
        byCodes.set(codes, group);
        if (groups.size > MAX_POINTS) throw tooManyPoints(spec, MAX_POINTS, 'points');
        const blank = labels.find((column) => column?.nameAt(row) === '');
        if (blank && view === shownRun) {
          const message = `This row has nothing in ${quote(blank.column.name)}, so the figure ${quote(spec.id)} calls it ${BLANK}.`;
          diagnostics.push(
            warning('blank-label', view.placeOf(row), message, 'Fill in the cell, or leave the row out with "where".'),
          );
        }
      }
      if (view === shownRun) group.rows.push(row);
    }
  };

  const filters = filtersOf(spec, data);
  for (const run of runs) gather(data.of(run), data.of(run).select(filters), data.of(run));

  // A listed scenario or point that the run lacks is a gap. Another run knows what to call it.
  const [only] = runs.length === 1 ? runs.map((run) => data.of(run)) : [];
  const listed = filters.filter(
    ({ column, names }) => names === spec.scenarios || columns.some((name) => columnKey(name) === columnKey(column)),
  );
  for (const { column, names } of listed) {
    for (const name of names) {
      if (!only || only.labels(column)?.codeOf(name) !== undefined) continue;
      const conditions = [{ column, names: [name] }, ...filters];
      const fallbackRun = data.dataset.runs.findLast((run) => data.of(run).select(conditions).length > 0);
      if (fallbackRun) gather(data.of(fallbackRun), data.of(fallbackRun).select(conditions), only);
    }
  }

  if (groups.size > 0) return [...groups.values()];
  const message = `No row of ${runs[0]?.table.file} meets all the conditions of the figure ${quote(spec.id)}.`;
  throw new Problem(
    error('empty-figure', placeOf(spec.source, 'where'), message, 'Loosen its "where" or its "scenarios".'),
  );
}
