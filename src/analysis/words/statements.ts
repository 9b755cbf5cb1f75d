import { type Clause, clausesOf, governorOf, isPredicate, isVerb, nounsFrom } from './clauses.ts';
import type { Sense } from './lexicon.ts';
import type { Name } from './names.ts';
import { orientation, type Quantity, type Sign } from './quantities.ts';
import { type Sides, sidesOf } from './sides.ts';
import type { Size } from './sizes.ts';
import { has, isUnknown, OPPOSITE, senseAt, type Token, tokenOf } from './tokens.ts';

/** What is said of the subject's value. `sign` is 1 for a higher value of the metric, whatever the words were. */
export type Assertion =
  /** "Faster", "30% lower", "much slower". */
  | { kind: 'differs'; sign: Sign; size: Size | 'slightly' | 'greatly' | null; isLiteral: boolean }
  /** "No slower", "keeps up with". */
  | { kind: 'reaches'; sign: Sign; isRough: boolean }
  /** "Twice as fast", "half the memory". With `sign` -1 the multiple is of the metric's reciprocal. */
  | { kind: 'multiple'; sign: Sign; size: Size }
  | { kind: 'alike'; size: Size | 'nearly' | null }
  | { kind: 'extreme'; sign: Sign; isOfAll: boolean }
  /** "Under 20 ms". `mayBeRest` is set where a percentage could be that of the other requests. */
  | { kind: 'value'; size: Size; mayBeRest: boolean };

export interface Statement extends Sides {
  assertion: Assertion;
  /** The tokens that carry it, by which it belongs to a claim or to a component. */
  anchors: Token[];
  clause: Clause;
}

/** What the words are read against. */
export interface Topic {
  quantity: Quantity;
  /** The sign of a better value. */
  merit: Sign | null;
  axes: Name['axis'][];
}

const MORE: Sense = { form: 'equative', scale: 'level', sign: 1, implies: 'own' };
const ALIKE: Sense = { ...MORE, form: 'likeness' };
const times = (a: Sign, b: Sign): Sign => (a * b) as Sign;

/** The quantity of a noun phrase: that of its first telling noun, so that an "error rate" is of errors. */
function quantityIn(nouns: Token[]): Quantity | undefined {
  const named = nouns.flatMap(({ quantity }) => quantity ?? []);
  // A "hit rate" is some other rate.
  const isOtherRate = named.length === 1 && nouns.at(-1)?.key === 'rate' && nouns.length > 1;
  if (named.includes('other') || isOtherRate) return 'other';
  return named.find((quantity) => quantity === 'rate') ?? named.find((quantity) => quantity !== 'own') ?? named[0];
}

/** What a predicate is about, by the nouns and the verb around it. Undefined if no word says. */
function quantityAround(tokens: Token[], index: number): Quantity | undefined {
  const { sense } = tokens[index] as Token;
  const verb = tokens.slice(0, index).findLast((token) => isVerb(token) && !has(token, 'copula'));
  const start = tokens.findIndex(
    (token, at) => at > index && !token.name && !has(token, 'determiner', 'possessive', 'adverb') && token.key !== 'of',
  );
  const object = start < 0 || sense?.form === 'outdoing' ? [] : nounsFrom(tokens, start);
  const isLevel = sense?.scale === 'level';
  if (object.length > 0 && isLevel) {
    if (verb?.quantity === 'errors' && !quantityIn(object)?.match(/time|memory/)) return 'errors';
    const isOwnNoun = tokens[start - 1]?.name !== undefined && !has(tokens[start - 1], 'possessive');
    const named = quantityIn(object) ?? (verb?.quantity === 'rate' ? 'rate' : undefined);
    // "Queues more requests" is not to serve more.
    if (named === 'own' && isUnknown(governorOf(tokens, index)) && !sense.implies) return 'other';
    if (named || !isOwnNoun) return named ?? 'other';
  }
  const respect = tokens.findIndex(
    ({ key }, at) =>
      /^(?:in|on|for|at|in terms of|when it comes to)$/.test(key) && quantityIn(nounsFrom(tokens, at + 1)),
  );
  const heads = tokens
    .slice(0, index)
    .map((_, at) => (has(governorOf(tokens, at), 'preposition') ? [] : nounsFrom(tokens.slice(0, index), at)))
    .filter(
      (nouns, at) =>
        nouns.length > 0 &&
        !(isVerb(tokens[at]) && (tokens[at - 1]?.name || has(tokens[at - 1], 'pronoun', 'not', 'adverb'))),
    );
  const named = quantityIn(object) ?? heads.map(quantityIn).find(Boolean);
  if (named && !(named === 'size' && !isLevel && sense?.scale !== 'merit')) return named;
  if (respect >= 0 && (isLevel || sense?.scale === 'merit')) return quantityIn(nounsFrom(tokens, respect + 1));
  if (!isLevel) return undefined;
  if (verb?.quantity && (sense.implies === undefined || sense === MORE)) return verb.quantity;
  // "The queue grows" and "tree's depth is lower" speak of something else.
  const isOfOther = heads.some(
    (nouns) => !tokens[tokens.indexOf(nouns[0] as Token) - 1]?.name && !nouns.every((noun) => has(noun, 'setting')),
  );
  return isOfOther && sense.implies !== 'time' ? 'other' : undefined;
}

