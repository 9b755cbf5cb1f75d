import { unique, uniqueBy } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { columnKey, listOf } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { alignedTo, ratioOf } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lossColumns } from '../data/loss.ts';
import { singleValue } from '../data/sample.ts';
import type { Figure, Metric, Point, Sample, Series } from '../figure.ts';
import { namingColumns, type Roles } from '../kind.ts';
import { requireDirection } from '../refusals.ts';
import { ranksOf } from '../transforms/rank.ts';
import { meansRun, spansRuns } from './check-spec.ts';
import { seriesIn } from './find.ts';
import { everyPoint, readingOf } from './points.ts';
import { metricOf } from './read.ts';
import { listedInWhere } from './where.ts';

/** One column of a figure's table and of its download: names as typed, or measurements. */
export type TableColumn =
  | { name: string; metric: Metric; labels: string[]; areNumbers: boolean }
  /** `styledLike` are the medians beside which these values stand, and whose unit and decimals they take. */
  | { name: string; metric: Metric; samples: Sample[]; styledLike?: Sample[]; isStanding?: true };

/** A table shows what is drawn. A download adds what it takes to draw it again, and the points past `top`. */
export type Purpose = 'table' | 'download';

const unitless = (name: string, label: string): Metric => ({
  name,
  label,
  unit: null,
  display: null,
  better: null,
  decimals: null,
});

export const RATIO = unitless('ratio', 'Ratio');
const RANK: Metric = { ...unitless('rank', 'Rank'), better: 'lower' };
const FRONT = unitless('on_front', 'On the front');

const holdsNames = (name: string, spec: FigureSpec, roles: Roles, data: DatasetView, run: Run): boolean => {
  const kind = data.of(run).column(name)?.kind;
  const listed = listedInWhere(spec).map(({ column }) => column);
  const settings = [...data.settings, ...namingColumns(roles, spec), ...listed].map(columnKey);
  const isMeasured = [...roles.measured, roles.measuredX ?? ''].some((one) => columnKey(one) === columnKey(name));
  return !isMeasured && (kind === 'text' || kind === 'date' || data.isKey(name) || settings.includes(columnKey(name)));
};

/** The columns that are worked out from a scenario's rounds, unless the file has its own of that name. */
function derived(
  name: string,
  roles: Roles,
  metricNamed: (name: string) => Metric,
): { metric: Metric; of(point: Point): Sample } | null {
  const key = columnKey(name);
  if (key === 'rounds') return { metric: metricNamed(name), of: ({ sample }) => singleValue(sample.n) };
  const [, base = '', end] = /^(.+)_(min|max)$/.exec(key) ?? [];
  const y = roles.measured.find((measured) => columnKey(measured) === base);
  if (y === undefined) return null;
  const metric = metricNamed(y);
  return {
    metric: { ...metric, label: end === 'min' ? 'Lowest round' : 'Highest round' },
    of: ({ view, rows }) => singleValue(view.sample(metric, rows).range?.[end === 'min' ? 'low' : 'high'] ?? null),
  };
}

/** The columns that say how a point stands among the others, unless the file has its own of that name. */
const standingNamed = (name: string, data: DatasetView): Metric | undefined =>
  data.published.column(name) ? undefined : [RATIO, RANK, FRONT].find((one) => one.name === columnKey(name));

export function checkTableColumns(
  spec: FigureSpec,
  roles: Roles,
  data: DatasetView,
  runs: Run[],
  diagnostics: Diagnostic[],
): void {
  for (const [index, name] of (spec.columns ?? []).entries()) {
    const place = placeOf(spec.source, 'columns', index);
    const standing = standingNamed(name, data);
    attempt(diagnostics, () => {
      if (standing === RANK) for (const y of roles.measured) requireDirection(data.metric(y), { figure: data, place });
      if (standing || meansRun(name, spec, data) || derived(name, roles, (y) => data.metric(y))) return;
      data.require(name, place, runs);
      for (const run of runs) if (!holdsNames(name, spec, roles, data, run)) data.of(run).values(data.metric(name));
    });
  }
}

const rowsIn = (series: Series, purpose: Purpose): Point[] =>
  purpose === 'table' ? series.points : everyPoint(series);

/** One point for each row of a panel's table. The series of a wide figure share their rows. */
export const tablePoints = ({ layout, series }: Figure, purpose: Purpose): Point[] =>
  (layout.roles.isWide ? series.slice(0, 1) : series).flatMap((one) => rowsIn(one, purpose));

/** The figure's `columns`; by default, those that it draws. */
function tableColumnNames(figure: Figure, purpose: Purpose): string[] {
  const { spec, data, points, series, layout } = figure;
  const { roles } = layout;
  const y = roles.measured;
  const picked = unique(points.flatMap((point) => point.picked?.settings.map(({ column }) => column) ?? []));
  const drawn = [...roles.series, ...roles.x, ...picked, ...(roles.measuredX ? [roles.measuredX] : []), ...y];
  const hasSpread = points.some(({ sample }) => sample.range) && (y.length === 1 || purpose === 'download');
  const counts = series.map((one) => one.points.map(({ sample }) => sample.n));
  const isOneCount = y.length === 1 || counts.every((own) => own.every((n, row) => n === 0 || n === counts[0]?.[row]));
  const spread = hasSpread
    ? [...y.flatMap((name) => [`${name}_min`, `${name}_max`]), ...(isOneCount ? ['rounds'] : [])]
    : [];
  const loss = points.some(({ loss: share }) => share) ? Object.values(lossColumns(data) ?? {}) : [];
  const filters =
    purpose === 'download'
      ? listedInWhere(spec).flatMap(({ column, names }) => (names.length === 1 ? column : []))
      : [];
  const front = spec.frontier ? [FRONT.name] : [];
  if (!spec.columns) return uniqueBy([...drawn, ...spread, ...front, ...loss, ...filters], columnKey);
  // Nothing else would tell the rows of two runs apart, or say which scenario was picked.
  const run = spansRuns(spec, roles, data) && !spec.columns.some((name) => columnKey(name) === 'run') ? ['run'] : [];
  const needed = purpose === 'download' ? [...drawn, ...spread, ...loss, ...filters] : [];
  return uniqueBy([...run, ...spec.columns, ...picked, ...needed], columnKey);
}

