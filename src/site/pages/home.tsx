import type { ComponentChildren } from 'preact';
import { countOf } from '../../base/text.ts';
import { type Page, usesOf } from '../../model/page.ts';
import { Disclaimer } from '../components/disclaimer.tsx';
import { Link } from '../components/elements.tsx';
import { Findings } from '../components/findings.tsx';
import { type SiteContext, usePage } from '../context.ts';
import { INDEXES, type NavLink } from '../navigation.ts';
import { freeId, type View } from '../view.ts';

const MAX_GOALS = 12;

function Totals(): ComponentChildren {
  const { studies, claims, scenarios } = usePage().evaluation;
  const totals: [NavLink, number, string, string?][] = [
    [INDEXES.studies, studies.size, 'study', 'studies'],
    [INDEXES.claims, claims.size, 'checked claim'],
    [INDEXES.scenarios, scenarios.length, 'scenario'],
  ];
  return (
    studies.size > 0 && (
      <ul class="totals" data-pagefind-ignore>
        {totals.map(
          ([index, count, one, many]) =>
            count > 0 && (
              <li>
                <Link to={index}>{countOf(count, one, many)}</Link>
              </li>
            ),
        )}
      </ul>
    )
  );
}

/** The way in for a reader who knows what they want, but not what it is called here. */
function Goals(): ComponentChildren {
  const guides = usePage().navigation.guides.filter((guide) => guide.goal);
  return (
    guides.length > 0 && (
      <nav class="goals" aria-label="Guides by goal" data-pagefind-ignore>
        <p class="eyebrow">Start from your goal</p>
        <ul>
          {guides.slice(0, MAX_GOALS).map((guide) => (
            <li>
              <Link to={guide}>{guide.goal}</Link>
            </li>
          ))}
          {guides.length > MAX_GOALS && (
            <li>
              <Link to={INDEXES.guides}>All guides</Link>
            </li>
          )}
        </ul>
      </nav>
    )
  );
}

export function homeView({ hub }: SiteContext, page: Page | null): View {
  const description = page?.description ?? hub.config.description ?? null;
  const placesFindings = page !== null && usesOf(page, 'Findings').length > 0;
  const findings = (
    <>
      <Findings />
      <Disclaimer />
    </>
  );
  return {
    title: page?.title ?? hub.config.title,
    description,
    lead: description,
    trail: [],
    layout: 'home',
    opening: [<Totals />, <Goals />],
    after: placesFindings ? [] : [{ id: freeId(page, 'findings'), title: 'Findings', content: findings }],
    searchKind: 'Page',
  };
}