/** Which way a predicate points on the metric, and whether it speaks of the metric itself and not of its inverse. */
function bearingOf(tokens: Token[], index: number, topic: Topic): { sign: Sign; isLiteral: boolean } | null {
  const { scale, sign, implies } = senseAt(tokens, index);
  const spoken = quantityAround(tokens, index);
  const quantity = scale === 'level' ? (spoken ?? implies) : scale === 'merit' ? (spoken ?? 'own') : scale;
  const way = quantity && orientation(quantity, topic.quantity);
  if (!way || (scale !== 'level' && spoken && !orientation(spoken, topic.quantity))) return null;
  if (scale === 'merit') return topic.merit && { sign: times(sign, topic.merit), isLiteral: false };
  return { sign: times(sign, way), isLiteral: scale === 'level' && way > 0 };
}

/** Gives a sense to amounts that are predicates by themselves: "half the time of", "within 5% of", "costs 5%". */
function withImpliedPredicates(tokens: Token[]): Token[] {
  if (!tokens.some(({ size }) => size)) return tokens;
  return tokens.flatMap((token, index) => {
    const { size, key, claim } = token;
    const [before, next] = [tokens[index - 1], tokens[index + 1]];
    if (!size || next?.sense || before?.key === 'by') return token;
    const implied = (sense: Sense, own = ''): Token[] => [token, tokenOf({ key: own, sense, claim })];
    if (key === 'within' && (next?.key === 'of' || size.kind === 'share')) return implied(ALIKE, key);
    if (size.kind === 'value' || tokens.some((other, at) => other.sense?.form === 'change' && isPredicate(tokens, at)))
      return token;
    if (size.kind === 'share' && /^(?:costs?|pays?)$/.test(before?.key ?? '') && next?.key !== 'of')
      return implied({ form: 'comparative', scale: 'cost', sign: 1 });
    const isMultiple =
      size.kind === 'share' ? next?.key === 'of' : next?.name || next?.key === 'of' || has(next, 'determiner');
    return isMultiple ? implied(MORE) : token;
  });
}

/** The size of a difference: before its word ("30% lower"), or after it ("cuts it by half"). */
function sizeToken(tokens: Token[], index: number): Token | undefined {
  const before = tokens[index - 1];
  if (before?.size) return before;
  const { form } = senseAt(tokens, index);
  if (form === 'equative') return undefined;
  return tokens.find(({ size }, at) => {
    if (!size || at < index) return false;
    const lead = tokens[at - 1]?.key ?? '';
    if (form !== 'change') return lead === 'by';
    return (
      lead === 'by' ||
      at === index + 1 ||
      (size.kind !== 'value' && !has(tokens[at - 1], 'preposition')) ||
      (size.kind === 'fraction' && /^(?:in|to)$/.test(lead)) ||
      (size.kind === 'times' && lead === 'of')
    );
  });
}

function degreeOf(tokens: Token[], index: number): 'slightly' | 'greatly' | null {
  const near = tokens.filter(
    (_, at) => at === index - 1 || (at > index && (at === index + 1 || tokens[at - 1]?.key === 'by')),
  );
  return (['slightly', 'greatly'] as const).find((tag) => near.some((token) => has(token, tag))) ?? null;
}

