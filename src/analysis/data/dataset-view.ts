import { remember, unique } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import { converter, directionOf, unitOf } from '../../base/units.ts';
import { type Dataset, declaredColumn, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { Metric } from '../figure.ts';
import { RunView } from './run-view.ts';

const DEFAULT_KEY = 'scenario_id';

type Naming = Pick<FigureSpec, 'kind' | 'point' | 'x' | 'series'>;

/** The columns that tell a figure's points apart. */
export const namingColumns = ({ point, x = [], series }: Naming): string[] => [
  ...(point === undefined ? x : [point]),
  ...(series === undefined ? [] : [series]),
];

/** A dataset with what its figures imply: its key, its parameters and its metrics. */
export class DatasetView {
  readonly published: RunView;
  readonly key: string | null;
  /** The columns that are known to be set, not measured: the declared ones, else those that name a figure's points. */
  readonly settings: string[];
  private readonly views = new WeakMap<Run, RunView>();
  private readonly metrics = new Map<string, Metric>();
  private readonly parametersOf = new WeakMap<RunView, string[]>();

  constructor(
    readonly dataset: Dataset,
    figures: readonly Naming[],
  ) {
    const { spec } = dataset;
    this.published = this.of(dataset.published);
    this.key = spec.key ?? (this.published.column(DEFAULT_KEY) ? DEFAULT_KEY : null);
    // The x of a scatter may well be measured, and then differs from round to round.
    const naming = figures.flatMap((figure) =>
      namingColumns(figure).filter((name) => figure.kind !== 'scatter' || !readColumnName(name).better),
    );
    this.settings = unique(spec.parameters ?? naming).filter((name) => !this.isKey(name));
  }

  of(run: Run): RunView {
    return remember(this.views, run, () => new RunView(run, this.dataset.spec));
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
      return view.run.table.columns.flatMap(
        (column) => settings.get(column) ?? (isText(column.kind) && !this.isKey(column.name) ? column.name : []),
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
    const { table } = runs[0] ?? this.dataset.published;
    const known = table.columns.map((column) => column.name);
    throw new Problem(
      error('unknown-column', place, `${table.file} has no column ${quote(name)}.`, suggest(name, known, 'columns')),
    );
  }

  /** What a column measures. The dataset's YAML comes first, then the name, then the cells. */
  metric(name: string): Metric {
    return remember(this.metrics, name, () => {
      const column = this.holder(name, this.dataset.runs)?.column(name);
      const isItself = column && columnKey(column.name) === columnKey(name);
      const declared =
        declaredColumn(this.dataset.spec, name) ??
        (column ? declaredColumn(this.dataset.spec, column.name) : undefined);
      const named = readColumnName(isItself ? column.name : name);
      const ownUnit = declaredColumn(this.dataset.spec, name)?.unit;
      const unit = ownUnit ? unitOf(ownUnit).symbol : (named.unit ?? column?.unit ?? null);
      const display =
        declared?.display && unit && converter(unit, declared.display) ? unitOf(declared.display).symbol : null;
      const better = declared?.better ?? named.better ?? (unit ? directionOf(unit) : null);
      return {
        name,
        label: declared?.label ?? named.label,
        unit,
        display,
        better: better === 'neither' ? null : better,
        decimals: declared?.decimals ?? null,
      };
    });
  }

  /** The columns that were measured, without those that describe the rounds of another. */
  measures(view: RunView = this.published): Metric[] {
    const { columns } = view.run.table;
    const keys = new Set(columns.map(({ name }) => columnKey(name)));
    const parameters = new Set(this.parameters(view).map((name) => view.column(name, null)));
    return columns
      .filter((column) => column.kind === 'number' && column.problems.length === 0 && !parameters.has(column))
      .map(({ name }) => name)
      .filter((name) => {
        const summarised = /^(.+)_(?:min|max)$/.exec(columnKey(name))?.[1];
        return (
          !this.isKey(name) &&
          !keys.has(summarised ?? '') &&
          !/^(?:rounds?|run|rep|trial|iter|iteration)$/.test(columnKey(name))
        );
      })
      .map((name) => this.metric(name));
  }
}
