import { memoized } from '../../base/collections.ts';
import type { Use } from '../../model/page.ts';

/** A stretch of a sentence: text, or the number that a component gives. */
export interface Span {
  text: string;
  /** The component whose number this is. */
  quote?: Use;
  /** The claim that it stands in. */
  claim?: Use;
}

export interface Word extends Span {
  /** In lower case. `text` is as typed. */
  key: string;
  /** Whether it stands in a span of its own, as a name in code or bold does. */
  isMarked: boolean;
}

const WORD =
  /\d+(?:,\d{3})*(?:\.\d+)*(?![\p{N}_])|['’]s\b|[\p{L}\p{N}_]+(?:[./][\p{L}\p{N}_]+)*[+#]*|[^\s'’"“”‘*`~≈-]/gu;
const MAX_MARKED_WORDS = 3;

export const splitWords = (text: string): string[] =>
  text
    .replace(/\bcan(?:no|['’])t\b/gi, 'can not')
    .replace(/\bwon['’]t\b/gi, 'will not')
    .replace(/n['’]t\b/g, ' not')
    .replace(/\b(it|that|there)['’]s\b/gi, '$1 is')
    .replace(/\bvs\./gi, 'vs')
    .replace(/ -+ /g, ', ')
    .match(WORD) ?? [];

export function wordsOf(spans: Span[]): Word[] {
  return spans.flatMap(({ text, quote, claim }): Word[] => {
    if (quote) return [{ text, quote, claim, key: '', isMarked: false }];
    const words = splitWords(text);
    const isMarked = spans.length > 1 && words.length <= MAX_MARKED_WORDS && text === text.trim();
    return words.map((word) => ({
      text: word,
      quote,
      claim,
      key: word === '’s' ? "'s" : word.toLowerCase(),
      isMarked,
    }));
  });
}

/** `threads` and `thread`, or `batches` and `batch`, as one. */
export const singular = (word: string): string =>
  word.length > 3 && word.endsWith('s') ? word.replace(/ies$/, 'y').replace(/(ch|sh|x)es$|([^s])s$/, '$1$2') : word;

/** The words of a column's name or label. */
export const titleWords = memoized(
  (title): readonly string[] =>
    title
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [],
);