/** How many times the words up to an index say "not"; null where it is unclear what they deny. */
function isNegated(tokens: Token[], index: number): boolean | null {
  const head = tokens.slice(0, index);
  const denials = head.filter(
    (token, at) => has(token, 'nothing', 'not') && (token.key !== 'no' || at === 0 || at >= index - 2),
  );
  const [denial] = denials;
  if (!denial) return head.some(({ key }) => key === 'no') ? null : false;
  const between = head.slice(head.indexOf(denial));
  if (between.some((token) => has(token, 'comma'))) return denial.key === 'no' ? false : null;
  if (between.some(({ key }) => /^(?:that|all|every|both)$/.test(key))) return null;
  return denials.length === 1 || denial.key === 'neither' ? true : null;
}

function assertionAt(tokens: Token[], index: number, topic: Topic): Assertion | null {
  const { sense, key } = tokens[index] as Token & { sense: Sense };
  const bearing = bearingOf(tokens, index, topic);
  const negated = isNegated(tokens, index);
  if (!bearing || negated === null) return null;
  const { sign, isLiteral } = bearing;
  const against = times(sign, -1);
  const before = tokens[index - 1];
  const sized = sizeToken(tokens, index);
  const bound = (['floor', 'ceiling'] as const).find((tag) => has(before, tag));
  const size = sense.factor ? ({ kind: 'times', value: sense.factor, bound } as const) : sized?.size;
  const degree = degreeOf(tokens, index);
  const isNearly = tokens.slice(Math.max(0, index - 2), index).some((token) => has(token, 'nearly'));
  if (negated && (size || degree)) return null;

  switch (sense.form) {
    case 'superlative': {
      const isQualified = tokens.some((token, at) => {
        if (!has(token, 'runner-up')) return false;
        return at < index ? at >= index - 4 || /^(?:one of|among)$/.test(token.key) : token.key !== 'among';
      });
      // "The three fastest"
      if (negated || isNearly || isQualified || before?.size || tokens[index + 1]?.size) return null;
      const group = tokens.findIndex(
        (token, at) => (at > index || at === 0) && /^(?:of|among|between|of the two)$/.test(token.key),
      );
      const isOfAll =
        group < 0 ? sense.scale !== 'merit' || /^(?:best|worst)$/.test(key) : /all$/.test(tokens[group + 1]?.key ?? '');
      return { kind: 'extreme', sign, isOfAll };
    }
    case 'likeness':
      return negated ? null : { kind: 'alike', size: size ?? (isNearly ? 'nearly' : null) };
    case 'reach':
    case 'equative':
      if (size) return size.kind === 'value' ? null : { kind: 'multiple', sign, size };
      if (negated || before?.key === 'not quite') return { kind: 'differs', sign: against, size: null, isLiteral };
      if (degree) return null;
      if (isNearly) return { kind: 'alike', size: 'nearly' };
      if (bound === 'ceiling') return { kind: 'reaches', sign: against, isRough: true };
      return bound || sense.form === 'reach' ? { kind: 'reaches', sign, isRough: true } : { kind: 'alike', size: null };
    default: {
      if (negated) return { kind: 'reaches', sign: against, isRough: false };
      if (isNearly && !size) return null;
      const next = tokens[index + 2];
      // "Faster than 10 ms"
      if (has(tokens[index + 1], 'than') && next?.size?.unit)
        return { kind: 'value', size: { ...next.size, bound: sign > 0 ? 'floor' : 'ceiling' }, mayBeRest: false };
      // "Cuts it to a third" gives what is left, and "a 0.5× speedup" is a multiple by custom.
      const isLeft = sized && tokens[tokens.indexOf(sized) - 1]?.key === 'to';
      if (size && isLeft) return { kind: 'multiple', sign: times(sign, sense.sign), size };
      if (size?.kind === 'times' && /^speed ?up$/.test(key)) return { kind: 'multiple', sign, size };
      return { kind: 'differs', sign, size: size ?? degree, isLiteral };
    }
  }
}

