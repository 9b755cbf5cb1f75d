import { groupBy } from '../../base/collections.ts';
import { differencesBetween, type Run } from '../../model/dataset.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { RunView } from '../data/run-view.ts';
import { matchingRows } from '../figures/other-run.ts';
import { type NamedScenario, scenariosIn } from './scenarios.ts';

export const HISTORY = 'history';
export const DEFAULT_WINDOW = 30;
/** With fewer earlier runs, their spread says too little. */
export const RUNS_FOR_HISTORY = 10;

/** A benchmark may be missing from some runs, so its last N are sought among this many. */
const runsSearchedFor = (window: number): number => 3 * window;

/** The earlier runs that a run is judged against. */
export interface HistoryWindow {
  /** How many of them each benchmark is judged by, at most. */
  size: number;
  /** The comparable ones, oldest first. */
  runs: Run[];
  /** The newest of those; failing that, the newest there is. */
  latest: Run;
}

export function windowBefore(run: Run, all: readonly Run[], size: number): HistoryWindow {
  const earlier = all.includes(run) ? all.slice(0, all.indexOf(run)) : all;
  // A run that does not say where or how it was measured is taken to be like the one before.
  const newest = (key: 'host' | 'recipe'): string | undefined =>
    run.meta[key] ?? earlier.findLast(({ meta }) => meta[key] !== undefined)?.meta[key];
  const like = { ...run.meta, host: newest('host'), recipe: newest('recipe') };
  const runs = earlier.filter(({ meta }) => differencesBetween(meta, like).length === 0).slice(-runsSearchedFor(size));
  return { size, runs, latest: runs.at(-1) ?? earlier.at(-1) ?? run };
}

/** The runs that any window can draw on: the newest of each host and recipe, up to the run named `last` if there is one. */
export function runsForWindow(all: Pick<Run, 'id' | 'meta'>[], size: number, last?: string): Set<string> {
  const earlier = all.slice(0, all.findIndex(({ id }) => id === last) + 1 || undefined);
  const alike = groupBy(earlier, ({ meta }) => JSON.stringify([meta.host, meta.recipe]));
  return new Set([...alike.values()].flatMap((runs) => runs.slice(-runsSearchedFor(size) - 1).map(({ id }) => id)));
}

/**
 * The scenarios of the latest run, and those of `view` that only earlier runs have. Each stands in the newest run
 * that measured it, so that one failure does not leave it unjudged.
 */
export function recentScenarios(
  data: DatasetView,
  { runs, latest }: HistoryWindow,
  view: RunView,
  areRequests: boolean,
): NamedScenario[] {
  const newestFirst = runs.toReversed().map((run) => data.of(run));
  const lastMeasured = (scenario: NamedScenario): NamedScenario | null => {
    for (const earlier of newestFirst) {
      const rows = matchingRows(data, scenario, earlier, areRequests);
      const isMeasured = data.measures(earlier).some((metric) => {
        const values = metric.better && metric.name !== 'errors' ? earlier.column(metric.name)?.values : null;
        return values && rows.some((row) => !Number.isNaN(values[row]));
      });
      if (isMeasured) return { ...scenario, view: earlier, rows };
    }
    return null;
  };
  const known = scenariosIn(data, data.of(latest), areRequests);
  const matched = new Set(known.flatMap((scenario) => matchingRows(data, scenario, view, areRequests)));
  const others = scenariosIn(data, view, areRequests).filter(({ rows }) => !rows.some((row) => matched.has(row)));
  return [
    ...known.map((scenario) => lastMeasured(scenario) ?? scenario),
    ...others.flatMap((scenario) => lastMeasured(scenario) ?? []),
  ];
}
