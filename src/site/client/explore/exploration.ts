import type { Figure } from '../../../analysis/figure.ts';
import { buildFigure } from '../../../analysis/figures/build.ts';
import { withoutSeries } from '../../../analysis/figures/narrow.ts';
import { remember } from '../../../base/collections.ts';
import { type Diagnostic, isError } from '../../../base/diagnostics.ts';
import type { Chart } from '../../../charts/chart.ts';
import { type LegendItem, legendItemsOf, without } from '../../../charts/legend.ts';
import { chartsOf, figureNotes, glanceLines } from '../../../kinds/present.ts';
import { kindOf } from '../../../kinds/registry.ts';
import type { FigureSpec } from '../../../model/page.ts';
import { cautionSentence } from '../../../wording/caveats.ts';
import type { FigureNote } from '../../../wording/table.ts';
import { type About, aboutMarks } from './about.ts';
import { type BaselineKey, baselineChoices, type Choice, isChosen, metricChoices } from './choices.ts';
import { type Own, ownFigure } from './own-figure.ts';
import { PUBLISHED, type State } from './state.ts';

/** A figure as a reader has set it. */
export interface View {
  /** What was asked for, without what this figure does not offer. */
  state: State;
  figure: Figure;
  /** The figure for its tables and its download, without what is switched off. Null if nothing is left. */
  values: Figure | null;
  /** A legend has every series. A chart has those that are switched on, and is null without any. */
  plots: { title: string; legend: LegendItem[]; chart: Chart | null }[];
  metrics: Choice<'metric'>[];
  baselines: Choice<BaselineKey>[];
  own: Own | null;
  isLog: boolean;
  glance: string[];
  /** What must be known before the chart is read: why a choice was not followed, and the figure's warnings. */
  warnings: string[];
  notes: FigureNote[];
  about: About;
}

/** The author's title, columns and scaling law are about the author's metric, and so is an order with no direction. */
const withMetric = ({ spec, data }: Figure, metric: string): FigureSpec => ({
  ...spec,
  y: [metric],
  title: undefined,
  columns: undefined,
  fit: undefined,
  baselineSeries: spec.series === undefined ? undefined : spec.baselineSeries,
  ...(spec.sort && !data.metric(metric).better && { sort: undefined, top: undefined }),
});

const hasLogAxis = (charts: Chart[]): boolean =>
  charts.some((chart) => (chart.kind === 'panels' ? hasLogAxis(chart.panels) : chart.value.scale === 'log'));

/** A chart whose legend does not list the series that are off, as one of each series' parts, is drawn without them. */
function plotsOf(charts: Chart[], hidden: string[], hiddenSeries: string[], redrawn: () => Chart[]): View['plots'] {
  let others: Chart[] | undefined;
  return charts.flatMap((whole) => {
    const names = legendItemsOf(whole).map(({ name }) => name);
    const isListed = hiddenSeries.length === 0 || hiddenSeries.some((name) => names.includes(name));
    if (!isListed) others ??= redrawn();
    const chart = isListed ? whole : others?.find(({ title }) => title === whole.title);
    return chart ? { title: chart.title, legend: legendItemsOf(chart), chart: without(chart, hidden) } : [];
  });
}

function withoutParts(figure: Figure): Figure {
  const { withoutParts: narrowed } = kindOf(figure.spec);
  return narrowed && figure.switchedOff ? { ...narrowed(figure), panels: figure.panels.map(narrowed) } : figure;
}

/** *At a glance*, with the caution that only some kinds give by themselves. */
function glanceOf(figure: Figure): string[] {
  const lines = glanceLines(figure);
  const caution = cautionSentence(figure.points);
  const isSaid = lines.some((line) => /Caution: |Not every measurement/.test(line));
  return caution && !isSaid ? [...lines, caution] : lines;
}

/** Views of one figure. Every number in them comes from building the figure again with other keys. */
export function explorationOf(published: Figure, studyFigures: readonly Figure[]): (asked: State) => View {
  const { kind, study, data } = published;
  const isAllowed = (spec: FigureSpec): boolean => !kind.mistakes(spec).some(([isMade]) => isMade);
  const metrics = metricChoices(published).filter(
    ({ sets }) => sets.metric === null || isAllowed(withMetric(published, sets.metric)),
  );
  const built = new Map<string, Figure | string>();
  /** A figure, or why there is none. */
  const rebuilt = (key: unknown[], spec: FigureSpec): Figure | string =>
    remember(built, JSON.stringify(key), () => {
      const found: Diagnostic[] = [];
      return buildFigure(kind, study, spec, data, found) ?? found.find(isError)?.message ?? '';
    });
  // A copy, so that a new metric's colour does not depend on what was looked at before.
  const chartsAt = (figure: Figure, scale: FigureSpec['scale']): Chart[] => {
    const scaled = (one: Figure): Figure => ({ ...one, spec: { ...one.spec, scale } });
    return chartsOf({ ...scaled(figure), panels: figure.panels.map(scaled) }, [...studyFigures]);
  };

  return (asked) => {
    const state = { ...PUBLISHED };
    const problems: string[] = [];
    let figure = published;
    const change = (sets: Partial<State>, spec: FigureSpec): void => {
      const changed = rebuilt([state.metric, sets], spec);
      if (typeof changed === 'string') problems.push(`That choice cannot be drawn. ${changed}`);
      else {
        Object.assign(state, sets);
        figure = changed;
      }
    };

    const metric = metrics.find((choice) => isChosen(choice, asked))?.sets.metric ?? null;
    if (metric !== null) change({ metric }, withMetric(figure, metric));

    const made = ownFigure(figure, asked);
    figure = made?.figure ?? figure;
    Object.assign(state, made?.sets);

    const baselines = made ? [] : baselineChoices(figure);
    const sets = baselines.find((choice) => isChosen(choice, asked))?.sets;
    if (sets && (sets.baseline !== null || sets.baselineSeries !== null)) {
      const keys = { baseline: sets.baseline ?? undefined, baselineSeries: sets.baselineSeries ?? undefined };
      change(sets, { ...figure.spec, ...keys });
    }

    const draw = (one: Figure): Chart[] =>
      one.points.length === 0 ? [] : chartsAt(one, state.scale ?? figure.spec.scale);
    let charts = draw(figure);
    if (asked.scale !== null && charts.length > 0 && hasLogAxis(charts) !== (asked.scale === 'log')) {
      state.scale = asked.scale;
      charts = draw(figure);
    }
    const names = new Set(charts.flatMap(legendItemsOf).map(({ name }) => name));
    const hidden = [...names].filter((name) => asked.hidden.includes(name));
    const hiddenSeries = hidden.filter((name) => figure.series.some(({ label }) => label === name));
    const rest = withoutSeries(figure, hidden);
    const isEmpty = rest.points.length === 0;
    const notes = isEmpty ? [] : figureNotes(rest);
    return {
      state: { ...state, hidden },
      figure,
      values: isEmpty ? null : withoutParts(rest),
      plots: plotsOf(charts, hidden, hiddenSeries, () => draw(withoutSeries(figure, hiddenSeries))),
      metrics,
      baselines,
      own: made?.own ?? null,
      isLog: hasLogAxis(charts),
      glance: isEmpty ? [] : glanceOf(rest),
      warnings: [
        ...problems,
        ...(made?.problems ?? []),
        ...notes.flatMap((note) => (note.kind === 'warning' ? note.text : [])),
      ],
      notes: notes.filter((note) => note.kind !== 'warning'),
      about: aboutMarks(figure),
    };
  };
}
