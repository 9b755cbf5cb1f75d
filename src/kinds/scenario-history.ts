import type { DatasetView } from '../analysis/data/dataset-view.ts';
import { lostShare } from '../analysis/data/loss.ts';
import type { Evaluation, Scenario } from '../analysis/evaluation.ts';
import type { Metric } from '../analysis/figure.ts';
import { matchingRows } from '../analysis/figures/other-run.ts';
import { valueTitle } from '../analysis/figures/titles.ts';
import { setupsIn, takeTurns } from '../analysis/history/setups.ts';
import { stepsOf } from '../analysis/history/steps.ts';
import { samplesOf, timelineOf } from '../analysis/history/timeline.ts';
import { type Variant, variantsOf } from '../analysis/scenario.ts';
import { unique } from '../base/collections.ts';
import { attempt } from '../base/diagnostics.ts';
import { listOf } from '../base/text.ts';
import type { Chart, XYChart } from '../charts/chart.ts';
import { briefNote } from '../wording/caveats.ts';
import { timelineChart } from './history/chart.ts';
import { axisStyleOf } from './shared/axis-style.ts';
import { dataOf } from './shared/chart-data.ts';

const MAX_SERIES = 6;
const MAX_METRICS = 3;
/** With more runs than this, whiskers and notes would bury the line. */
const MAX_DETAILED_RUNS = 30;

function variantName(data: DatasetView, variant: Variant, all: Variant[]): string | null {
  const names = data.parameters(variant.view).flatMap((name, index) => {
    const value = variant.settings[index] ?? '';
    return all.every(({ settings }) => settings[index] === value) ? [] : valueTitle(data, name, value);
  });
  return names.join(', ') || null;
}

function historyChart(data: DatasetView, variants: Variant[], metric: Metric): XYChart {
  const { runs } = data.dataset;
  const shown = variants.slice(0, MAX_SERIES).map((variant) => {
    const steps = timelineOf(data, variant, metric).steps.map(({ index }) => index);
    return { variant, steps, readings: samplesOf(data, variant, metric).map((sample) => ({ metric, sample })) };
  });
  const style = axisStyleOf(
    metric,
    shown.flatMap(({ readings }) => readings),
  );
  const series = shown.map(({ variant, readings }, colour) => ({
    name: variantName(data, variant, variants),
    colour,
    data: dataOf(readings, style, ({ sample }, index) => {
      const run = runs[index] ?? data.dataset.published;
      const view = data.of(run);
      const loss = attempt([], () => lostShare(view, matchingRows(data, variant, view)));
      return { label: run.id, rounds: [], note: briefNote({ loss, sample }) };
    }),
  }));
  const steps = unique(shown.flatMap((one) => one.steps)).sort((a, b) => a - b);
  const breaks = [...setupsIn(runs).breaks];
  const idAt = (index: number): string => runs[index]?.id ?? '';
  const notes = [
    steps.length > 0 && `A lasting change begins with ${listOf(steps.map(idAt))}.`,
    breaks.length > 0 &&
      `The line breaks where the ${listOf(unique(breaks.flatMap(([, what]) => what)))} changed, at ${listOf(breaks.map(([index]) => idAt(index)))}. Values across a break are not comparable.`,
    variants.length > MAX_SERIES && `The first ${MAX_SERIES} of ${variants.length} settings are shown.`,
  ].filter((note) => note !== false);
  return {
    kind: 'line',
    title: `${metric.label} over the runs`,
    description: [`${style.title} in ${runs.length} runs, from ${idAt(0)} to ${idAt(runs.length - 1)}.`, ...notes].join(
      ' ',
    ),
    notes,
    x: { title: 'Run', scale: 'category', categories: runs.map(({ id }) => id) },
    value: { title: style.title, scale: 'linear' },
    better: metric.better,
    series,
    curves: [],
    rules: [
      ...steps.map((index) => ({ role: 'step' as const, x: index, label: 'Step' })),
      ...breaks.map(([index, what]) => ({ role: 'break' as const, x: index - 0.5, label: `New ${listOf(what)}` })),
    ],
  };
}

function longHistoryChart(data: DatasetView, variants: Variant[], metric: Metric): Chart {
  const lines = variants.map((variant) => ({
    title: variantName(data, variant, variants) ?? metric.label,
    name: null,
    colour: 0,
    metric,
    values: [...timelineOf(data, variant, metric).values],
    steps: stepsOf(data, variant, metric),
  }));
  const title = `${metric.label} over the runs`;
  return timelineChart(data.dataset.runs, lines, { title, metric, scale: 'linear', scales: 'free' });
}

/** A scenario's value over the runs, for each metric that its figures draw. */
export function historyCharts({ views }: Evaluation, scenario: Scenario): Chart[] {
  const data = views.get(scenario.dataset.name);
  if (!data || scenario.dataset.runs.length < 2) return [];
  const variants = variantsOf(data, scenario);
  const names = unique(scenario.figures.flatMap(({ spec }) => spec.y ?? []));
  const { runs } = scenario.dataset;
  const chartOf = runs.length > MAX_DETAILED_RUNS || takeTurns(runs) ? longHistoryChart : historyChart;
  return names.slice(0, MAX_METRICS).map((name) => chartOf(data, variants, data.metric(name)));
}
