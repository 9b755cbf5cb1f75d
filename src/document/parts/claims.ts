import type { Claim, Decision } from '../../analysis/evaluation.ts';
import { expected } from '../../base/expected.ts';
import { countOf } from '../../base/text.ts';
import { claimCaveat } from '../../wording/caveats.ts';
import { claimMark, shownVerdict, verdictLabel } from '../../wording/claim.ts';
import { caveat, span } from '../build.ts';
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

/** A claim away from its sentence, with all that qualifies it. */
export function claimElsewhere(context: DocumentContext, claim: Claim): Content {
  const { page, use } = claim;
  const [node] = expected(
    [...page.uses].find(([, other]) => other === use),
    'a claim on its page',
  );
  return [
    span('claim-words', wordsOf(context, page, node)),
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
