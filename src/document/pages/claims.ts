import type { Claim } from '../../analysis/evaluation.ts';
import { groupBy } from '../../base/collections.ts';
import { countOf } from '../../base/text.ts';
import type { Page, Use } from '../../model/page.ts';
import { empty, link, list, paragraph, span } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView } from '../document.ts';
import type { NavLink } from '../navigation.ts';
import type { Content } from '../nodes.ts';
import { entriesOn } from '../paging.ts';
import { claimElsewhere, decisionBox, missingSubject, verdictBadge } from '../parts/claims.ts';

const placeOf = ({ page, use }: { page: Page; use: Use }): NavLink => ({
  title: page.title,
  route: page.route,
  anchor: use.anchor ?? '',
});

/** In a study of several figures, the same words could be about any of them. */
function figureNamed(context: DocumentContext, claim: Claim): Content {
  const { figure } = claim;
  const siblings = context.evaluation.studies.get(figure.study.id)?.figures ?? [];
  return siblings.length > 1 && missingSubject(context, claim) !== figure.title && [' ', span('origin', figure.title)];
}

/** Each claim links to its sentence, and each verdict to its work. */
const claimList = (context: DocumentContext, claims: Claim[]): Content =>
  list(
    claims.map((claim) => [
      link(placeOf(claim), [claimElsewhere(context, claim), figureNamed(context, claim)]),
      ' ',
      verdictBadge(claim),
    ]),
    'claims',
  );

export function claimsIndex(context: DocumentContext, number: number): IndexView {
  const { evaluation, navigation, hub } = context;
  const claims = [...evaluation.claims.values()];
  const description =
    'Every conclusion on this site, and how it stands against the data. A broken one stops the build.';
  if (claims.length === 0) return { description, after: empty('No page makes a claim yet.') };
  const byPage = new Map([...navigation.studies, ...hub.pages].map((page): [Page, Claim[]] => [page, []]));
  for (const claim of claims) byPage.get(claim.page)?.push(claim);
  const undisputed = claims.filter(({ dispute }) => !dispute);
  const unclear = undisputed.filter(({ verdict }) => verdict === 'unclear').length;
  const untested = undisputed.filter(({ verdict, noise }) => verdict === 'holds' && noise === 'unknown').length;
  const counts = [
    [undisputed.length - unclear - untested, 'clear of noise'],
    [untested, 'with noise unknown'],
    [unclear, 'unclear'],
    [claims.length - undisputed.length, 'disputed'],
  ] as const;
  const totals = counts.flatMap(([count, label]) => (count > 0 ? `${count} ${label}` : []));
  const shown = entriesOn(number, [...byPage.values()].flat());
  const groups = [...groupBy(shown, ({ page }) => page)].map(
    ([page, made]): Content => ({
      type: 'group',
      tag: 'section',
      role: 'claim-group',
      children: [{ type: 'heading', children: link(page) }, claimList(context, made)],
    }),
  );
  return { description, after: [list([countOf(claims.length, 'claim'), ...totals], 'totals'), groups] };
}

export function decisionsIndex(context: DocumentContext, page: number): IndexView {
  const decisions = entriesOn(page, [...context.evaluation.decisions.values()]).map((decision) =>
    decisionBox(decision, null, [
      claimList(context, decision.claims),
      paragraph(['Decided in ', link(placeOf(decision))], 'credit'),
    ]),
  );
  return {
    description: 'What was decided, and the state of the claims that each decision rests on.',
    after: decisions.length > 0 ? decisions : empty('No page records a decision yet.'),
  };
}
