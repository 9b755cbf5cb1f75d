import { sum } from 'd3-array';
import { noiseBetween } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { isLossy, LOSS, lossColumns, lostShare } from '../data/loss.ts';
import type { Group } from '../figures/groups.ts';
import type { Measure } from './measures.ts';

type Rows = Pick<Group, 'view' | 'rows'>;

/** What has gone wrong with a benchmark, so that its values say nothing good of it. */
export type Fault =
  | { kind: 'failed'; failed: number; rounds: number }
  | { kind: 'loss'; before: number | null; now: number }
  | { kind: 'errors'; count: number };

const ERRORS = 'errors';

/** How many rows have none of the values that the baseline has. Null where the run has none of those columns. */
function emptyRows(data: DatasetView, { view, rows }: Rows, measures: Measure[]): number | null {
  // A failed round still counts its errors.
  const counters = [ERRORS, 'lost', 'sent', 'completed', ...Object.values(lossColumns(data) ?? {})];
  const columns = measures.flatMap(({ metric }) => {
    const values = counters.includes(metric.name) ? null : view.values(metric);
    return values ? [values] : [];
  });
  return columns.length === 0
    ? null
    : rows.filter((row) => columns.every((values) => Number.isNaN(values[row]))).length;
}

function errorCount(data: DatasetView, { view, rows }: Rows): number {
  const values = view.column(ERRORS)?.kind === 'number' ? view.values(data.metric(ERRORS)) : null;
  return sum(rows, (row) => values?.[row]);
}

/** A scenario's new fault, if any. `measures` are those that it has a value for in the baseline. */
export function faultOf(data: DatasetView, before: Rows, now: Rows, measures: Measure[]): Fault | null {
  const rounds = now.rows.length;
  const errors = errorCount(data, now);
  const [lostBefore, lostNow] = [before, now].map(({ view, rows }) => {
    const share = lostShare(view, rows);
    return share === null ? null : { share, sample: view.sample(LOSS, rows) };
  });
  // Where all failed, the errors may be the only column there is.
  const failedIn = (side: Rows, hasLoss: boolean): number =>
    emptyRows(data, side, measures) ?? (!hasLoss && errorCount(data, side) > 0 ? side.rows.length : 0);
  const [failed, failedBefore] = [failedIn(now, !!lostNow), failedIn(before, !!lostBefore)];
  if (failed / rounds > failedBefore / before.rows.length) return { kind: 'failed', failed, rounds };

  if (!lostNow) return errors > 0 && errorCount(data, before) === 0 ? { kind: 'errors', count: errors } : null;
  // A scenario that overloads its server on purpose loses a slightly different share every time.
  const isWorse =
    isLossy({ loss: lostNow.share - (lostBefore?.share ?? 0) }) &&
    (!lostBefore ||
      !isLossy({ loss: lostBefore.share }) ||
      noiseBetween(lostNow.sample, lostBefore.sample).noise !== 'unclear');
  return isWorse ? { kind: 'loss', before: lostBefore?.share ?? null, now: lostNow.share } : null;
}
