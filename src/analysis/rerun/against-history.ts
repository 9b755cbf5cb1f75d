import { attempt } from '../../base/diagnostics.ts';
import { withoutTail } from '../../base/units.ts';
import { type ControlLimits, controlLimits, type MachineShift, type Track } from '../../stats/control-limits.ts';
import { ratioOf } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { singleValue } from '../data/sample.ts';
import { rowsIn } from '../history/timeline.ts';
import { type Change, changesIn, type Pair, wayOf } from './changes.ts';
import { type HistoryWindow, RUNS_FOR_HISTORY } from './history-window.ts';
import { sampleOf } from './measures.ts';
import { exceeds, factorOf, type Threshold } from './threshold.ts';

/** A pair's value in each run of the window: NaN where it has none, and before its last `size` values. */
function valuesOf(data: DatasetView, pair: Pair, { runs, size }: HistoryWindow): number[] {
  const areRequests = pair.percentile !== null;
  const values = runs.map(() => Number.NaN);
  let wanted = size;
  for (const [index, run] of [...runs.entries()].reverse()) {
    const view = data.of(run);
    const rows = rowsIn(data, pair.match.scenario, view, areRequests);
    const value = attempt([], () => sampleOf(data, view, rows, pair).value);
    if (value === null) continue;
    values[index] = value;
    if (--wanted === 0) break;
  }
  return values;
}

/** A pair's values on a scale where higher is worse: logarithms, unless some have none. */
interface Scaled extends Track {
  pair: Pair;
  runs: number;
  toValue(cost: number): number;
}

function scaled(pair: Pair, earlier: number[]): Scaled {
  const all = [...earlier, pair.now.value ?? Number.NaN];
  const isLogCost = !all.some((value) => value <= 0);
  const sign = pair.metric.better === 'lower' ? 1 : -1;
  return {
    pair,
    runs: earlier.filter((value) => !Number.isNaN(value)).length,
    benchmark: pair.match,
    isLogCost,
    values: Float64Array.from(all, (value) => sign * (isLogCost ? Math.log(value) : value)),
    // Twelve digits, since a logarithm and its inverse leave a longer tail than arithmetic does.
    toValue: (cost) => (isLogCost ? Number(Math.exp(sign * cost).toPrecision(12)) : withoutTail(sign * cost)),
  };
}

function changeOf({ pair, runs, toValue }: Scaled, limits: ControlLimits, threshold: Threshold): Change {
  const { level, deviation, above, below } = limits;
  const [before, now] = [toValue(level), pair.now.value ?? 0];
  const way = wayOf(pair, before, threshold);
  // The threshold holds for the value as measured, and again with the machine's share taken out.
  const isClear = exceeds(threshold, before, toValue(level + deviation));
  const reach = ratioOf(toValue(level + above), before);
  const isLower = pair.metric.better === 'lower';
  return {
    ...pair,
    before: singleValue(before),
    ratio: ratioOf(now, before),
    way,
    basis: 'history',
    isConfirmed: isClear && (way === 'worse' ? deviation > above : -deviation > below),
    rawP: null,
    p: null,
    lacksRounds: false,
    runs,
    detectable: reach ? Math.max(reach, 1 / reach, factorOf(threshold, isLower)) : null,
  };
}

/** Judges each pair by the spread of its earlier runs. One with too few of them is set against the newest alone. */
export function changesOverHistory(
  data: DatasetView,
  pairs: Pair[],
  window: HistoryWindow,
  threshold: Threshold,
): { changes: Change[]; machine: MachineShift | null } {
  const all = pairs.map((pair) => scaled(pair, valuesOf(data, pair, window)));
  const tracks = all.filter(({ runs }) => runs >= RUNS_FOR_HISTORY);
  const young = all.filter(({ runs }) => runs < RUNS_FOR_HISTORY);
  const { limits, machine } = controlLimits(tracks);
  const againstLatest = changesIn(
    young.map(({ pair }) => pair),
    threshold,
  );
  return {
    changes: [
      ...tracks.map((track, index) => changeOf(track, limits[index] as ControlLimits, threshold)),
      ...againstLatest.map((change, index) => ({ ...change, runs: young[index]?.runs ?? 0 })),
    ],
    machine,
  };
}
