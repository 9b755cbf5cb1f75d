import { listOf } from '../base/text.ts';
import type { Chart, Curve, XYChart } from './chart.ts';
import { isBare, isJoined } from './points.ts';
import { CURVE_DASHES, dashOf } from './tone.ts';

/** A part of a chart that a reader can switch off, and how it is drawn. */
export interface Switch {
  name: string;
  /** Null for a line in no series' colour. */
  tone: number | null;
  look: 'bar' | 'marker' | 'line' | 'marked-line';
  dash: number[];
}

const bar = ({ name, tone }: { name: string; tone: number }): Switch => ({ name, tone, look: 'bar', dash: [] });

const curveSwitch = (chart: XYChart, { label, role, tone }: Curve): Switch => ({
  name: label,
  tone: role === 'ideal' || chart.series.length > 1 ? null : tone,
  look: 'line',
  dash: CURVE_DASHES[role],
});

/** A chart's legend: its named series, then its curves. */
export function switchesOf(chart: Chart): Switch[] {
  if (chart.kind === 'stack') return chart.parts.map(bar);
  const series = chart.series.flatMap((one): Switch[] => {
    const { name, tone } = one;
    if (name === null) return [];
    if (chart.kind === 'bar' && chart.value.scale === 'linear') return [bar({ name, tone })];
    if (chart.kind === 'bar' || !isJoined(chart, one)) return [{ name, tone, look: 'marker', dash: [] }];
    return [{ name, tone, look: isBare(chart, one.marks.length) ? 'line' : 'marked-line', dash: dashOf(tone) }];
  });
  if (chart.kind === 'bar') return series;
  return [...series, ...new Map(chart.curves.map((curve) => [curve.label, curveSwitch(chart, curve)])).values()];
}

/** The chart without the parts of these names, so that its axes suit the rest. Null if no series is left. */
export function without(chart: Chart, hidden: readonly string[]): Chart | null {
  const gone = switchesOf(chart).flatMap(({ name }) => (hidden.includes(name) ? name : []));
  if (gone.length === 0) return chart;
  const notes = [...chart.notes, `Not shown: ${listOf(gone, 8)}.`];
  const isShown = ({ name }: { name: string | null }): boolean => name === null || !gone.includes(name);
  if (chart.kind === 'stack') {
    const kept = chart.parts.map(isShown);
    const bars = chart.bars.map((one) => ({ ...one, parts: one.parts.filter((_, index) => kept[index]) }));
    return kept.includes(true) ? { ...chart, notes, parts: chart.parts.filter(isShown), bars } : null;
  }
  const series = chart.series.filter(isShown);
  if (series.length === 0) return null;
  if (chart.kind === 'bar') return { ...chart, notes, series };
  const curves = chart.curves.filter(
    ({ label, tone }) => !gone.includes(label) && series.some((one) => one.tone === tone),
  );
  return { ...chart, notes, series, curves };
}
