import { has, isUnknown, type Token, tokenOf } from './tokens.ts';

export interface Clause {
  tokens: Token[];
  /** The conjunction or mark before it. */
  opener: Token | undefined;
  /** Whether it only serves another clause, as those with "if", "although" and "which" do. */
  isSubordinate: boolean;
}

export const isVerb = (token: Token | undefined): boolean => has(token, 'verb', 'copula');

/** The words of the noun phrase that starts at a token, up to its last noun. */
export function nounsFrom(tokens: Token[], start: number): Token[] {
  const isNoun = (token: Token, index: number): boolean =>
    isUnknown(token) ||
    has(token, 'setting') ||
    (has(token, 'allusion') && token.tags.length === 1) ||
    (token.quantity !== undefined && !token.sense && (!isVerb(token) || index === 0));
  const rest = tokens.slice(start);
  const end = rest.findIndex((token, index) => !isNoun(token, index));
  return end < 0 ? rest : rest.slice(0, end);
}

/** The token before one, past "the", "much" and the like. */
export const governorOf = (tokens: Token[], index: number): Token | undefined =>
  tokens
    .slice(0, index)
    .findLast(
      (token) =>
        !has(token, 'determiner', 'adverb', 'slightly', 'greatly', 'nearly', 'not') && token.size === undefined,
    );

/** Whether a comparative or a superlative only describes a noun, as in "for larger keys" and "at its lowest level". */
function isAttributive(tokens: Token[], index: number): boolean {
  const { sense } = tokens[index] as Token;
  const nouns = nounsFrom(tokens, index + 1);
  const governor = governorOf(tokens, index);
  const isOfQuantity = nouns.some(({ quantity }) => quantity);
  if (has(governor, 'preposition', 'against') && !governor?.sense)
    return !(isOfQuantity && /^(?:with|in|using)$/.test(governor?.key ?? ''));
  if (/^(?:its|their)$/.test(tokens[index - 1]?.key ?? '') || tokens[index + 1]?.name) return true;
  if (nouns.length === 0 || isOfQuantity) return false;
  const rest = tokens.slice(index + 1 + nouns.length);
  if (sense?.scale === 'level') return sense.implies !== undefined || !(governor?.quantity && isVerb(governor));
  // "The fastest codec is zstd"
  const isCleft = has(rest[0], 'copula') && rest.slice(1, 3).some(({ name }) => name);
  return !(isCleft || has(governor, 'copula', 'possessive') || (governor && has(rest[0], 'than')));
}

/** Whether a token says something of its clause's subject. */
export function isPredicate(tokens: Token[], index: number): boolean {
  const token = tokens[index] as Token;
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  if (!token.sense || token.sense.form === 'positive') return false;
  // "Doubling the threads" is a subject, and "keeps rising" is not.
  if (has(token, 'gerund')) return isVerb(governorOf(tokens, index)) && !has(before, 'determiner');
  // "The one to beat"
  if (before?.key === 'to' && has(token, 'verb') && has(tokens[index - 2], 'pronoun')) return false;
  // "Each added thread"
  if (has(before, 'determiner') && /ed$/.test(token.key) && has(token, 'verb')) return false;
  // "Behind a proxy" is a place.
  if (has(token, 'preposition')) return isVerb(governorOf(tokens, index));
  if (token.key === 'loses' || /^(?:leads?|led)$/.test(token.key))
    return after?.key !== 'to' && !has(before, 'determiner', 'possessive') && !after?.sense && !after?.size;
  if (token.sense.form === 'likeness') return !has(governorOf(tokens, index), 'preposition') || token.key !== 'same';
  return !/^(?:comparative|superlative)$/.test(token.sense.form) || isVerb(token) || !isAttributive(tokens, index);
}

const isWhole = (tokens: Token[]): boolean =>
  tokens.some((token, index) => (isVerb(token) && !token.quantity) || isPredicate(tokens, index)) ||
  tokens.some((token, index) => isVerb(token) && !has(tokens[index - 1], 'determiner', 'preposition'));

/** Whether "and" or a comma stands between the names of a list, and not between clauses. */
function joinsNames(tokens: Token[], index: number, current: Token[]): boolean {
  const rest = tokens.slice(index + 1).filter((token) => !has(token, 'determiner', 'setting', 'possessive'));
  if (has(tokens[index], 'comma') && has(rest[0], 'and')) rest.shift();
  if (!current.findLast((token) => !has(token, 'setting', 'possessive', 'comma'))?.name || !rest[0]?.name) return false;
  const isLate = isWhole(current);
  if (has(tokens[index], 'and')) return !isLate || !(isVerb(rest[1]) || rest[1]?.sense || isUnknown(rest[1]));
  const isFronted = !isLate && has(current[0], 'than', 'against', 'preposition');
  return (
    !isFronted &&
    (has(rest[1], 'and', 'comma') || (has(tokens[index + 1], 'and') && !isVerb(rest[1]) && !rest[1]?.sense))
  );
}

function split(tokens: Token[]): Clause[] {
  let current: Clause = { tokens: [], opener: undefined, isSubordinate: false };
  const pieces = [current];
  for (const [index, token] of tokens.entries()) {
    const isBoundary = has(token, 'comma', 'bracket', 'stop', 'and', 'but', 'subordinator', 'relative');
    if (!isBoundary || (has(token, 'and', 'comma') && joinsNames(tokens, index, current.tokens))) {
      current.tokens.push(isBoundary ? { ...token, tags: ['and'] } : token);
      continue;
    }
    const isSubordinate =
      has(token, 'subordinator', 'relative') ||
      (current.isSubordinate && has(token, 'and') && current.tokens.length > 0);
    if (current.tokens.length > 0) {
      current = { tokens: [], opener: token, isSubordinate };
      pieces.push(current);
    } else if (!has(token, 'comma')) Object.assign(current, { opener: token, isSubordinate });
    if (token.key === 'nor') current.tokens.push({ ...token, tags: ['not'] });
  }
  return pieces.filter((piece) => piece.tokens.length > 0);
}

const COMMA: Token = tokenOf({ key: ',', tags: ['comma'] });

/**
 * The clauses of a sentence. A phrase with no verb, such as "compared with flat", joins the clause that it belongs to,
 * and an aside, such as "the oldest of them", is left out.
 */
export function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  let pending: Clause | null = null;
  const settle = (): void => {
    const last = clauses.at(-1);
    if (pending && last && has(pending.opener, 'comma', 'bracket')) last.tokens.push(COMMA, ...pending.tokens);
    else if (pending) clauses.push(pending);
    pending = null;
  };
  for (const piece of split(tokens)) {
    const [first] = piece.tokens;
    const isLoose = has(piece.opener, 'comma', 'bracket');
    if (piece.isSubordinate) {
      clauses.push(piece);
      continue;
    }
    if (!isLoose) settle();
    const isAfterName = pending?.tokens.at(-1)?.name !== undefined && !has(pending.tokens[0], 'preposition', 'than');
    const hasVerb = piece.tokens.some(isVerb);
    const isAside =
      /^[([]$/.test(piece.opener?.key ?? '') || has(first, 'not') || (isAfterName && has(first, 'determiner'));
    if (isLoose && isAside && !hasVerb && !piece.tokens.some(({ quote, size }) => quote && size)) continue;
    const joined: Clause = pending ? { ...pending, tokens: [...pending.tokens, COMMA, ...piece.tokens] } : piece;
    pending = isWhole(piece.tokens) ? null : joined;
    if (!pending) clauses.push(joined);
  }
  settle();
  return clauses;
}
