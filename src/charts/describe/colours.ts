import type { Figure, Point, Series } from '../../analysis/figure.ts';
import { remember } from '../../base/collections.ts';

/** Past this many bars, colours stop telling things apart. */
const MAX_COLOURED_BARS = 6;

export interface Colours {
  ofSeries(figure: Figure, series: Series): number;
  /** Null where a point takes its series' colour. */
  ofPoint(figure: Figure, point: Point): number | null;
}

/** Whether each point is a thing of its own, like a runtime or a segment, and not a step on a scale. */
const areThings = ({ kind, series, points }: Figure): boolean =>
  kind === 'latency' ||
  (kind === 'bar' &&
    series.length === 1 &&
    points.length <= MAX_COLOURED_BARS &&
    points.every(({ position }) => position === null));

const known = new WeakMap<readonly Figure[], Colours>();

/** Gives each thing that a study shows one colour, in all its figures. */
export function coloursOf(figures: readonly Figure[]): Colours {
  return remember(known, figures, () => {
    const colours = new Map<string, number>();
    const colourOf = (thing: string): number => remember(colours, thing, () => colours.size);
    const result: Colours = {
      ofSeries: (figure, { name }) => colourOf(name ?? `\n${figure.metric.name}`),
      ofPoint: (figure, { x }) => (areThings(figure) ? colourOf(x) : null),
    };
    // In the study's order, so that no colour depends on which chart is drawn first.
    for (const figure of figures) {
      const drawn = figure.points.filter(({ segment }) => segment?.role !== 'sum' && segment?.role !== 'placeholder');
      // The last colours are the most alike, so they go to what is never set side by side as a pair.
      const late = drawn.filter(({ segment }) => segment?.role === 'unaccounted' || segment?.role === 'total');
      if (areThings(figure)) for (const point of drawn) if (!late.includes(point)) result.ofPoint(figure, point);
      if (!areThings(figure) || figure.series.length > 1)
        for (const series of figure.series) result.ofSeries(figure, series);
      for (const point of late) result.ofPoint(figure, point);
    }
    return result;
  });
}
