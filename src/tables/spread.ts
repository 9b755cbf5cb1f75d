import { columnKey } from '../base/text.ts';
import { withoutTail } from '../base/units.ts';
import { type ColumnSource, typeColumn } from './column.ts';
import { readSpelling } from './spelling.ts';
import { surveyColumn } from './survey.ts';
import type { Column } from './table.ts';

export const SPREAD_SIGN = /±|\+\/?-/;

const WITH_SPREAD = /^(\(?)(.+?)\s*(\(?)(?:±|\+\/?-)\s*([^()]+?)(?:\)(.*))?$/;

interface Spread {
  value: string;
  spread: string;
  /** Whether the spread is a percentage of the value. */
  isRelative: boolean;
}

/** Takes apart `12 ± 3`, `12 ms ± 3 µs`, `(12 ± 3) ms` or `12 ops/s (+/- 5%)`. Null for any other cell. */
export function splitSpread(cell: string): Spread | null {
  const match = cell.length <= 80 ? WITH_SPREAD.exec(cell) : null;
  const [, openFirst, first = '', openSecond, second = '', after] = match ?? [];
  if (!match || Boolean(openFirst || openSecond) !== (after !== undefined)) return null;
  const spread = second + (after ?? '');
  const [value, margin] = [readSpelling(first), readSpelling(spread)];
  if (!value || !margin || margin.plain.startsWith('-')) return null;
  // A unit that is written once is that of both numbers, unless it is a percentage of the value.
  if (margin.suffix.unit === '%' && value.suffix.unit !== '%') {
    return { value: first, spread: spread.slice(0, -margin.rest.length), isRelative: true };
  }
  return {
    value: first + (value.rest ? '' : margin.rest),
    spread: spread + (margin.rest ? '' : value.rest),
    isRelative: false,
  };
}

/**
 * A column of values with their spreads, followed by its range as `NAME_min` and `NAME_max` unless the table has one.
 * `source` gives the values alone, and `wholeAt` the cells as typed.
 */
export function typeSpreadColumn(
  source: ColumnSource,
  wholeAt: (row: number) => string,
  taken: ReadonlySet<string>,
): Column[] {
  const typed = typeColumn(source);
  const { name, values } = typed;
  const parts = Array.from(values, (_, row) => splitSpread(wholeAt(row)));
  const column = { ...typed, label: (row: number) => (parts[row] ? wholeAt(row) : typed.label(row)) };
  const hasRange = ['min', 'max'].some((end) => taken.has(`${columnKey(name)}_${end}`));
  if (typed.kind !== 'number' || hasRange || !parts.some(Boolean)) return [column];

  const spreadsOf = (isRelative: boolean): Column => {
    const cellAt = (row: number): string => (parts[row]?.isRelative === isRelative ? parts[row].spread : '');
    const survey = surveyColumn(isRelative ? '' : name, values.length, cellAt);
    const units = isRelative
      ? { declaredUnit: undefined, rowUnit: undefined }
      : { declaredUnit: typed.unit ?? undefined };
    return typeColumn({ ...source, ...units, survey, cellAt });
  };
  const [absolute, relative] = [spreadsOf(false), spreadsOf(true)];
  const problems = [...typed.problems, ...absolute.problems, ...relative.problems];
  const bound = (end: string, sign: number): Column => {
    const bounds = values.map((value, row) => {
      const percent = relative.values[row] ?? Number.NaN;
      const spread = Number.isNaN(percent) ? (absolute.values[row] ?? Number.NaN) : Math.abs(value * percent) / 100;
      return withoutTail(value + sign * spread);
    });
    const label = (row: number): string => (Number.isNaN(bounds[row]) ? '' : String(bounds[row]));
    return { name: `${name}_${end}`, kind: 'number', unit: typed.unit, values: bounds, problems: [], label };
  };
  return [{ ...column, problems }, bound('min', -1), bound('max', 1)];
}
