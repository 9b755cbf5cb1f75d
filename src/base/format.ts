import { converter, unitOf } from './units.ts';

// Every function here rounds once, from the unrounded value, and ignores the locale.

const isPlain = (size: number): boolean => size === 0 || (size >= 1e-6 && size < 1e21);

/** Past this, a ratio has more digits than a float knows. */
const LONGEST_RATIO = 1e15;

/** `value` to so many significant digits, with no trailing zeros. */
export const significant = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));

/** `value` to so many decimals. Halves go away from zero as they read: 1.005 is 1.01, whatever its binary form. */
export function fixed(value: number, decimals: number): string {
  const size = Math.abs(value);
  if (!isPlain(size)) return significant(value, 3);
  const product = size * 10 ** decimals;
  // Only near a half can the binary form mislead, and going through text is slow.
  const isClear = product < 1e9 && Math.abs((product % 1) - 0.5) > 1e-4;
  const shifted = isClear ? product : Number(`${size}e${decimals}`);
  const rounded = shifted < 2 ** 53 ? Math.round(shifted) / 10 ** decimals : size;
  return (value < 0 && rounded !== 0 ? '-' : '') + rounded.toFixed(decimals);
}

/** A table's form of a value: so many decimals, except that a small value keeps its significant digits. */
export function tabular(value: number, decimals: number, declared = false): string {
  const text = fixed(value, decimals);
  if (value === 0 || Math.abs(value) >= 1 || (declared && Number(text) !== 0)) return text;
  const digits = significant(value, 2);
  return digits.length > text.length ? digits : text;
}

/** The decimals for a column that declares none: 0 for whole numbers, else the fewest that tell its values apart. */
export function decimalsFor(values: readonly number[]): number {
  if (values.every(Number.isInteger)) return 0;
  // Values that agree to three digits may print alike.
  const distinct = [...new Map(values.map((value) => [value.toPrecision(3), value])).values()];
  return [1, 2].find((decimals) => new Set(distinct.map((v) => tabular(v, decimals))).size === distinct.length) ?? 3;
}

export function withUnit(number: string, unit: string | null): string {
  if (!unit) return number;
  return unit === '%' || unit.startsWith('/') ? number + unit : `${number} ${unit}`;
}

/** A whole number where that is within 6% of the value, else two significant digits; `extra` adds digits. */
function rough(value: number, extra: number): string {
  const size = Math.abs(value);
  if (size >= 1000) return significant(value, 3 + extra);
  if (size >= 10) return extra === 0 ? fixed(value, 0) : String(Number(fixed(value, extra)));
  if (extra === 0 && size >= 1 && Math.abs(Math.round(size) - size) / size <= 0.06) return fixed(value, 0);
  return significant(value, Math.max(2, 1 + extra));
}

/** The fewest decimals at which a percentage under 100 does not read as 100. */
const decimalsUnder100 = (percent: number): number =>
  [0, 1, 2, 3, 4, 5, 6].find((decimals) => Number(fixed(percent, decimals)) < 100) ?? 12;

const LADDERS = [
  ['ns', 'µs', 'ms', 's'],
  ['B', 'kB', 'MB', 'GB', 'TB'],
  ['B', 'KiB', 'MiB', 'GiB', 'TiB'],
];

/** The unit of the same family in which `value` has one to three digits before the point. `/s` and `/op` stay. */
export function handyUnit(value: number, unit: string): string {
  const [, symbol = '', per = ''] = /^([^/]*)(\/(?:s|op|iter))?$/.exec(unitOf(unit).symbol) ?? [];
  const ladder = LADDERS.find((steps) => steps.includes(symbol))?.map((step) => step + per);
  const [smallest = unit] = ladder ?? [];
  if (value === 0 || !ladder || !converter(unit, smallest)) return unit;
  return ladder.findLast((step) => Math.abs(converter(unit, step)?.(value) ?? 0) >= 0.9995) ?? smallest;
}

export interface ApproximateOptions {
  /** Stay in this unit, where 2500 ms would otherwise become 2.5 s. */
  keepUnit?: boolean;
  /** Name the unit even where `~139k` would do. */
  alwaysUnit?: boolean;
  /** More digits, to tell two close values apart. */
  extraDigits?: number;
}

