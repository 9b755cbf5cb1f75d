import type { VNode } from 'preact';
import type { Claim } from '../../analysis/evaluation.ts';
import { countOf } from '../../base/text.ts';
import type { Page } from '../../model/page.ts';
import { QuotedClaim, VerdictBadge, workAnchor } from '../components/claim.tsx';
import { DecisionView } from '../components/decision.tsx';
import { Empty, Link } from '../components/elements.tsx';
import type { SiteContext } from '../context.ts';
import type { IndexView } from '../view.ts';

/** Each claim links to its sentence, and each verdict to its work. */
const ClaimList = ({ claims }: { claims: Claim[] }): VNode => (
  <ul class="claims">
    {claims.map((claim) => {
      const { title, route } = claim.page;
      return (
        <li>
          <Link to={{ title, route, anchor: claim.use.anchor ?? '' }}>
            <QuotedClaim claim={claim} />
          </Link>{' '}
          <Link to={{ title, route, anchor: workAnchor(claim) }}>
            <VerdictBadge of={claim} />
          </Link>
        </li>
      );
    })}
  </ul>
);

export function claimsIndex({ evaluation, navigation, hub }: SiteContext): IndexView {
  const claims = [...evaluation.claims.values()];
  const description =
    'Every conclusion on this site, and how it stands against the data. A broken one stops the build.';
  if (claims.length === 0) return { description, closing: <Empty>No page makes a claim yet.</Empty> };
  const byPage = new Map([...navigation.studies, ...hub.pages].map((page): [Page, Claim[]] => [page, []]));
  for (const claim of claims) byPage.get(claim.page)?.push(claim);
  const unclear = claims.filter(({ verdict }) => verdict === 'unclear').length;
  const untested = claims.filter(({ verdict, noise }) => verdict === 'holds' && noise === 'unknown').length;
  const totals = [
    [claims.length - unclear - untested, 'clear of noise'],
    [untested, 'with noise unknown'],
    [unclear, 'unclear'],
  ] as const;
  const closing = (
    <>
      <ul class="totals">
        <li>{countOf(claims.length, 'claim')}</li>
        {totals.map(([count, label]) => count > 0 && <li>{`${count} ${label}`}</li>)}
      </ul>
      {[...byPage].map(
        ([page, made]) =>
          made.length > 0 && (
            <section class="claim-group">
              <h2>
                <Link to={page} />
              </h2>
              <ClaimList claims={made} />
            </section>
          ),
      )}
    </>
  );
  return { description, closing };
}

export function decisionsIndex({ evaluation }: SiteContext): IndexView {
  const decisions = [...evaluation.decisions.values()].map((decision) => (
    <DecisionView decision={decision}>
      <ClaimList claims={decision.claims} />
      <p class="credit">
        Decided in{' '}
        <Link to={{ title: decision.page.title, route: decision.page.route, anchor: decision.use.anchor ?? '' }} />
      </p>
    </DecisionView>
  ));
  return {
    description: 'What was decided, and the state of the claims that each decision rests on.',
    closing: decisions.length > 0 ? decisions : <Empty>No page records a decision yet.</Empty>,
  };
}
