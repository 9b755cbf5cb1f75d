import type { Scenario } from '../../analysis/evaluation.ts';
import { groupBy } from '../../base/collections.ts';
import { slugOf } from '../../base/slug.ts';
import { historyCharts } from '../../kinds/scenario-history.ts';
import type { Dataset } from '../../model/dataset.ts';
import { scenarioTables } from '../../wording/scenario.ts';
import { code, empty, joined, link, section } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import { freeId, type IndexView, type View } from '../document.ts';
import { INDEXES } from '../navigation.ts';
import type { Content } from '../nodes.ts';
import { entriesOn, laterSections, pageWith } from '../paging.ts';
import { pageCards, relatedStudies } from '../parts/page-lists.ts';
import { datasetLink, datasetTitle, runFacts } from '../parts/provenance.ts';
import { dataTable, richTable } from '../parts/table.ts';

const MAX_STUDIES_NAMED = 4;

const datasetAnchor = (dataset: Dataset): string => `dataset-${slugOf(dataset.name)}`;

export function scenarioView(context: DocumentContext, scenario: Scenario): View {
  const { evaluation, hub } = context;
  const { id, route, dataset, prose, studies, guides } = scenario;
  const { parameters, results } = scenarioTables(evaluation, scenario);
  const history = historyCharts(evaluation, scenario).map(
    (chart, index): Content => ({
      type: 'figure',
      title: chart.title,
      children: { type: 'chart', chart, file: `${route}history-${index + 1}.svg`, isTitled: false },
    }),
  );
  const sections: [string, string, Content][] = [
    ['parameters', 'Parameters', parameters.rows.length > 0 && dataTable(parameters)],
    ['results', 'Results', results.rows.length > 0 && dataTable(results)],
    ['provenance', 'Provenance', runFacts(hub, dataset)],
    ['history', 'History', history],
    ['studies', 'Studies that use it', relatedStudies(context, studies)],
    ['guides', 'Related guides', pageCards(guides)],
  ];
  return {
    title: prose?.title ?? id,
    description: prose?.description ?? `The parameters, results and history of the scenario ${id}.`,
    lead: [
      prose?.description && `${prose.description} `,
      prose && prose.title !== id ? ['The scenario ', code(id)] : 'A scenario',
      [' of the dataset ', datasetLink(dataset), '.'],
    ],
    trail: [
      INDEXES.scenarios,
      {
        ...pageWith(INDEXES.scenarios, context.navigation.places.get(route)?.index),
        title: datasetTitle(dataset),
        anchor: datasetAnchor(dataset),
      },
    ],
    after: sections.map(([name, title, content]) => section(freeId(prose, name), title, content)),
    searchKind: 'Scenario',
  };
}

function scenarioRow({ id, route, studies }: Scenario): Content[] {
  const named = studies.slice(0, MAX_STUDIES_NAMED).map((study) => link(study));
  const more = studies.length - named.length;
  return [link({ title: id, route }), [joined(named), more > 0 && ` and ${more} more`]];
}

export function scenariosIndex({ evaluation: { scenarios } }: DocumentContext, page: number): IndexView {
  const byDataset = (some: Scenario[]) =>
    [...groupBy(some, ({ dataset }) => dataset)].map(([dataset, members]) => ({
      title: datasetTitle(dataset),
      anchor: datasetAnchor(dataset),
      size: members.length,
      members,
    }));
  const sections = byDataset(entriesOn(page, scenarios)).map(({ title, anchor, members }) =>
    section(anchor, title, richTable(['Scenario', 'Used in'], members.map(scenarioRow))),
  );
  return {
    description: 'A scenario is one configuration that was measured. Studies set scenarios side by side.',
    after:
      sections.length > 0
        ? [sections, page === 0 && laterSections(INDEXES.scenarios, byDataset(scenarios))]
        : empty('No study uses a named scenario. A dataset names them in a ', code('scenario_id'), ' column.'),
  };
}
