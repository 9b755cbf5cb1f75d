import { toString as textOf } from 'mdast-util-to-string';
import { expected } from '../../base/expected.ts';
import { countOf } from '../../base/text.ts';
import { type Dataset, differencesBetween, type Run } from '../../model/dataset.ts';
import type { Hub } from '../../model/hub.ts';
import { rowsFile, runFile } from '../../model/routes.ts';
import { columnsTable, runTable } from '../../wording/dataset.ts';
import type { TextTable } from '../../wording/table.ts';
import { caveat, code, download, empty, facts, group, list, paragraph, section, span } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView, View } from '../document.ts';
import { INDEXES } from '../navigation.ts';
import type { Content } from '../nodes.ts';
import { isCut, linkedCells, shownRows } from '../parts/dataset-rows.ts';
import { relatedStudies } from '../parts/page-lists.ts';
import { datasetLink, datasetTitle, runDownload, runFacts, sourcesOf } from '../parts/provenance.ts';
import { dataTable, richTable } from '../parts/table.ts';
import { snippet } from '../parts/words.ts';

const MAX_RUNS = 30;

/** Inline Markdown from YAML without its markup, for metadata. */
function snippetText(hub: Hub, text: string): string {
  const found = hub.snippets.get(text);
  return found ? textOf(found.tree) : text;
}

function runRow(hub: Hub, dataset: Dataset, run: Run, above: Run | undefined): Record<string, Content> {
  const { date, host, recipe, commit, notes } = run.meta;
  const differences = differencesBetween(run.meta, dataset.published.meta);
  return {
    Run: [
      runDownload(dataset, run),
      run === dataset.published && [' ', span('badge holds', 'Published')],
      caveat(differences.length > 0 ? `other ${differences.join(' and ')}: not comparable` : null),
    ],
    Date: date && date !== run.id && { type: 'phrase', tag: 'time', children: date },
    Host: host,
    Recipe: recipe && (recipe === above?.meta.recipe ? 'As above' : recipe),
    Commit: commit && code(commit),
    Notes: notes.length > 0 && notes.map((text) => [snippet(hub, text), ' ']),
    Rows: String(run.table.rowCount),
  };
}

function runList(hub: Hub, dataset: Dataset): Content {
  const newestFirst = dataset.runs.toReversed();
  const rows = newestFirst.slice(0, MAX_RUNS).map((run, index) => runRow(hub, dataset, run, newestFirst[index - 1]));
  const older = newestFirst.slice(MAX_RUNS).map((run) => runDownload(dataset, run));
  const columns = Object.keys(rows[0] ?? {}).filter((key) => rows.some((row) => row[key]));
  const cells = rows.map((row) => columns.map((key) => row[key]));
  return [
    paragraph('Newest first. Each name downloads that run as CSV.'),
    group('runs', richTable(columns, cells)),
    older.length > 0 && {
      type: 'details',
      summary: countOf(older.length, 'older run'),
      children: list(older, 'chips'),
    },
  ];
}

/** Schema.org's Dataset, which is what dataset search engines read. */
function structuredData(hub: Hub, dataset: Dataset, description: string, address: (route: string) => string): object {
  const { spec, published } = dataset;
  const sources = sourcesOf(dataset, [published]).map((text) => snippetText(hub, text));
  return {
    '@context': 'https://schema.org',
    '@type': 'Dataset',
    name: datasetTitle(dataset),
    description,
    url: address(dataset.route),
    version: published.id,
    dateModified: published.meta.date,
    license: spec.license,
    creditText: sources.join(', ') || undefined,
    measurementTechnique: published.meta.recipe,
    variableMeasured: published.table.columns.map(({ name }) => name),
    includedInDataCatalog: { '@type': 'DataCatalog', name: hub.config.title, url: address('') },
    distribution: [
      { '@type': 'DataDownload', encodingFormat: 'text/csv', contentUrl: address(runFile(dataset, published.id)) },
    ],
  };
}

function publishedRows({ claimsByData, scenarios }: DocumentContext, dataset: Dataset, table: TextTable): Content {
  const { id, table: whole } = dataset.published;
  const extent = [
    isCut(dataset) && `The first ${table.rows.length} of `,
    `${countOf(whole.rowCount, 'row')} in run ${id}.`,
    isCut(dataset) && ' The download has them all.',
  ];
  return [
    group('actions', [
      { type: 'phrase', tag: 'span', children: extent },
      ' ',
      download(runFile(dataset, id), 'Download CSV', 'button download'),
    ]),
    {
      ...dataTable(table, {
        scenarios: scenarios.get(dataset),
        source: whole,
        linkedCells: linkedCells(dataset, claimsByData.get(dataset.name) ?? []),
      }),
      allRows: isCut(dataset) ? rowsFile(dataset) : undefined,
    },
  ];
}

export function datasetView(context: DocumentContext, dataset: Dataset): View {
  const { hub, evaluation, navigation } = context;
  const { spec, published, runs } = dataset;
  const view = expected(evaluation.views.get(dataset.name), `the dataset ${dataset.name}`);
  const description = spec.description
    ? snippetText(hub, spec.description)
    : `Benchmark results in the dataset ${datasetTitle(dataset)}: ${countOf(runs.length, 'run')}, with columns and provenance.`;
  const { license = '' } = spec;
  return {
    title: datasetTitle(dataset),
    description,
    lead: spec.description && snippet(hub, spec.description),
    trail: [INDEXES.data],
    before: facts({
      Licence: [/^https?:\/\//.test(license) ? { type: 'link', to: { url: license }, children: license } : license],
    }),
    after: [
      section('rows', 'Published run', publishedRows(context, dataset, runTable(view, published, shownRows(dataset)))),
      section('provenance', 'Provenance', runFacts(hub, dataset)),
      section('columns', 'Columns', dataTable(columnsTable(view))),
      section('runs', 'Runs', runList(hub, dataset)),
      section(
        'studies',
        'Studies that use it',
        relatedStudies(context, navigation.studiesByData.get(dataset.name) ?? []),
      ),
    ],
    layout: 'wide',
    searchKind: 'Dataset',
    structuredData: (address) => structuredData(hub, dataset, description, address),
  };
}

export function datasetsIndex({ hub }: DocumentContext): IndexView {
  const cards = [...hub.datasets.values()].map((dataset) => {
    const { spec, runs, published } = dataset;
    const size = `${countOf(runs.length, 'run')}. Published: ${published.id}, with ${countOf(published.table.rowCount, 'row')}.`;
    return {
      link: datasetLink(dataset),
      lines: spec.description ? [snippetText(hub, spec.description), size] : [size],
    };
  });
  return {
    description: 'The measurements behind every number on this site, with where they come from.',
    after: cards.length > 0 ? { type: 'cards', cards } : empty('There are no datasets yet.'),
  };
}
