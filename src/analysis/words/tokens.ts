import type { Use } from '../../model/page.ts';
import { type Entry, lexicon, type Sense, type Tag } from './lexicon.ts';
import { type Name, type Names, nameAt } from './names.ts';
import type { Sign } from './quantities.ts';
import { type Found, type Size, sizeAt } from './sizes.ts';
import { singular, splitWords, type Word, wordsOf } from './words.ts';

/** A word or a fixed phrase, with all that it can mean. One with no meaning is a word that perfhub does not know. */
export interface Token extends Entry {
  key: string;
  name?: Name | undefined;
  size?: Size | undefined;
  quote?: Use | undefined;
  claim?: Use | undefined;
}

/** What a figure adds to the language. */
export interface Vocabulary {
  names: Names;
  /** Words that mean something else on this metric, as "requests" does where requests are counted. */
  nouns: Map<string, Entry>;
}

/** Every token has the same fields in the same order, which makes reading them several times as fast. */
export const tokenOf = ({ key = '', tags = [], sense, quantity, name, size, quote, claim }: Partial<Token>): Token => ({
  key,
  tags,
  sense,
  quantity,
  name,
  size,
  quote,
  claim,
});

export const has = (token: Token | undefined, ...tags: Tag[]): boolean =>
  token !== undefined && token.tags.length > 0 && tags.some((tag) => token.tags.includes(tag));

/** The sense of a token that is known to have one. */
export const senseAt = (tokens: Token[], index: number): Sense => tokens[index]?.sense as Sense;

export const isUnknown = (token: Token | undefined): boolean =>
  token !== undefined && token.tags.length === 0 && !token.sense && !token.quantity && !token.name && !token.size;

/** The longest phrase of the lexicon that starts at a word and ends by `limit`. */
function phraseAt(words: Word[], start: number, limit: number): Found<Entry & { key: string }> | null {
  const { entries, beginnings } = lexicon();
  let found = null;
  let key = '';
  for (let end = start + 1; end <= limit; end++) {
    key += (key && ' ') + words[end - 1]?.key;
    const entry = entries.get(key);
    if (entry) found = { value: { key, tags: entry.tags, sense: entry.sense, quantity: entry.quantity }, end };
    if (!beginnings.has(key)) break;
  }
  return found;
}

const boundOf = (token: Token | undefined): Size['bound'] =>
  (['floor', 'ceiling'] as const).find((bound) => has(token, bound));

/** "More than" is a bound before an amount or "doubles", and a comparison before anything else. */
function fittingPhraseAt(words: Word[], start: number, limit: number): ReturnType<typeof phraseAt> {
  const phrase = phraseAt(words, start, limit);
  if (!phrase?.value.key.endsWith(' than') || !boundOf(phrase.value)) return phrase;
  const end = phrase.end + Number(/^(?:about|roughly|around)$/.test(words[phrase.end]?.key ?? ''));
  const isBound = words[end]?.quote || sizeAt(words, end, true) || phraseAt(words, end, end + 1)?.value.sense?.factor;
  return isBound ? phrase : phraseAt(words, start, phrase.end - 1);
}

/** A component's number as it is printed: `1.8×`, or `7%` and `lower`. Any other is opaque. */
function quoteTokens({ text, quote, claim }: Word): Token[] {
  const [, digits, sign, direction] = /^([\d.]+)([×%])(?: (higher|lower))?$/.exec(text) ?? [];
  const own = { key: '', tags: [], quote, claim };
  if (!digits || (sign === '%' && !direction)) return [{ ...own, tags: ['adverb'] }];
  if (!direction) return [{ ...own, size: { kind: 'times', value: Number(digits) } }];
  return [
    { ...own, size: { kind: 'share', value: Number(digits) / 100 } },
    { ...own, ...lexicon().entries.get(direction), key: direction },
  ];
}

const FILLER = /^(?:about|around|roughly|approximately|exactly|just|only|merely|mere|well|a full|a good|a|an|some)$/;

/** Joins a size with the words before it that bound it or round it: "more than", "a mere". */
function pushSize(tokens: Token[], token: Token & { size: Size }): void {
  let { key, size } = token;
  for (let last = tokens.at(-1); last; last = tokens.at(-1)) {
    const bound = size.bound ? undefined : boundOf(last);
    if (!bound && !FILLER.test(last.key) && !has(last, 'nearly', 'slightly')) break;
    tokens.pop();
    if (!bound) continue;
    [key, size] = [last.key, { ...size, bound }];
    if (has(last, 'verb')) {
      tokens.push({ key: 'is', tags: ['copula'], claim: last.claim });
      break;
    }
  }
  tokens.push({ ...token, key, size });
}

