import type { Scenario } from '../../analysis/evaluation.ts';
import { slugOf } from '../../base/slug.ts';
import { historyCharts } from '../../charts/describe/history.ts';
import type { Dataset } from '../../model/dataset.ts';
import { scenarioTables } from '../../wording/scenario.ts';
import { ChartView } from '../components/chart.tsx';
import { DataTable, RichTable } from '../components/data-table.tsx';
import { commaSeparated, Empty, Link } from '../components/elements.tsx';
import { GuideCards, RelatedStudies } from '../components/page-lists.tsx';
import { DatasetLink, datasetTitle, RunFacts } from '../components/provenance.tsx';
import type { SiteContext } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import { freeId, type IndexView, type View } from '../view.ts';

const MAX_STUDIES_NAMED = 4;

const datasetAnchor = (dataset: Dataset): string => `dataset-${slugOf(dataset.name)}`;

export function scenarioView({ evaluation }: SiteContext, scenario: Scenario): View {
  const { id, dataset, prose, studies, guides } = scenario;
  const { parameters, results } = scenarioTables(evaluation, scenario);
  const history = historyCharts(evaluation, scenario).map((chart) => (
    <figure class="figure">
      <figcaption>
        <strong>{chart.title}</strong>
      </figcaption>
      <ChartView chart={chart} />
    </figure>
  ));
  const sections = [
    ['parameters', 'Parameters', parameters.rows.length > 0 && <DataTable table={parameters} />],
    ['results', 'Results', results.rows.length > 0 && <DataTable table={results} />],
    ['provenance', 'Provenance', <RunFacts dataset={dataset} run={dataset.published} />],
    ['history', 'History', history.length > 0 && history],
    ['studies', 'Studies that use it', studies.length > 0 && <RelatedStudies studies={studies} />],
    ['guides', 'Related guides', guides.length > 0 && <GuideCards guides={guides} />],
  ] as const;
  return {
    title: prose?.title ?? id,
    description: prose?.description ?? `The parameters, results and history of the scenario ${id}.`,
    lead: (
      <>
        {prose?.description && `${prose.description} `}
        {prose && prose.title !== id ? ['The scenario ', <code>{id}</code>] : 'A scenario'} of the dataset{' '}
        <DatasetLink dataset={dataset} />.
      </>
    ),
    trail: [INDEXES.scenarios, { ...INDEXES.scenarios, title: datasetTitle(dataset), anchor: datasetAnchor(dataset) }],
    after: sections.flatMap(([name, title, content]) => (content ? [{ id: freeId(prose, name), title, content }] : [])),
    searchKind: 'Scenario',
  };
}

function scenarioRow({ id, route, studies }: Scenario) {
  const link = { title: id, route };
  const named = studies.slice(0, MAX_STUDIES_NAMED).map((study) => <Link to={study} />);
  const more = studies.length - named.length;
  return [<Link to={link} />, [commaSeparated(named), more > 0 && ` and ${more} more`]];
}

export function scenariosIndex({ scenarios }: SiteContext): IndexView {
  const after = [...scenarios]
    .filter(([, members]) => members.size > 0)
    .map(([dataset, members]) => ({
      id: datasetAnchor(dataset),
      title: datasetTitle(dataset),
      content: <RichTable columns={['Scenario', 'Used in']} rows={[...members.values()].map(scenarioRow)} />,
    }));
  return {
    description: 'A scenario is one configuration that was measured. Studies set scenarios side by side.',
    closing: after.length === 0 && (
      <Empty>
        No study uses a named scenario. A dataset names them in a <code>scenario_id</code> column.
      </Empty>
    ),
    after,
  };
}