/** "Stays under 20 ms", "takes 3 ms". */
function valueAssertionAt(tokens: Token[], index: number, topic: Topic): Assertion | null {
  const { size, quote } = tokens[index] as Token;
  if (!size || quote || (size.kind !== 'value' && size.kind !== 'share')) return null;
  const [before, next] = [tokens[index - 1], tokens[index + 1]];
  const nouns = nounsFrom(tokens, index + 1);
  // "For files over 1 MB" and "with a timeout of 5 s" are conditions.
  const phrase = tokens.slice(0, index).findLast((token) => isVerb(token) || has(token, 'comma', 'preposition'));
  const isAfterVerb = tokens.slice(0, index).some((token) => isVerb(token) || isUnknown(token));
  const isOfQuantity =
    before?.key === 'of' && tokens[index - 2]?.quantity !== undefined && isVerb(governorOf(tokens, index - 2));
  const isCondition =
    has(phrase, 'preposition') &&
    !isOfQuantity &&
    !(phrase === before && isAfterVerb && /^(?:in|at|on|to)$/.test(phrase?.key ?? ''));
  if (isCondition || before?.key === 'by' || (!size.bound && !isVerb(before))) return null;
  if (
    size.kind === 'value' &&
    !size.unit &&
    (!size.bound || (nouns.length > 0 && !quantityIn(nouns)) || next?.key === 'of')
  )
    return null;
  const spoken = tokens.flatMap((token) =>
    token.quantity && !(isVerb(token) && token.quantity === 'cost') ? token.quantity : [],
  );
  const isOwn = (quantity: Quantity): boolean => orientation(quantity, topic.quantity) === 1;
  const isOfOther = spoken.includes('other') || (spoken.length > 0 && !size.unit && !spoken.some(isOwn));
  const negated = isNegated(tokens, index);
  if (isOfOther || negated === null || (negated && !size.bound)) return null;
  const bound = negated && size.bound ? OPPOSITE[size.bound] : size.bound;
  return { kind: 'value', size: { ...size, bound }, mayBeRest: next?.key === 'of' && !spoken.some(isOwn) };
}

/** Whether a word takes its clause out of what can be read: "might", "per thread", "the lookups that …". */
function raisesDoubt(tokens: Token[], index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (token?.key === 'that')
    return (isUnknown(before) || before?.quantity !== undefined) && has(after, 'verb', 'copula') && !isVerb(before);
  return has(token, 'hedge') || (token?.key === 'per' && has(after, 'setting'));
}

function statementIn(source: Clause, topic: Topic): Statement | null {
  if (!source.tokens.some(({ sense, size }) => sense ?? size)) return null;
  const tokens = withImpliedPredicates(source.tokens);
  if (source.isSubordinate || tokens.some((_, index) => raisesDoubt(tokens, index))) return null;
  const clause = { tokens, opener: source.opener, isSubordinate: false };
  const indexes = [...tokens.keys()];
  const predicates = indexes.filter((index) => isPredicate(tokens, index));
  const relevant = predicates.filter((index) => bearingOf(tokens, index, topic));
  const [first, second] = relevant;
  const formAt = (index: number): Sense['form'] | undefined => tokens[index]?.sense?.form;
  // In "saves more" and "grows faster" one word grades the other, and the sides are not what is compared.
  const isGraded = predicates.length > 1 && predicates.some((index) => formAt(index) === 'change');
  if (isGraded || (first !== undefined && second !== undefined && formAt(first) !== 'outdoing')) return null;
  const isThreshold = (index: number): boolean => valueAssertionAt(tokens, index, topic) !== null;
  const hasPredicate = predicates.some((index) => tokens[index]?.key !== '' || relevant.includes(index));
  const index = first ?? (hasPredicate ? undefined : indexes.find(isThreshold));
  if (index === undefined) return null;
  const assertion = first === undefined ? valueAssertionAt(tokens, index, topic) : assertionAt(tokens, index, topic);
  const sides = assertion && sidesOf(tokens, index, topic.axes);
  if (!sides) return null;
  const anchors = [tokens[index], first === undefined ? undefined : sizeToken(tokens, index)];
  const { subject, standard, conditions } = sides;
  return { subject, standard, conditions, assertion, clause, anchors: anchors.filter((token) => token !== undefined) };
}

