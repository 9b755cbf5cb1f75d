import { reusable } from '../../base/reuse.ts';
import type { Use } from '../../model/page.ts';
import { alignedTo } from '../compare.ts';
import type { Reading } from '../figure.ts';
import { governorOf } from './clauses.ts';
import type { Facts, Pair } from './facts.ts';
import type { Name } from './names.ts';
import type { Side } from './sides.ts';
import { courseOf, type Statement, statementsOf } from './statements.ts';
import { has, type Token, tokenise } from './tokens.ts';
import { type Fault, faultOf } from './truth.ts';
import type { Word } from './words.ts';

/** Words that the data contradicts. */
export interface Contradiction {
  fault: Fault;
  assertion: Statement['assertion'];
  /** What the words speak of, and what they set it against. */
  subject: Reading;
  standard: Reading | null;
}

/** One way to take a statement. */
interface Trial {
  subject: Reading;
  standard: Reading | null;
}

/** One side, with one name at most. */
type Party = Exclude<Side, Name[]> | Name;

const isSame = (a: Reading | null, b: Reading | null): boolean => a?.point === b?.point && a?.title === b?.title;

/** The other side of a pair, if a reading is one of its sides. */
const across = ({ of, to }: Pair, side: Reading): Reading | null =>
  isSame(of, side) ? to : isSame(to, side) ? of : null;

/** The ways to take a statement about one subject and one standard, within one pair of the props. */
function trialsIn(pair: Pair, who: Party, whom: Party, facts: Facts): Trial[] {
  const [subject, standard] = [who, whom].map((side) =>
    typeof side === 'string' ? undefined : facts.find(pair, side),
  );
  if (subject === null || standard === null) return [];
  if (subject && standard) return isSame(subject, standard) ? [] : [{ subject, standard }];
  const named = subject ?? standard;
  if (!named) {
    const straight = { subject: pair.of, standard: pair.to };
    // Whoever is meant, the size of the difference is the same.
    return who === 'unknown' && pair.to && facts.shape !== 'trend'
      ? [straight, { subject: pair.to, standard: pair.of }]
      : [straight];
  }
  const other = across(pair, named);
  if (!other || facts.shape === 'trend' || (facts.shape === 'extreme' && who === 'unknown')) return [];
  return [subject ? { subject, standard: other } : { subject: other, standard: named }];
}

/** What a statement commits to. Each commitment is false only if every way to take it is. */
function commitmentsOf({ assertion, subject, standard, conditions, clause }: Statement, facts: Facts): Trial[][] {
  const pairs = facts.pairs.filter(({ of }) =>
    conditions.every(({ axis, key }) => axis !== 'at' && of.point[axis] === key),
  );
  const each = (side: Side): Party[] => (typeof side === 'string' ? [side] : side);
  const readingsOf = (who: Party): Reading[] => [
    ...new Set(pairs.flatMap((pair) => (typeof who === 'string' ? pair.of : (facts.find(pair, who) ?? [])))),
  ];
  if (assertion.kind === 'value') {
    if (subject === 'others') return [];
    return each(subject).map((who) => {
      const isEither =
        typeof who === 'string' && facts.shape !== 'limit' && (who === 'unknown' || facts.shape === 'trend');
      const readings = [...readingsOf(who), ...(isEither ? pairs.flatMap(({ to }) => to ?? []) : [])];
      return readings.map((reading) => ({ subject: reading, standard: null }));
    });
  }
  // "zstd is fastest" may compare tools, though the props compare levels.
  const isOfCondition = clause.tokens.some(
    ({ name }, index) => name && !has(governorOf(clause.tokens, index), 'preposition'),
  );
  const isAcross =
    typeof subject === 'string' && typeof standard === 'string' && isOfCondition && facts.shape !== 'trend';
  if (standard === 'unknown' || isAcross) return [];
  const isOfAll = assertion.kind === 'extreme' && (assertion.isOfAll || facts.shape === 'extreme');
  if (isOfAll || standard === 'others' || subject === 'others') {
    const side = subject === 'others' ? standard : subject;
    const isKnown = (who: Side | Name): boolean =>
      typeof who !== 'string' || (who === 'implied' && facts.shape !== 'trend');
    // Several winners share a place, so none of them need be first.
    if (!isKnown(side) || each(side).length > 1) return [];
    const one = each(side)[0] as Party;
    const readings = [...new Map(readingsOf(one).map((reading) => [reading.point, reading])).values()];
    const fields = readings.map((reading) =>
      facts
        .peersOf(reading)
        .map((peer) =>
          subject === 'others' ? { subject: peer, standard: reading } : { subject: reading, standard: peer },
        ),
    );
    return (fields[0] ?? []).map((_, index) => fields.flatMap((field) => field[index] ?? []));
  }
  const [first, second] = Array.isArray(subject) ? subject : [];
  if (assertion.kind === 'alike' && first && second && standard === 'implied')
    return [pairs.flatMap((pair) => trialsIn(pair, first, second, facts))];
  return each(subject).flatMap((who) =>
    each(standard).map((whom) =>
      pairs.flatMap((pair) => trialsIn(pair, who, whom, facts)).filter((trial) => trial.standard),
    ),
  );
}

