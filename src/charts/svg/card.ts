import { range } from 'd3-array';
import { unique } from '../../base/collections.ts';
import type { Band, ChartSeries, XYChart } from '../chart.ts';
import type { Emphasis } from '../marks/mark.ts';

// What a card keeps of a large chart. `focus` holds the subjects of the data that its sentence is about.

const MINI_ROWS = 6;
export const MINI_KEYS = 4;

/** The bands that its sentence is about, then the first of the others, each group under its heading. */
export function cardBands(bands: Band[], focus: readonly string[]): Band[] {
  if (bands.length <= MINI_ROWS) return bands;
  const headings: (string | undefined)[] = [];
  for (const { heading } of bands) headings.push(heading ?? headings.at(-1));
  // A subject may have several bands, as a segment has one for each percentile.
  const named = focus.flatMap((subject) => range(bands.length).filter((at) => bands[at]?.datum.subject === subject));
  const groups = new Set((named.length > 0 ? named : range(MINI_ROWS / 2)).map((index) => headings[index]));
  const others = range(bands.length).filter((index) => groups.has(headings[index]));
  const kept = unique([...named, ...others])
    .slice(0, MINI_ROWS)
    .sort((a, b) => a - b);
  return kept.flatMap((index, place) => {
    const band = bands[index];
    const isHeaded = headings[index] !== headings[kept[place - 1] ?? -1];
    return band ? { ...band, heading: isHeaded ? headings[index] : undefined } : [];
  });
}

const withOthersMuted = (chart: XYChart, focus: readonly string[]): XYChart => ({
  ...chart,
  series: chart.series.map((one) => ({
    ...one,
    data: one.data.map((datum) => (focus.includes(datum.subject ?? '') ? datum : { ...datum, emphasis: 'muted' })),
  })),
});

/** For its short legend, the series that its sentence is about come first, and among many the others are muted. */
export function cardSeries(chart: XYChart, focus: readonly string[]): XYChart {
  if (chart.kind === 'scatter' && !chart.frontier && focus.length > 0) return withOthersMuted(chart, focus);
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
