import { bisectLeft, pairs } from 'd3-array';
import { groupBy, remember, uniqueBy } from '../../base/collections.ts';
import { unitOf } from '../../base/units.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import { median } from '../../stats/summary.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Evaluation } from '../evaluation.ts';
import type { Figure, Metric, Point } from '../figure.ts';
import { isPinned } from '../figures/build.ts';
import type { NamedScenario } from '../rerun/scenarios.ts';
import { benchmarksOf } from './benchmarks.ts';
import { type Setup, setupsIn } from './setups.ts';
import { type Followed, RUNS_BESIDE_STEP, RUNS_FOR_STEP, type Step, timelineOf, timeOfRun } from './timeline.ts';

/** The fewest benchmarks that can tell of the machine, and the share of them that must have moved. */
const WITNESSES = { count: 3, share: 2 / 3 };
/** Noise can put the same step a few runs earlier in one benchmark than in another. */
const RUNS_APART = 3;

/** A pause in the runs is long if it is both this many times the usual one, and this many milliseconds. */
const LONG_PAUSE = { factor: 20, time: 60 * 86_400_000 };

/** Tools write these as each other's inverse. */
const TWINS = ['time_s', 'throughput_per_s', 'bandwidth_bytes_per_s'];

export interface JudgedStep extends Step {
  run: Run;
  metric: Metric;
  /** `machine`: nearly every benchmark moved alike. That is a new machine or toolchain, or code that all of them run. */
  scope: 'benchmark' | 'machine';
  setup: Setup;
  /** The last run at the old level, where commits after it may have gone unmeasured. Any of those may be the cause. */
  since: Run | null;
}

/** How a series moved at one of a setup's runs, as a logarithm. NaN unless it has values close by on both sides. */
function shiftAt(values: Float64Array, { indexes }: Setup, index: number): number {
  const place = bisectLeft(indexes, index);
  const level = (start: number, end: number): number =>
    median(
      indexes
        .slice(Math.max(0, start), end)
        .map((at) => values[at] as number)
        .filter((value) => value > 0),
    );
  return Math.log(level(place, place + RUNS_BESIDE_STEP) / level(place - RUNS_BESIDE_STEP, place));
}

const isSpeed = ({ unit }: Metric): boolean => /^(?:time|rate|bandwidth)/.test(unitOf(unit ?? '').dimension);

const knownShifts = new WeakMap<DatasetView, Map<string, number[]>>();

function isOfMachine(data: DatasetView, metric: Metric, setup: Setup, { index, ratio }: Step): boolean {
  // No machine changes a count of bytes.
  if (!ratio || !isSpeed(metric)) return false;
  const shifts = remember(
    remember(knownShifts, data, () => new Map<string, number[]>()),
    `${index} ${metric.name}`,
    () =>
      benchmarksOf(data)
        .scenarios.map((scenario) => shiftAt(timelineOf(data, scenario, metric).values, setup, index))
        .filter((shift) => !Number.isNaN(shift)),
  );
  // A benchmark may feel a new machine several times as much as the rest.
  const along = shifts.filter((shift) => shift / Math.log(ratio) >= 1 / 4).length;
  return along >= WITNESSES.count && along >= WITNESSES.share * shifts.length;
}

const knownPauses = new WeakMap<Setup, number>();

/** Whether the benchmark sat out another commit's run before this step, or nothing at all ran for long. */
function followsGap(runs: readonly Run[], setup: Setup, { previous, index }: Step): boolean {
  const [from, to] = [previous, index].map((at) => bisectLeft(setup.indexes, at)) as [number, number];
  const commitAt = (at: number): string | undefined => runs[at]?.meta.commit ?? runs[at]?.id;
  const ends = [previous, index].map(commitAt);
  if (setup.indexes.slice(from, to).some((at) => !ends.includes(commitAt(at)))) return true;
  const timeAt = (at: number): number => timeOfRun(runs[at] as Run) ?? Number.NaN;
  const pause = (start: number, end: number): number => timeAt(end) - timeAt(start);
  const usual = remember(knownPauses, setup, () => median(pairs(setup.indexes, pause).filter((time) => time > 0)));
  return pause(previous, index) > Math.max(LONG_PAUSE.factor * usual, LONG_PAUSE.time);
}

export function stepsOf(data: DatasetView, scenario: Followed, metric: Metric): JudgedStep[] {
  const { runs } = data.dataset;
  return timelineOf(data, scenario, metric).steps.map((step) => {
    const setup = setupsIn(runs).ofRun[step.index] as Setup;
    return {
      ...step,
      run: runs[step.index] as Run,
      metric,
      scope: isOfMachine(data, metric, setup, step) ? 'machine' : 'benchmark',
      setup,
      since: followsGap(runs, setup, step) ? (runs[step.previous] as Run) : null,
    };
  });
}

