import { unique, uniqueBy } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { columnKey, listOf } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { type DatasetView, namingColumns } from '../data/dataset-view.ts';
import { LOSS, lossColumns, lossOf } from '../data/loss.ts';
import { singleValue, unmeasured } from '../data/sample.ts';
import type { Figure, Metric, Point, Sample } from '../figure.ts';
import { kindOf, meansRun, spansRuns } from './check-spec.ts';

/** One column of a figure's table and of its download: names as typed, or measurements. */
export type TableColumn =
  | { name: string; metric: Metric; labels: string[]; areNumbers: boolean }
  /** `styledLike` are the medians beside which these values stand, and whose unit and decimals they take. */
  | { name: string; metric: Metric; samples: Sample[]; styledLike?: Sample[] };

const holdsNames = (name: string, spec: FigureSpec, data: DatasetView, run: Run): boolean => {
  const kind = data.of(run).column(name)?.kind;
  const settings = [...data.settings, ...namingColumns(spec), ...(spec.where?.keys() ?? [])].map(columnKey);
  const isMeasured = spec.y?.some((y) => columnKey(y) === columnKey(name));
  return !isMeasured && (kind === 'text' || kind === 'date' || data.isKey(name) || settings.includes(columnKey(name)));
};

/** The columns that are worked out from a scenario's rounds, unless the file has its own of that name. */
function derived(
  name: string,
  spec: FigureSpec,
  data: DatasetView,
): { metric: Metric; of(point: Point): Sample } | null {
  const key = columnKey(name);
  if (key === 'rounds') return { metric: data.metric(name), of: ({ sample }) => singleValue(sample.n) };
  if (key === 'loss' && !data.published.column(name) && lossColumns(data)) {
    return { metric: LOSS, of: ({ view, rows }) => lossOf(data, view, rows)?.sample ?? unmeasured() };
  }
  const [, base = '', end] = /^(.+)_(min|max)$/.exec(key) ?? [];
  const y = spec.y?.find((measured) => columnKey(measured) === base);
  if (y === undefined) return null;
  const metric = data.metric(y);
  return {
    metric: { ...metric, label: end === 'min' ? 'Lowest round' : 'Highest round' },
    of: ({ view, rows }) => singleValue(view.sample(metric, rows).range?.[end === 'min' ? 'low' : 'high'] ?? null),
  };
}

export function checkTableColumns(spec: FigureSpec, data: DatasetView, runs: Run[], diagnostics: Diagnostic[]): void {
  if (kindOf(spec) === 'latency') return;
  for (const [index, name] of (spec.columns ?? []).entries()) {
    if (meansRun(name, spec, data) || derived(name, spec, data)) continue;
    attempt(diagnostics, () => {
      data.require(name, placeOf(spec.source, 'columns', index), runs);
      for (const run of runs) if (!holdsNames(name, spec, data, run)) data.of(run).values(data.metric(name));
    });
  }
}

/** One point for each row of the table. The series of a wide figure share their rows. */
export const tablePoints = (figure: Figure): Point[] =>
  figure.spec.series === undefined ? (figure.series[0]?.points ?? []) : figure.points;

/** The figure's `columns`; by default, those that it draws. A download adds what it takes to draw it again. */
export function tableColumnNames({ spec, data, points, series }: Figure, purpose: 'table' | 'download'): string[] {
  const { y = [], x = [] } = spec;
  const drawn = [spec.series, spec.point, ...x, ...y].filter((name) => name !== undefined);
  const hasSpread = points.some(({ sample }) => sample.range) && (y.length === 1 || purpose === 'download');
  const counts = series.map((one) => one.points.map(({ sample }) => sample.n));
  const isOneCount = y.length === 1 || counts.every((own) => own.every((n, row) => n === 0 || n === counts[0]?.[row]));
  const spread = hasSpread
    ? [...y.flatMap((name) => [`${name}_min`, `${name}_max`]), ...(isOneCount ? ['rounds'] : [])]
    : [];
  const loss = points.some(({ loss: share }) => share) ? Object.values(lossColumns(data) ?? {}) : [];
  const filters =
    purpose === 'download'
      ? [...(spec.where ?? [])].flatMap(([name, values]) => (values.length === 1 ? name : []))
      : [];
  // Nothing else would tell the rows of two runs apart.
  const run = spansRuns(spec, data) && !spec.columns?.some((name) => columnKey(name) === 'run') ? ['run'] : [];
  const names = spec.columns ? [...run, ...spec.columns] : [...drawn, ...spread, ...loss, ...filters];
  return uniqueBy(names, columnKey);
}

export function tableColumn(figure: Figure, name: string): TableColumn {
  const { spec, data } = figure;
  const points = tablePoints(figure);
  const metric = data.metric(name);
  if (meansRun(name, spec, data))
    return { name, metric, labels: points.map(({ view }) => view.run.id), areNumbers: false };
  const worked = derived(name, spec, data);
  if (worked) {
    const samples = points.map(worked.of);
    const isRangeEnd = /_(?:min|max)$/.test(columnKey(name));
    const medians = () => points.map(({ view, rows }) => view.sample(worked.metric, rows));
    return { name, metric: worked.metric, samples, ...(isRangeEnd && { styledLike: medians() }) };
  }
  if (!figure.runs.some((run) => holdsNames(name, spec, data, run))) {
    return { name, metric, samples: points.map(({ view, rows }) => view.sample(metric, rows)) };
  }
  const groups =
    spec.series === undefined
      ? (figure.layout.series[0]?.groups ?? [])
      : figure.layout.series.flatMap((one) => one.groups);
  const labels = groups.map(({ view, rows, identity }) => {
    const column = view.labels(name);
    // A gap has no rows, but still has its name.
    if (!column || rows.length === 0)
      return identity.find((known) => columnKey(known.column) === columnKey(name))?.names[0] ?? '';
    return listOf(unique(rows.map((row) => column.nameAt(row))), 3);
  });
  return { name, metric, labels, areNumbers: points[0]?.view.labels(name)?.areNumbers ?? false };
}
