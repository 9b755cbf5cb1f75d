import { groupBy, remember } from '../../base/collections.ts';
import { usualDirection } from '../../base/units.ts';
import type { Column, Table } from '../../tables/table.ts';

// Honest rounds can agree: a coarse clock repeats itself, and a size never varies. So rows count as copies only where
// so many digits of noisy measurements agree that chance does not explain it.

/** The leading digits of a measurement are the same from round to round, and so prove nothing. */
const STEADY_DIGITS = 2;
/** How many digits more than chance explains. */
const MARGIN = 2;

const isNoisy = ({ kind, unit, values }: Column): boolean =>
  kind === 'number' && (unit ? usualDirection(unit) !== null : values.some((value) => value % 1 > 0));

const digitsOf = (value: number): number =>
  Number.isNaN(value)
    ? 0
    : Math.abs(value)
        .toExponential()
        .replace(/e.*|\./g, '').length;

/** For each row, the first row with the very same cells. */
function firstTwins({ columns, rowCount }: Table): Int32Array {
  const firsts = new Map<string, number>();
  return new Int32Array(rowCount).map((_, row) =>
    remember(firsts, columns.map((column) => column.label(row)).join('\n'), () => row),
  );
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

function findDuplicates(table: Table): Set<number> {
  const noisy = table.columns.filter(isNoisy);
  const twins = firstTwins(table);
  const copies = new Set<number>();
  if (noisy.length === 0 || twins.every((first, row) => first === row)) return copies;
  const settings = table.columns.filter((column) => !noisy.includes(column));
  /** How many digits would have to agree by chance, for some distinct rows to come again. */
  const evidence = (rows: number[]): number =>
    [...groupBy(rows, (row) => settings.map((column) => column.label(row)).join('\n')).values()].reduce(
      (total, rounds) =>
        rounds.reduce((sum, row) => {
          const digits = Math.max(...noisy.map(({ values }) => digitsOf(values[row] as number)));
          // Coarse rounds say a little, if they at least vary.
          return sum + Math.max(digits - STEADY_DIGITS, rounds.length > 1 ? 0.5 : 0);
        }, total),
      0,
    );

  // The whole file several times over, in any order.
  const same = groupBy(twins.keys(), (row) => twins[row] as number);
  const times = [...same.values()].reduce((divisor, { length }) => greatestCommonDivisor(divisor, length), 0);
  const isRepeated = twins.length / same.size === times;
  if (times > 1 && evidence([...same.keys()]) >= (isRepeated ? MARGIN : 2 * MARGIN))
    return new Set([...same.values()].flatMap((rows) => rows.slice(rows.length / times)));

  // A stretch of rows that repeats an earlier one. A longer table has more places where that can happen by chance.
  const needed = MARGIN + Math.log10(table.rowCount);
  for (let start = 0; start < twins.length; start++) {
    const offset = start - (twins[start] as number);
    let end = start + 1;
    while (offset > 0 && end < twins.length && twins[end] === twins[end - offset]) end++;
    const distinct = end - start > 1 ? [...new Set(twins.subarray(start, end))] : [];
    if (distinct.length > 1 && evidence(distinct) >= needed) for (let row = start; row < end; row++) copies.add(row);
    start = end - 1;
  }
  return copies;
}

const known = new WeakMap<Table, Set<number>>();

/** The rows that are copies of earlier ones, as when a file was appended twice. */
export const duplicatesIn = (table: Table): ReadonlySet<number> => remember(known, table, () => findDuplicates(table));
