import type { Figure, Series } from '../../analysis/figure.ts';
import type { Again } from '../../analysis/rerun/conclusions.ts';
import type { Chart } from '../chart.ts';
import { chartsOf } from './figure.ts';

function relabelled({ name, label, points }: Series, side: 'Published' | 'Yours'): Series {
  const own = `${name}\n${side}`;
  const inSeries = side.toLowerCase();
  return {
    name: own,
    label: label === null ? side : `${label}, ${inSeries}`,
    points: points.map((point) => ({ ...point, series: own, title: `${point.title}, ${inSeries}` })),
  };
}

/** A figure's main chart with another run's series beside the published ones, on one axis and in one unit. */
export function overlayChart({ published, now }: Again<Figure>): Chart | undefined {
  const series = published.series.flatMap((one, index) => {
    const other = now.series[index];
    const isMeasured = other?.points.some(({ sample }) => sample.value !== null);
    return [relabelled(one, 'Published'), ...(other && isMeasured ? [relabelled(other, 'Yours')] : [])];
  });
  const points = series.flatMap((one) => one.points);
  const both = { ...published, series, points, comparisons: [], baselines: new Map(), scaling: [], overall: [] };
  return chartsOf(both, [both])[0];
}
