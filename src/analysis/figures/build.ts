import { remember, unique } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { differencesAmong, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { detectDrift } from '../../stats/drift.ts';
import { compare, SIGNIFICANCE } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Figure, Metric, Point, Reading, Series } from '../figure.ts';
import { baselinesOf, overallOf } from './baselines.ts';
import { checkSpec, kindOf, spansRuns } from './check-spec.ts';
import { closedLoopOf } from './closed-loop.ts';
import { mainPercentile, measureLatency } from './latency.ts';
import { type Layout, layOut } from './layout.ts';
import { layoutOn } from './other-run.ts';
import { pointOf, readingOf, readPercentile } from './points.ts';
import { scalingOf } from './scaling.ts';
import { checkTableColumns } from './table.ts';
import { settingTitle, uncapitalize } from './titles.ts';
import { warningsAbout } from './warnings.ts';

/** The metric of the value axis. Several columns on one axis keep only what they have in common. */
function axisMetric(series: Series[]): Metric {
  const metrics = series.flatMap(
    ({ points }) =>
      points.find(({ segment }) => !segment || segment.role === 'sum' || segment.role === 'total')?.metric ?? [],
  );
  const first = metrics[0] as Metric;
  const labels = unique(metrics.map(({ label }) => label));
  const isAgreed = metrics.every(({ better }) => better === first.better);
  return labels.length === 1 ? first : { ...first, label: 'Value', better: isAgreed ? first.better : null };
}

function defaultTitle(spec: FigureSpec, layout: Layout, metric: Metric, xMetric: Metric | null): string {
  if (kindOf(spec) === 'latency') return 'Latency by segment';
  const measured = (spec.y?.length ?? 0) > 1 ? layout.series.map(({ label }) => label).join(', ') : metric.label;
  return xMetric
    ? `${measured} against ${uncapitalize(xMetric.label)}`
    : `${measured} by ${uncapitalize(layout.xTitle)}`;
}

/** ` (1 thread)`, so that two cuts of one dataset do not share a title. */
function filterNote({ where = new Map<string, string[]>() }: FigureSpec, data: DatasetView): string {
  const settings = [...where].flatMap(([column, [only = '', ...others]]) =>
    others.length === 0 ? settingTitle(only, data.metric(column)) : [],
  );
  return settings.length > 0 ? ` (${settings.join(', ')})` : '';
}

function measure(
  study: Figure['study'],
  spec: FigureSpec,
  data: DatasetView,
  layout: Layout,
  diagnostics: Diagnostic[],
): Figure {
  const kind = kindOf(spec);
  const { series, latency } =
    kind === 'latency'
      ? measureLatency(spec, data, layout, diagnostics)
      : {
          latency: null,
          series: layout.series.map((one) => ({
            name: one.name,
            label: one.label,
            points: one.groups.map((group) => pointOf(data, layout, one, group, one.metrics[0] as Metric)),
          })),
        };
  const points = series.flatMap((one) => one.points);
  const xMetric = spec.point !== undefined && spec.x?.[0] && !latency ? data.metric(spec.x[0]) : null;
  if (xMetric) for (const point of points) point.position = point.view.sample(xMetric, point.rows).value;

  const categories = latency ? unique(points.map(({ x }) => x)) : layout.categories;
  const shape = { spec, series, points, categories };
  const baselines = baselinesOf(shape);
  // Segments are parts of one whole, so only modes are set against each other.
  const compared = latency
    ? [...baselines].filter(([of, to]) => of.series !== to.series && of.segment?.role !== 'unaccounted')
    : [...baselines];
  const read = (point: Point): Reading => (latency ? readPercentile(point, mainPercentile(latency)) : readingOf(point));
  const comparisons = compared.map(([of, to]) => compare(read(of), read(to)));
  const metric = axisMetric(series);
  return {
    study,
    kind,
    ...shape,
    title: spec.title ?? defaultTitle(spec, layout, metric, xMetric) + filterNote(spec, data),
    dataset: data.dataset,
    data,
    layout,
    runs: layout.runs,
    metric,
    xMetric,
    xTitle: layout.xTitle,
    seriesTitle: layout.seriesTitle,
    baselines,
    comparisons,
    scaling: series.flatMap((one) => scalingOf(spec, one)),
    overall: latency ? [] : overallOf(shape, comparisons),
    closedLoop: latency ? null : closedLoopOf(data, points),
    // Among many points some seem to drift by chance, so each must pass a higher bar.
    drifts: points.flatMap((point) => {
      const drift = detectDrift(point.sample.rounds);
      return drift && drift.p < SIGNIFICANCE / points.length ? { point, change: drift.change } : [];
    }),
    runDifferences: differencesAmong(layout.runs),
    latency,
  };
}

/** A figure on the published run, or on the runs that it names. Null if it has errors, which go to `diagnostics`. */
export function buildFigure(
  study: Figure['study'],
  spec: FigureSpec,
  data: DatasetView,
  diagnostics: Diagnostic[],
): Figure | null {
  const runs = attempt(diagnostics, () => checkSpec(spec, data));
  checkTableColumns(spec, data, runs ?? [data.dataset.published], diagnostics);
  const figure =
    runs && attempt(diagnostics, () => measure(study, spec, data, layOut(spec, data, runs, diagnostics), diagnostics));
  if (figure) diagnostics.push(...warningsAbout(figure));
  return figure;
}

/** Whether a figure shows the same runs whichever is judged. */
export const isPinned = ({ spec, data }: Figure): boolean => spec.runs !== undefined || spansRuns(spec, data);

const remeasured = new WeakMap<Figure, WeakMap<Run, Figure>>();

/** The same figure on another run, with the published order and baseline. Throws a Problem if the run cannot be read. */
export function figureOn(figure: Figure, run: Run, diagnostics?: Diagnostic[]): Figure {
  if (isPinned(figure) || figure.runs[0] === run) return figure;
  const { study, spec, data, layout } = figure;
  const afresh = (): Figure => measure(study, spec, data, layoutOn(layout, spec, data, run), diagnostics ?? []);
  if (!diagnostics) {
    const byRun = remember(remeasured, figure, () => new WeakMap<Run, Figure>());
    return remember(byRun, run, afresh);
  }
  const other = afresh();
  diagnostics.push(...warningsAbout(other));
  return other;
}
