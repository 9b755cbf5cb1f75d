import { claimOf, isWordless, type Judged, usesWithin } from '../../analysis/claims/claim.ts';
import { claimDiagnostic, decisionDiagnostic } from '../../analysis/claims/explain.ts';
import { weakest } from '../../analysis/claims/judge.ts';
import { disputeDiagnostic, disputeOf } from '../../analysis/history/record.ts';
import { type ClaimUse, shownText } from '../../model/page.ts';
import { SLOT } from '../build.ts';
import { claimInPlace, decisionBox } from '../parts/claims.ts';
import { component, misplaced, type Scope } from './component.ts';

function checkContents(claim: ClaimUse, { evaluation: { diagnostics }, isBlock }: Scope): void {
  for (const inner of usesWithin(claim))
    if (isBlock(inner) || inner.component === claim.component)
      diagnostics.push(misplaced(inner, 'cannot stand inside a claim', 'Move it after </Claim>.'));
}

/** Whether the published run bears a claim out, so that only its record can speak against it. */
const isStanding = ({ verdict, figure }: Judged): boolean =>
  (verdict === 'holds' || verdict === 'unclear') && figure.runs[0] === figure.dataset.published;

export const Claim = component({
  props: ({ claim }) => claim,
  layout: 'inline',
  holdsProse: true,
  hasAnchor: true,
  evaluate(use, scope) {
    const { claims, quotes, diagnostics, recordOf } = scope.evaluation;
    checkContents(use, scope);
    const judged = claimOf(use, scope.figureOf(use), quotes, diagnostics);
    if (!judged) return null;
    const claim = { page: scope.page, ...judged, dispute: isStanding(judged) ? disputeOf(recordOf(judged)) : null };
    claims.set(use, claim);
    for (const quoted of claim.quotes) quoted.isMarked = claim.verdict === 'unclear' && claim.noise === 'unclear';
    for (const diagnostic of [claimDiagnostic(claim), disputeDiagnostic(claim)])
      if (diagnostic) diagnostics.push(diagnostic);
    return claim;
  },
  nodes: (claim) => claimInPlace(claim, isWordless(claim.use) ? claim.text : SLOT),
});

export const Decision = component({
  props: ({ decision }) => decision,
  layout: 'block',
  holdsProse: true,
  hasAnchor: true,
  captions: ['question', 'answer'],
  evaluate(use, { page, evaluation: { claims, decisions, diagnostics } }) {
    const inside = usesWithin(use).filter(({ component }) => component === 'Claim');
    const grounds = inside.flatMap((inner) => claims.get(inner) ?? []);
    const props = {
      ...use.props,
      question: shownText(page, use.props.question),
      answer: shownText(page, use.props.answer),
    };
    const decision = {
      use: { ...use, props },
      page,
      claims: grounds,
      verdict: weakest(grounds.map(({ verdict }) => verdict)),
    };
    decisions.set(use, decision);
    const diagnostic = decisionDiagnostic(decision, inside.length === grounds.length);
    if (diagnostic) diagnostics.push(diagnostic);
    return decision;
  },
  nodes: (decision) => decisionBox(decision, decision.use.anchor, SLOT),
});
