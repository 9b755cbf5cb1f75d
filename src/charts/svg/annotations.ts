import { shorten } from '../../base/text.ts';
import type { Datum } from '../chart.ts';
import { shownPoints, type Trace } from '../lower/xy.ts';
import { isInRange, namesPoints, type Point, placeOf } from '../points.ts';
import { AROUND, BESIDE, boxAround, type Manner, type Side } from './labels.ts';
import { boxOf, type Plot } from './plot.ts';
import { type PointNames, pointNames } from './point-names.ts';
import { LINE_HEIGHT, phrases, type Span } from './text.ts';

const LABEL_WIDTH = 150;
const MAX_VALUES = 24;
const MAX_IN_FOCUS = 4;
const MAX_CAVEATS = 12;

/** Labels for the rules, latest first, each at the first height that is free. */
export function ruleLabels(plot: Plot): string {
  const sides: Side[] = [
    [1, 0],
    [-1, 0],
  ];
  const rules = plot.viewport.mini ? [] : plot.chart.rules.slice(-MAX_CAVEATS).reverse();
  return rules
    .map(({ x, label, role }) => {
      const lines = phrases([{ text: label, style: role === 'step' ? 'plain' : 'quiet' }], plot.width * 0.45);
      const half = (lines.length * LINE_HEIGHT) / 2;
      for (const y of [half, plot.height - half - 2, half + 20, plot.height - half - 22]) {
        const markup = plot.space.label(lines, boxAround(plot.x(placeOf(plot.chart, x)), y, y, 2), sides);
        if (markup !== null) return markup;
      }
      return '';
    })
    .join('');
}

const needsSaying = (datum: Datum): boolean => datum.value === null || datum.note !== null;

function pointLabel(plot: Plot, trace: Trace, point: Point): string | null {
  const { datum } = point;
  const named = namesPoints(plot.chart);
  const spans: Span[] = [
    { text: named ? plot.names.short(datum.label) : '', style: 'plain' },
    { text: named && datum.value !== null ? '' : datum.text, style: datum.value === null ? 'quiet' : 'strong' },
    { text: datum.note ?? '', style: 'caveat' },
  ];
  const lines = phrases(spans, Math.min(LABEL_WIDTH, plot.width * 0.6));
  if (datum.value === null) {
    // With several series, a word on the axis would not say whose gap it is.
    if (plot.traces.length > 1) return null;
    const foot = boxAround(plot.x(point.x), plot.height, plot.height, 3);
    return plot.space.label(lines, foot, [
      [0, -1],
      [1, -1],
      [-1, -1],
    ]);
  }
  const box = boxOf(plot, trace, point);
  const sides = plot.chart.kind === 'scatter' ? BESIDE : AROUND;
  const manners: Manner[] = named ? ['clear', 'led', 'over lines'] : ['clear'];
  // Among several lines a bare value could be any line's, unless it stands clear.
  if (!named && (datum.note !== null || plot.traces.length === 1 || plot.viewport.mini)) manners.push('over lines');
  for (const manner of manners) {
    const markup = plot.space.label(lines, box, sides, manner);
    if (markup !== null) return markup;
  }
  return null;
}

/** The points of a series that get their value or, on a card, their name. Those at its ends come first. */
function labelled(plot: Plot, trace: Trace): Point[] {
  const { chart, viewport, traces } = plot;
  const shown = shownPoints(chart, trace);
  const prominent = traces.filter(({ series }) => series.emphasis !== 'muted');
  if (!prominent.includes(trace) || (viewport.mini && chart.frontier)) return [];
  const focus = viewport.focus?.slice(0, MAX_IN_FOCUS) ?? [];
  if (focus.length > 0) return shown.filter(({ datum }) => focus.includes(datum.subject ?? ''));
  if (trace.bare) return [];
  const measured = shown.filter(({ datum }) => !datum.beaten);
  const ends = [...measured.slice(-1), ...measured.slice(0, -1).slice(0, 1)];
  if (viewport.mini) return prominent.length > 2 ? [] : ends;
  if (namesPoints(chart) || prominent.length > 3) return [];
  const total = prominent.reduce((count, { points }) => count + points.length, 0);
  return total > MAX_VALUES ? ends : [...ends, ...measured.slice(1, -1)];
}

/** Labels beside the points, and a footnote with the gaps and caveats that found no room there. */
export function pointLabels(plot: Plot): PointNames {
  let markup = '';
  const done = new Set<Datum>();
  const unsaid: string[] = [];
  for (const trace of plot.traces) {
    const { name, data } = trace.series;
    const placed = trace.points.length < data.length ? new Set(trace.points.map((point) => point.datum)) : null;
    const caveats = data.filter(
      (datum) =>
        (needsSaying(datum) || placed?.has(datum) === false) && (datum.x === null || isInRange(plot.chart, datum.x)),
    );
    const points = new Map(trace.bare || caveats.length > MAX_CAVEATS ? [] : trace.points.map((p) => [p.datum, p]));
    for (const datum of caveats) {
      const point = points.get(datum);
      const label = point ? pointLabel(plot, trace, point) : null;
      const short = plot.names.short(datum.label);
      const subject = shorten(name === null ? `at ${short}` : `${name} at ${short}`, 60);
      if (label === null)
        unsaid.push(
          `${subject}: ${datum.value === null ? datum.text : (datum.note ?? `${plot.chart.x.title} not measured`)}`,
        );
      else {
        markup += label;
        done.add(datum);
      }
    }
  }
  for (const trace of plot.traces)
    for (const point of labelled(plot, trace))
      if (!needsSaying(point.datum)) markup += pointLabel(plot, trace, point) ?? '';
  const shown = unsaid.slice(0, plot.viewport.mini ? 1 : 4);
  const more = unsaid.length > shown.length ? [`and ${unsaid.length - shown.length} more`] : [];
  const names = namesPoints(plot.chart) && !plot.viewport.mini ? pointNames(plot, done) : null;
  const footnote = [[...shown, ...more].join('; '), plot.viewport.panel ? '' : names?.footnote]
    .filter(Boolean)
    .join('. ');
  return { markup: markup + (names?.markup ?? ''), key: names?.key ?? [], footnote };
}