/** The sense of an adjective with the word before it, as in "more compact" and "as fast". */
function gradedSense(before: Token | undefined, { sense }: Token): Sense | null {
  if (!before || sense?.form !== 'positive') return null;
  if (before.key === 'as' || before.key === 'equally') return { ...sense, form: 'equative' };
  if (!before.sense || !/^(?:more|less|most|least)$/.test(before.key)) return null;
  return { ...sense, form: before.sense.form, sign: (sense.sign * before.sense.sign) as Sign };
}

function pushWord(tokens: Token[], token: Token): void {
  const [amount, last] = [tokens.at(-2), tokens.at(-1)];
  const sense = gradedSense(last, token);
  if (sense) tokens.splice(-1, 1, { ...token, tags: [], sense });
  // After the "7% lower" of a component, the author's own "faster" is the word to check.
  else if (last?.quote && last.sense && /^(?:comparative|change)$/.test(token.sense?.form ?? ''))
    tokens.splice(-1, 1, token);
  else if (amount?.size && last?.key === 'or' && /^(?:more|less|fewer)$/.test(token.key))
    tokens.splice(-2, 2, { ...amount, size: { ...amount.size, bound: token.key === 'more' ? 'floor' : 'ceiling' } });
  else tokens.push(token);
}

/** The second "as" of "as fast as" or "the same as" is a "than". */
function markStandards(tokens: Token[]): Token[] {
  let isOpen = false;
  return tokens.map((token) => {
    if (token.sense?.form === 'equative' || token.key === 'same') isOpen = true;
    else if (has(token, 'comma', 'stop', 'but')) isOpen = false;
    if (!isOpen || token.key !== 'as') return token;
    isOpen = false;
    return { ...token, tags: ['than'] };
  });
}

export function tokenise(words: Word[], { names, nouns }: Vocabulary): Token[] {
  const named = words.map((_, index) => nameAt(words, index, names));
  const tokens: Token[] = [];
  for (let index = 0; index < words.length; ) {
    const word = words[index] as Word;
    const { key, claim } = word;
    if (word.quote) {
      for (const token of quoteTokens(word))
        if (token.size) pushSize(tokens, { ...token, size: token.size });
        else tokens.push(token);
      index++;
      continue;
    }
    const name = named[index];
    const size = sizeAt(words, index, boundOf(tokens.at(-1)) !== undefined);
    let nextName = index + 1;
    while (nextName < words.length && !named[nextName]) nextName++;
    const phrase = fittingPhraseAt(words, index, nextName);
    if (name && name.end >= (size?.end ?? 0)) {
      tokens.push({ key, tags: [], name: name.value, claim });
      index = name.end;
    } else if (size && !(named[index + 1] && key === 'a') && size.end > (phrase?.end ?? 0) - Number(key !== 'one')) {
      pushSize(tokens, { key, tags: [], size: size.value, claim });
      index = size.end;
    } else {
      const isSingle = !phrase || phrase.end === index + 1;
      const noun = isSingle ? singular(key) : '';
      const own = nouns.get(noun) ?? (names.nouns.has(noun) ? { tags: ['setting' as const] } : undefined);
      const entry: Entry = own ?? phrase?.value ?? { tags: key.endsWith('ly') && key !== 'equally' ? ['adverb'] : [] };
      // A word that is spelt as a name, and was not taken for it, may still be it.
      const tags: Tag[] = isSingle && names.spelt.has(key) ? [...entry.tags, 'allusion'] : entry.tags;
      pushWord(
        tokens,
        tokenOf({
          key: own || !phrase ? key : phrase.value.key,
          tags,
          sense: entry.sense,
          quantity: entry.quantity,
          claim,
        }),
      );
      index = phrase?.end ?? index + 1;
    }
  }
  return markStandards(tokens).map(tokenOf);
}

const NO_VOCABULARY: Vocabulary = { names: { spelt: new Map(), nouns: new Set() }, nouns: new Map() };

/** Whether the words around a typed amount call it a floor ("at least 2×", "5% or more") or a ceiling. */
export function boundAround(before: string, after: string): Size['bound'] {
  if (after.startsWith('+')) return 'floor';
  const text = `${splitWords(before).slice(-6).join(' ')} 1% ${splitWords(after).slice(0, 2).join(' ')}`;
  const tokens = tokenise(wordsOf([{ text }]), NO_VOCABULARY);
  const index = tokens.findLastIndex(({ size }) => size?.kind === 'share' && size.value === 0.01);
  const bound = tokens[index]?.size?.bound;
  const isNegated = tokens.slice(Math.max(0, index - 3), index).some((token) => has(token, 'not'));
  return bound && isNegated ? OPPOSITE[bound] : bound;
}

export const OPPOSITE = { floor: 'ceiling', ceiling: 'floor' } as const;
