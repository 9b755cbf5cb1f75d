import { subjectName } from '../../analysis/claims/own-words.ts';
import type { Claim, Decision } from '../../analysis/evaluation.ts';
import { expected } from '../../base/expected.ts';
import { countOf, mentions } from '../../base/text.ts';
import { claimCaveat } from '../../wording/caveats.ts';
import { claimMark, shownVerdict, verdictLabel } from '../../wording/claim.ts';
import { caveat, link, span } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { Content } from '../nodes.ts';
import { wordsOf } from './words.ts';

/** The id of the place on its page where a claim shows its work. */
export const workAnchor = ({ use }: Claim): string => `_work-${use.anchor}`;

/** A claim in its sentence. One that clearly holds gains only a small tick, which leads to its work. */
export const claimInPlace = (claim: Claim, words: Content): Content => [
  {
    type: 'claim',
    id: claim.use.anchor,
    verdict: shownVerdict(claim),
    label: verdictLabel(claim),
    mark: claimMark(claim),
    work: workAnchor(claim),
    children: words,
  },
  caveat(claimCaveat(claim)),
];

const POINTS_BACK = /^(?:its?|they|their|this|that|these|those|both|neither)\b/i;

/** What a claim is about, where its words leave that to the sentence around them. */
export function missingSubject({ evaluation }: DocumentContext, claim: Claim): string | null {
  const { text, checks, figure } = claim;
  // A study's answer is a whole sentence, so a small letter there starts a name.
  const goesOn = /^\p{Ll}/u.test(text) && evaluation.studies.get(figure.study.id)?.claims[0] !== claim;
  if (checks.length === 0 || !(goesOn || POINTS_BACK.test(text))) return null;
  const subject = subjectName(checks, figure);
  const names = checks.flatMap(({ of: { point } }) => [point.x, point.xTitle, point.series]);
  const isNamed = !/^(?:its?|they|their)\b/i.test(text) && [subject, ...names].some((name) => mentions(text, name));
  return isNamed ? null : subject;
}

/** A claim's verdict, as a link to its work on the page that makes it. */
export const verdictBadge = (claim: Claim): Content =>
  link({ ...claim.page, anchor: workAnchor(claim) }, span(`badge ${shownVerdict(claim)}`, verdictLabel(claim)));

/** A claim away from its sentence, with its subject and all that qualifies it. */
export function claimElsewhere(context: DocumentContext, claim: Claim, isOnItsPage = false): Content {
  const { page, use } = claim;
  const [node] = expected(
    [...page.uses].find(([, other]) => other === use),
    'a claim on its page',
  );
  const subject = missingSubject(context, claim);
  return [
    subject && [span('subject', `${subject}:`), ' '],
    {
      type: 'phrase',
      tag: 'span',
      role: 'claim-words',
      repeats: isOnItsPage ? use.anchor : null,
      children: wordsOf(context, page, node),
    },
    caveat(claimMark(claim), `mark ${shownVerdict(claim)}`),
    caveat(claimCaveat(claim)),
  ];
}

export function decisionBox({ use, claims }: Decision, id: string | null, grounds: Content): Content {
  const { question, answer, status } = use.props;
  const unclear = claims.filter(({ verdict, dispute }) => verdict === 'unclear' && !dispute).length;
  const disputed = claims.filter(({ dispute }) => dispute).length;
  const counts = [
    unclear > 0 && countOf(unclear, 'unclear claim'),
    disputed > 0 && countOf(disputed, 'disputed claim'),
  ];
  const doubt = counts.filter(Boolean).join(' and ') || null;
  return { type: 'decision', id, question, answer, status, doubt, children: grounds };
}
