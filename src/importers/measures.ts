import { knownUnit } from '../base/units.ts';
import type { ColumnFacts } from './imported.ts';
import { customName, SECOND_POWERS, shifted, wordsOf } from './names.ts';
import { inBaseUnit } from './quantities.ts';

export interface Measure {
  column: string;
  facts: ColumnFacts;
  toBase(value: number | null): number | null;
}

const COLUMNS = new Map([
  ['time', 'time_s'],
  ['rate', 'throughput_per_s'],
  ['bandwidth', 'bandwidth_bytes_per_s'],
  ['bytes', 'size_bytes'],
  ['percent', 'value_pct'],
]);
const SIZE_WORDS = /^(kilo|mega|giga|tera)?bytes?$/i;

/** The column for values in a unit that somebody typed. Units that convert share one, and any other has its own. */
export function measureIn(typed: string): Measure {
  const size = SIZE_WORDS.exec(typed.trim());
  const unit = size ? `${size[1]?.charAt(0).toUpperCase() ?? ''}B` : typed.trim();
  // JMH counts operations in any unit of time.
  const power = SECOND_POWERS.get(/^ops\/(\S+)$/.exec(unit)?.[1] ?? '');
  if (power) return { column: 'throughput_per_s', facts: {}, toBase: (value) => shifted(value, -power) };
  const column = COLUMNS.get(knownUnit(unit)?.dimension ?? '');
  if (column) return { column, facts: {}, toBase: (value) => inBaseUnit(value, unit) };
  const words = wordsOf(unit.replaceAll('/', ' per '));
  return { column: words ? customName(words, []) : 'value', facts: words ? { unit } : {}, toBase: (value) => value };
}
