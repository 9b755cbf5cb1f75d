import { attempt } from '../../base/diagnostics.ts';
import { type Difference, differencesBetween, type Run } from '../../model/dataset.ts';
import type { RunMeta } from '../../model/schemas/dataset.ts';
import { changePoints } from '../../stats/change-points.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { unmeasured } from '../data/sample.ts';
import type { Figure, Metric, Point, Sample } from '../figure.ts';
import { isPinned } from '../figures/build.ts';
import type { Group } from '../figures/groups.ts';
import { differingColumns } from '../figures/one-scenario.ts';
import { matchingRows } from '../figures/other-run.ts';

/** A level needs three runs, and a step two levels. */
const RUNS_FOR_STEP = 6;

/** One scenario's value over all the runs of its dataset. */
export interface Timeline {
  samples: Sample[];
  /** The index of the first run at each lasting new level. */
  steps: number[];
}

/** Where the host or the recipe changes, by the index of the first run after the change. */
export function breaksIn(runs: readonly Run[]): Map<number, Difference[]> {
  const breaks = new Map<number, Difference[]>();
  let known: RunMeta = { notes: [] };
  for (const [index, { meta }] of runs.entries()) {
    const differences = differencesBetween(known, meta);
    if (differences.length > 0) breaks.set(index, differences);
    // A run that does not say is taken to be like the one before.
    known = { ...meta, host: meta.host ?? known.host, recipe: meta.recipe ?? known.recipe };
  }
  return breaks;
}

function stepsIn(samples: Sample[], runs: readonly Run[]): number[] {
  const starts = [0, ...breaksIn(runs).keys()];
  return starts.flatMap((start, stretch) => {
    const measured = samples
      .map(({ value }, index) => ({ value, index }))
      .slice(start, starts[stretch + 1])
      .flatMap(({ value, index }) => (value === null ? [] : { value, index }));
    return changePoints(measured.map(({ value }) => value)).flatMap((at) => measured[at]?.index ?? []);
  });
}

export function timelineOf(
  data: DatasetView,
  group: Pick<Group, 'view' | 'rows' | 'identity'>,
  metric: Metric,
): Timeline {
  const { runs } = data.dataset;
  const samples = runs.map((run) => {
    const view = data.of(run);
    const rows = matchingRows(data, group, view);
    // An old run that cannot be read for certain is a gap; `checkHistory` says so.
    if (differingColumns(data, view, rows).length > 0) return unmeasured();
    return attempt([], () => view.sample(metric, rows)) ?? unmeasured();
  });
  return { samples, steps: stepsIn(samples, runs) };
}

/** The lasting changes of a figure's points over the runs, each with the first run at the new level. */
export function stepsOf(figure: Figure): { point: Point; run: Run }[] {
  const { data, layout, kind, points } = figure;
  const { runs } = data.dataset;
  const isOneScenario = kind.restsOn === 'rounds' && layout.roles.rows === 'rounds';
  if (runs.length < RUNS_FOR_STEP || !isOneScenario || isPinned(figure)) return [];
  return points.flatMap((point) =>
    timelineOf(data, point, point.metric).steps.map((step) => ({ point, run: runs[step] as Run })),
  );
}
