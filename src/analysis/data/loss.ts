import type { Metric, Sample } from '../figure.ts';
import type { DatasetView } from './dataset-view.ts';
import type { RunView } from './run-view.ts';
import { sampleOfRounds } from './sample.ts';

/** Past this share of lost requests, a value carries a caveat. */
const TOLERATED = 0.01;

export const LOSS: Metric = { name: 'loss', label: 'Loss', unit: '%', display: null, better: 'lower', decimals: null };

export const isLossy = ({ loss }: { loss: number | null }): boolean => loss !== null && loss > TOLERATED;

/** The columns that count lost and sent requests: as declared, else under the names that importers write. */
export function lossColumns(data: DatasetView): { lost: string; of: string } | null {
  const isImported = (name: string): boolean => data.published.column(name, null)?.kind === 'number';
  return data.dataset.spec.loss ?? (isImported('lost') && isImported('sent') ? { lost: 'lost', of: 'sent' } : null);
}

/** The share lost over all of `rows`, and the percentage lost in each of them. */
export function lossOf(
  data: DatasetView,
  view: RunView,
  rows: readonly number[],
): { share: number; sample: Sample } | null {
  const columns = [lossColumns(data), view.run.loss].find(
    (pair) => pair && view.column(pair.lost) && view.column(pair.of),
  );
  const lost = columns && view.values(data.metric(columns.lost));
  const sent = columns && view.values(data.metric(columns.of));
  if (!lost || !sent) return null;
  const counted = rows.filter((row) => (sent[row] as number) > 0 && !Number.isNaN(lost[row]));
  if (counted.length === 0) return null;
  const isPercent = data.metric(columns.lost).unit === '%';
  const sentIn = (row: number): number => sent[row] as number;
  const lostIn = (row: number): number =>
    isPercent ? ((lost[row] as number) * sentIn(row)) / 100 : (lost[row] as number);
  const total = (countIn: (row: number) => number): number => counted.reduce((sum, row) => sum + countIn(row), 0);
  const sample = sampleOfRounds(counted.map((row) => (100 * lostIn(row)) / sentIn(row)));
  const n = counted.length === 1 ? view.roundsIn(counted[0] as number) : null;
  return { share: total(lostIn) / total(sentIn), sample: n && n > 1 ? { ...sample, n, rounds: [] } : sample };
}
