import type { Page } from '../../model/page.ts';
import { INDEX_ROUTES } from '../../model/routes.ts';
import type { SiteContext } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import type { IndexView, PagePlan, View } from '../view.ts';
import { claimsIndex, decisionsIndex } from './claims.tsx';
import { datasetsIndex, datasetView } from './dataset.tsx';
import { guidesIndex, guideView } from './guide.tsx';
import { homeView } from './home.tsx';
import { scenariosIndex, scenarioView } from './scenario.tsx';
import { studiesIndex, studyView } from './study.tsx';

const INDEX_VIEWS = [
  [INDEXES.studies, studiesIndex],
  [INDEXES.guides, guidesIndex],
  [INDEXES.decisions, decisionsIndex],
  [INDEXES.claims, claimsIndex],
  [INDEXES.scenarios, scenariosIndex],
  [INDEXES.data, datasetsIndex],
] as const;

const indexView = (title: string, view: IndexView): View => ({
  ...view,
  title,
  lead: view.description,
  trail: [],
  layout: 'wide',
});

const freeView = ({ title, description }: Page): View => ({
  title,
  description,
  lead: description,
  trail: [],
  searchKind: 'Page',
});

const plan = ({ route }: { route: string }, page: Page | null, view: () => View): PagePlan => ({ route, page, view });

/** Every page of the site, apart from the 404 page. */
export function allPages(site: SiteContext): PagePlan[] {
  const { hub, evaluation, navigation } = site;
  const front = hub.pages.find(({ route }) => route === INDEX_ROUTES.home) ?? null;
  return [
    plan({ route: INDEX_ROUTES.home }, front, () => homeView(site, front)),
    ...INDEX_VIEWS.map(([index, view]) => plan(index, null, () => indexView(index.title, view(site)))),
    ...navigation.pages.map((page) => plan(page, page, () => freeView(page))),
    ...[...evaluation.studies.values()].map((result) =>
      plan(result.study, result.study, () => studyView(site, result)),
    ),
    ...navigation.guides.map((guide) => plan(guide, guide, () => guideView(site, guide))),
    ...evaluation.scenarios.map((scenario) => plan(scenario, scenario.prose, () => scenarioView(site, scenario))),
    ...[...hub.datasets.values()].map((dataset) => plan(dataset, null, () => datasetView(site, dataset))),
  ];
}
