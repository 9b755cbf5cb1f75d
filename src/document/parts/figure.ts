import type { Evaluation } from '../../analysis/evaluation.ts';
import type { Figure } from '../../analysis/figure.ts';
import { shownRuns } from '../../analysis/figures/check-spec.ts';
import { reusable } from '../../base/reuse.ts';
import type { Chart } from '../../charts/chart.ts';
import { chartsOf, figureNotes, figureTables } from '../../kinds/present.ts';
import { bundleFile, figureAnchor, figureFile, historyBundleFile } from '../../model/routes.ts';
import { download, link, only, paragraph, strong, unsearched } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { Content } from '../nodes.ts';
import { credit, creditInPlace } from './provenance.ts';
import { dataTable, isWiderThanProse } from './table.ts';

const sameCharts = reusable<Chart[]>();

/** A figure's charts, coloured as on its study's page wherever they are shown. It may have none. */
export function figureCharts({ studies }: Evaluation, figure: Figure): Chart[] {
  const siblings = studies.get(figure.study.id)?.figures ?? [figure];
  return sameCharts(figure, siblings, () => chartsOf(figure, siblings));
}

const BUTTON = 'button download';
/** With more panels, or more rows in a wide table, a figure takes the page's whole width. */
const MAX_PANELS_IN_PROSE = 4;
const MAX_ROWS_IN_PROSE = 4;

/** Many studies have a figure of one name, so the saved file is named after both. */
export const figureDownload = (
  { study, spec }: Figure,
  extension: 'csv' | 'svg',
  label: string,
  role?: string,
): Content =>
  download(
    figureFile(study, spec, extension),
    label,
    role,
    `${study.id.replaceAll('/', '-')}-${spec.slug}.${extension}`,
  );

function actions(figure: Figure, hasChart: boolean, { isQuoted, show }: Options): Content {
  const { study, spec, layout } = figure;
  const isExplorable = hasChart || show !== 'table';
  const bundle = (layout.roles.spansHistory ? historyBundleFile : bundleFile)(study);
  const name = isQuoted ? `${study.id}/${spec.slug}` : spec.slug;
  return unsearched('actions', [
    isExplorable && only(['site'], { type: 'explore', name, bundle }, ' '),
    figureDownload(figure, 'csv', 'Download CSV', BUTTON),
    hasChart && only(['site'], ' ', figureDownload(figure, 'svg', 'Download SVG', BUTTON)),
  ]);
}

interface Options {
  isQuoted: boolean;
  show?: 'chart' | 'table' | 'both';
}

/** A figure in full. In its study's evidence it has a heading; anywhere else it links there. */
export function figureBlock(context: DocumentContext, figure: Figure, { isQuoted, show = 'both' }: Options): Content {
  const { hub, evaluation } = context;
  const { study, spec, dataset, title } = figure;
  const runs = shownRuns(figure);
  const anchor = figureAnchor(spec);
  const main = figureFile(study, spec, 'svg');
  const charts = (show === 'table' ? [] : figureCharts(evaluation, figure)).map(
    (chart, index): Content => ({
      type: 'chart',
      chart,
      // No figure's own name has a tilde.
      file: index === 0 ? main : main.replace(/\.svg$/, `~${index + 1}.svg`),
      isTitled: chart.title !== title,
    }),
  );
  const hasChart = charts.length > 0;
  const scenarios = context.scenarios.get(dataset);
  // A figure that has no chart is its table.
  const tables = show === 'chart' && hasChart ? [] : figureTables(figure);
  const notes = figureNotes(figure).map(({ kind, text, inRegion }) => {
    const words = inRegion ? [only(['site', 'export'], text), only(['region'], inRegion)] : text;
    return paragraph([kind === 'warning' && [strong('Warning:'), ' '], words], kind);
  });
  const isInHub = hub.studies.has(study.id);
  const origin = link({ ...study, anchor });
  const provenance = isInHub
    ? [hub.config.site && only(['region'], 'From ', origin, '. '), credit(hub, dataset, runs)]
    : creditInPlace(hub, dataset, runs);
  return {
    type: 'figure',
    title,
    isLarge:
      (hasChart && figure.panels.length > MAX_PANELS_IN_PROSE) ||
      tables.some(
        ({ table, foldedUnder }) =>
          !foldedUnder && (table.isMatrix || table.rows.length > MAX_ROWS_IN_PROSE) && isWiderThanProse(table),
      ),
    ...(isQuoted ? { origin } : { id: anchor }),
    children: [
      // A region has no caption: the file has its own headings, and a chart holds its title.
      isQuoted && !hasChart && spec.title !== undefined && only(['region'], paragraph(strong(title))),
      charts,
      only(['site', 'export'], actions(figure, hasChart, { isQuoted, show })),
      tables.map(({ caption, table, foldedUnder }): Content => {
        const children = dataTable(table, { caption, scenarios });
        return foldedUnder
          ? { type: 'details', summary: foldedUnder, children: unsearched('folded', children) }
          : children;
      }),
      unsearched('figure-notes', [notes, provenance && paragraph(provenance, 'credit')]),
    ],
  };
}
