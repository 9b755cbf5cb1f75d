import { unique } from '../../base/collections.ts';
import type { Band, ChartSeries, XYChart } from '../chart.ts';
import type { Emphasis } from '../marks/mark.ts';

// What a card keeps of a large chart. `focus` holds the subjects of the data that its sentence is about.

const MINI_ROWS = 6;
export const MINI_KEYS = 4;

/** The bands that its sentence is about, then the first of the others, each group under its heading. */
export function cardBands(bands: Band[], focus: readonly string[]): Band[] {
  if (bands.length <= MINI_ROWS) return bands;
  let title: string | undefined;
  const all = bands.map((band) => {
    title = band.heading ?? title;
    return { ...band, heading: title };
  });
  const named = focus.flatMap((subject) => all.filter(({ datum }) => datum.subject === subject));
  const groups = new Set((named.length > 0 ? named : all.slice(0, MINI_ROWS / 2)).map((band) => band.heading));
  const chosen = unique([...named, ...all.filter((band) => groups.has(band.heading))]).slice(0, MINI_ROWS);
  const kept = all.filter((band) => chosen.includes(band));
  return kept.map((band, index) =>
    band.heading === kept[index - 1]?.heading ? { ...band, heading: undefined } : band,
  );
}

/** For its short legend, the series that its sentence is about come first, and among many the others are muted. */
export function cardSeries(chart: XYChart, focus: readonly string[]): XYChart {
  if (chart.series.length <= MINI_KEYS) return chart;
  const about = focus.flatMap((subject) =>
    chart.series.filter(({ data }) => data.some((datum) => datum.subject === subject)),
  );
  const named = unique([...about, ...chart.series.filter(({ emphasis }) => emphasis === 'accent')]).slice(
    0,
    MINI_KEYS - 1,
  );
  if (named.length === 0) return chart;
  const paint = (one: ChartSeries, emphasis?: Emphasis): ChartSeries => ({
    ...one,
    emphasis,
    data: one.data.map((datum) => ({ ...datum, emphasis })),
  });
  const others = chart.series.filter((one) => !named.includes(one));
  return { ...chart, series: [...named.map((one) => paint(one)), ...others.map((one) => paint(one, 'muted'))] };
}
