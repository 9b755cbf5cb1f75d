import type { Page } from '../../model/page.ts';
import { INDEX_ROUTES, NOT_FOUND_ROUTE } from '../../model/routes.ts';
import { link, paragraph } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView, PagePlan, View } from '../document.ts';
import { INDEXES, type NavLink } from '../navigation.ts';
import { indexPage, pageCount, pager } from '../paging.ts';
import { changesPages } from './changes.ts';
import { claimsIndex, decisionsIndex } from './claims.ts';
import { datasetsIndex, datasetView } from './dataset.ts';
import { guidesIndex, guideView } from './guide.ts';
import { homeView } from './home.ts';
import { scenariosIndex, scenarioView } from './scenario.ts';
import { studiesIndex, studyView } from './study.ts';

type IndexPage = (context: DocumentContext, page: number) => IndexView;

/** Each index, and for those that can run to several pages, how many entries they have. */
const indexesOf = ({ navigation, evaluation }: DocumentContext): [NavLink, IndexPage, number?][] => [
  [INDEXES.studies, studiesIndex, navigation.studies.length],
  [INDEXES.guides, guidesIndex, navigation.guides.length],
  [INDEXES.decisions, decisionsIndex, evaluation.decisions.size],
  [INDEXES.claims, claimsIndex, evaluation.claims.size],
  [INDEXES.scenarios, scenariosIndex, evaluation.scenarios.length],
  [INDEXES.data, datasetsIndex],
];

interface IndexPart {
  index: NavLink;
  viewOf: IndexPage;
  page: number;
  count: number;
}

function indexParts([index, viewOf, entries = 0]: [NavLink, IndexPage, number?]): IndexPart[] {
  const count = pageCount(entries);
  return Array.from({ length: count }, (_, page) => ({ index, viewOf, page, count }));
}

function indexView(context: DocumentContext, { index, viewOf, page, count }: IndexPart): View {
  const { description, after } = viewOf(context, page);
  return {
    title: indexPage(index, page).title,
    description,
    lead: description,
    trail: page === 0 ? [] : [index],
    layout: 'wide',
    after: [after, pager(index, page, count)],
  };
}

const freeView = (_: DocumentContext, { title, description }: Page): View => ({
  title,
  description,
  lead: description,
  trail: [],
  searchKind: 'Page',
});

const manualView = (context: DocumentContext, { index, page }: { index: Page; page: Page }): View => ({
  ...freeView(context, page),
  trail: page === index ? [] : [index],
  searchKind: index.title,
});

const plan = ({ route }: { route: string }, page: Page | null, view: () => View): PagePlan => ({ route, page, view });

/** Every page of the site, apart from the 404 page. */
export function allPages(context: DocumentContext): PagePlan[] {
  const { hub, evaluation, navigation } = context;
  const front = hub.pages.find(({ route }) => route === INDEX_ROUTES.home) ?? null;
  // `view` must be no closure, so that the subject is all that it has apart from the context.
  const about = <Subject extends object>(
    place: { route: string },
    page: Page | null,
    view: (context: DocumentContext, subject: Subject) => View,
    subject: Subject,
  ): PagePlan => ({ ...plan(place, page, () => view(context, subject)), subject });
  return [
    plan({ route: INDEX_ROUTES.home }, front, () => homeView(context, front)),
    ...indexesOf(context)
      .flatMap(indexParts)
      .map((part) => about(indexPage(part.index, part.page), null, indexView, part)),
    ...changesPages(context),
    ...navigation.pages.map((page) => about(page, page, freeView, page)),
    ...navigation.manuals.flatMap((manual) =>
      manual.pages.map((page) => about(page, page, manualView, { index: manual.index, page })),
    ),
    ...[...evaluation.studies.values()].map((result) => about(result.study, result.study, studyView, result)),
    ...navigation.guides.map((guide) => about(guide, guide, guideView, guide)),
    ...evaluation.scenarios.map((scenario) => about(scenario, scenario.prose, scenarioView, scenario)),
    ...[...hub.datasets.values()].map((dataset) => about(dataset, null, datasetView, dataset)),
  ];
}

export const notFoundPage: PagePlan = plan({ route: NOT_FOUND_ROUTE }, null, () => ({
  title: 'Page not found',
  description: null,
  lead: 'Nothing is published at this address. The page may have been renamed.',
  trail: [],
  after: paragraph([
    ['Start again from ', link({ title: 'the findings', route: INDEX_ROUTES.home })],
    [', or look through ', link(INDEXES.studies, 'all studies'), '.'],
  ]),
}));
