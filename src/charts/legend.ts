import { listOf } from '../base/text.ts';
import type { CanvasChart, Curve, XYChart } from './chart.ts';
import { isBare, isJoined } from './points.ts';
import { CURVE_DASHES, dashOf } from './symbols.ts';

/** A part of a chart that a reader can switch off, and how it is drawn. */
export interface LegendItem {
  name: string;
  /** Null for a line in no series' colour. */
  colour: number | null;
  look: 'bar' | 'marker' | 'line' | 'marked-line';
  dash: number[];
}

const bar = ({ name, colour }: { name: string; colour: number }): LegendItem => ({
  name,
  colour,
  look: 'bar',
  dash: [],
});

const curveItem = (chart: XYChart, { label, role, colour }: Curve): LegendItem => ({
  name: label,
  colour: role === 'ideal' || chart.series.length > 1 ? null : colour,
  look: 'line',
  dash: CURVE_DASHES[role],
});

/** A chart's legend: its named series, then its curves. */
export function legendItemsOf(chart: CanvasChart): LegendItem[] {
  if (chart.kind === 'stack') return chart.parts.map(bar);
  const series = chart.series.flatMap((one): LegendItem[] => {
    const { name, colour } = one;
    if (name === null) return [];
    if (chart.kind === 'bar' && chart.value.scale === 'linear') return [bar({ name, colour })];
    if (chart.kind === 'bar' || !isJoined(chart, one)) return [{ name, colour, look: 'marker', dash: [] }];
    return [{ name, colour, look: isBare(chart, one.data.length) ? 'line' : 'marked-line', dash: dashOf(colour) }];
  });
  if (chart.kind === 'bar') return series;
  return [...series, ...new Map(chart.curves.map((curve) => [curve.label, curveItem(chart, curve)])).values()];
}

/** The chart without the parts of these names, so that its axes suit the rest. Null if no series is left. */
export function without(chart: CanvasChart, hidden: readonly string[]): CanvasChart | null {
  const gone = legendItemsOf(chart).flatMap(({ name }) => (hidden.includes(name) ? name : []));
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
    ({ label, colour }) => !gone.includes(label) && series.some((one) => one.colour === colour),
  );
  return { ...chart, notes, series, curves };
}
