import { converter, unitOf, withoutTail } from '../base/units.ts';
import { SECOND_POWERS, shifted } from './names.ts';

/** Patterns for a number, and for a time with its unit: `572.34us`, `3.4 µs` or Go's `1m30s`. */
export const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`;
export const TIME = `(?:${NUMBER} ?(?:[pnuµμm]?s|m|h)){1,3}`;

const LONG_TIMES = new Map([
  ['m', 60],
  ['h', 3600],
]);
const BASE_UNITS = new Map([
  ['time', 's'],
  ['bytes', 'B'],
  ['bandwidth', 'B/s'],
  ['rate', '/s'],
]);

/** `value` in seconds, bytes, or either per second. In a unit of any other kind, it stays as it is. */
export function inBaseUnit(value: number | null, unit: string): number | null {
  const power = unit === 'ps' ? -12 : SECOND_POWERS.get(unit);
  if (value === null || power !== undefined) return shifted(value, power ?? 0);
  const base = unit && BASE_UNITS.get(unitOf(unit).dimension);
  return base ? (converter(unit, base)?.(value) ?? value) : value;
}

/** The seconds in a text that `TIME` matches. Null for one without digits, such as `-nanus`. */
export function secondsIn(text: string): number | null {
  const parts = [...text.matchAll(new RegExp(`(${NUMBER}) ?([pnuµμm]?s|m|h)`, 'g'))].map(([, digits, unit = '']) =>
    LONG_TIMES.has(unit) ? Number(digits) * (LONG_TIMES.get(unit) ?? 1) : (inBaseUnit(Number(digits), unit) ?? 0),
  );
  return parts.length === 0 ? null : withoutTail(parts.reduce((sum, part) => sum + part));
}

/** A mean with its confidence interval, which stands as the value's range where a tool keeps no rounds. */
export const withInterval = (
  column: string,
  value: number | null,
  [low, high]: readonly (number | null | undefined)[],
): [string, number | null][] => [
  [column, value ?? Number.NaN],
  [`${column}_min`, low ?? null],
  [`${column}_max`, high ?? null],
];

/** The interval of `value ± margin`, which ends at zero. None where the margin is unknown. */
export const around = (value: number | null, margin: number | null): number[] =>
  value === null || margin === null || !Number.isFinite(margin)
    ? []
    : [Math.max(0, withoutTail(value - margin)), withoutTail(value + margin)];

/** A number as a program prints it for people, in any locale. `mark` is the decimal mark, where the text leaves a doubt. */
export function localNumber(text: string, mark: '.' | ','): number | null {
  const plain = text.replace(/[\s'’]/g, '').replace(/[.,]/g, (found) => (found === mark ? '.' : ','));
  return /^-?(?:\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.\d+)?(?:e[-+]?\d+)?$/i.test(plain)
    ? Number(plain.replaceAll(',', ''))
    : null;
}
