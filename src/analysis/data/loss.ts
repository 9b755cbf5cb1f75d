import { withoutTail } from '../../base/units.ts';
import type { Run } from '../../model/dataset.ts';
import type { Column } from '../../tables/table.ts';
import type { Metric } from '../figure.ts';
import type { DatasetView } from './dataset-view.ts';
import { type DataColumn, type Derivation, derivedColumn } from './derived.ts';
import type { RunView } from './run-view.ts';

/** Past this share of lost requests, a value carries a caveat. */
const TOLERATED = 0.01;

export const LOSS: Metric = { name: 'loss', label: 'Loss', unit: '%', display: null, better: 'lower', decimals: null };

const AS_IMPORTED = { lost: 'lost', of: 'sent' };

export const isLossy = ({ loss }: { loss: number | null }): boolean => loss !== null && loss > TOLERATED;

/** The columns that count lost and sent requests: as declared, else under the names that importers write. */
export function lossColumns(data: DatasetView): { lost: string; of: string } | null {
  const isImported = (name: string): boolean => data.published.column(name, null)?.kind === 'number';
  return data.dataset.spec.loss ?? (Object.values(AS_IMPORTED).every(isImported) ? AS_IMPORTED : null);
}

/** The percentage of its requests that each row lost, and how many it sent. */
export interface LossColumn extends DataColumn {
  sent: Column;
}

/** The derived column `loss`; null where the run does not count requests. */
export function lossColumn(from: Derivation, run: Run): LossColumn | null {
  const isImported = Object.values(AS_IMPORTED).every((name) => from.input(name)?.kind === 'number');
  for (const names of [from.spec.loss ?? (isImported ? AS_IMPORTED : null), run.loss]) {
    const [lost, sent] = names ? [from.input(names.lost), from.input(names.of)] : [];
    if (!lost || !sent) continue;
    const at = (row: number): number => {
      const [part, whole] = [lost.values[row] as number, sent.values[row] as number];
      if (!(whole > 0)) return Number.NaN;
      return lost.unit === '%' ? part : (100 * part) / whole;
    };
    return Object.assign(derivedColumn({ ...LOSS, inputs: [lost, sent], rowCount: from.rowCount, at }), { sent });
  }
  return null;
}

/** The share lost over all of `rows`, in which each counts by the requests that it sent. Null where none were counted. */
export function lostShare(view: RunView, rows: readonly number[]): number | null {
  const [percents, sent] = [view.values(LOSS), view.loss?.sent.values];
  if (!percents || !sent) return null;
  let [lost, total] = [0, 0];
  for (const row of rows) {
    if (Number.isNaN(percents[row])) continue;
    lost += ((percents[row] as number) * (sent[row] as number)) / 100;
    total += sent[row] as number;
  }
  return total > 0 ? withoutTail(lost) / total : null;
}
