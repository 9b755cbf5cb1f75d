import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Claim, Judgement } from '../../analysis/evaluation.ts';
import { expected } from '../../base/expected.ts';
import type { Use } from '../../model/page.ts';
import { claimCaveat } from '../../wording/caveats.ts';
import { claimMark, verdictLabel } from '../../wording/claim.ts';
import { usePage } from '../context.ts';
import { InsideLink } from '../markdown/to-preact.tsx';
import { Caveat } from './elements.tsx';
import { Words } from './quote.tsx';

/** The id of the place on its page where a claim shows its work. */
export const workAnchor = ({ use }: Claim): string => `_work-${use.anchor}`;

/** A claim in its sentence. One that clearly holds gains only a small tick, which leads to its work. */
export function ClaimView({ use, children }: { use: Use<'Claim'>; children: ComponentChildren }): VNode {
  const claim = expected(usePage().evaluation.claims.get(use), `the claim at ${use.place.file}:${use.place.line}`);
  const mark = claimMark(claim);
  const href = `#${workAnchor(claim)}`;
  const label = `${verdictLabel(claim)}: see how this was checked`;
  const link = mark ? (
    <>
      {' '}
      <a class={`mark ${claim.verdict}`} href={href} title={label}>
        ({mark})
      </a>
    </>
  ) : (
    // biome-ignore lint/a11y/useAnchorContent: its label names it, and the style sheet draws it
    <a class="tick" href={href} aria-label={label} title={label} />
  );
  return (
    <>
      <span class="claim" id={use.anchor ?? undefined} data-verdict={claim.verdict}>
        {children}
      </span>
      {useContext(InsideLink) ? <Caveat text={mark} /> : link}
      <Caveat text={claimCaveat(claim)} />
    </>
  );
}

/** A claim away from its sentence, with all that qualifies it. */
export function QuotedClaim({ claim }: { claim: Claim }): VNode {
  const mark = claimMark(claim);
  const { page, use } = claim;
  const [node] = expected(
    [...page.uses].find(([, other]) => other === use),
    'a claim on its page',
  );
  return (
    <>
      <span class="claim-words">
        <Words page={page} node={node} />
      </span>
      {mark && [' ', <span class={`mark ${claim.verdict}`}>({mark})</span>]}
      <Caveat text={claimCaveat(claim)} />
    </>
  );
}

export const VerdictBadge = ({ of }: { of: Judgement }): VNode => (
  <span class={`badge ${of.verdict}`}>{verdictLabel(of)}</span>
);