/** Whether a clause leaves its subject to the one before: "…, but uses less memory", "…, so it is slower". */
function continues({ tokens: [first, second] }: Clause): boolean {
  const head = has(first, 'adverb', 'not') ? second : first;
  return (
    isVerb(head) || /^(?:it|its|they)$/.test(head?.key ?? '') || head?.sense !== undefined || head?.size !== undefined
  );
}

/** The subject of a clause that makes no statement: what stands before its verb. */
function plainSubject(clause: Clause, { axes }: Topic): Sides['subject'] {
  const verb = clause.tokens.findIndex(isVerb);
  const head = clause.tokens.slice(0, verb < 0 ? undefined : verb);
  return sidesOf(head, head.length, axes)?.subject ?? 'unknown';
}

/** What a sentence asserts of the metric. A clause that is in any doubt asserts nothing. */
export function statementsOf(tokens: Token[], topic: Topic): Statement[] {
  const clauses = clausesOf(tokens);
  const main = clauses.filter(({ isSubordinate }) => !isSubordinate);
  const statements = main.map((clause) => statementIn(clause, topic));
  const isConditional = clauses.some(({ opener }) => /^(?:if|unless|until)$/.test(opener?.key ?? ''));
  if (isConditional || tokens.at(-1)?.key === '?') return [];
  let previous: Sides['subject'] | undefined;
  let inForce: Name[] = [];
  return main.flatMap((clause, index) => {
    const own = statements[index];
    const next = main[index + 1];
    const said = own?.subject ?? plainSubject(clause, topic);
    const isCarried = !Array.isArray(said) && (continues(clause) || (said === 'implied' && Array.isArray(previous)));
    const subject = previous && isCarried ? previous : said;
    previous = subject;
    // "For zstd, …" holds until a later clause names another tool.
    const named = clause.tokens.flatMap(({ name }) => (name && !topic.axes.includes(name.axis) ? name : []));
    inForce = [...inForce.filter(({ axis }) => !named.some((name) => name.axis === axis)), ...named];
    if (!own) return [];
    let { standard } = own;
    if (standard === 'implied' && next && continues(next)) {
      // "Faster and smaller than flat" shares its standard.
      const than = next.tokens.findIndex((token) => has(token, 'than'));
      if (than >= 0) standard = sidesOf(next.tokens, than - 1, topic.axes)?.standard ?? 'unknown';
    }
    const isConceded = has(next?.opener, 'but') || (has(clause.opener, 'but') && index === 0);
    // "Faster to build, but …" concedes some other matter.
    const after = own.clause.tokens.slice(own.clause.tokens.indexOf(own.anchors[0] as Token) + 1);
    const isNarrowed = after.some(
      (token, at) =>
        has(token, 'preposition') &&
        !has(token, 'against') &&
        after.slice(at + 1, at + 3).some((word) => isUnknown(word) || isVerb(word) || word.sense),
    );
    if ((isConceded || has(clause.opener, 'but')) && isNarrowed && !own.anchors.some(({ quote }) => quote)) return [];
    const hasCircumstance = clauses.some(({ opener }) => /^(?:when|whenever|once|where)$/.test(opener?.key ?? ''));
    return {
      assertion: own.assertion,
      anchors: own.anchors,
      clause: own.clause,
      standard,
      conditions: inForce,
      subject: subject === 'implied' && hasCircumstance ? 'unknown' : subject,
    };
  });
}

/**
 * For a trend, whether the sentence follows the x axis up (1) or down (-1), as "fewer threads" does. Null if it speaks of
 * less of something else.
 */
export function courseOf(tokens: Token[], statements: Statement[]): Sign | null {
  const anchors = statements.flatMap((statement) => statement.anchors);
  const lessening = [...tokens.entries()].filter(
    ([, token]) =>
      !anchors.includes(token) && (has(token, 'removal') || (token.sense?.scale === 'level' && token.sense.sign < 0)),
  );
  const [only, ...more] = lessening;
  if (!only) return 1;
  const near = tokens.slice(Math.max(0, only[0] - 2), only[0] + 3);
  return more.length === 0 && near.some((token) => has(token, 'setting')) ? -1 : null;
}
