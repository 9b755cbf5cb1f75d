import { countOf } from '../../base/text.ts';
import type { Page } from '../../model/page.ts';
import { SECTIONS } from '../../model/routes.ts';
import { link, list, only, paragraph, section } from '../build.ts';
import { hasUseOf } from '../components/registry.ts';
import type { DocumentContext } from '../context.ts';
import { freeId, type View } from '../document.ts';
import { INDEXES, type NavLink } from '../navigation.ts';
import type { Content } from '../nodes.ts';
import { findings, pageCards } from '../parts/page-lists.ts';
import { disclaimer } from '../parts/words.ts';

const MAX_GOALS = 12;

function totals({ evaluation: { studies, claims, scenarios } }: DocumentContext): Content {
  const counts: [NavLink, number, string, string?][] = [
    [INDEXES.studies, studies.size, 'study', 'studies'],
    [INDEXES.claims, claims.size, 'checked claim'],
    [INDEXES.scenarios, scenarios.length, 'scenario'],
  ];
  const items = counts.flatMap(([index, count, one, many]) =>
    count > 0 ? link(index, countOf(count, one, many)) : [],
  );
  return studies.size > 0 && { type: 'list', role: 'totals', isUnsearched: true, items };
}

/** The way in for a reader who knows what they want, but not what it is called here. */
function goals({ navigation }: DocumentContext): Content {
  const all = navigation.guides.flatMap((guide) => (guide.goal ? link(guide, guide.goal) : []));
  const shown = all.length > MAX_GOALS ? [...all.slice(0, MAX_GOALS), link(INDEXES.guides, 'All guides')] : all;
  const children = [paragraph('Start from your goal', 'eyebrow'), list(shown)];
  return (
    all.length > 0 && {
      type: 'group',
      tag: 'nav',
      role: 'goals',
      label: 'Guides by goal',
      isUnsearched: true,
      children,
    }
  );
}

/** The lists of scenarios and of datasets, where they have something in them. */
export const dataIndexes = ({ hub, evaluation }: DocumentContext): NavLink[] => [
  ...(evaluation.scenarios.length > 0 ? [INDEXES.scenarios] : []),
  ...(hub.datasets.size > 0 ? [INDEXES.data] : []),
];

export function homeView(context: DocumentContext, page: Page | null): View {
  const { hub, navigation } = context;
  const indexes = dataIndexes(context);
  const description = page?.description ?? hub.config.description ?? null;
  return {
    title: page?.title ?? hub.config.title,
    description,
    lead: description,
    trail: [],
    layout: 'home',
    before: only(['site'], totals(context), goals(context)),
    after: [
      !hasUseOf(page, 'Findings') &&
        section(freeId(page, 'findings'), 'Findings', [findings(context), disclaimer(hub)]),
      // An export has no navigation around it.
      only(
        ['export'],
        section(SECTIONS.home.guides, 'Guides', pageCards(navigation.guides)),
        section('more', 'More', pageCards([...navigation.pages, ...navigation.manuals.map(({ index }) => index)])),
        indexes.length > 0 && section(freeId(page, 'the-data'), 'The data', list(indexes.map((index) => link(index)))),
      ),
    ],
    searchKind: 'Page',
  };
}
