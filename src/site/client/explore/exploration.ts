import { columnStyle } from '../../../analysis/display.ts';
import type { Comparison, Figure, Point } from '../../../analysis/figure.ts';
import { buildFigure } from '../../../analysis/figures/build.ts';
import { uncapitalize } from '../../../analysis/figures/titles.ts';
import { remember } from '../../../base/collections.ts';
import { withUnit } from '../../../base/format.ts';
import type { Chart, Datum } from '../../../charts/chart.ts';
import { legendItemsOf } from '../../../charts/legend.ts';
import { chartsOf, glanceLines } from '../../../kinds/present.ts';
import type { FigureSpec } from '../../../model/page.ts';
import { cautionSentence } from '../../../wording/caveats.ts';
import { comparisonSentence } from '../../../wording/comparison.ts';
import { type BaselineKey, baselineChoices, type Choice, isChosen, metricChoices } from './choices.ts';
import { PUBLISHED, type State } from './state.ts';

/** A figure as a reader has set it. */
export interface View {
  /** What was asked for, without what this figure does not offer. */
  state: State;
  figure: Figure;
  /** With every series, also those that are switched off. */
  charts: Chart[];
  metrics: Choice<'metric'>[];
  baselines: Choice<BaselineKey>[];
  isLog: boolean;
  glance: string[];
  /** The name of a datum's point, and how it stands to the baseline. Null where a datum is no point of the figure. */
  about(datum: Datum): { title: string; standing: string | null } | null;
}

/** The author's title, columns and scaling law are about the author's metric. */
const withMetric = (spec: FigureSpec, metric: string): FigureSpec => ({
  ...spec,
  y: [metric],
  title: undefined,
  columns: undefined,
  fit: undefined,
  baselineSeries: spec.series === undefined ? undefined : spec.baselineSeries,
});

/** A point's name, with its x where that was measured too. */
function titleOf({ xMetric, points }: Figure, { title, position }: Point): string {
  if (!xMetric || position === null) return title;
  const style = columnStyle(
    xMetric,
    points.flatMap((point) => point.position ?? []),
  );
  return `${title} (${uncapitalize(xMetric.label)} ${withUnit(style.text(position), style.unit)})`;
}

function aboutMarks(figure: Figure, [chart]: Chart[]): View['about'] {
  if (figure.kind.restsOn !== 'rounds' || !chart || !('series' in chart)) return () => null;
  const points = new Map(
    chart.series.flatMap(({ data }, row) => data.map((datum, index) => [datum, figure.series[row]?.points[index]])),
  );
  return (datum) => {
    const point = points.get(datum);
    if (!point) return null;
    const comparison = figure.comparisons.find(({ of }) => of.point === point);
    const title = titleOf(figure, point);
    if (!comparison) return { title, standing: figure.comparisons.length > 0 ? 'The baseline.' : null };
    // The point's own loss is beside its value already.
    const caution = cautionSentence([comparison.to.point]);
    return { title, standing: [comparisonSentence(comparison), caution ?? []].flat().join(' ') };
  };
}

/** *At a glance*, without the comparisons of hidden series, as long as any other is left. */
function glanceOf(figure: Figure, hidden: string[]): string[] {
  const gone = figure.series.filter(({ label }) => label !== null && hidden.includes(label));
  const isShown = ({ of }: Comparison): boolean => !gone.some(({ name }) => name === of.point.series);
  if (!figure.comparisons.some(isShown)) return glanceLines(figure);
  return glanceLines({
    ...figure,
    comparisons: figure.comparisons.filter(isShown),
    overall: figure.overall.filter(({ series }) => !gone.includes(series)),
    scaling: figure.scaling.filter(({ series }) => !gone.includes(series)),
  });
}

const hasLogAxis = (charts: Chart[]): boolean =>
  charts.some((chart) => (chart.kind === 'panels' ? hasLogAxis(chart.panels) : chart.value.scale === 'log'));

/** Views of one figure. Every number in them comes from building the figure again with other keys. */
export function explorationOf(published: Figure, studyFigures: readonly Figure[]): (asked: State) => View {
  const metrics = metricChoices(published);
  const built = new Map<string, Figure | null>();
  const rebuilt = (key: unknown[], spec: FigureSpec): Figure | null =>
    remember(built, JSON.stringify(key), () => buildFigure(published.kind, published.study, spec, published.data, []));
  // A copy, so that a new metric's colour does not depend on what was looked at before.
  const chartsAt = (figure: Figure, scale: FigureSpec['scale']): Chart[] =>
    chartsOf({ ...figure, spec: { ...figure.spec, scale } }, [...studyFigures]);

  return (asked) => {
    const state = { ...PUBLISHED };
    let figure = published;
    const change = (sets: Partial<State>, spec: FigureSpec): void => {
      const changed = rebuilt([state.metric, sets], spec);
      if (!changed) return;
      Object.assign(state, sets);
      figure = changed;
    };

    const metric = metrics.find((choice) => isChosen(choice, asked))?.sets.metric ?? null;
    if (metric !== null) change({ metric }, withMetric(figure.spec, metric));

    const baselines = baselineChoices(figure);
    const sets = baselines.find((choice) => isChosen(choice, asked))?.sets;
    if (sets && (sets.baseline !== null || sets.baselineSeries !== null)) {
      const keys = { baseline: sets.baseline ?? undefined, baselineSeries: sets.baselineSeries ?? undefined };
      change(sets, { ...figure.spec, ...keys });
    }

    let charts = chartsAt(figure, figure.spec.scale);
    if (asked.scale !== null && hasLogAxis(charts) !== (asked.scale === 'log')) {
      state.scale = asked.scale;
      charts = chartsAt(figure, asked.scale);
    }
    const names = new Set(charts.flatMap(legendItemsOf).map(({ name }) => name));
    state.hidden = [...names].filter((name) => asked.hidden.includes(name));
    return {
      state,
      figure,
      charts,
      metrics,
      baselines,
      isLog: hasLogAxis(charts),
      glance: glanceOf(figure, state.hidden),
      about: aboutMarks(figure, charts),
    };
  };
}