function contradictionOf({ assertion }: Statement, { subject, standard }: Trial, facts: Facts): Contradiction | null {
  const [a, b] = [subject.sample.value, standard ? alignedTo(subject, standard).value : 0];
  if (a === null || b === null) return null;
  const pair = facts.pairs.find((one) => standard && isSame(across(one, subject), standard)) ?? {};
  const fault = faultOf(assertion, a, b, pair, subject.metric);
  return fault && { fault, assertion, subject, standard };
}

/** "gzip is fastest at level 1" may say that no level is faster, or that no tool is. */
function isTrueAcross(statement: Statement, { subject }: Trial, facts: Facts): boolean {
  const { tokens } = statement.clause;
  const axis = tokens.find(
    (token, index) => token.name && statement.conditions.includes(token.name) && !has(tokens[index + 1], 'possessive'),
  )?.name?.axis;
  if (statement.assertion.kind !== 'extreme' || !axis) return false;
  const peers = facts.peersOf(subject, axis);
  return peers.length > 0 && !peers.some((standard) => contradictionOf(statement, { subject, standard }, facts));
}

/** For a trend: the statements as they read when the figure is followed from its first point to its last. */
function alongTheAxis(statements: Statement[], course: 1 | -1 | null, { pairs: [pair] }: Facts): Statement[] {
  const [from, until] = [pair?.to?.point.position ?? null, pair?.of.point.position ?? null];
  const isAscending = from !== null && until !== null && from < until;
  return statements.flatMap((statement) => {
    const { assertion, subject, clause } = statement;
    if (Array.isArray(subject) || !('sign' in assertion)) return statement;
    const isOfSetting = clause.tokens.some((token) => has(token, 'setting', 'gerund'));
    if (course === null || (!isAscending && (course < 0 || isOfSetting || subject === 'unknown'))) return [];
    return { ...statement, assertion: { ...assertion, sign: (assertion.sign * course) as 1 | -1 } };
  });
}

/** `<Speedup>` and `<Change>` speak of their `of`, so a subject in other words is taken to be that. */
function withQuotedSubject(statement: Statement, focus: Use): Statement {
  const isOpen = statement.clause.tokens.some(
    (token) => has(token, 'allusion', 'removal', 'gerund', 'against') || /^(?:with|under|using|on)$/.test(token.key),
  );
  const isOfOf = focus.component !== 'Ratio' && statement.subject === 'unknown' && statement.standard === 'implied';
  return isOfOf && !isOpen ? { ...statement, subject: 'implied' } : statement;
}

/** Where a superlative is all that a claim of `best` or the like says, it is of the claim's point, in whatever words. */
function withClaimedWinner(statements: Statement[], { shape }: Facts): Statement[] {
  const [only, ...others] = statements;
  if (shape !== 'extreme' || others.length > 0 || only?.assertion.kind !== 'extreme' || only.subject !== 'unknown')
    return statements;
  return only.clause.tokens.some((token) => has(token, 'not', 'nothing', 'others', 'allusion'))
    ? []
    : [{ ...only, subject: 'implied' }];
}

const sameParse = reusable<{ tokens: Token[]; all: Statement[] }>();

/** The claims and numbers of one sentence are mostly of one figure, and then share its parse. */
const parsed = (words: Word[], facts: Facts): ReturnType<typeof sameParse> =>
  sameParse(words, [facts.names, facts.nouns, facts.merit, ...facts.axes], () => {
    const tokens = tokenise(words, facts);
    return { tokens, all: statementsOf(tokens, facts) };
  });

/** The first thing that a sentence says, within a claim or of a component's number, that the data contradicts. */
export function findContradiction(words: Word[], focus: Use, facts: Facts): Contradiction | null {
  const { tokens, all } = parsed(words, facts);
  const isQuote = words.some(({ quote }) => quote === focus);
  const own = all.flatMap((statement) => {
    const { anchors } = statement;
    if (isQuote) return anchors.some(({ quote }) => quote === focus) ? withQuotedSubject(statement, focus) : [];
    // A component's number may be of another figure, so it is read by itself.
    return anchors[0]?.claim === focus && !anchors.some(({ quote }) => quote) ? statement : [];
  });
  const statements =
    facts.shape === 'trend' ? alongTheAxis(own, courseOf(tokens, all), facts) : withClaimedWinner(own, facts);
  const found: Contradiction[] = [];
  const borneOut: Trial[] = [];
  for (const statement of statements)
    for (const trials of commitmentsOf(statement, facts)) {
      const standing = trials.find((trial) => !contradictionOf(statement, trial, facts));
      if (standing && statement.subject !== 'unknown') borneOut.push(...trials);
      if (standing || trials.some((trial) => isTrueAcross(statement, trial, facts))) continue;
      const faults = trials.flatMap((trial) => contradictionOf(statement, trial, facts) ?? []);
      const mildest = faults.find(({ fault }) => fault === 'size') ?? faults[0];
      if (mildest) found.push(mildest);
    }
  // "Slower to build but faster to query" says both of one pair, so one half is of some other matter.
  const isOtherMatter = ({ fault, subject, standard }: Contradiction): boolean =>
    fault === 'direction' &&
    borneOut.some((trial) => isSame(across({ of: trial.subject, to: trial.standard }, subject), standard));
  return found.find((contradiction) => !isOtherMatter(contradiction)) ?? null;
}
