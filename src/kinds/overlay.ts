import type { Figure, Series } from '../analysis/figure.ts';
import type { Again } from '../analysis/rerun/conclusions.ts';

function relabelled(series: Series, side: 'Published' | 'Yours'): Series {
  const { name, label, points } = series;
  const own = `${name}\n${side}`;
  const inSeries = side.toLowerCase();
  return {
    ...series,
    name: own,
    label: label === null ? side : `${label}, ${inSeries}`,
    points: points.map((point) => ({ ...point, series: own, title: `${point.title}, ${inSeries}` })),
  };
}

/** One figure with the series of both runs. */
export function overlaid({ published, now }: Again<Figure>): Figure {
  const series = published.series.flatMap((one, index) => {
    const other = now.series[index];
    const isMeasured = other?.points.some(({ sample }) => sample.value !== null);
    return [relabelled(one, 'Published'), ...(other && isMeasured ? [relabelled(other, 'Yours')] : [])];
  });
  return {
    ...published,
    // Colour must tell the two runs apart.
    spec: { ...published.spec, highlight: undefined },
    series,
    points: series.flatMap((one) => one.points),
    panels: published.panels.map((panel, index) => overlaid({ published: panel, now: now.panels[index] ?? panel })),
    comparisons: [],
    baselines: new Map(),
    scaling: [],
    overall: [],
  };
}
