import type { Figure, Point } from '../../analysis/figure.ts';
import { groupBy } from '../../base/collections.ts';
import type { Band, BandChart, Datum } from '../../charts/chart.ts';
import type { ColourOf } from '../kind.ts';
import type { AxisStyle } from './axis-style.ts';
import { seriesChart } from './series-chart.ts';

/** A band for each point, holding what `draw` gives it. With several series, those at one x stand under its name. */
export function bandChart(
  figure: Figure,
  colourOf: ColourOf,
  style: AxisStyle,
  draw: (point: Point, datum: Datum) => Pick<Band, 'marks'> & { datum?: Datum },
): BandChart {
  const { series, ...described } = seriesChart(figure, colourOf, () => ({}), style);
  const bands = series.flatMap(({ name, colour, data }, row) =>
    data.map((datum, index) => {
      const point = figure.series[row]?.points[index] as Point;
      const named = name === null ? { label: datum.label } : { label: name, series: name };
      const band: Band = {
        ...named,
        datum,
        colour,
        ...(datum.emphasis && { emphasis: datum.emphasis }),
        ...draw(point, datum),
      };
      return { x: point.x, heading: name === null ? undefined : datum.label, band };
    }),
  );
  const byX = groupBy(bands, ({ x }) => x);
  return {
    ...described,
    kind: 'bands',
    categoryTitle: figure.xTitle,
    fromZero: false,
    bands: figure.categories.flatMap((x) =>
      (byX.get(x) ?? []).map(({ band, heading }, index) =>
        index === 0 && heading !== undefined ? { ...band, heading } : band,
      ),
    ),
  };
}
