import { sum } from 'd3-array';
import { unique } from '../../base/collections.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { listOf, quote } from '../../base/text.ts';
import { unitOf } from '../../base/units.ts';
import { isPlaceholder } from '../../tables/cells.ts';
import { ROUNDS_FOR_TEST } from '../compare.ts';
import type { Interval, Metric, Sample } from '../figure.ts';
import { type Caveat, reasonsText } from './caveat.ts';
import type { DataColumn } from './derived.ts';
import { duplicatesIn } from './duplicates.ts';
import type { RunView } from './run-view.ts';
import { sampleOfRounds, unmeasured } from './sample.ts';

/** A metric's column in one run, with its values in the metric's unit. */
export interface Measured {
  column: DataColumn;
  values: Float64Array;
  min: Float64Array | null;
  max: Float64Array | null;
}

const FAILURE =
  /\b(?:time[ds]?[ _-]?outs?|fail\w*|err(?:ors?)?|crash\w*|oom|out of memory|killed|abort\w*|panic\w*|segfault|exception|hang|hung|dnf|wrong\w*)\b/i;

/** Why a row has no value, where it failed; empty if nothing says more than that. */
function failureAt(view: RunView, column: DataColumn, row: number): string | null {
  if (view.failed?.has(row)) return view.failed.reasonAt(row);
  const cell = column.label(row);
  if (isPlaceholder(cell)) return FAILURE.test(cell) ? cell.slice(1, -1).replace(/^failed(?:: |$)/, '') : null;
  // Stored runs mark a failed round by an error beside an empty cell. Beside requests, errors count those instead.
  const isError = (view.column('errors', null)?.values[row] ?? 0) > 0 && !view.column('sent', null);
  return isError ? '' : null;
}

/** Whether an empty cell is a lost round, and not a measure that its row never had, as where each row holds another. */
const isLostRound = (view: RunView, column: DataColumn, row: number): boolean =>
  column.label(row) !== '' || view.columns.every(({ unit, values }) => unit === null || Number.isNaN(values[row]));

/** Sorts the rows that have no value by why they have none. */
export function gapsAmong(view: RunView, { column, values }: Measured, rows: readonly number[]): Caveat[] {
  const gaps = rows.filter((row) => Number.isNaN(values[row]));
  const measured = rows.length - gaps.length;
  const [reasons, units]: [string[], string[]] = [[], []];
  let missing = 0;
  for (const row of gaps) {
    const reason = failureAt(view, column, row);
    if (reason !== null) reasons.push(reason);
    else if (column.rowUnits && /^[-+.\d]*\d/.test(column.label(row))) units.push(column.rowUnits.at(row) ?? 'no unit');
    else if (measured > 0 && isLostRound(view, column, row)) missing++;
  }
  const of = measured + reasons.length + units.length + missing;
  const caveats: Caveat[] = [
    { kind: 'failed', count: reasons.length, of, reasons: unique(reasons).filter(Boolean).sort() },
    { kind: 'other-unit', count: units.length, of, units: unique(units).sort() },
    { kind: 'missing', count: missing, of },
  ];
  return caveats.filter(({ count }) => count > 0);
}

/** What stands in for a value. It is bracketed like a typed placeholder, so that a download reads back as the same. */
function placeholderFor([caveat]: Caveat[], typed: string | undefined): string | null {
  if (typed !== undefined && (caveat?.kind !== 'failed' || FAILURE.test(typed))) return typed;
  if (caveat?.kind === 'other-unit') return `[in ${listOf(caveat.units, 2).replace(/[[\]]/g, '')}]`;
  if (caveat?.kind !== 'failed') return null;
  const reason = reasonsText(caveat.reasons).replaceAll('[', '(').replaceAll(']', ')');
  return reason ? `[failed: ${reason}]` : '[failed]';
}

function rangeAt(view: RunView, { column, min, max }: Measured, row: number): Interval | null {
  const [low = Number.NaN, high = Number.NaN] = [min?.[row], max?.[row]];
  if (low > high) {
    const message = `The column ${quote(`${column.name}_min`)} is above ${quote(`${column.name}_max`)} in this row.`;
    throw new Problem(
      error('invalid-range', view.placeOf(row), message, 'Put the smallest round in _min and the largest in _max.'),
    );
  }
  return low <= high && view.roundsIn(row) !== 1 ? { low, high } : null;
}

/** A sample whose rows may each sum up rounds of their own, with the range and the count that they give. */
function withSummaries(sample: Sample, view: RunView, measured: Measured, rows: number[]): Sample {
  if (rows.length === 1) {
    const [n, range] = [view.roundsIn(rows[0] as number), rangeAt(view, measured, rows[0] as number)];
    return range || (n ?? 1) > 1 ? { ...sample, n, range, rounds: [] } : sample;
  }
  const { min, max } = measured;
  const ranged = min && max ? rows.filter((row) => (min[row] as number) <= (max[row] as number)) : [];
  if (!min || !max || !sample.range || ranged.length === 0) return sample;
  const range = {
    low: ranged.reduce((low, row) => Math.min(low, min[row] as number), sample.range.low),
    high: ranged.reduce((high, row) => Math.max(high, max[row] as number), sample.range.high),
  };
  // Enough summaries can be tested as rounds. Fewer must not pass for steadier than each says it was.
  if (rows.length >= ROUNDS_FOR_TEST) return { ...sample, range };
  const counts = rows.map((row) => view.roundsIn(row));
  return counts.includes(null) ? { ...sample, range } : { ...sample, range, n: sum(counts), rounds: [] };
}

/** Past this, rows are requests and no rounds, and searching them for copies would cost more than reading them. */
const MAX_ROUNDS = 10_000;

/** Whether two rounds agree in every number. Most tables are so spared the search for copies. */
function hasTwins({ run }: RunView, rows: number[], rounds: number[]): boolean {
  if (rows.length < 2 || rows.length > MAX_ROUNDS) return false;
  const last = new Map<number, number>();
  return rows.some((row, index) => {
    const twin = last.get(rounds[index] as number);
    last.set(rounds[index] as number, row);
    return twin !== undefined && run.table.columns.every(({ values }) => Object.is(values[row], values[twin]));
  });
}

/** The sample of some rows of a run, with what is wrong with them. */
export function sampleOfRows(view: RunView, metric: Metric, measured: Measured, rows: readonly number[]): Sample {
  const { column, values } = measured;
  const counted = rows.filter((row) => !Number.isNaN(values[row]));
  const caveats = counted.length < rows.length ? gapsAmong(view, measured, rows) : [];
  if (counted.length === 0)
    return {
      ...unmeasured(placeholderFor(caveats, rows.map((row) => column.label(row)).find(isPlaceholder))),
      caveats,
    };

  const rounds = counted.map((row) => values[row] as number);
  const sample = withSummaries(sampleOfRounds(rounds), view, measured, counted);
  // A round of zero among others is a coarse clock's, but no clock gives less.
  const isImpossible = (sample.value as number) <= 0 || rounds.some((value) => value < 0);
  if (isImpossible && metric.better === 'lower' && unitOf(metric.unit ?? '').dimension === 'time')
    caveats.push({ kind: 'not-positive', count: rounds.filter((value) => value <= 0).length, of: rounds.length });
  const copies = hasTwins(view, counted, rounds) ? counted.filter((row) => duplicatesIn(view.run.table).has(row)) : [];
  if (copies.length > 0) caveats.push({ kind: 'duplicated', count: copies.length, of: rounds.length });
  return caveats.length > 0 ? { ...sample, caveats } : sample;
}
