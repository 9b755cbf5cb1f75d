import type { ChartEvent, XYChart } from '../chart.ts';
import { curvePen, eventPen, isOff, type Pen, paintOf, shownPoints, type Trace, tracePen } from '../lower/xy.ts';
import { isInRange, isJoined, type Point } from '../points.ts';
import { OFF_SCALE } from '../scale.ts';
import type { Key } from './drawing.ts';
import { leaderLine } from './labels.ts';
import { colourClass, dashed, escaped, group, marker, offScaleMarker, painted, stroked, text } from './markup.ts';
import type { Plot } from './plot.ts';
import { LINE_HEIGHT, widest } from './text.ts';

const EVENT_NAMES = {
  step: 'lasting change',
  better: 'lasting change for the better',
  worse: 'lasting change for the worse',
  break: 'not comparable across this line',
};
const BEATEN = 'beaten within its series';
const MAX_END_NAMES = 16;
const END_INDENT = 27;

export const lineKey = (label: string, pen: Pen, half = 10): Key => ({
  swatch: `<path ${stroked(pen, pen.width, pen.dash)} d="M${1 - half} 0H${half - 1}"/>`,
  swatchWidth: 2 * half,
  label,
});

export function eventKey(event: ChartEvent): Key {
  const pen = eventPen(event);
  const swatch = `<path class="ph-c-rule ${colourClass(pen)}"${dashed(pen.dash)} d="M0-7V8"/>`;
  return { swatch, swatchWidth: 4, label: EVENT_NAMES[event.change ?? event.role] };
}

export function seriesKeys(chart: XYChart, traces: readonly Trace[]): Key[] {
  return traces.flatMap((trace) => {
    const { series, bare } = trace;
    if (series.name === null) return [];
    const symbol = (x: number): string =>
      group(`${painted(paintOf(series))} transform="translate(${x})"`, marker(series.colour, 0, 0));
    if (!isJoined(chart, series)) return [{ swatch: symbol(0), swatchWidth: 10, label: series.name }];
    const key = lineKey(series.name, tracePen(chart, trace), bare ? 17 : 10);
    return [{ ...key, swatch: key.swatch + symbol(bare ? 12 : 0) }];
  });
}

/** Keys for all that is not a series: curves, rules, beaten points and values off the scale. */
export function otherKeys(chart: XYChart, traces: readonly Trace[]): Key[] {
  const keys = new Map<string, Key>();
  for (const curve of chart.curves.filter(({ points }) => points.length > 1)) {
    // A label that the curves of several series share gets one key, in no series' colour.
    const name = `${curve.role} ${curve.label}`;
    const pen = curvePen(chart, curve);
    keys.set(name, lineKey(curve.label, keys.has(name) ? { ...pen, ink: 'quiet' } : pen));
  }
  for (const key of chart.rules.map(eventKey)) keys.set(key.label, key);
  const has = (isSo: (point: Point) => boolean | undefined): boolean =>
    traces.some(({ points }) => points.some((point) => isSo(point) && isInRange(chart, point.x)));
  if (has(({ datum }) => datum.beaten))
    keys.set(BEATEN, { swatch: group(painted({ faint: true }), marker(0, 0, 0)), swatchWidth: 10, label: BEATEN });
  if (has((point) => isOff(chart, point)))
    keys.set(OFF_SCALE, { swatch: group(painted({}), offScaleMarker(0, 0)), swatchWidth: 10, label: OFF_SCALE });
  return [...keys.values()];
}

const lastMeasured = (chart: XYChart, trace: Trace) => shownPoints(chart, trace).findLast(({ datum }) => !datum.beaten);

/** The margin that naming each line at its end takes, or 0 where a legend serves better. */
export function endNamesWidth(chart: XYChart, traces: readonly Trace[], width: number): number {
  const areLines = chart.kind === 'line' || chart.frontier;
  if (!areLines || chart.curves.length > 0 || traces.length < 2 || width < 400) return 0;
  const names = widest(
    traces.map(({ series }) => series.name ?? ''),
    traces.some(({ series }) => series.emphasis === 'accent'),
  );
  const fits = names <= width / 3.5 && traces.length <= MAX_END_NAMES;
  // A line with nothing in the plot has no height to be named at.
  return fits && traces.every((trace) => lastMeasured(chart, trace)) ? names + END_INDENT : 0;
}

/**
 * Each line's name in the margin, at the height of its end, and moved apart where lines end close together. Lines that
 * all end at one x lead to their names. Others are known by their markers.
 */
export function endNames(plot: Plot): string {
  const names = plot.traces
    .map((trace) => {
      const { x = 0, datum } = lastMeasured(plot.chart, trace) ?? {};
      const end = plot.y(datum?.value ?? 0);
      return { series: trace.series, x: plot.x(x), end, y: end };
    })
    .sort((a, b) => a.y - b.y);
  let ceiling = 0;
  for (const name of names) {
    name.y = Math.max(name.y, ceiling);
    ceiling = name.y + LINE_HEIGHT;
  }
  let floor = plot.height - 4;
  for (const name of names.toReversed()) {
    name.y = Math.min(name.y, floor);
    floor = name.y - LINE_HEIGHT;
  }
  const isLed = new Set(names.map(({ x }) => x)).size === 1 && (names[0]?.x ?? 0) > plot.width * 0.8;
  return names
    .map(({ series, x, end, y }) => {
      const name = escaped(series.name ?? '');
      const words = series.emphasis === 'accent' ? `<tspan class="ph-c-strong">${name}</tspan>` : name;
      if (!isLed) {
        const symbol = group(
          `${painted(paintOf(series))} transform="translate(${END_INDENT - 11})"`,
          marker(series.colour, 1, y),
        );
        return symbol + text(1, END_INDENT, y, words);
      }
      plot.space.take({
        left: x + 9,
        top: Math.min(end, y) - 8,
        right: plot.viewport.width,
        bottom: Math.max(end, y) + 8,
      });
      return leaderLine(x / plot.width, end, [10, 0], [23, y - end]) + text(x / plot.width, END_INDENT, y, words);
    })
    .join('');
}
