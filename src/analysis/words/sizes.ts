import { knownUnit } from '../../base/units.ts';
import type { Word } from './words.ts';

/** An amount in words or digits. */
export interface Size {
  /** A `fraction` is a share after "by", and a multiple before "of". A `value` may lack its unit. */
  kind: 'times' | 'share' | 'fraction' | 'value';
  value: number;
  unit?: string;
  bound?: 'floor' | 'ceiling';
  /** Set for "an order of magnitude", which is meant loosely. */
  isLoose?: true;
}

const numbered = (words: string, numberAt: (index: number) => number): [string, number][] =>
  words.split(' ').map((word, index) => [word, numberAt(index)]);

const NUMBERS = new Map([
  ...numbered(
    'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
    (index) => index + 1,
  ),
  ...numbered('twenty thirty forty fifty sixty seventy eighty ninety', (index) => 20 + 10 * index),
  ['single', 1],
]);
const POWERS = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, k: 1e3, million: 1e6, billion: 1e9 }));
const PARTS = new Map([
  ...numbered('half third quarter fifth sixth seventh eighth ninth tenth', (index) => index + 2),
  ...Object.entries({ twentieth: 20, hundredth: 100, thousandth: 1000 }),
]);
const MULTIPLES = new Map(Object.entries({ twice: 2, thrice: 3, double: 2, triple: 3, quadruple: 4 }));

const CAN_START = /^(?:\d|an?$|half$|orders$)|fold$/;

export interface Found<Value> {
  value: Value;
  /** The index after its last word. */
  end: number;
}

/** `12`, `1,500`, `twenty five`, `a hundred`, `100k`. */
export function numberAt(words: Word[], start: number): Found<number> | null {
  const key = (index: number): string => words[index]?.key ?? '';
  const first = key(start);
  const isArticle = first === 'a' && POWERS.has(key(start + 1));
  let value = isArticle ? 1 : /^\d/.test(first) ? Number(first.replaceAll(',', '')) : NUMBERS.get(first);
  if (value === undefined || Number.isNaN(value)) return null;
  let end = start + 1;
  if (NUMBERS.has(first) && value >= 20 && NUMBERS.has(key(end))) value += NUMBERS.get(key(end++)) ?? 0;
  while (POWERS.has(key(end)) || words[end]?.text === 'M') value *= POWERS.get(key(end++)) ?? 1e6;
  return { value, end };
}

/** The amount that starts at a word, if one does. */
export function sizeAt(words: Word[], start: number, afterBound: boolean): Found<Size> | null {
  const key = (index: number): string => words[index]?.key ?? '';
  if (!CAN_START.test(key(start)) && !NUMBERS.has(key(start)) && !MULTIPLES.has(key(start))) return null;
  const found = (kind: Size['kind'], value: number, end: number, more?: Partial<Size>): Found<Size> => ({
    value: { kind, value, ...more },
    end,
  });
  const first = key(start);
  const multiple = MULTIPLES.get(first);
  // After "to" or a plural, "double" is a verb.
  if (multiple && (first.endsWith('ice') || afterBound || /^(?:is|was|are|has|uses|takes|needs)$/.test(key(start - 1))))
    return found('times', multiple, start + 1);
  if (first === 'half') return /^an?$/.test(key(start + 1)) ? null : found('fraction', 0.5, start + 1);
  const folded = first.endsWith('fold') && (NUMBERS.get(first.slice(0, -4)) ?? POWERS.get(first.slice(0, -4)));
  if (folded) return found('times', folded, start + 1);
  if (first === 'orders' && key(start + 2) === 'magnitude')
    return found('times', 100, start + 3, { isLoose: true, bound: 'floor' });
  if (first === 'a' && key(start + 1) === 'factor' && key(start + 2) === 'of') {
    const factor = numberAt(words, start + 3);
    return factor && found('times', factor.value, factor.end);
  }

  const number = numberAt(words, start);
  if (!number && !/^an?$/.test(first)) return null;
  const { value, end } = number ?? { value: 1, end: start + 1 };
  const next = key(end);
  const part = PARTS.get(next.replace(/s$/, ''));
  if (part) return found('fraction', value / part, end + 1);
  if (/^orders?$/.test(next) && key(end + 2) === 'magnitude')
    return found('times', 10 ** value, end + 3, { isLoose: true });
  const unit = words[end]?.text ?? '';
  // Only after "under" and the like is "a second" an amount.
  if (!number) return afterBound && knownUnit(unit) ? found('value', 1, end + 1, { unit }) : null;
  if (/^(?:x|×|times|fold)$/.test(next)) return found('times', value, end + 1);
  if (next === '%' || next === 'percent') return found('share', value / 100, end + 1);
  return knownUnit(unit) ? found('value', value, end + 1, { unit }) : found('value', value, end);
}
