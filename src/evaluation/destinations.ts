import type { Evaluation } from '../analysis/evaluation.ts';
import { generatedAnchors, type Page } from '../model/page.ts';
import {
  bundleFile,
  changesRoute,
  feedFile,
  figureFile,
  INDEX_ROUTES,
  reportFile,
  runFile,
  SECTIONS,
} from '../model/routes.ts';
import { addressesIn } from './addresses.ts';

/** Every route that the site will have, with the page behind it if an author wrote one. */
export function routesOf({ hub, scenarios }: Evaluation): Map<string, Page | null> {
  const generated = [
    ...Object.values(INDEX_ROUTES),
    changesRoute(hub),
    feedFile(hub),
    ...scenarios.map(({ route }) => route),
    ...[...hub.datasets.values()].flatMap((dataset) => [
      dataset.route,
      ...dataset.runs.map(({ id }) => runFile(dataset, id)),
    ]),
    ...[...hub.studies.values()].flatMap((study) => [
      reportFile(study),
      bundleFile(study),
      ...study.figures.flatMap((figure) => [figureFile(study, figure, 'csv'), figureFile(study, figure, 'svg')]),
    ]),
  ];
  const routes = new Map<string, Page | null>(generated.map((route) => [route, null]));
  for (const page of hub.pages) if (page.kind !== 'scenario') routes.set(page.route, page);
  for (const { route, prose } of scenarios) routes.set(route, prose);
  return routes;
}

/** The ids on a page, or null where they cannot all be known. */
export function anchorsOf(page: Page, { studies, guideStudies }: Evaluation): string[] | null {
  const isPartlyGenerated = page.kind === 'scenario' || page.route === INDEX_ROUTES.home;
  if (page.hasCode || !page.isWhole || isPartlyGenerated || (page.kind === 'study' && page.unreadFigures.length > 0))
    return null;
  const result = page.kind === 'study' ? studies.get(page.id) : undefined;
  const empty = [
    result?.scenarios.length === 0 && SECTIONS.study.scenarios,
    result?.guides.length === 0 && SECTIONS.study.guides,
    page.kind === 'guide' && guideStudies.get(page)?.length === 0 && SECTIONS.guide.studies,
  ];
  return [
    ...page.headings.map(({ anchor }) => anchor),
    ...[...page.uses.values()].flatMap(({ anchor }) => anchor ?? []),
    ...generatedAnchors(page).filter((anchor) => !empty.some((id) => id === anchor)),
    ...addressesIn(page.tree).ids,
  ];
}
