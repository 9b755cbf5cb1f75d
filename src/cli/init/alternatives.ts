import type { Labels } from '../../analysis/data/labels.ts';
import { hasWord, namesSystems } from './measures.ts';

// Which scenarios are ways to do the same work. That less work takes less time is no finding.

const WORD = /\d+(?:\.\d+)+|(?<=\s)-\w+|\p{L}+\d*|\d+[a-z]*/gu;
const AMOUNT = /^(?:\d+[a-z]*|tiny|small|medium|large|big|huge|short|long)$/;
const OPERATION = new RegExp(
  `^(?:${(
    'get set put add insert update delete remove find lookup contains has scan iterate push pop read write load save ' +
      'store open close copy clone sort sum search parse format encode decode serialize deserialize marshal unmarshal ' +
      'loads dumps compress decompress encrypt decrypt sign verify send receive create build select join'
  ).replaceAll(' ', '|')})$`,
);
const FLAG = /^(?:true|false|on|off|yes|no)$/i;

export const namesSize = hasWord(
  'n size length len elements items count rows depth scale payload bytes bs arg\\d* param\\d+',
);
export const namesWork = hasWord(
  'query queries workload task input text dataset corpus op operation problem endpoint page url direction rw',
);
const namesVariant = hasWord('model type kind strategy format version toolchain provider driver job');

export const isFlag = (name: string): boolean => FLAG.test(name);

/** Whether a column's values are alternatives, whatever they are called. */
export const namesAlternatives = (column: { name: string }): boolean =>
  !namesWork(column) && !namesSize(column) && (namesSystems(column) || namesVariant(column));

const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(WORD) ?? [];

/** The words that each of two names has, and the other lacks. */
export function differingWords(one: string, other: string): [string[], string[]] {
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return [a.filter((word) => !b.includes(word)), b.filter((word) => !a.includes(word))];
}

export const withoutDigits = (name: string): string => name.replace(/\d+/g, '');

/** `hash` and `tree` may be. `get` and `put` are other operations, and `fib10` and `fib20` other amounts. */
export function areAlternatives(one: string, other: string): boolean {
  const sides = differingWords(one, other);
  if ([AMOUNT, OPERATION].some((kind) => sides.every((words) => words.some((word) => kind.test(word))))) return false;
  const isVersion = sides.flat().every((word) => /^[-v]|\./.test(word));
  return isVersion || withoutDigits(one) !== withoutDigits(other);
}

/** How likely a column is to hold what a figure should set side by side. */
export function likenessToSystems(column: Labels['column'], names: string[], isKey: boolean): number {
  if (namesAlternatives(column)) return namesSystems(column) ? 4 : 2;
  if (names.every(isFlag)) return 3;
  const [first = ''] = names;
  if (namesWork(column) || namesSize(column) || !names.every((name) => areAlternatives(name, first))) return -1;
  return Number(isKey);
}
