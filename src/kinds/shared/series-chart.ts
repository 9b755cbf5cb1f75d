import type { Figure, Point, Series } from '../../analysis/figure.ts';
import { isHighlighted } from '../../analysis/figures/highlight.ts';
import { labelOf } from '../../analysis/figures/layout.ts';
import type { BarChart, ChartSeries, Datum } from '../../charts/chart.ts';
import type { Emphasis } from '../../charts/marks/mark.ts';
import { briefNote } from '../../wording/caveats.ts';
import type { ColourOf } from '../kind.ts';
import { type AxisStyle, axisStyleOf } from './axis-style.ts';
import { dataOf, spreadNotes, subjectOf } from './chart-data.ts';

const MAX_DESCRIBED = 12;

/** The thing whose colour a series takes. The only series of a figure stands for its metric. */
export const thingOf = ({ metric }: Figure, { name }: Pick<Series, 'name'>): string => name ?? `\n${metric.name}`;

/** Nothing, unless the figure has a `highlight`. */
const emphasisOf = (figure: Figure, key: Parameters<typeof isHighlighted>[1]): { emphasis?: Emphasis } =>
  figure.spec.highlight ? { emphasis: isHighlighted(figure, key) ? 'accent' : 'muted' } : {};

/** What is printed beside a point's value: the scenario that was picked, and any caveat. */
export const noteOf = (point: Point): string | null =>
  [point.picked?.title, briefNote(point)].filter(Boolean).join('; ') || null;

function descriptionOf(title: string, series: Pick<ChartSeries, 'name' | 'data'>[]): string {
  const values = series.flatMap(({ name, data }) =>
    data.map(({ label, text }) => `${name === null ? '' : `${name}, `}${label}: ${text}`),
  );
  return values.length > MAX_DESCRIBED
    ? `${title}: ${values.length} values, which the table lists.`
    : `${title}. ${values.join('; ')}.`;
}

/** What every chart of a figure's series has. `place` adds what only the caller knows about a point. */
export function seriesChart(
  figure: Figure,
  colourOf: ColourOf,
  place: (point: Point) => Partial<Datum>,
  style: AxisStyle = axisStyleOf(figure.metric, figure.points, figure.spec.scale),
): Omit<BarChart, 'kind' | 'categoryTitle' | 'categories'> {
  const series = figure.series.map((one): ChartSeries => {
    const data = dataOf(one.points, style, (point) => ({
      label: labelOf(figure.layout, point.x),
      subject: subjectOf(point),
      note: noteOf(point),
      ...emphasisOf(figure, point),
      ...place(point),
    }));
    const colour = data[0]?.colour ?? colourOf(thingOf(figure, one));
    return { name: one.label, colour, data, ...emphasisOf(figure, { series: one.name }) };
  });
  return {
    title: figure.title,
    description: descriptionOf(style.title, series),
    notes: spreadNotes(figure.points.map(({ sample }) => sample)),
    value: style.axis,
    better: figure.metric.better,
    series,
  };
}
