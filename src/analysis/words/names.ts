import { memoized, remember } from '../../base/collections.ts';
import type { Figure } from '../figure.ts';
import { everyPoint } from '../figures/points.ts';
import { lexicon } from './lexicon.ts';
import { type Found, numberAt } from './sizes.ts';
import { singular, splitWords, titleWords, type Word } from './words.ts';

export const AXES = ['x', 'series', 'facet'] as const;

/** One value of one of a figure's keys. `at` is a percentile, where a claim sets one against another. */
export interface Name {
  axis: (typeof AXES)[number] | 'at';
  key: string;
}

export interface Names {
  /** By spelling; null where two names share one. */
  spelt: Map<string, Name | null>;
  /** The words of the axes' titles, as "thread". */
  nouns: Set<string>;
}

const MAX_NAME_WORDS = 8;
const SEPARATORS = /[^\p{L}\p{N}+#.]/gu;

/** `split_io`, `Split I/O` and `split-io` are spelt alike. */
const spellingOf = memoized((text) => splitWords(text).join('').toLowerCase().replace(SEPARATORS, ''));
const lettersOf = memoized((word) => word.replace(SEPARATORS, ''));

/** What is left of each name without the words that all begin or end with: `debug` of `logging_debug`. */
function distinctParts(keys: string[]): string[] {
  let parts = keys.map(titleWords);
  const isShared = (at: number): boolean => parts.every((own) => own.length > 1 && own.at(at) === parts[0]?.at(at));
  if (keys.length < 2) return [];
  while (isShared(0)) parts = parts.map((own) => own.slice(1));
  while (isShared(-1)) parts = parts.map((own) => own.slice(0, -1));
  return parts.map((own) => own.join(' '));
}

const known = new WeakMap<Figure, Names>();

/** How prose may name a figure's points and series: by raw value, by label, or by what sets one apart. */
export const namesOf = (figure: Figure): Names =>
  remember(known, figure, () => {
    const spelt: Names['spelt'] = new Map();
    const short: Names['spelt'] = new Map();
    const column = figure.layout.xColumn;
    const axes = {
      x: new Map(figure.series.flatMap(everyPoint).map(({ x, xTitle }) => [x, xTitle])),
      series: new Map(figure.series.flatMap(({ name, label }) => (name === null ? [] : [[name, label ?? name]]))),
      facet: new Map(figure.layout.facets.map(({ name, label }) => [name, label])),
    };
    for (const axis of AXES) {
      const parts = distinctParts([...axes[axis].keys()]);
      for (const [index, [key, label]] of [...axes[axis]].entries()) {
        const name = { axis, key };
        const add = (to: Names['spelt'], text: string): void => {
          const spelling = spellingOf(text);
          if (spelling !== '') to.set(spelling, (to.has(spelling) ? to.get(spelling) : name) === name ? name : null);
        };
        add(spelt, key);
        add(spelt, label);
        if (axis === 'x' && column) add(spelt, figure.data.nameOf(column.name, key).text);
        add(short, parts[index] ?? '');
        add(short, key.replace(/[-_ ]v?[\d.]+$/, ''));
      }
    }
    const titles = [figure.xTitle, figure.seriesTitle ?? ''].flatMap(titleWords);
    const nouns = titles.filter((word) => !lexicon().entries.get(word)?.tags.length).map(singular);
    return { spelt: new Map([...short, ...spelt]), nouns: new Set(nouns) };
  });

const LEADS_TO_NAME = /^(?:than|as|from|to|at|with|of|over|versus|vs|against|and|for)$/;

/** Whether a number stands for a point, as in "8 threads", "level 9" and "slower than four". */
function isNumberAName(words: Word[], start: number, end: number, { nouns }: Names): boolean {
  const key = (index: number): string => words[index]?.key ?? '';
  const { entries } = lexicon();
  const isNoun = (index: number): boolean => nouns.has(singular(key(index)));
  const before = entries.get(key(start - 1));
  if (/^(?:x|×|%|times|percent|fold|of|\/|[nµum]s|[kmg]i?b(?:\/s)?)$/.test(key(end))) return false;
  if (before?.tags.some((tag) => tag === 'floor' || tag === 'ceiling') && key(start - 1) !== 'over') return false;
  if (words[start]?.isMarked || isNoun(end) || isNoun(end + 1) || isNoun(start - 1)) return true;
  if (key(start - 1) === 'of' && isNoun(start - 2)) return true;
  const isPhraseOver = end === words.length || (entries.get(key(end))?.tags.length ?? 0) > 0;
  return isPhraseOver && (LEADS_TO_NAME.test(key(start - 1)) || before?.sense?.form === 'outdoing');
}

/** Whether a name that is also an English word, such as `fast` or `off`, is meant as the name. */
function isWordAName(words: Word[], index: number, { nouns }: Names): boolean {
  const { entries } = lexicon();
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  const [previous, own, next] = [before, word, after].map((one) => entries.get(one?.key ?? ''));
  if (!word || word.isMarked || !own) return true;
  const isLast = !after || (next !== undefined && !next.tags.includes('determiner') && next.tags.length > 0);
  if (/^\p{Lu}/u.test(word.text) && index > 0) return true;
  if (nouns.has(singular(after?.key ?? '')) && !own.tags.includes('preposition')) return true;
  if (nouns.has(singular(before?.key ?? ''))) return isLast;
  // No preposition stands before a verb, or after "than" at the end of a clause.
  const isSubject = next?.tags.some((tag) => tag === 'copula' || tag === 'verb') && !next.quantity;
  const isEnd = !after || /^[.,;:()]$/.test(after.key);
  if (own.tags.includes('preposition') && (isSubject || (isEnd && LEADS_TO_NAME.test(before?.key ?? '')))) return true;
  if (own.tags.includes('preposition') || own.sense?.form === 'comparative') return false;
  const isPredicate = previous?.tags.includes('copula') || /^(?:as|very|too|so|more|less)$/.test(before?.key ?? '');
  return !isPredicate && (isLast || after?.key === 'one' || (index === 0 && next?.sense !== undefined));
}

/** The longest name that starts at a word. */
export function nameAt(words: Word[], start: number, names: Names): Found<Name> | null {
  let found: Found<Name> | null = null;
  let spelling = '';
  for (let end = start + 1; end <= Math.min(words.length, start + MAX_NAME_WORDS); end++) {
    const { key, quote } = words[end - 1] as Word;
    const more = lettersOf(key);
    if (quote || key === ',' || key === "'s" || (more === '' && end === start + 1)) break;
    spelling += more;
    // `100/s` is no plural of `100`.
    const stem = /^[\d.]+s$/.test(spelling) ? spelling : singular(spelling);
    const name = more !== '' && (names.spelt.get(spelling) ?? names.spelt.get(stem));
    if (name) found = { value: name, end };
  }
  const number = numberAt(words, start);
  if (found && found.end > (number?.end ?? start + 1)) return found;
  if (!number) return found && isWordAName(words, start, names) ? found : null;
  const name = names.spelt.get(String(number.value));
  return name && isNumberAName(words, start, number.end, names) ? { value: name, end: number.end } : null;
}
