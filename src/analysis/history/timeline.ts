import { remember, unique } from '../../base/collections.ts';
import { attempt } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import { dateOfRun } from '../../model/run-order.ts';
import { changePoints } from '../../stats/change-points.ts';
import { gapNoise } from '../../stats/series-noise.ts';
import { median } from '../../stats/summary.ts';
import { ratioOf } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { RunView } from '../data/run-view.ts';
import { unmeasured } from '../data/sample.ts';
import type { Metric, Sample } from '../figure.ts';
import { timeOf } from '../figures/bounds.ts';
import type { Group } from '../figures/groups.ts';
import { differingColumns } from '../figures/one-scenario.ts';
import { matchingRows } from '../figures/other-run.ts';
import { setupsIn } from './setups.ts';

/** A level needs three runs, and a step two levels. */
export const RUNS_FOR_STEP = 6;
/** A step's size is read from so many runs on each side, so that a drift over months does not count towards it. */
export const RUNS_BESIDE_STEP = 10;

/** A run this close to the median of its level can stand for it. */
const TYPICAL = 0.02;

export type Followed = Pick<Group, 'view' | 'rows' | 'identity'>;

/** A lasting change of level. */
export interface Step {
  /** The index of the first run at the new level. */
  index: number;
  /** The index of the last run that measured the old level. */
  previous: number;
  /** The levels beside it, and after / before: null from zero or across signs. */
  before: number;
  after: number;
  ratio: number | null;
}

/** One scenario's value over all the runs of its dataset. */
export interface Timeline {
  metric: Metric;
  /** NaN where a run has none. */
  values: Float64Array;
  steps: Step[];
}

const knownTimes = new WeakMap<Run, number | null>();

/** When a run was measured, in milliseconds since 1970. Every chart of a history asks again. */
export const timeOfRun = (run: Run): number | null => remember(knownTimes, run, () => timeOf(dateOfRun(run) ?? ''));

/** The step between two stretches of values. Null where they differ only far from it, as after a drift. */
function stepBetween(earlier: number[], later: number[]): Omit<Step, 'index' | 'previous'> | null {
  const [before, after] = [median(earlier), median(later)];
  if (Math.abs(after - before) <= gapNoise(Float64Array.from([...earlier, ...later])) / 2) return null;
  // The two runs beside it give the ratio that a reader can find in the table, so long as they are typical.
  const slack = Math.min(TYPICAL, Math.abs(Math.log(after / before)) / 20);
  const typical = (value: number, level: number): number => (Math.abs(value / level - 1) <= slack ? value : level);
  const [from, to] = [typical(earlier.at(-1) ?? before, before), typical(later[0] ?? after, after)];
  return { before: from, after: to, ratio: ratioOf(to, from) };
}

function stepsIn(values: Float64Array, runs: readonly Run[]): Step[] {
  const steps = setupsIn(runs).all.flatMap((setup) => {
    const indexes = setup.indexes.filter((index) => !Number.isNaN(values[index]));
    const measured = indexes.map((index) => values[index] as number);
    const cuts = changePoints(measured);
    return cuts.flatMap((cut, at) => {
      const step = stepBetween(
        measured.slice(cuts[at - 1], cut).slice(-RUNS_BESIDE_STEP),
        measured.slice(cut, cuts[at + 1]).slice(0, RUNS_BESIDE_STEP),
      );
      return step ? { index: indexes[cut] as number, previous: indexes[cut - 1] as number, ...step } : [];
    });
  });
  return steps.sort((a, b) => a.index - b.index);
}

/** A scenario's rows in another run. An old run that cannot be read for certain is a gap; `checkHistory` says so. */
export function rowsIn(data: DatasetView, scenario: Followed, view: RunView, areRequests = false): number[] {
  const rows = matchingRows(data, scenario, view, areRequests);
  return differingColumns(data, view, rows, areRequests).length > 0 ? [] : rows;
}

export function samplesOf(data: DatasetView, scenario: Followed, metric: Metric): Sample[] {
  return data.dataset.runs.map((run) => {
    const view = data.of(run);
    return attempt([], () => view.sample(metric, rowsIn(data, scenario, view))) ?? unmeasured();
  });
}

/** The same scenario has the same key, whichever figure or page asks for it. */
export const keyOf = ({ identity }: Pick<Followed, 'identity'>): string =>
  unique(identity.map(({ column, names }) => JSON.stringify([column, names])))
    .sort()
    .join();

const timelines = new WeakMap<DatasetView, Map<string, Timeline>>();

export function timelineOf(data: DatasetView, scenario: Followed, metric: Metric): Timeline {
  const known = remember(timelines, data, () => new Map<string, Timeline>());
  return remember(known, JSON.stringify([metric.name, metric.unit, keyOf(scenario)]), () => {
    const values = Float64Array.from(samplesOf(data, scenario, metric), ({ value }) => value ?? Number.NaN);
    return { metric, values, steps: stepsIn(values, data.dataset.runs) };
  });
}
