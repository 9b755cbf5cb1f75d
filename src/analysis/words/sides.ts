import { isVerb, nounsFrom } from './clauses.ts';
import { WORKLOAD } from './lexicon.ts';
import type { Name } from './names.ts';
import { has, isUnknown, type Token } from './tokens.ts';
import { singular } from './words.ts';

/**
 * Who a clause speaks of. `implied` is left unsaid or said by "it", so the props supply it. `unknown` is said in words
 * that name no point, and `others` is every other point.
 */
export type Side = Name[] | 'implied' | 'unknown' | 'others';

export interface Sides {
  subject: Side;
  /** What the subject is set against. */
  standard: Side;
  /** Names on an axis that is not the one compared, as "at level 9" where tools are compared. */
  conditions: Name[];
}

/** Whether any word could stand for a side that has no name here, as "a miss" and "without the cache" could. */
function hasUnknownWords(tokens: Token[], predicate: number): boolean {
  return tokens.some((token, index) => {
    if (has(token, 'allusion', 'removal') || (has(token, 'gerund') && index !== predicate)) return true;
    if (has(token, 'setting')) return !tokens[index - 1]?.name && !tokens[index + 1]?.name;
    if (!isUnknown(token) || WORKLOAD.has(singular(token.key)) || tokens[index - 1]?.key === 'per') return false;
    // "The load time" and "more requests" name what is measured.
    const isMeasured = tokens[predicate]?.sense?.scale === 'level' && index === predicate + 1;
    return !isMeasured && !nounsFrom(tokens, index).some(({ quantity }) => quantity);
  });
}

/** What follows "than" or "beats", where that is no name. */
function unnamedStandard(rest: Token[], isRequired: boolean): Side {
  const [first] = rest.filter((token) => !has(token, 'determiner', 'adverb', 'slightly', 'greatly'));
  if (has(first, 'others') || (/^(?:all|any|every|both)$/.test(rest[0]?.key ?? '') && !rest[0]?.name)) return 'others';
  if (first?.key === 'baseline' || (first?.key === 'other' && rest.at(-1) === first)) return 'implied';
  return !isRequired && (!first || has(first, 'preposition', 'than', 'comma')) ? 'implied' : 'unknown';
}

/** `scope` is the field that a choice is made from, as in "between flat and tree". */
type Role = 'subject' | 'standard' | 'agent' | 'scope';

interface Cast extends Record<Role, Name[][]> {
  conditions: Name[];
  /** What stands where a standard would, if no name does. */
  unnamed: Side;
}

const TAKES_STANDARD = / (?:of|to|with|over|on|for|as|against|before)$|^(?:equals|within)$/;
const isTransitive = (token: Token | undefined): boolean => /^(?:outdoing|reach)$/.test(token?.sense?.form ?? '');

/** The index of the "by" of a passive; -1 in the active voice. */
function agentIndex(tokens: Token[], predicate: number): number {
  const isPassive = isVerb(tokens[predicate]) && tokens.slice(0, predicate).some((token) => has(token, 'copula'));
  return isPassive ? tokens.findIndex(({ key }, at) => key === 'by' && at > predicate && at <= predicate + 2) : -1;
}

/** Whether a name after the predicate is its object, as in "halves flat's time" and "twice the time of flat". */
function isObject(tokens: Token[], index: number, predicate: number, hasSubject: boolean): boolean {
  const form = tokens[predicate]?.sense?.form;
  if (index < predicate || form === 'superlative') return false;
  if (form === 'equative' && hasSubject) return true;
  const before = tokens.slice(0, index).findLast((token) => !has(token, 'determiner', 'setting'));
  const isGoverned = before?.key === 'of' || before === tokens[predicate] || has(tokens[index + 1], 'possessive');
  return isGoverned && (hasSubject || form === 'change' || form === 'equative');
}

