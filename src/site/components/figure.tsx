import type { VNode } from 'preact';
import type { Figure } from '../../analysis/figure.ts';
import { figureNotes, figureTables } from '../../kinds/present.ts';
import { figureAnchor, figureFile } from '../../model/routes.ts';
import { usePage } from '../context.ts';
import { ChartView, figureCharts } from './chart.tsx';
import { DataTable } from './data-table.tsx';
import { Heading, Link } from './elements.tsx';
import { ExploreButton } from './explore-button.tsx';
import { Credit } from './provenance.tsx';

/** A figure in full. In its study's evidence it has a heading; anywhere else it links there. */
export function FigureView({ figure, isQuoted = false }: { figure: Figure; isQuoted?: boolean }): VNode {
  const site = usePage();
  const { study, spec, dataset } = figure;
  const anchor = figureAnchor(spec);
  const download = (extension: 'csv' | 'svg'): string => site.href(figureFile(study, spec, extension));
  return (
    <figure class="figure">
      <figcaption>
        {isQuoted ? (
          <>
            <strong>{figure.title}</strong>{' '}
            <span class="origin">
              From <Link to={{ ...study, anchor }} />
            </span>
          </>
        ) : (
          <Heading level={3} id={anchor}>
            {figure.title}
          </Heading>
        )}
      </figcaption>
      {figureCharts(site, figure).map((chart) => (
        <ChartView chart={chart} isTitled={chart.title !== figure.title} />
      ))}
      <div class="actions" data-pagefind-ignore>
        <ExploreButton figure={figure} isQuoted={isQuoted} />{' '}
        <a class="button download" href={download('csv')} download>
          Download CSV
        </a>{' '}
        <a class="button download" href={download('svg')} download>
          Download SVG
        </a>
      </div>
      {figureTables(figure).map(({ caption, table }) => (
        <DataTable table={table} caption={caption} dataset={dataset} />
      ))}
      <div class="figure-notes" data-pagefind-ignore>
        {figureNotes(figure).map(({ kind, text }) => (
          <p class={kind}>
            {kind === 'warning' && <strong>Warning: </strong>}
            {text}
          </p>
        ))}
        <Credit dataset={dataset} runs={figure.runs} />
      </div>
    </figure>
  );
}
