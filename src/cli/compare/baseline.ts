import { statSync } from 'node:fs';
import type { Evaluation } from '../../analysis/evaluation.ts';
import { HISTORY, runsForWindow } from '../../analysis/rerun/history-window.ts';
import { isError } from '../../base/diagnostics.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { loadHub } from '../../load/hub.ts';
import { withListedFiles } from '../../load/synced/files.ts';
import type { Hub } from '../../model/hub.ts';
import { pathFrom } from '../options.ts';

/** Whether `--against` asks for the history. A run or a file of that name comes first. */
export const asksForHistory = (against: string | undefined, hub?: Hub): boolean =>
  against === HISTORY &&
  !statSync(pathFrom(HISTORY), { throwIfNoEntry: false })?.isFile() &&
  ![...(hub?.datasets.values() ?? [])].some(({ runs }) => runs.some(({ id }) => id === HISTORY));

/** The hub with only the runs that a window needs, however long its history. `typed` may name a stored run. */
export async function evaluateRecent(root: string, window: number, typed: string): Promise<Evaluation> {
  const stem = /([^/\\]+)\.(?:csv|tsv|jsonl|ndjson)$/i.exec(typed)?.[1];
  const hub = loadHub(root, undefined, (runs) => {
    const ends = [undefined, typed, stem];
    return new Set([HISTORY, ...ends.flatMap((last) => [...runsForWindow(runs, window, last)])]);
  });
  const recent = evaluate(await withListedFiles(hub));
  // A page may name a run, a scenario or a column from long ago.
  const missesOldRuns = recent.diagnostics.some((one) => isError(one) && !one.code.startsWith('claim-'));
  return missesOldRuns ? evaluate(await withListedFiles(loadHub(root))) : recent;
}
