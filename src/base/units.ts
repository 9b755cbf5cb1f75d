import { memoized } from './collections.ts';
import { countsFaults, isGained, isSpent, wordsOf } from './direction.ts';

export type Direction = 'higher' | 'lower';

export interface Unit {
  /** The spelling that pages show. */
  symbol: string;
  /** Units of one dimension convert into each other. An unknown unit is a dimension of its own. */
  dimension: string;
  /** How many of the dimension's smallest unit this is; whole, so that conversions stay exact. */
  size: number;
}

const TIMES: [symbol: string, size: number, ...spellings: string[]][] = [
  ['ns', 1, 'nsec', 'nanos', 'nanosecond', 'nanoseconds'],
  ['µs', 1e3, 'us', 'μs', 'usec', 'µsec', 'μsec', 'micros', 'microsecond', 'microseconds'],
  ['ms', 1e6, 'msec', 'millis', 'millisecond', 'milliseconds'],
  ['s', 1e9, 'sec', 'secs', 'second', 'seconds'],
  ['min', 6e10, 'mins', 'minute', 'minutes'],
  ['h', 3.6e12, 'hr', 'hour', 'hours'],
];

// Case matters here: Mb is not MB.
const SIZES = new Map<string, number>([
  ['B', 1],
  ['kB', 1e3],
  ['KB', 1e3],
  ['MB', 1e6],
  ['GB', 1e9],
  ['TB', 1e12],
  ['KiB', 2 ** 10],
  ['MiB', 2 ** 20],
  ['GiB', 2 ** 30],
  ['TiB', 2 ** 40],
]);
const PREFIXES = ['', 'k', 'M', 'G', 'T'];

const timeUnits = new Map(
  TIMES.flatMap(([symbol, size, ...spellings]) =>
    [symbol, ...spellings].map((spelling): [string, Unit] => [spelling, { symbol, dimension: 'time', size }]),
  ),
);

function sizeUnit(text: string): Unit | null {
  const symbol = text.replace(/bytes?$/i, 'B');
  const size = SIZES.get(symbol);
  return size === undefined ? null : { symbol, dimension: 'bytes', size };
}

const prefixSize = (prefix = ''): number => 1000 ** PREFIXES.indexOf(prefix === 'K' ? 'k' : prefix);

function rateUnit(text: string): Unit | null {
  const bits = /^([kKMGT]?)(?:bps|(?:bits?|b)\/(?:s|sec))$/.exec(text);
  if (bits) return { symbol: text, dimension: 'bandwidth', size: prefixSize(bits[1]) };
  if (/^(?:qps|rps|tps|iops|fps)$/i.test(text)) return { symbol: text.toUpperCase(), dimension: 'rate', size: 1 };
  const counted = /^([\p{L}1 ]*?)\s*\/\s*(?:s|sec|second)$/iu.exec(text)?.[1];
  if (counted === undefined) return null;
  const bytes = sizeUnit(counted);
  if (bytes) return { symbol: `${bytes.symbol}/s`, dimension: 'bandwidth', size: bytes.size * 8 };
  const symbol = counted === '1' ? '/s' : `${counted}/s`;
  const prefix = /^([kKMGT])(?:$| \p{L}+$|(?:op|req|msg|elem|item|row)s?$)/u.exec(counted)?.[1];
  if (prefix) return { symbol, dimension: 'rate', size: prefixSize(prefix) };
  // `Mpixels` may hide a prefix, and a wrong guess would be off by a million.
  const isInDoubt =
    /^[kKMGT]|^(?:thousand|million|billion)/.test(counted) &&
    !/^(?:key|message|task|token|transaction|transfer)s?$/i.test(counted);
  return { symbol, dimension: isInDoubt ? `rate:${counted}` : 'rate', size: 1 };
}

/** The unit that `text` spells, or null if it is none that perfhub can convert. */
export const knownUnit = memoized((text): Readonly<Unit> | null => {
  const spelling = text.trim();
  if (/^(?:%|pct|percent)$/i.test(spelling)) return { symbol: '%', dimension: 'percent', size: 1 };
  const perOperation = /^(.+)\/(?:op|iter)$/.exec(spelling)?.[1];
  const base = perOperation ?? spelling;
  const unit = timeUnits.get(base.toLowerCase()) ?? sizeUnit(base);
  if (unit) return perOperation ? { ...unit, symbol: unit.symbol + spelling.slice(base.length) } : unit;
  return rateUnit(spelling);
});

/** Like `knownUnit`, but any other text is a unit too, which converts only to itself. */
export const unitOf = (text: string): Unit =>
  knownUnit(text) ?? { symbol: text.trim(), dimension: `other:${text.trim()}`, size: 1 };

/** A function from values in one unit to values in another, or null if they measure different things. */
export function converter(from: string, to: string): ((value: number) => number) | null {
  const source = unitOf(from);
  const target = unitOf(to);
  if (source.dimension !== target.dimension) return null;
  if (source.size === target.size) return (value) => value;
  return (value) => {
    const converted = (value * source.size) / target.size;
    return Number.isInteger(value) ? converted : withoutTail(converted);
  };
}

/** Which way is better in a unit, for most things that are measured in it. */
export function usualDirection(unit: string): Direction | null {
  const { dimension } = unitOf(unit);
  if (dimension === 'time') return 'lower';
  return dimension.startsWith('rate') || dimension === 'bandwidth' ? 'higher' : null;
}

/** Which way is better for `subject`, a name without its unit. Null unless the two leave no doubt. */
export function directionOf(unit: string, subject = ''): Direction | null {
  const usual = usualDirection(unit);
  const named = wordsOf(subject);
  if (usual === 'lower') return isGained(named) ? null : usual;
  // A rate may name what it counts, as `errors/s` does.
  const counted = wordsOf(unit.split('/')[0] ?? '').filter((word) => word !== named.at(-1));
  const faults = countsFaults(countsFaults(counted) === 'no' ? named : [...named, ...counted]);
  if (faults === 'yes' && (usual || unit === '%')) return 'lower';
  return faults !== 'no' || isSpent([...named, ...counted]) ? null : usual;
}

/** Sheds the binary tail that arithmetic leaves, so that 1.1 ms and 1100 µs tie and 110 is 10% over 100. */
export const withoutTail = (value: number): number => Number(value.toPrecision(15));