/** A point's ratio to its baseline, which is 1 for the baseline itself. */
function ratioToBaseline({ baselines }: Figure, point: Point): number | null {
  const to = readingOf(baselines.get(point) ?? point);
  return ratioOf(point.sample.value, alignedTo(readingOf(point), to).value);
}

function standingColumns(figure: Figure, metric: Metric, purpose: Purpose): TableColumn[] {
  const ranks = new Map(
    figure.series.map((one) => [one, ranksOf(everyPoint(one), one.points[0]?.metric.better ?? 'lower')]),
  );
  const columnOf = (points: Point[], name: string, metricOfColumn: Metric): TableColumn => {
    if (metric === FRONT) {
      const labels = points.map(({ isBeaten }) => (isBeaten === undefined ? '' : isBeaten ? 'no' : 'yes'));
      return { name, metric: metricOfColumn, labels, areNumbers: false };
    }
    const samples = points.map((point) => {
      const rank = ranks.get(seriesIn(figure, point.series, point.facet))?.get(point) ?? null;
      return singleValue(metric === RANK ? rank : ratioToBaseline(figure, point));
    });
    return { name, metric: metricOfColumn, samples, isStanding: true };
  };
  if (!figure.layout.roles.isWide) return [columnOf(tablePoints(figure, purpose), metric.name, metric)];
  return figure.series
    .filter((one) => metric !== RATIO || one.points.some((point) => figure.baselines.has(point)))
    .map((one) => {
      const label = `${one.label}: ${metric.label.toLowerCase()}`;
      return columnOf(rowsIn(one, purpose), `${one.name}_${metric.name}`, { ...metric, label });
    });
}

export function tableColumn(figure: Figure, name: string, points: Point[]): TableColumn {
  const { spec, data, layout } = figure;
  const metric = metricOf(figure, name);
  if (meansRun(name, spec, data))
    return { name, metric, labels: points.map(({ view }) => view.run.id), areNumbers: false };
  const worked = derived(name, layout.roles, (y) => metricOf(figure, y));
  if (worked) {
    const samples = points.map(worked.of);
    const isRangeEnd = /_(?:min|max)$/.test(columnKey(name));
    const medians = () => points.map(({ view, rows }) => view.sample(worked.metric, rows));
    return { name, metric: worked.metric, samples, ...(isRangeEnd && { styledLike: medians() }) };
  }
  if (!figure.runs.some((run) => holdsNames(name, spec, layout.roles, data, run))) {
    return { name, metric, samples: points.map(({ view, rows }) => view.sample(metric, rows)) };
  }
  const labels = points.map(({ view, rows, identity }) => {
    const column = view.labels(name);
    // A gap has no rows, but still has its name.
    if (!column || rows.length === 0)
      return identity.find((known) => columnKey(known.column) === columnKey(name))?.names[0] ?? '';
    return listOf(unique(rows.map((row) => column.nameAt(row))), 3);
  });
  return { name, metric, labels, areNumbers: points[0]?.view.labels(name)?.areNumbers ?? false };
}

/** The series of a wide figure are its columns, so those that a reader has taken out leave its table. */
function goneColumns({ layout, series }: Figure): Set<string> {
  const gone = layout.roles.isWide ? layout.series.filter(({ name }) => !series.some((one) => one.name === name)) : [];
  return new Set(gone.flatMap(({ name }) => ['', '_min', '_max'].map((end) => columnKey(name + end))));
}

/** The columns of a panel's table, or of its download. */
export function tableColumns(figure: Figure, purpose: Purpose): TableColumn[] {
  const { data, layout } = figure;
  const points = tablePoints(figure, purpose);
  const gone = goneColumns(figure);
  const names = tableColumnNames(figure, purpose).filter((name) => !gone.has(columnKey(name)));
  const keyed =
    purpose === 'download' && data.key !== null ? [data.key, ...names.filter((name) => !data.isKey(name))] : names;
  const columns = keyed.flatMap((name) => {
    const standing = standingNamed(name, data);
    return standing ? standingColumns(figure, standing, purpose) : tableColumn(figure, name, points);
  });
  const rowNames = points.map((_, row) => JSON.stringify(columns.map((one) => 'labels' in one && one.labels[row])));
  if (new Set(rowNames).size === points.length && columns.some((one) => 'labels' in one)) return columns;
  // The listed columns would leave the rows without names.
  const missing = [...layout.roles.series, ...layout.roles.x].filter(
    (name) => !keyed.some((listed) => columnKey(listed) === columnKey(name)),
  );
  return [...missing.map((name) => tableColumn(figure, name, points)), ...columns];
}
