import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import { columnKey, labelKey, quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Labels } from '../data/labels.ts';
import type { Condition, RunView } from '../data/run-view.ts';
import { type Measuring, namingColumns, type Roles } from '../kind.ts';
import { meansRun } from './check-spec.ts';
import { checkFilters, filtersOf, listedInWhere, passing } from './where.ts';

const BLANK = '(blank)';

/** A name of a point, a series or a panel, with its place on a numeric axis. */
export interface Name {
  text: string;
  number: number | null;
  /** What readers see instead, where the dataset says. */
  label?: string | undefined;
}

/** The rows of one point, before anything is measured. */
export interface Group {
  x: Name;
  series: Name | null;
  facet: Name | null;
  view: RunView;
  rows: number[];
  scenario: string | null;
  /** Finds the same scenario in another run. */
  identity: Condition[];
}

/** A figure before it is laid out. */
export interface Plan {
  spec: FigureSpec;
  roles: Roles;
  limit: Measuring['limit'];
  data: DatasetView;
}

export function tooManyPoints({ spec, roles, limit }: Plan): Problem {
  const suite = `For many systems on many tests, use "kind: ranking" or "kind: matrix". `;
  const fix = `${roles.series.length > 0 && roles.x.length > 0 ? suite : ''}For one row a request, use "kind: latency". Else narrow it with "where", or keep the best few with "sort" and "top".`;
  const message = `The figure ${quote(spec.id)} has more than ${limit.most} ${limit.things}.`;
  return new Problem(error('too-many-points', spec.source, message, fix));
}

/** With `top`, a figure is measured in full and then cut, so its kind's limit does not bind. */
const MAX_BEFORE_TOP = 20_000;

function joined(names: Name[]): Name {
  if (names.length === 1) return names[0] as Name;
  const isLabelled = names.some(({ label }) => label !== undefined);
  return {
    text: names.map(({ text }) => text).join(' / '),
    number: null,
    label: isLabelled ? names.map(({ text, label }) => label ?? text).join(' / ') : undefined,
  };
}

/** One number for each combination of names, or text where they are too many for that. */
function combinedCodes(columns: Labels[]): (row: number) => number | string {
  const combinations = columns.reduce((product, { names }) => product * names.length, 1);
  if (combinations > Number.MAX_SAFE_INTEGER) return (row) => columns.map(({ codes }) => codes[row]).join();
  return (row) => {
    let code = 0;
    for (const { names, codes } of columns) code = code * names.length + (codes[row] as number);
    return code;
  };
}

/** Sorts a figure's rows into points. */
export function groupRows(plan: Plan, runs: Run[], diagnostics: Diagnostic[]): Group[] {
  const { spec, roles, data } = plan;
  checkFilters(spec, data, runs, diagnostics);
  const naming = namingColumns(roles, spec);
  const columns = naming.filter((name) => !meansRun(name, spec, data));
  // Where a point is to be the best of its scenarios, another run's best may be any of them.
  const identifying = new Set(
    roles.rows === 'scenarios' ? columns : [...(data.key ? [data.key] : []), ...columns, ...data.settings],
  );
  const where = listedInWhere(spec);
  const limited = spec.top
    ? { ...plan, limit: { most: Math.max(plan.limit.most, MAX_BEFORE_TOP), things: 'points' } }
    : plan;
  const { most } = limited.limit;
  const groups = new Map<string, Group>();

  /** Stops at the first name too many. Giving codes to millions of distinct names would take gigabytes. */
  const refuseTooManyNames = (view: RunView, name: string, rows: number[]): void => {
    const column = rows.length > most ? view.column(name, null) : null;
    const names = new Set<string>();
    if (column && rows.some((row) => names.add(labelKey(column.label(row))).size > most)) throw tooManyPoints(limited);
  };

  const gather = (view: RunView, conditions: Condition[], shownRun: RunView): void => {
    const rows = passing(spec, data, view, view.select(conditions));
    for (const name of columns) refuseTooManyNames(view, name, rows);
    const labels = naming.map((name) => (columns.includes(name) ? (view.labels(name) ?? undefined) : null));
    if (labels.includes(undefined)) return;
    const codeOf = combinedCodes(labels.filter((column) => !!column));
    const keys = data.key ? view.labels(data.key) : null;

    const groupAt = (row: number): Group => {
      const names = labels.map((column, index): Name => {
        const raw = column ? column.nameAt(row) : shownRun.run.id;
        return {
          text: raw || BLANK,
          number: column?.numberAt(row) ?? null,
          label: data.labelOf(naming[index] as string, raw),
        };
      });
      const facet = spec.facet === undefined ? null : (names.pop() ?? null);
      const series = roles.series.length === 0 ? null : joined(names.splice(roles.x.length));
      const x = joined(names);
      const key = `${labelKey(x.text)}\0${series && labelKey(series.text)}\0${facet && labelKey(facet.text)}`;
      const group = groups.get(key) ?? {
        x,
        series,
        facet,
        view: shownRun,
        rows: [],
        scenario: keys?.nameAt(row) || null,
        identity: [...view.identityOf(row, identifying), ...where],
      };
      if (groups.set(key, group).size > most) throw tooManyPoints(limited);
      const blank = labels.find(
        (column, index) => column?.nameAt(row) === '' && !data.labelOf(naming[index] as string, ''),
      );
      if (blank && view === shownRun) {
        const message = `This row has nothing in ${quote(blank.column.name)}, so the figure ${quote(spec.id)} calls it ${BLANK}.`;
        diagnostics.push(
          warning(
            'blank-label',
            view.placeOf(row),
            message,
            'Fill in the cell, or leave the row out with "where". For merged cells, list the column under "fillDown".',
          ),
        );
      }
      return group;
    };

    const byCodes = new Map<string | number, Group>();
    for (const row of rows) {
      const code = codeOf(row);
      let group = byCodes.get(code);
      if (!group) {
        group = groupAt(row);
        byCodes.set(code, group);
      }
      if (view === shownRun) group.rows.push(row);
    }
  };

  const filters = filtersOf(spec, data);
  for (const run of runs) gather(data.of(run), filters, data.of(run));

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
      if (fallbackRun) gather(data.of(fallbackRun), conditions, only);
    }
  }

  if (groups.size > 0) return [...groups.values()];
  const message = `No row of ${runs[0]?.table.file} meets all the conditions of the figure ${quote(spec.id)}.`;
  throw new Problem(
    error('empty-figure', placeOf(spec.source, 'where'), message, 'Loosen its "where" or its "scenarios".'),
  );
}
