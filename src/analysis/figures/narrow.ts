import type { Figure, Point, Series } from '../figure.ts';

/** A figure's panels, or itself where it has no `facet`. */
export const panelsIn = <Keys, P extends Point, Details>(
  figure: Figure<Keys, P, Details>,
): Figure<Keys, P, Details>[] => (figure.panels.length > 0 ? figure.panels : [figure]);

/** A figure without the series of these labels. What is left keeps its values and its baselines. */
export function withoutSeries(figure: Figure, labels: readonly string[]): Figure {
  if (labels.length === 0) return figure;
  const isKept = ({ label }: Series): boolean => label === null || !labels.includes(label);
  const series = figure.series.filter(isKept);
  const gone = new Set(figure.series.filter((one) => !isKept(one)).map(({ name }) => name));
  return {
    ...figure,
    switchedOff: labels,
    series,
    points: series.flatMap(({ points }) => points),
    panels: figure.panels.map((panel) => withoutSeries(panel, labels)).filter((panel) => panel.series.length > 0),
    comparisons: figure.comparisons.filter(({ of }) => !gone.has(of.point.series)),
    overall: figure.overall.filter((one) => isKept(one.series)),
    scaling: figure.scaling.filter((one) => isKept(one.series)),
    drifts: figure.drifts.filter(({ point }) => !gone.has(point.series)),
  };
}
