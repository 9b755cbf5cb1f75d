import { groupBy, remember, unique } from '../../base/collections.ts';
import { directionOfName, doubtedDirection, readColumnName } from '../../base/column-name.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import { converter, unitOf } from '../../base/units.ts';
import { type Dataset, declaredColumn, declaredUnitOf, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { Metric } from '../figure.ts';
import { formulaProblem, formulasOf, mayReverse } from './formula/formulas.ts';
import { Mistake } from './formula/parse.ts';
import { LOSS } from './loss.ts';
import { prevailingUnit } from './row-units.ts';
import { RunView } from './run-view.ts';
import { namerOf, type ValueName } from './value-names.ts';

const DEFAULT_KEY = 'scenario_id';

/** A column that is a parameter because a figure tells its points apart by it. */
export interface ImpliedParameter {
  column: string;
  figure?: Pick<FigureSpec, 'id' | 'source'>;
}

interface Rows {
  view: RunView;
  rows: readonly number[];
}

/** A dataset with what its figures imply: its key, its parameters and its metrics. */
export class DatasetView {
  readonly published: RunView;
  readonly key: string | null;
  /** The columns that are known to be set, not measured: the declared ones, else those that name a figure's points. */
  readonly settings: string[];
  private readonly views = new WeakMap<Run, RunView>();
  private readonly metrics = new Map<string, Metric>();
  private readonly metricsIn = new WeakMap<object, Map<string, Metric>>();
  private readonly namers = new Map<string, (raw: string) => ValueName>();
  private readonly parametersOf = new WeakMap<RunView, string[]>();

  constructor(
    readonly dataset: Dataset,
    private readonly implied: readonly ImpliedParameter[],
  ) {
    const { spec } = dataset;
    this.published = this.of(dataset.published);
    this.key = spec.key ?? (this.published.column(DEFAULT_KEY) ? DEFAULT_KEY : null);
    this.settings = unique(spec.parameters ?? implied.map(({ column }) => column)).filter((name) => !this.isKey(name));
  }

  /** The figure that makes a column a parameter, where it would be none without. */
  impliedBy(name: string): ImpliedParameter['figure'] {
    if (this.dataset.spec.parameters || this.isKey(name) || this.published.column(name)?.kind === 'text') return;
    return this.implied.find(({ column }) => columnKey(column) === columnKey(name))?.figure;
  }

  of(run: Run): RunView {
    return remember(this.views, run, () => new RunView(run, this.dataset));
  }

  isKey(name: string): boolean {
    return this.key !== null && columnKey(name) === columnKey(this.key);
  }

  /** The columns of a run that make a scenario, beside the key. */
  parameters(view: RunView = this.published): string[] {
    return remember(this.parametersOf, view, () => {
      const names = [...(view.run.parameters ?? []).filter((name) => !this.isKey(name)), ...this.settings];
      const settings = new Map(names.map((name) => [view.column(name, null), name]));
      const isText = this.dataset.spec.parameters ? () => false : (kind: string) => kind === 'text';
      // Why a round failed, and the unit that it was written in, do not make it another scenario.
      const remarks = [
        view.failed?.column,
        ...view.columns.map(({ rowUnits }) => !rowUnits?.areMixed && rowUnits?.column),
      ];
      return view.columns.flatMap(
        (column) =>
          settings.get(column) ??
          (isText(column.kind) && !this.isKey(column.name) && !remarks.includes(column) ? column.name : []),
      );
    });
  }

  /** The published run if it has the column, else the first of `others` that does. */
  private holder(name: string, others: readonly Run[]): RunView | undefined {
    if (this.published.column(name)) return this.published;
    return others.map((run) => this.of(run)).find((view) => view.column(name));
  }

  /** Throws a Problem at `place` unless one of `runs` has the column. */
  require(name: string, place: Place, runs: readonly Run[] = [this.dataset.published]): void {
    if (runs.some((run) => this.of(run).column(name))) return;
    const view = this.of(runs[0] ?? this.dataset.published);
    const known = view.columns.map((column) => column.name);
    const lacks = (column: string): string => `${view.run.table.file} has no column ${quote(column)}`;
    const formulas = formulasOf(this.dataset.spec);
    const formula = formulas.get(columnKey(name));
    const input = formula?.inputs.find((one) => !view.column(one.name));
    if (!formula || !input)
      throw new Problem(error('unknown-column', place, `${lacks(name)}.`, suggest(name, known, 'columns')));
    if (formulas.has(columnKey(input.name))) this.require(input.name, place, [view.run]);
    const odd = known.find((column) => formula.text.startsWith(column, input.start));
    const fix =
      odd && odd.length > input.name.length
        ? `Put the name in backticks: \`${odd}\`.`
        : suggest(input.name, known, 'columns');
    throw new Problem(
      formulaProblem(formula, new Mistake(input.start, lacks(input.name), fix, 'column'), this.dataset.source),
    );
  }

  /** How readers see a value of a column. Props, JSON and CSV keep the raw value. */
  nameOf(column: string, raw: string): ValueName {
    return remember(this.namers, column, () => namerOf(declaredColumn(this.dataset.spec, column)))(raw);
  }

  /** The label that the dataset gives a value, if any. */
  labelOf(column: string, raw: string): string | undefined {
    const { text } = this.nameOf(column, raw);
    return text === raw ? undefined : text;
  }

  /** A metric for the rows of some groups. Where rows have units that do not convert, it takes that of most of these. */
  metricIn(name: string, series: readonly { groups: readonly Rows[] }[]): Metric {
    if (!series[0]?.groups[0]?.view.column(name)?.rowUnits?.areMixed) return this.metric(name);
    const known = remember(this.metricsIn, series, () => new Map<string, Metric>());
    return remember(known, name, () => {
      const groups = series.flatMap((one) => one.groups);
      const units = groups.flatMap(({ view, rows }) => rows.map((row) => view.column(name)?.rowUnits?.at(row) ?? null));
      return this.inUnit(name, prevailingUnit(units));
    });
  }

  private inUnit(name: string, unit: string | null): Metric {
    const metric = this.metric(name);
    if (!unit || (metric.unit && converter(unit, metric.unit))) return metric;
    return remember(this.metrics, `${name}\n${unit}`, () => this.describe(name, unit));
  }

  /** A column's metric; where its rows have units that do not convert, one for each kind. */
  private metricsOf(name: string, view: RunView): Metric[] {
    const units = view.column(name)?.rowUnits;
    if (!units?.areMixed) return [this.metric(name)];
    const all = Array.from({ length: view.run.table.rowCount }, (_, row) => units.at(row)).filter(
      (unit) => unit !== null,
    );
    return [...groupBy(all, (unit) => unitOf(unit).dimension).values()].map((kind) =>
      this.inUnit(name, prevailingUnit(kind)),
    );
  }

  /** What a column measures. The dataset's YAML comes first, then the name, then the cells. */
  metric(name: string): Metric {
    return remember(this.metrics, name, () => this.describe(name));
  }

  private describe(name: string, rowUnit?: string): Metric {
    const { spec, runs } = this.dataset;
    const holder = this.holder(name, runs);
    const column = holder?.column(name);
    const isItself = column && columnKey(column.name) === columnKey(name);
    const declared = declaredColumn(spec, name) ?? (column ? declaredColumn(spec, column.name) : undefined);
    const isLoss = !!column && column === holder?.loss;
    if (isLoss && !declared) return LOSS;
    const spelling = isItself ? column.name : name;
    const named = isLoss ? LOSS : readColumnName(spelling);
    const ownUnit = declaredUnitOf(spec, name);
    const unit = rowUnit ?? (ownUnit ? unitOf(ownUnit).symbol : (named.unit ?? column?.unit ?? null));
    const display =
      declared?.display && unit && converter(unit, declared.display) ? unitOf(declared.display).symbol : null;
    const formula = formulasOf(spec).get(columnKey(name));
    const implied = isLoss ? LOSS.better : directionOfName(spelling, unit);
    const isInDoubt = !!formula && mayReverse(formula, implied);
    const better = declared?.better ?? (isInDoubt ? null : implied);
    const doubted = better === null ? (isInDoubt ? implied : doubtedDirection(spelling, unit)) : null;
    return {
      name,
      label: declared?.label ?? named.label,
      unit,
      display,
      better: better === 'neither' ? null : better,
      decimals: declared?.decimals ?? null,
      ...(doubted && { doubtedDirection: doubted }),
    };
  }

  /** The columns that were measured, without those that describe the rounds of another. */
  measures(view: RunView = this.published): Metric[] {
    const { columns } = view;
    const keys = new Set(columns.map(({ name }) => columnKey(name)));
    const parameters = new Set(this.parameters(view).map((name) => view.column(name, null)));
    return columns
      .filter(
        (column) =>
          column.kind === 'number' &&
          column.problems.length === 0 &&
          !parameters.has(column) &&
          column !== view.failed?.column,
      )
      .map(({ name }) => name)
      .filter((name) => {
        const summarised = /^(.+)_(?:min|max)$/.exec(columnKey(name))?.[1];
        return (
          !this.isKey(name) &&
          !keys.has(summarised ?? '') &&
          !/^(?:rounds?|run|rep|trial|iter|iteration)$/.test(columnKey(name))
        );
      })
      .flatMap((name) => this.metricsOf(name, view));
  }
}
