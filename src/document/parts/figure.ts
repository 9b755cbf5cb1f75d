import type { Evaluation } from '../../analysis/evaluation.ts';
import type { Figure } from '../../analysis/figure.ts';
import { reusable } from '../../base/reuse.ts';
import type { Chart } from '../../charts/chart.ts';
import { chartsOf, figureNotes, figureTables } from '../../kinds/present.ts';
import { bundleFile, figureAnchor, figureFile } from '../../model/routes.ts';
import { download, link, only, paragraph, strong, unsearched } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { Content } from '../nodes.ts';
import { credit } from './provenance.ts';
import { dataTable } from './table.ts';

const sameCharts = reusable<Chart[]>();

/** A figure's charts, coloured as on its study's page wherever they are shown. It may have none. */
export function figureCharts({ studies }: Evaluation, figure: Figure): Chart[] {
  const siblings = studies.get(figure.study.id)?.figures ?? [figure];
  return sameCharts(figure, siblings, () => chartsOf(figure, siblings));
}

const BUTTON = 'button download';

function actions({ study, spec }: Figure, hasChart: boolean, isQuoted: boolean): Content {
  const name = isQuoted ? `${study.id}/${spec.slug}` : spec.slug;
  return unsearched('actions', [
    hasChart && only(['site'], { type: 'explore', name, bundle: bundleFile(study) }, ' '),
    download(figureFile(study, spec, 'csv'), 'Download CSV', BUTTON),
    hasChart && only(['site'], ' ', download(figureFile(study, spec, 'svg'), 'Download SVG', BUTTON)),
  ]);
}

/** A figure in full. In its study's evidence it has a heading; anywhere else it links there. */
export function figureBlock(context: DocumentContext, figure: Figure, { isQuoted }: { isQuoted: boolean }): Content {
  const { study, spec, dataset, title } = figure;
  const anchor = figureAnchor(spec);
  const main = figureFile(study, spec, 'svg');
  const charts = figureCharts(context.evaluation, figure).map(
    (chart, index): Content => ({
      type: 'chart',
      chart,
      // No figure's own name has a tilde.
      file: index === 0 ? main : main.replace(/\.svg$/, `~${index + 1}.svg`),
      isTitled: chart.title !== title,
    }),
  );
  const scenarios = context.scenarios.get(dataset);
  const notes = figureNotes(figure).map(({ kind, text }) =>
    paragraph([kind === 'warning' && [strong('Warning:'), ' '], text], kind),
  );
  return {
    type: 'figure',
    title,
    ...(isQuoted ? { origin: link({ ...study, anchor }) } : { id: anchor }),
    children: [
      charts,
      actions(figure, charts.length > 0, isQuoted),
      figureTables(figure).map(({ caption, table }) => dataTable(table, { caption, scenarios })),
      unsearched('figure-notes', [notes, credit(context.hub, dataset, figure.runs)]),
    ],
  };
}
