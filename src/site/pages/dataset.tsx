import type { VNode } from 'preact';
import { expected } from '../../base/expected.ts';
import { countOf } from '../../base/text.ts';
import { type Dataset, differencesBetween, type Run } from '../../model/dataset.ts';
import { runFile } from '../../model/routes.ts';
import { columnsTable, runTable } from '../../wording/dataset.ts';
import type { TextTable } from '../../wording/table.ts';
import { DataTable, RichTable } from '../components/data-table.tsx';
import { Caveat, Empty, Facts } from '../components/elements.tsx';
import { RelatedStudies } from '../components/page-lists.tsx';
import { DatasetLink, datasetTitle, RunDownload, RunFacts } from '../components/provenance.tsx';
import { Snippet, snippetText } from '../components/snippet.tsx';
import type { SiteContext } from '../context.ts';
import { shownRows } from '../dataset-rows.ts';
import { INDEXES } from '../navigation.ts';
import type { IndexView, View } from '../view.ts';

const MAX_RUNS = 30;

function runRow(dataset: Dataset, run: Run, above: Run | undefined) {
  const { date, host, recipe, commit, notes } = run.meta;
  const differences = differencesBetween(run.meta, dataset.published.meta);
  const caveat = differences.length > 0 ? `other ${differences.join(' and ')}: not comparable` : null;
  return {
    Run: [
      <RunDownload dataset={dataset} run={run} />,
      run === dataset.published && [' ', <span class="badge holds">Published</span>],
      <Caveat text={caveat} />,
    ],
    Date: date && date !== run.id && <time>{date}</time>,
    Host: host,
    Recipe: recipe && (recipe === above?.meta.recipe ? 'As above' : recipe),
    Commit: commit && <code>{commit}</code>,
    Notes: notes.length > 0 && notes.map((text) => [<Snippet text={text} />, ' ']),
    Rows: String(run.table.rowCount),
  };
}

function Runs({ dataset }: { dataset: Dataset }): VNode {
  const newestFirst = dataset.runs.toReversed();
  const rows = newestFirst.slice(0, MAX_RUNS).map((run, index) => runRow(dataset, run, newestFirst[index - 1]));
  const older = newestFirst.slice(MAX_RUNS);
  type Key = keyof ReturnType<typeof runRow>;
  const columns = (Object.keys(rows[0] ?? {}) as Key[]).filter((key) => rows.some((row) => row[key]));
  return (
    <>
      <p>Newest first. Each name downloads that run as CSV.</p>
      <div class="runs">
        <RichTable columns={columns} rows={rows.map((row) => columns.map((key) => row[key]))} />
      </div>
      {older.length > 0 && (
        <details>
          <summary>{countOf(older.length, 'older run')}</summary>
          <ul class="chips">
            {older.map((run) => (
              <li>
                <RunDownload dataset={dataset} run={run} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** Schema.org's Dataset, which is what dataset search engines read. */
function structuredData({ hub, options, href }: SiteContext, dataset: Dataset, description: string): object {
  const { spec, published } = dataset;
  const address = (route: string): string => (options.origin ?? '') + href(route);
  const source = spec.source ?? published.meta.source;
  return {
    '@context': 'https://schema.org',
    '@type': 'Dataset',
    name: datasetTitle(dataset),
    description,
    url: address(dataset.route),
    version: published.id,
    dateModified: published.meta.date,
    license: spec.license,
    creditText: source && snippetText(hub, source),
    measurementTechnique: published.meta.recipe,
    variableMeasured: published.table.columns.map(({ name }) => name),
    includedInDataCatalog: { '@type': 'DataCatalog', name: hub.config.title, url: address('') },
    distribution: [
      { '@type': 'DataDownload', encodingFormat: 'text/csv', contentUrl: address(runFile(dataset, published.id)) },
    ],
  };
}

function Rows({ dataset, table, href }: { dataset: Dataset; table: TextTable; href: string }): VNode {
  const { id, table: whole } = dataset.published;
  const isCut = table.rows.length < whole.rowCount;
  return (
    <>
      <div class="actions">
        <span>
          {isCut && `The first ${table.rows.length} of `}
          {countOf(whole.rowCount, 'row')} in run {id}.{isCut && ' The download has them all.'}
        </span>{' '}
        <a class="button download" href={href} download>
          Download CSV
        </a>
      </div>
      <DataTable table={table} dataset={dataset} source={whole} />
    </>
  );
}

export function datasetView(site: SiteContext, dataset: Dataset): View {
  const { hub, evaluation, navigation } = site;
  const { spec, published, runs } = dataset;
  const view = expected(evaluation.views.get(dataset.name), `the dataset ${dataset.name}`);
  const studies = navigation.studiesByData.get(dataset.name) ?? [];
  const description = spec.description
    ? snippetText(hub, spec.description)
    : `Benchmark results in the dataset ${datasetTitle(dataset)}: ${countOf(runs.length, 'run')}, with columns and provenance.`;
  const rows = (
    <Rows
      dataset={dataset}
      table={runTable(view, published, shownRows(dataset))}
      href={site.href(runFile(dataset, published.id))}
    />
  );
  const license =
    spec.license && /^https?:\/\//.test(spec.license) ? <a href={spec.license}>{spec.license}</a> : spec.license;
  const sections = [
    ['rows', 'Published run', rows],
    ['provenance', 'Provenance', <RunFacts dataset={dataset} run={published} />],
    ['columns', 'Columns', <DataTable table={columnsTable(view)} />],
    ['runs', 'Runs', <Runs dataset={dataset} />],
    ['studies', 'Studies that use it', studies.length > 0 && <RelatedStudies studies={studies} />],
  ] as const;
  return {
    title: datasetTitle(dataset),
    description,
    lead: spec.description && <Snippet text={spec.description} />,
    trail: [INDEXES.data],
    opening: (
      <Facts
        facts={[
          // Otherwise the run's provenance gives it.
          ['Source', published.meta.source && spec.source && <Snippet text={spec.source} />],
          ['Licence', license],
        ]}
      />
    ),
    after: sections.flatMap(([id, title, content]) => (content ? [{ id, title, content }] : [])),
    layout: 'wide',
    searchKind: 'Dataset',
    structuredData: structuredData(site, dataset, description),
  };
}

export function datasetsIndex({ hub }: SiteContext): IndexView {
  const cards = [...hub.datasets.values()].map((dataset) => (
    <li>
      <DatasetLink dataset={dataset} />
      {dataset.spec.description && <p>{snippetText(hub, dataset.spec.description)}</p>}
      <p>
        {countOf(dataset.runs.length, 'run')}. Published: {dataset.published.id}, with{' '}
        {countOf(dataset.published.table.rowCount, 'row')}.
      </p>
    </li>
  ));
  return {
    description: 'The measurements behind every number on this site, with where they come from.',
    closing: cards.length > 0 ? <ul class="cards">{cards}</ul> : <Empty>There are no datasets yet.</Empty>,
  };
}
