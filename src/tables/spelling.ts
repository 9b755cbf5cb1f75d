import { knownUnit } from '../base/units.ts';

export type Mark = '.' | ',';

export const otherMark = (mark: Mark): Mark => (mark === '.' ? ',' : '.');

/** A number as programs write it. */
export const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * The value of a cell like `-12.5`, whose decimal mark is `mark`; NaN for any other. Up to 15 digits, one division
 * gives the same double as `Number` does, several times faster.
 */
export function shortValue(cell: string, mark: Mark): number {
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  if (cell.length === start || cell.length - start > 15) return Number.NaN;
  let digits = 0;
  let decimals = 0;
  for (let at = start; at < cell.length; at++) {
    const digit = cell.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (cell[at] === mark && decimals === 0 && at > start && at < cell.length - 1) decimals = cell.length - 1 - at;
    else return Number.NaN;
  }
  return (start ? -digits : digits) / (POWERS_OF_TEN[decimals] ?? 1);
}

/** What follows the digits: `k` multiplies, `ms` is a unit, and `k req/s` has both. */
export interface Suffix {
  factor: number;
  unit: string | null;
}

export interface Spelling {
  /** The number as a clean file has it. Where `either` is set, this reads that mark as the decimal mark. */
  plain: string;
  /** The decimal mark that the spelling proves: `,` for `0,5` and for `1.234.567`. */
  proves: Mark | null;
  /** Whether it groups digits with the other mark, as `1.234,5` does. No slip of a finger does that. */
  isGrouped: boolean;
  /** The one mark of `4,250` or `1.234`, which may group digits or start decimals. */
  either: Mark | null;
  /** The text after the number, as typed. */
  rest: string;
  suffix: Suffix;
}

const NUMBER = /^([+\-−–]?)([.,]?\d(?:[\d.,'’_ ]*\d)?)(?:\.$)?([eE][+\-−]?\d+)?(.*)$/;
const ONE_MARK = /^\d*([.,])\d+$/;
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
// In threes, or the Indian way: 12,34,567.
const GROUPED = /^([1-9]\d{0,2}([.,'’_ ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:([.,])(\d+))?$/;
const IP_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.|$)){4}$/;
// As `time` and Go print it: 1m30.5s.
const DURATION = /^(?:(\d+)h ?)?(\d+)m(?:in)? ?(\d+(?:\.\d+)?)s$/;

const NO_SUFFIX: Suffix = { factor: 1, unit: null };
const FACTORS = new Map(
  Object.entries({ k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 }),
);
const PREFIXED = /^([kKMGT]i?)(?:$| (.+)|(\/.+|[qr]ps|[QR]PS|IOPS|(?:elem|item|event|row|pkt|token)s?\/s))$/;

function readSuffix(rest: string): Suffix | null {
  const text = rest.trim();
  if (text === '') return NO_SUFFIX;
  const [, prefix = '', spaced, attached] = PREFIXED.exec(text) ?? [];
  const factor = FACTORS.get(prefix);
  const unit = factor ? (spaced ?? attached) : text;
  if (unit === undefined) return { factor: factor ?? 1, unit: null };
  // Any other word needs a space before it: `12 allocs` is a measurement, but `2nd` and `720p` are names.
  const isUnit =
    knownUnit(unit) !== null ||
    /^(?:[x×]|[kmMG]?(?:W|J|Wh|Hz)|°[CF])$/.test(unit) ||
    (rest.includes(' ') && /^\p{L}+(?:\/\p{L}+)?$/u.test(unit));
  return isUnit ? { factor: factor ?? 1, unit } : null;
}

// A column has few suffixes and may have a million cells.
const suffixes = new Map<string, Suffix | null>();

function suffixOf(rest: string): Suffix | null {
  if (!suffixes.has(rest)) {
    if (suffixes.size > 500) suffixes.clear();
    suffixes.set(rest, readSuffix(rest));
  }
  return suffixes.get(rest) ?? null;
}

type Digits = Pick<Spelling, 'plain' | 'proves' | 'isGrouped' | 'either'>;

function readDigits(digits: string, hasExponent: boolean): Digits | null {
  if (/^\d+$/.test(digits)) return { plain: digits, proves: null, isGrouped: false, either: null };
  const only = ONE_MARK.exec(digits)?.[1] as Mark | undefined;
  if (only) {
    const either = !hasExponent && EITHER.test(digits) ? only : null;
    return { plain: digits.replace(',', '.'), proves: either ? null : only, isGrouped: false, either };
  }
  const [, whole, group = ',', mark, decimals] = GROUPED.exec(digits) ?? [];
  if (!whole || mark === group || IP_ADDRESS.test(digits)) return null;
  const isGrouped = group === '.' || group === ',';
  return {
    plain: whole.replace(/\D/g, '') + (decimals ? `.${decimals}` : ''),
    proves: isGrouped ? otherMark(group) : ((mark as Mark | undefined) ?? null),
    isGrouped,
    either: null,
  };
}

/** Takes apart a number in any of its usual spellings. Null if the cell is none, as with `<1`, `~5` or `Infinity`. */
export function readSpelling(cell: string): Spelling | null {
  const first = cell.charCodeAt(0);
  if (cell.length > 80 || (first > 57 && first < 0x2013)) return null;
  const text = cell.replace(/[\u00a0\u2007\u2009\u202f\uff05-\uff19]/g, (char) => char.normalize('NFKC'));
  const [, sign, digits, exponent = '', rest = ''] = NUMBER.exec(text) ?? [];
  const suffix = suffixOf(rest);
  const read = digits && suffix && readDigits(digits, exponent !== '');
  if (!read) return readDuration(text);
  const plain = (sign && sign !== '+' ? '-' : '') + read.plain + exponent.replace('−', '-');
  if (!Number.isFinite(Number(plain) * suffix.factor)) return null;
  return { plain, proves: read.proves, isGrouped: read.isGrouped, either: read.either, rest, suffix };
}

function readDuration(text: string): Spelling | null {
  const [, hours = 0, minutes, seconds] = DURATION.exec(text) ?? [];
  if (!seconds) return null;
  const plain = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)).toPrecision(15);
  return { plain, proves: null, isGrouped: false, either: null, rest: text, suffix: { factor: 1, unit: 's' } };
}

export const isNumeric = (cell: string): boolean =>
  !Number.isNaN(shortValue(cell, '.')) ||
  !Number.isNaN(shortValue(cell, ',')) ||
  PLAIN_NUMBER.test(cell) ||
  readSpelling(cell) !== null;

/** Whether a cell may be a number in a local spelling, which its label undoes. `4_128` and `1m30s` stay as typed. */
export const isLocallySpelt = (cell: string): boolean =>
  /^[−–]|\d[,'’\s]\d|\d\.\d{3}\.|^,|[\uff0b-\uff19]/.test(cell) && !DURATION.test(cell) && readSpelling(cell) !== null;
