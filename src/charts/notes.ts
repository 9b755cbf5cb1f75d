import { unique } from '../base/collections.ts';
import { countOf, listOf } from '../base/text.ts';
import type { Chart, XYChart } from './chart.ts';
import { isInRange, rangeOf } from './points.ts';
import { tickText } from './scale.ts';
import { dateText } from './time.ts';

/** What the range of x leaves out of charts that share it. */
function outsideNotes(charts: readonly XYChart[]): string[] {
  const [chart] = charts;
  const [low, high] = chart ? rangeOf(chart) : [];
  if (!chart || low === undefined || high === undefined) return [];
  const series = charts
    .flatMap((one) => one.series)
    .map(({ name, data }) => ({
      name,
      xs: data.flatMap(({ x, value }) => (x === null || value === null ? [] : x)),
    }));
  const outside = series.flatMap(({ xs }) => xs.filter((x) => !isInRange(chart, x)));
  if (outside.length === 0) return [];
  const isTime = chart.x.scale === 'time';
  const below = outside.filter((x) => x < low).length;
  const sides = [
    [below, isTime ? 'before' : 'below', low],
    [outside.length - below, isTime ? 'after' : 'above', high],
  ] as const;
  const counts = sides.flatMap(([count, side, end]) =>
    count === 0 ? [] : `${countOf(count, 'point')} ${side} ${isTime ? dateText(end) : tickText(end)}`,
  );
  const seen = new Set(series.flatMap(({ name, xs }) => (xs.some((x) => isInRange(chart, x)) ? [name] : [])));
  const unseen = unique(
    series.flatMap(({ name, xs }) => (name === null || seen.has(name) || xs.length === 0 ? [] : name)),
  );
  const whole = unseen.length > 0 ? ` That is all of ${listOf(unseen)}.` : '';
  return [`Outside the range of ${chart.x.title}: ${listOf(counts)}.${whole}`];
}

/** The lines under a chart: its own, and what its axes leave out. */
export function notesOf(chart: Chart): string[] {
  const plots = chart.kind === 'panels' ? chart.panels : [chart];
  return [...chart.notes, ...outsideNotes(plots.filter((plot) => 'curves' in plot))];
}
