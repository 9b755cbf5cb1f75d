import { groupBy, remember, unique } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { differencesAmong, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { detectDrift } from '../../stats/drift.ts';
import { compare, SIGNIFICANCE } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Comparison, Figure, Point, Reading } from '../figure.ts';
import type { Measured, Measuring } from '../kind.ts';
import { baselinesOf, overallOf } from './baselines.ts';
import { checkSpec, spansRuns } from './check-spec.ts';
import { closedLoopOf } from './closed-loop.ts';
import { checkHighlights } from './highlight.ts';
import { type Layout, layOut, panelLayouts } from './layout.ts';
import { layoutOn } from './other-run.ts';
import { scalingOf } from './scaling.ts';
import { checkTableColumns } from './table.ts';
import { valueTitle } from './titles.ts';
import { warningsAbout } from './warnings.ts';
import { listedInWhere } from './where.ts';

type Unmeasured = Pick<Figure, 'study' | 'kind' | 'spec' | 'data' | 'layout'>;

/** ` (1 thread)`, so that two cuts of one dataset do not share a title. */
function filterNote(spec: FigureSpec, data: DatasetView): string {
  const settings = listedInWhere(spec).flatMap(({ column, names: [only = '', ...others] }) =>
    others.length === 0 ? valueTitle(data, column, only) : [],
  );
  return settings.length > 0 ? ` (${settings.join(', ')})` : '';
}

/** What the rounds of the points say of how they were measured. */
function roundFindings(data: DatasetView, points: Point[]): Pick<Figure, 'closedLoop' | 'drifts'> {
  return {
    closedLoop: closedLoopOf(data, points),
    // Among many points some seem to drift by chance, so each must pass a higher bar.
    drifts: points.flatMap((point) => {
      const drift = detectDrift(point.sample.rounds);
      return drift && drift.p < SIGNIFICANCE / points.length ? { point, change: drift.change } : [];
    }),
  };
}

/** Each panel as a figure, with its share of what the whole has worked out. */
function panelsOf(whole: Figure, parts: Measured[], layouts: Layout[]): Figure[] {
  const comparisons = groupBy(whole.comparisons, ({ of }) => of.point.facet);
  return layouts.map((layout, index) => {
    const part = parts[index] as Measured;
    const [{ name = null, label = '' } = {}] = layout.facets;
    return {
      ...whole,
      ...part,
      layout,
      title: label,
      points: part.series.flatMap((one) => one.points),
      comparisons: comparisons.get(name) ?? [],
      scaling: whole.scaling.filter(({ series }) => series.facet === name),
      overall: whole.overall.filter(({ series }) => series.facet === name),
    };
  });
}

function measure(unmeasured: Unmeasured, published: Figure | null, diagnostics: Diagnostic[]): Figure {
  const { kind, spec, data, layout } = unmeasured;
  const layouts = panelLayouts(layout);
  const parts = layouts.map((own, index) =>
    kind.measure({ spec, data, layout: own, published: published?.panels[index] ?? published, diagnostics }),
  );
  const series = parts.flatMap((part) => part.series);
  const points = series.flatMap((one) => one.points);
  const shape = { spec, series, layout };
  const { measuredX } = layout.roles;
  const hasRounds = kind.restsOn === 'rounds';
  const figure: Figure = {
    ...(parts[0] as Measured),
    study: unmeasured.study,
    kind,
    ...shape,
    title: '',
    dataset: data.dataset,
    data,
    runs: layout.runs,
    xMetric: measuredX === undefined ? null : data.metric(measuredX),
    xTitle: layout.xTitle,
    seriesTitle: layout.seriesTitle,
    categories: unique(parts.flatMap(({ categories }) => categories)),
    points,
    panels: [],
    baselines: baselinesOf(shape),
    comparisons: [],
    scaling: series.flatMap((one) => scalingOf(spec, one)),
    overall: [],
    ...(hasRounds ? roundFindings(data, points) : { closedLoop: null, drifts: [] }),
    runDifferences: differencesAmong(layout.runs),
  };
  const read = (point: Point): Reading => kind.read(figure, point, { place: spec.source });
  const comparisons: Comparison[] = [];
  for (const [of, to] of figure.baselines)
    if (kind.compares(of, to, spec)) comparisons.push(compare(read(of), read(to)));
  const omitted = new Set(series.flatMap((one) => one.omitted));
  figure.comparisons = comparisons.filter(({ of }) => !omitted.has(of.point));
  if (hasRounds) figure.overall = overallOf(shape, comparisons);
  figure.title = spec.title ?? kind.title(figure) + filterNote(spec, data);
  if (layout.facets.length > 0) figure.panels = panelsOf(figure, parts, layouts);
  return figure;
}

/** A figure on the published run, or on the runs that it names. Null if it has errors, which go to `diagnostics`. */
export function buildFigure(
  kind: Measuring,
  study: Figure['study'],
  spec: FigureSpec,
  data: DatasetView,
  diagnostics: Diagnostic[],
): Figure | null {
  const roles = kind.roles(spec);
  const runs = attempt(diagnostics, () => checkSpec(kind, spec, data));
  checkTableColumns(spec, roles, data, runs ?? [data.dataset.published], diagnostics);
  const layout =
    runs && attempt(diagnostics, () => layOut({ spec, roles, data, limit: kind.limit }, runs, diagnostics));
  const figure = layout && attempt(diagnostics, () => measure({ study, kind, spec, data, layout }, null, diagnostics));
  if (figure) diagnostics.push(...checkHighlights(figure), ...warningsAbout(figure));
  return figure;
}

/** The same figure with other values for keys that leave its layout as it is. Throws a Problem if they are wrong. */
export const figureWith = <Keys>(figure: Figure<Keys>, keys: Partial<FigureSpec & Keys>): Figure =>
  measure({ ...figure, spec: { ...figure.spec, ...keys } }, null, []);

/** The points and the order that a figure would have if `run` were published. Throws a Problem if it has none. */
export const layoutAsPublished = ({ kind, spec, data }: Figure, run: Run): Layout =>
  layOut({ spec, roles: kind.roles(spec), data, limit: kind.limit }, [run], []);

/** The same figure with another layout. Throws a Problem if it cannot be measured. */
export const withLayout = (figure: Figure, layout: Layout): Figure => measure({ ...figure, layout }, null, []);

/** Whether a figure shows the same runs whichever is judged. */
export const isPinned = ({ spec, layout, data }: Figure): boolean =>
  (spec.runs !== undefined && !layout.roles.spansHistory) || spansRuns(spec, layout.roles, data);

const remeasured = new WeakMap<Figure, WeakMap<Run, Figure>>();

/** The same figure on another run, with the published order and baseline. Throws a Problem if the run cannot be read. */
export function figureOn(figure: Figure, run: Run, diagnostics?: Diagnostic[]): Figure {
  if (isPinned(figure) || figure.runs[0] === run) return figure;
  const { spec, data, layout } = figure;
  const afresh = (): Figure =>
    measure({ ...figure, layout: layoutOn(layout, spec, data, run) }, figure, diagnostics ?? []);
  if (!diagnostics) {
    const byRun = remember(remeasured, figure, () => new WeakMap<Run, Figure>());
    return remember(byRun, run, afresh);
  }
  const other = afresh();
  diagnostics.push(...warningsAbout(other));
  return other;
}
