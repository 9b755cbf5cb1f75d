import { knownUnit, withoutTail } from '../../base/units.ts';
import type { ColumnFacts } from '../imported.ts';
import { SECOND_POWERS, shifted, wordsOf } from '../names.ts';

export interface GoMetric {
  column: string;
  /** Whether `column` is one of the names that all tools share. */
  isStandard: boolean;
  toBase(value: number): number | null;
  facts: ColumnFacts;
}

const STANDARD = new Map([
  ['ns/op', 'time_s'],
  ['sec/op', 'time_s'],
  ['MB/s', 'bandwidth_bytes_per_s'],
  ['B/op', 'bytes_per_op'],
  ['allocs/op', 'allocs_per_op'],
]);

/**
 * The column for a unit on a result line. By Go's convention, a unit reads `what-unit/per`, so `p99-ns` is `p99_s`,
 * `read-MB/s` is `read_bytes_per_s`, `ns/elem` is `time_per_elem_s` and `compares/op` is `compares_per_op`.
 */
export function metricOf(unit: string): GoMetric {
  const [above = '', ...below] = unit.split('/');
  const per = below.join('/');
  const last = above.split(/[-_]/).at(-1) ?? '';
  const what = wordsOf(above.slice(0, above.length - last.length));
  const power = SECOND_POWERS.get(last);
  const size = last && knownUnit(last)?.dimension === 'bytes' ? (knownUnit(last)?.size ?? null) : null;
  const isRate = SECOND_POWERS.has(per);
  const perWords = per && `per_${wordsOf(per)}`;
  const metric = (words: string[], facts: ColumnFacts = {}): GoMetric => ({
    column: STANDARD.get(unit) ?? words.filter(Boolean).join('_'),
    isStandard: STANDARD.has(unit),
    toBase(value) {
      const scaled = size === null ? value : withoutTail(value * size);
      return shifted(scaled, (power ?? 0) - (SECOND_POWERS.get(per) ?? 0));
    },
    facts: STANDARD.has(unit) ? {} : facts,
  });
  if (isRate && power !== undefined) return metric([what || 'time', 'share']);
  if (isRate) return metric([size === null ? wordsOf(above) : what, size === null ? '' : 'bytes', 'per_s']);
  if (power !== undefined) return metric([what || 'time', perWords, 's']);
  if (size !== null) return metric([what || 'size', perWords, 'bytes'], per === 'op' ? { better: 'lower' } : {});
  if (unit.includes('%') && !per) return metric([wordsOf(above), 'pct']);
  return metric([wordsOf(above), perWords], per ? { unit } : {});
}