/** A value as prose quotes it: `~139k`, `~6 QPS`, `~26 ms`. A tilde before a minus would read as one sign: `≈ -12%`. */
export function approximate(value: number, unit: string | null, options: ApproximateOptions = {}): string {
  const { keepUnit = false, alwaysUnit = false, extraDigits = 0 } = options;
  if (value === 0) return withUnit('0', unit);
  if (value < 0) return `≈ -${approximate(-value, unit, options).slice(1)}`;
  const dimension = unit ? unitOf(unit).dimension : null;
  // 99.9% is not 100%: what matters there is the part that is missing.
  if (dimension === 'percent' && value >= 99 && value < 100)
    return `~${fixed(value, decimalsUnder100(value) + extraDigits)}%`;
  if (unit && !keepUnit && (value >= 999.5 || value < (unit === 's' ? 1 : 0.01))) {
    const handy = handyUnit(value, unit);
    const converted = converter(unit, handy)?.(value) ?? value;
    const digits = dimension === 'time' && Math.abs(converted) >= 999.5 ? rough : compact;
    if (handy !== unit) return `~${withUnit(digits(converted, extraDigits), handy)}`;
  }
  if (value < 999.5 || dimension === 'time' || dimension === 'percent' || (keepUnit && dimension !== 'rate'))
    return `~${withUnit(rough(value, extraDigits), unit)}`;
  // `~139k` reads as a rate by itself; any other unit would be missed.
  const isPlainRate = unit !== null && dimension === 'rate' && unitOf(unit).size === 1;
  return `~${withUnit(compact(value, extraDigits), isPlainRate && !alwaysUnit ? null : unit)}`;
}

/** `139k`, `7.7k`, `2.1M`: two or three significant digits. */
export function compact(value: number, extraDigits = 0): string {
  const size = Math.abs(value);
  if (size >= 999.5e12) return value.toExponential(1 + extraDigits);
  const power = [4, 3, 2, 1].find((p) => size >= 0.9995 * 1000 ** p) ?? 0;
  const scaled = value / 1000 ** power;
  const decimals = (Math.abs(scaled) < 10 ? 1 : 0) + extraDigits;
  const digits =
    Math.abs(scaled) < 0.9995 ? significant(scaled, 2 + extraDigits) : String(Number(fixed(scaled, decimals)));
  return digits + (['', 'k', 'M', 'G', 'T'][power] ?? '');
}

/** From here on, neither a decimal nor a percentage helps a reader. */
export const LARGE_RATIO = 1e4;

/** `48,000`, `4.8 billion`: three significant digits. */
function inWords(value: number): string {
  const rounded = Number(value.toPrecision(3));
  const power = [4, 3, 2].find((p) => rounded >= 1000 ** p);
  if (power === undefined) return String(rounded).replace(/\d{3}$/, ',$&');
  return `${significant(rounded / 1000 ** power, 3)} ${['million', 'billion', 'trillion'][power - 2]}`;
}

/** `1.8×`, `0.55×`, `1.04×`: never `1.0×` for values that differ. */
export function formatRatio(ratio: number): string {
  if (ratio === 0) return '0×';
  if (ratio >= LONGEST_RATIO) return `${ratio.toExponential(1)}×`;
  if (ratio >= LARGE_RATIO) return `${inWords(ratio)}×`;
  if (ratio >= 1.095 || ratio === 1) return `${fixed(ratio, 1)}×`;
  if (ratio * LARGE_RATIO <= 1 && ratio * LONGEST_RATIO > 1) return `1/${inWords(1 / ratio)}×`;
  if (ratio < 0.95) return `${significant(ratio, 2)}×`;
  const decimals = [2, 3, 4, 5, 6, 8, 10].find((d) => Number(fixed(ratio, d)) !== 1) ?? 13;
  return `${fixed(ratio, decimals)}×`;
}

/** A ratio of 1 or more, in whole numbers once a decimal would be false precision: `1.8×`, `1,215×`. */
export const formatFactor = (factor: number): string =>
  factor < 99.95 || factor >= LARGE_RATIO ? formatRatio(factor) : `${fixed(factor, 0).replace(/\B\d{3}$/, ',$&')}×`;

/** A share as a percentage: `7%`, `0.4%`, `99.6%`. Only none is `0%`, and only all is `100%`. */
export function formatPercent(share: number): string {
  const percent = Math.abs(share) * 100;
  const sign = share < 0 ? '-' : '';
  if (percent > 0 && percent < 0.95) return `${sign}${significant(percent, 1)}%`;
  if (percent >= 99.5 && percent < 100) {
    const decimals = decimalsUnder100(percent);
    return decimals <= 4 ? `${sign}${fixed(percent, decimals)}%` : `over ${sign}99.9999%`;
  }
  return `${sign}${fixed(percent, percent > 1 && percent < 1.45 ? 1 : 0).replace(/\.0$/, '')}%`;
}

/** `p = 0.029`, `p < 0.001`; with enough digits to show on which side of 0.05 it falls. */
export function formatP(p: number): string {
  if (p < 0.001) return 'p < 0.001';
  const digits = [2, 3, 4].find((d) => Number(p.toPrecision(d)) !== 0.05) ?? 2;
  return `p = ${significant(p, digits)}`;
}