/** Gives each name the role that the nearest word before it sets. Names joined by "and" form one group. */
function castOf(tokens: Token[], predicate: number, axes: Name['axis'][]): Cast {
  const cast: Cast = { subject: [], standard: [], agent: [], scope: [], conditions: [], unnamed: 'implied' };
  const agent = agentIndex(tokens, predicate);
  let role: Role = 'subject';
  // How many more words may pass before a weak marker, such as "against", has shown that it leads to no name.
  let reach = Number.POSITIVE_INFINITY;
  const turnTo = (next: Role, words = Number.POSITIVE_INFINITY): void => {
    [role, reach] = [next, words];
  };
  const place = (name: Name, index: number): void => {
    const isAsObject = role === 'subject' && isObject(tokens, index, predicate, cast.subject.length > 0);
    const groups = cast[isAsObject ? 'standard' : role];
    const before = tokens.slice(0, index).findLast((token) => !has(token, 'determiner', 'setting'));
    if (has(before, 'and') && groups.length > 0) groups.at(-1)?.push(name);
    else if (groups.at(-1)?.[0] !== name) groups.push([name]);
  };
  const mark = (token: Token, index: number): void => {
    const isPredicate = index === predicate;
    const isRequired = isPredicate ? TAKES_STANDARD.test(token.key) : has(token, 'than');
    if (index === agent) turnTo('agent', 2);
    else if (isRequired || (isPredicate && isTransitive(token))) {
      // In "wins at level 9", what follows is no object.
      const next = tokens[index + 1];
      turnTo(!isRequired && has(next, 'preposition') && !has(next, 'against') ? 'subject' : 'standard');
      if (agent < 0) cast.unnamed = unnamedStandard(tokens.slice(index + 1), isRequired);
    } else if (isPredicate || has(token, 'comma') || (isVerb(token) && index < predicate && !has(token, 'against')))
      turnTo('subject');
    else if (has(token, 'against', 'removal')) {
      if (role === 'subject') turnTo('standard', 1);
    } else if (/^(?:between|among)$/.test(token.key) || (index === 0 && token.key === 'of')) turnTo('scope');
    // "From flat to tree", "replacing flat with tree"
    else if (role === 'standard' && cast.standard.length > 0 && /^(?:to|with|by|for)$/.test(token.key))
      turnTo('subject');
    else if (!has(token, 'determiner', 'setting', 'and') && --reach < 0) turnTo('subject');
  };
  for (const [index, token] of tokens.entries()) {
    if (!token.name) mark(token, index);
    else if (axes.includes(token.name.axis)) place(token.name, index);
    else cast.conditions.push(token.name);
  }
  return cast;
}

/** Whether the words before a predicate are "nothing", "no codec" or "all the others". */
const isOfOthers = (head: Token[]): boolean =>
  head.some((token) => has(token, 'nothing', 'others')) || (head[0]?.key === 'no' && head.length > 1);

function unnamedSubject(tokens: Token[], predicate: number, hasStandard: boolean): Side {
  if (isOfOthers(tokens.slice(0, predicate))) return hasStandard ? 'others' : 'unknown';
  return hasUnknownWords(tokens, predicate) ? 'unknown' : 'implied';
}

/** Finds the two sides of the predicate at an index. Null where the names cannot be given roles. */
export function sidesOf(tokens: Token[], predicate: number, axes: Name['axis'][]): Sides | null {
  const { conditions, unnamed, ...cast } = castOf(tokens, predicate, axes);
  const agent = agentIndex(tokens, predicate);
  const [subjects, standards] =
    cast.agent.length > 0 ? [cast.agent, [...cast.subject, ...cast.standard]] : [cast.subject, cast.standard];
  if (subjects.length > 1 || standards.length > 1) return null;
  // "No difference between flat and tree"
  const isOfScope = tokens[predicate]?.sense?.form === 'likeness';
  const [[subject = isOfScope ? cast.scope[0] : undefined], [standard]] = [subjects, standards];
  // "No tool leads at level 9"
  if (subject && isOfOthers(tokens.slice(0, predicate))) return null;
  if (agent >= 0 && cast.agent.length === 0 && isTransitive(tokens[predicate])) {
    const isByOthers = unnamedStandard(tokens.slice(agent + 1), true) === 'others';
    return subject && isByOthers ? { subject: 'others', standard: subject, conditions } : null;
  }
  return {
    subject: subject ?? unnamedSubject(tokens, predicate, standard !== undefined),
    standard: standard ?? unnamed,
    conditions,
  };
}
