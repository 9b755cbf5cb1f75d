import type { Evaluation, Scenario } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { remember, unique } from '../base/collections.ts';
import { error, warning } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import type { Page, Study } from '../model/page.ts';
import { scenarioRoute } from '../model/routes.ts';
import { placeOf } from '../model/source.ts';

function linkGuides(evaluation: Evaluation, used: Map<Page, Figure[]>): void {
  const { hub, studies, guideStudies, diagnostics } = evaluation;
  for (const { study, guides } of studies.values()) {
    for (const [index, id] of study.guides.entries()) {
      const guide = hub.guides.get(id);
      if (guide && !guides.includes(guide)) guides.push(guide);
      if (guide) continue;
      const fix =
        hub.guides.size > 0 ? suggest(id, [...hub.guides.keys()], 'guides') : `Write it, as content/guides/${id}.mdx.`;
      diagnostics.push(
        error('unknown-guide', placeOf(study.frontMatter, 'guides', index), `There is no guide ${quote(id)}.`, fix),
      );
    }
  }
  for (const guide of hub.guides.values()) {
    guideStudies.set(guide, []);
    for (const figure of used.get(guide) ?? []) {
      const guides = studies.get(figure.study.id)?.guides;
      if (guides && !guides.includes(guide)) guides.push(guide);
    }
  }
  for (const { study, guides } of studies.values()) for (const guide of guides) guideStudies.get(guide)?.push(study);
}

function linkScenarios(evaluation: Evaluation): void {
  const { hub, studies, views, diagnostics } = evaluation;
  const byRoute = new Map<string, Scenario>();
  for (const result of studies.values()) {
    const members = new Set<Scenario>();
    for (const figure of result.figures) {
      const { dataset } = figure;
      for (const id of unique(figure.points.flatMap(({ scenario }) => scenario ?? []))) {
        const route = scenarioRoute(dataset, id);
        const scenario = remember(byRoute, route, () => ({
          id,
          route,
          dataset,
          prose: null,
          studies: [],
          guides: [],
          figures: [],
        }));
        scenario.figures.push(figure);
        members.add(scenario);
      }
    }
    result.scenarios = [...members];
    for (const scenario of members) {
      scenario.studies.push(result.study);
      scenario.guides = unique([...scenario.guides, ...result.guides]);
    }
  }
  evaluation.scenarios = [...byRoute.values()];

  const isWhole = (study: Study): boolean =>
    study.unreadFigures.length === 0 && studies.get(study.id)?.figures.length === study.figures.length;
  for (const page of hub.pages) {
    if (page.kind !== 'scenario' || hub.unreadDatasets.has(page.dataset)) continue;
    const data = views.get(page.dataset);
    const scenario = data && byRoute.get(scenarioRoute(data.dataset, page.scenario));
    const place = { file: page.file, line: 1 };
    const known = (data?.key && data.published.labels(data.key)?.names) || [];
    if (scenario) scenario.prose = page;
    else if (!data || page.scenario === '') {
      const fix = data
        ? 'Move the page to content/scenarios/<dataset>/<scenario>.mdx.'
        : suggest(page.dataset, [...views.keys()], 'datasets');
      diagnostics.push(error('unknown-dataset', place, 'This page lies in no folder named after a dataset.', fix));
    } else if (!known.includes(page.scenario)) {
      const message = `The dataset ${quote(page.dataset)} has no scenario ${quote(page.scenario)}.`;
      diagnostics.push(error('unknown-scenario', place, message, suggest(page.scenario, known, 'scenarios')));
    } else if ([...hub.studies.values()].every(isWhole)) {
      const message = `No study uses the scenario ${quote(page.scenario)}, so this page is not published.`;
      diagnostics.push(warning('unused-file', place, message, 'Show the scenario in a figure, or remove the page.'));
    }
  }
}

/** Ties studies, guides and scenarios together, both ways. `used` has the figures that each page quotes. */
export function linkGraph(evaluation: Evaluation, used: Map<Page, Figure[]>): void {
  for (const result of evaluation.studies.values()) {
    result.claims = [...result.study.uses.values()].flatMap((use) => evaluation.claims.get(use) ?? []);
  }
  linkGuides(evaluation, used);
  linkScenarios(evaluation);
}
