import { converter } from '../../../base/units.ts';

/** What a row sorts by. NaN and the empty text are missing. */
export type Key = number | string;

const collator = new Intl.Collator('en', { numeric: true });
const QUANTITY = /^[~≈<>≤≥]?\s*([-−+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*)\.?\d*(?:e[-+]?\d+)?)(?:([kMG])\b)?\s*([^\s(]*)/;
const MULTIPLES: Record<string, number> = { k: 1e3, M: 1e6, G: 1e9 };

function quantityIn(text: string): { value: number; unit: string } {
  const [, digits = '', multiple = '', unit = ''] = QUANTITY.exec(text) ?? [];
  return { value: Number.parseFloat(digits.replaceAll(',', '').replace('−', '-')) * (MULTIPLES[multiple] ?? 1), unit };
}

/** The keys of a column's texts: numbers in one unit if it is one of numbers, or if most of its texts read as such. */
export function keysOf(texts: string[], isNumeric: boolean): Key[] {
  const quantities = texts.map(quantityIn);
  // A date or a version goes on with more digits.
  const measured = quantities.filter(({ value, unit }) => !Number.isNaN(value) && (isNumeric || !/\d/.test(unit)));
  if (measured.length === 0 || (!isNumeric && measured.length * 2 <= texts.filter(Boolean).length)) return texts;
  const common = measured[0]?.unit ?? '';
  return quantities.map(({ value, unit }) => (unit && common ? (converter(unit, common)?.(value) ?? value) : value));
}

const isMissing = (key: Key): boolean => key === '' || Number.isNaN(key);

/** The positions of the keys in order. What was not measured comes last either way: it is neither least nor most. */
export function orderOf(keys: ArrayLike<Key>, sign: number): number[] {
  return Array.from(keys, (_, position) => position).sort((one, other) => {
    const [a, b] = [keys[one] as Key, keys[other] as Key];
    if (isMissing(a) || isMissing(b)) return Number(isMissing(a)) - Number(isMissing(b));
    return sign * (typeof a === 'string' ? collator.compare(a, b as string) : a - (b as number));
  });
}