/** The lasting changes of a figure's points over the runs. A figure that shows the runs has its own. */
export function pointSteps(figure: Figure): { point: Point; step: JudgedStep }[] {
  const { data, layout, kind, points } = figure;
  const isOneScenario = kind.restsOn === 'rounds' && layout.roles.rows === 'rounds';
  if (data.dataset.runs.length < RUNS_FOR_STEP || !isOneScenario || layout.roles.spansHistory || isPinned(figure))
    return [];
  return points.flatMap((point) => stepsOf(data, point, point.metric).map((step) => ({ point, step })));
}

export type StepReport = Pick<JudgedStep, 'ratio' | 'before' | 'after' | 'scope'> & {
  run: string;
  commit: string | null;
};

export function stepReport({ run, ratio, before, after, scope }: JudgedStep): StepReport {
  return { run: run.id, commit: run.meta.commit ?? null, ratio, before, after, scope };
}

export interface NamedStep extends JudgedStep {
  scenario: NamedScenario;
}

/** One benchmark's step, or the steps that the machine gave many at once. */
export interface Event {
  /** The one that stands for it: of the machine's, the middle one. */
  step: NamedStep;
  steps: NamedStep[];
}

/** A step from or to zero is larger than any other. */
export const sizeOf = ({ ratio }: Step): number => (ratio ? Math.abs(Math.log(ratio)) : Number.MAX_VALUE);

/** Steps as events, newest first, and within a run the largest first. */
export function eventsOf(steps: NamedStep[]): Event[] {
  const ofMachine = steps.filter(({ scope }) => scope === 'machine').sort((a, b) => a.index - b.index);
  const alike = groupBy(
    ofMachine,
    ({ metric, before, after, setup }) => `${setup.indexes[0]} ${after > before} ${metric.name}`,
  );
  const together = [...alike.values()].flatMap((same) => {
    let start = Number.NEGATIVE_INFINITY;
    const startOf = ({ index, setup }: NamedStep): number => {
      const place = bisectLeft(setup.indexes, index);
      if (place - start > RUNS_APART) start = place;
      return start;
    };
    return [...groupBy(same, startOf).values()];
  });
  const middleOf = (some: NamedStep[]): NamedStep => {
    const { index, run, since } = some[some.length >> 1] as NamedStep;
    return { ...(some.toSorted((a, b) => sizeOf(a) - sizeOf(b))[some.length >> 1] as NamedStep), index, run, since };
  };
  return [
    ...together.map((some) => ({ step: middleOf(some), steps: some })),
    ...steps.flatMap((step) => (step.scope === 'machine' ? [] : { step, steps: [step] })),
  ].sort((a, b) => b.step.index - a.step.index || sizeOf(b.step) - sizeOf(a.step));
}

export interface HubEvent extends Event {
  dataset: Dataset;
}

const knownEvents = new WeakMap<DatasetView, HubEvent[]>();

const datasetEvents = (data: DatasetView): HubEvent[] =>
  remember(knownEvents, data, () => {
    const { scenarios, metrics } = benchmarksOf(data);
    const steps = metrics.flatMap((metric) =>
      scenarios.flatMap((scenario) => stepsOf(data, scenario, metric).map((step) => ({ ...step, scenario }))),
    );
    // A rate that is only its time turned over is no second step.
    const distinct = uniqueBy(steps, (step) =>
      JSON.stringify([
        step.scenario.name,
        step.index,
        TWINS.includes(step.metric.name) ? sizeOf(step).toPrecision(2) : step.metric.name,
      ]),
    );
    return eventsOf(distinct).map((event) => ({ ...event, dataset: data.dataset }));
  });

/** The datasets with enough runs for a step, and with rounds for rows. */
export function historiesIn({ views, studies }: Pick<Evaluation, 'views' | 'studies'>): DatasetView[] {
  const figures = [...studies.values()].flatMap((result) => result.figures);
  const ofRequests = new Set(figures.flatMap(({ data, layout }) => (layout.roles.rows === 'requests' ? data : [])));
  return [...views.values()].filter((data) => data.dataset.runs.length >= RUNS_FOR_STEP && !ofRequests.has(data));
}

/** Every lasting step of every dataset, newest first. Those without a date come last. */
export function hubEvents(evaluation: Evaluation): HubEvent[] {
  const events = historiesIn(evaluation).flatMap(datasetEvents);
  const times = new Map(events.map((event) => [event, timeOfRun(event.step.run) ?? 0]));
  return events.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
}
