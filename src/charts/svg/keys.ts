import type { XYChart } from '../chart.ts';
import { isJoined } from '../points.ts';
import { OFF_SCALE } from '../scale.ts';
import { RULE_DASHES } from '../symbols.ts';
import type { Key } from './drawing.ts';
import { leaderLine } from './labels.ts';
import { dashed, escaped, group, marker, offScaleMarker, painted, text } from './markup.ts';
import type { Plot, Trace } from './plot.ts';
import { LINE_HEIGHT, widest } from './text.ts';
import { curveColour, curveStyle, isOff, stroke, traceStyle } from './traces.ts';

const RULE_NAMES = { step: 'lasting change', break: 'not comparable across this line' };
const MAX_END_NAMES = 6;
const END_INDENT = 27;

export function seriesKeys(chart: XYChart, traces: readonly Trace[]): Key[] {
  return traces.flatMap((trace) => {
    const { name, colour } = trace.series;
    if (name === null) return [];
    const symbol = (x: number): string => group(`${painted(colour)} transform="translate(${x})"`, marker(colour, 0, 0));
    if (!isJoined(chart, trace.series)) return [{ swatch: symbol(0), swatchWidth: 10, label: name }];
    const half = trace.bare ? 17 : 10;
    const swatch = stroke(colour, `M${1 - half} 0H${half - 1}`, traceStyle(trace, chart)) + symbol(trace.bare ? 12 : 0);
    return [{ swatch, swatchWidth: 2 * half, label: name }];
  });
}

/** Keys for all that is not a series: curves, rules and values off the scale. */
export function otherKeys(chart: XYChart, traces: readonly Trace[]): Key[] {
  const curves = chart.curves.filter((curve) => curve.points.length > 1);
  const keys = new Map<string, Key>();
  for (const curve of curves) {
    // A label that the curves of several series share gets one key, in no series' colour.
    const name = `${curve.role} ${curve.label}`;
    const swatch = stroke(keys.has(name) ? null : curveColour(curve, chart), 'M-9 0H9', curveStyle(curve));
    keys.set(name, { swatch, swatchWidth: 20, label: curve.label });
  }
  for (const { role } of chart.rules) {
    const swatch = `<path class="ph-c-axis ph-c-${role}"${dashed(RULE_DASHES[role])} d="M0-7V8"/>`;
    keys.set(role, { swatch, swatchWidth: 4, label: RULE_NAMES[role] });
  }
  if (traces.some(({ points }) => points.some((point) => isOff(point, chart))))
    keys.set(OFF_SCALE, { swatch: group(painted(null), offScaleMarker(0, 0)), swatchWidth: 10, label: OFF_SCALE });
  return [...keys.values()];
}

const lastMeasured = ({ points }: Trace) => points.findLast(({ datum }) => datum.value !== null);

/** The margin that naming each line at its end takes, or 0 where a legend serves better. */
export function endNamesWidth(chart: XYChart, traces: readonly Trace[], width: number): number {
  if (chart.kind !== 'line' || chart.curves.length > 0 || traces.length < 2 || width < 400) return 0;
  const ends = new Set(traces.map((trace) => lastMeasured(trace)?.x));
  const names = widest(traces.map(({ series }) => series.name ?? ''));
  const fits = names <= width / 4.5 && traces.length <= MAX_END_NAMES;
  return fits && ends.size === 1 && !ends.has(undefined) ? names + END_INDENT : 0;
}

/** Each line's name past its end, on a leader, and moved apart where lines end close together. */
export function endNames(plot: Plot): string {
  const names = plot.traces
    .map((trace) => {
      const { x = 0, datum } = lastMeasured(trace) ?? {};
      const end = plot.y(datum?.value ?? 0);
      return { name: trace.series.name ?? '', x: plot.x(x), end, y: end };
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
  return names
    .map(({ name, x, end, y }) => {
      plot.space.take({
        left: x + 9,
        top: Math.min(end, y) - 8,
        right: plot.viewport.width,
        bottom: Math.max(end, y) + 8,
      });
      return (
        leaderLine(x / plot.width, end, [10, 0], [23, y - end]) + text(x / plot.width, END_INDENT, y, escaped(name))
      );
    })
    .join('');
}
