import type { VNode } from 'preact';
import type { Figure } from '../../analysis/figure.ts';
import type { Chart } from '../../charts/chart.ts';
import { inlineChart } from '../../charts/svg/render.ts';
import { chartsOf } from '../../kinds/present.ts';
import { type SiteContext, usePage } from '../context.ts';
import { Html } from './elements.tsx';

/** A figure's charts, coloured as on its study's page wherever they are shown. */
export const figureCharts = ({ evaluation }: SiteContext, figure: Figure): Chart[] =>
  chartsOf(figure, evaluation.studies.get(figure.study.id)?.figures ?? [figure]);

export function ChartView({ chart, isTitled = false }: { chart: Chart; isTitled?: boolean }): VNode {
  return (
    <div class="chart" data-pagefind-ignore>
      {isTitled && <p class="chart-title">{chart.title}</p>}
      <Html html={inlineChart(chart, usePage().nextId())} />
    </div>
  );
}
