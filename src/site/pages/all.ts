import type { Page } from '../../model/page.ts';
import { INDEX_ROUTES } from '../../model/routes.ts';
import type { SiteContext } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import type { PagePlan, View } from '../view.ts';
import { claimsIndex, decisionsIndex } from './claims.tsx';
import { datasetsIndex, datasetView } from './dataset.tsx';
import { guidesIndex, guideView } from './guide.tsx';
import { homeView } from './home.tsx';
import { scenariosIndex, scenarioView } from './scenario.tsx';
import { studiesIndex, studyView } from './study.tsx';

const INDEX_VIEWS = {
  studies: studiesIndex,
  guides: guidesIndex,
  decisions: decisionsIndex,
  claims: claimsIndex,
  scenarios: scenariosIndex,
  data: datasetsIndex,
};

const freeView = ({ title, description }: Page): View => ({
  title,
  description,
  lead: description,
  trail: [],
  searchKind: 'Page',
});

/** Every page of the site, apart from the 404 page. */
export function allPages(site: SiteContext): PagePlan[] {
  const { hub, evaluation, navigation } = site;
  // A free page at an index's address introduces that index.
  const written = new Map(hub.pages.map((page) => [page.route, page]));
  const plan = (route: string, view: (page: Page | null) => View, page = written.get(route) ?? null): PagePlan => ({
    route,
    page,
    view: () => view(page),
  });
  const index = (key: keyof typeof INDEXES): PagePlan =>
    plan(INDEXES[key].route, (page) => {
      const { description, ...view } = INDEX_VIEWS[key](site, page);
      return {
        title: page?.title ?? INDEXES[key].title,
        description,
        lead: description,
        trail: [],
        layout: 'wide',
        ...view,
      };
    });
  return [
    plan(INDEX_ROUTES.home, (page) => homeView(site, page)),
    ...(Object.keys(INDEXES) as (keyof typeof INDEXES)[]).map(index),
    ...navigation.pages.map((page) => plan(page.route, () => freeView(page))),
    ...[...evaluation.studies.values()].map((result) => plan(result.study.route, () => studyView(site, result))),
    ...navigation.guides.map((guide) => plan(guide.route, () => guideView(site, guide))),
    ...evaluation.scenarios.map((scenario) => plan(scenario.route, () => scenarioView(site, scenario), scenario.prose)),
    ...[...hub.datasets.values()].map((dataset) => plan(dataset.route, (page) => datasetView(site, dataset, page))),
  ];
}
