import { uniqueBy } from '../base/collections.ts';
import { listOf } from '../base/text.ts';
import { type Band, byKind, type Chart, type Curve, type PanelChart, type XYChart } from './chart.ts';
import type { Paint } from './marks/mark.ts';
import { isBare, isJoined } from './points.ts';
import { CURVE_DASHES, dashOf } from './symbols.ts';

/** A part of a chart that a reader can switch off, and how it is drawn. A line in no series' colour has none. */
export interface LegendItem extends Paint {
  name: string;
  look: 'bar' | 'marker' | 'line' | 'marked-line';
  dash: number[];
}

type Named = Paint & { name?: string | null };

const itemsOf = ({ name, colour, emphasis }: Named, look: LegendItem['look'], dash: number[] = []): LegendItem[] =>
  typeof name === 'string' ? [{ name, colour, emphasis, look, dash }] : [];

function curveItems(chart: XYChart, { label, role, colour }: Curve): LegendItem[] {
  const isShared = role === 'ideal' || chart.series.length > 1;
  return itemsOf({ name: label, colour: isShared ? undefined : colour }, 'line', CURVE_DASHES[role]);
}

const xyItems = (chart: XYChart): LegendItem[] => [
  ...chart.series.flatMap((one) =>
    isJoined(chart, one)
      ? itemsOf(one, isBare(chart, one.data.length) ? 'line' : 'marked-line', dashOf(one.colour))
      : itemsOf(one, 'marker'),
  ),
  ...chart.curves.flatMap((curve) => curveItems(chart, curve)),
];

const allItems = byKind<LegendItem[]>({
  bar: ({ series, value }) => series.flatMap((one) => itemsOf(one, value.scale === 'log' ? 'marker' : 'bar')),
  line: xyItems,
  scatter: xyItems,
  stack: ({ parts }) => parts.flatMap((part) => itemsOf(part, 'bar')),
  bands: ({ bands }) => bands.flatMap((band) => itemsOf({ ...band, name: band.series }, 'line')),
  panels: ({ panels }): LegendItem[] => panels.flatMap(legendItemsOf),
  timelines: ({ panels }) =>
    panels.flatMap(({ series }) => series.flatMap((one) => itemsOf(one, 'line', dashOf(one.colour)))),
});

/** A chart's legend: its named series, then its curves. */
export const legendItemsOf = (chart: Chart): LegendItem[] => uniqueBy(allItems(chart), ({ name }) => name);

type IsShown = (part: Named) => boolean;

function keptXY(chart: XYChart, isShown: IsShown): XYChart | null {
  const series = chart.series.filter(isShown);
  const curves = chart.curves.filter(
    ({ label, colour }) => isShown({ name: label }) && series.some((one) => one.colour === colour),
  );
  return series.length > 0 ? { ...chart, series, curves } : null;
}

/** A group's heading passes to the first of its bands that is left. */
function keptBands(bands: readonly Band[], isShown: IsShown): Band[] {
  let pending: string | undefined;
  return bands.flatMap((band) => {
    pending = band.heading ?? pending;
    if (!isShown({ name: band.series })) return [];
    const heading = pending;
    pending = undefined;
    return [{ ...band, heading }];
  });
}

const kept = byKind<Chart | null, [IsShown]>({
  bar: (chart, isShown) => (chart.series.some(isShown) ? { ...chart, series: chart.series.filter(isShown) } : null),
  line: keptXY,
  scatter: keptXY,
  stack(chart, isShown) {
    const shown = chart.parts.map(isShown);
    const bars = chart.bars.map((one) => ({ ...one, parts: one.parts.filter((_, index) => shown[index]) }));
    return shown.includes(true) ? { ...chart, parts: chart.parts.filter(isShown), bars } : null;
  },
  bands(chart, isShown) {
    const bands = keptBands(chart.bands, isShown);
    return bands.length > 0 ? { ...chart, bands } : null;
  },
  panels(chart, isShown): Chart | null {
    const panels = chart.panels.flatMap((panel) => kept(panel, isShown) ?? []) as PanelChart['panels'];
    return panels.length > 0 ? { ...chart, panels } : null;
  },
  timelines(chart, isShown) {
    const panels = chart.panels
      .map((panel) => ({
        ...panel,
        series: panel.series.filter(isShown),
        rules: panel.rules.filter(({ series }) => isShown({ name: series })),
      }))
      .filter(({ series }) => series.length > 0);
    return panels.length > 0 ? { ...chart, panels } : null;
  },
});

/** The chart without the parts of these names, so that its axes suit the rest. Null if no series is left. */
export function without(chart: Chart, hidden: readonly string[]): Chart | null {
  const gone = legendItemsOf(chart).flatMap(({ name }) => (hidden.includes(name) ? name : []));
  if (gone.length === 0) return chart;
  const rest = kept(chart, ({ name }) => typeof name !== 'string' || !gone.includes(name));
  return rest && { ...rest, notes: [...chart.notes, `Not shown: ${listOf(gone, 8)}.`] };
}
