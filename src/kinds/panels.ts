import type { Figure } from '../analysis/figure.ts';
import { unique } from '../base/collections.ts';
import { countOf } from '../base/text.ts';
import type { Chart, PanelChart } from '../charts/chart.ts';
import { axisStyle, axisStyleOf } from './shared/axis-style.ts';

const fitsPanel = (chart: Chart): chart is PanelChart['panels'][number] =>
  ['bar', 'line', 'scatter', 'bands'].includes(chart.kind);

/** A panel whose values are shown in the units that suit the whole figure, as shared scales need. */
function inSharedUnits(whole: Figure): (panel: Figure) => Figure {
  const { metric, xMetric, points, spec } = whole;
  const display = axisStyleOf(metric, points, spec.scale).unit;
  const positions = points.flatMap(({ position }) => position ?? []);
  const sharedX = xMetric && { ...xMetric, display: axisStyle(xMetric, positions).unit };
  return (panel) => ({ ...panel, metric: { ...panel.metric, display }, xMetric: sharedX });
}

/** The main charts of a figure's panels as small multiples. Those that cannot be small follow one another. */
export function panelCharts(figure: Figure, chartsOf: (panel: Figure) => Chart[]): Chart[] {
  const isOneUnit = figure.panels.every(({ metric }) => metric.unit === figure.metric.unit);
  const scales = isOneUnit ? (figure.spec.scales ?? 'shared') : 'free';
  const panels = scales === 'shared' ? figure.panels.map(inSharedUnits(figure)) : figure.panels;
  const charts = panels.flatMap((panel) => chartsOf(panel).slice(0, 1));
  if (charts.length === 0 || !charts.every(fitsPanel)) return charts;
  return [
    {
      kind: 'panels',
      title: figure.title,
      description: `${figure.title}: ${countOf(charts.length, 'panel')}, whose values the tables list.`,
      notes: unique(charts.flatMap(({ notes }) => notes)),
      scales,
      panels: charts,
    },
  ];
}
