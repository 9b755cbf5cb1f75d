import type { Plugin } from 'chart.js';
import type { Datum } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { drawnValues } from '../scale.ts';
import { barShare, brief, type ChartType, type Parts, rowHeight } from './parts.ts';

type Context = CanvasRenderingContext2D;
/** From a value, and pixels to the side of its datum, to a place on the canvas. */
type Place = (value: number, aside: number) => [x: number, y: number];

const MAX_WHISKERS = 300;
const MAX_CAPTIONS = 24;
/** Under this width, names beside the bars would leave them too short. */
const NARROW = 480;

function segment(context: Context, from: [number, number], to: [number, number]): void {
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
}

function drawSpread(context: Context, { spread, rounds }: Datum, place: Place, isOnBar: boolean, theme: Theme): void {
  if (spread && spread.low !== spread.high) {
    // On a bar a whisker gets a rim, since no one colour shows on every fill.
    const rim = { strokeStyle: theme.surface, lineWidth: 3.4, globalAlpha: 0.75 };
    for (const pen of [...(isOnBar ? [rim] : []), { strokeStyle: theme.text, lineWidth: 1.2, globalAlpha: 1 }]) {
      Object.assign(context, pen);
      segment(context, place(spread.low, 0), place(spread.high, 0));
      for (const end of [spread.low, spread.high]) segment(context, place(end, -4), place(end, 4));
    }
  }
  context.fillStyle = theme.surface;
  for (const round of rounds.length > 1 ? rounds : []) {
    context.beginPath();
    context.arc(...place(round, 7), 1.8, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

function write(context: Context, words: string, x: number, y: number, theme: Theme): void {
  context.save();
  Object.assign(context, { strokeStyle: theme.surface, fillStyle: theme.text, lineWidth: 4, lineJoin: 'round' });
  context.strokeText(words, x, y);
  context.fillText(words, x, y);
  context.restore();
}

/** Writes beside points: above, else below, else not at all, so that no two captions overlap. The tooltip has them all. */
function captioner(context: Context, room: number, theme: Theme): (text: string, x: number, y: number) => void {
  const taken: { left: number; right: number; y: number }[] = [];
  return (text, x, y) => {
    if (text === '') return;
    const words = brief(text);
    const { width } = context.measureText(words);
    const left = Math.max(Math.min(x + 11, room - width - 2), 0);
    const isFree = (at: number): boolean =>
      at >= 6 && !taken.some((box) => Math.abs(box.y - at) < 13 && box.left < left + width && left < box.right);
    const at = [y - 11, y + 13].find(isFree);
    if (at === undefined) return;
    taken.push({ left, right: left + width, y: at });
    write(context, words, left, at, theme);
  };
}

const fontOf = ({ font }: { font?: { family?: string } }): string => `12px ${font?.family ?? 'sans-serif'}`;

const readingOf = ({ text, note }: Datum): string => brief(note === null ? text : `${text} (${note})`);

/** Draws what Chart.js has no element for: whiskers, rounds, bars' values, rules, and a background for a PNG. */
export function overlay(parts: Parts, isLevel: boolean, theme: Theme): Plugin<ChartType> {
  const lanes = Math.max(parts.data.length, 1);
  const areNamesAbove = ({ width, height }: { width: number; height: number }): boolean =>
    isLevel && width < NARROW && height / parts.labels.length >= rowHeight(lanes);
  return {
    id: 'perfhub',
    beforeLayout(chart) {
      const { ctx, options, width } = chart;
      if (!isLevel || !options.layout || !options.scales?.y) return;
      const isAbove = areNamesAbove(chart);
      options.scales.y.display = !isAbove;
      ctx.font = fontOf(options);
      const room = parts.data
        .flat()
        .reduce((most, datum) => Math.max(most, datum ? ctx.measureText(readingOf(datum)).width : 0), 0);
      options.layout.padding = { top: isAbove ? 12 : 6, right: Math.min(room + 14, width / 3) };
    },
    // Dots stand in for bars on a log axis, and so each series needs a lane of its own in a row.
    afterDatasetUpdate({ chartArea }, { index, meta }) {
      if (!isLevel || parts.type === 'bar') return;
      const lane = (barShare(lanes) * chartArea.height) / parts.labels.length / lanes;
      for (const dot of meta.data) dot.y += (index - (lanes - 1) / 2) * lane;
    },
    beforeDraw({ ctx, width, height }) {
      ctx.save();
      ctx.fillStyle = theme.surface;
      ctx.fillRect(0, 0, width, height);
      ctx.restore();
    },
    afterDatasetsDraw(chart) {
      const { ctx, chartArea, scales } = chart;
      const values = isLevel ? scales.x : scales.y;
      if (!values) return;
      const hasRoom = chartArea.height / parts.data.flat().length >= 12;
      const pixelOf = (value: number): number => values.getPixelForValue(parts.onAxis(value));
      ctx.save();
      Object.assign(ctx, { strokeStyle: theme.text, lineWidth: 1.2, textAlign: 'left', textBaseline: 'middle' });
      ctx.font = fontOf(chart.options);
      const caption = captioner(ctx, chart.width, theme);
      const row = chartArea.height / parts.labels.length;
      for (const [index, label] of areNamesAbove(chart) ? parts.rowNames.entries() : [])
        write(ctx, brief(label), chartArea.left, chartArea.top + (index + (1 - barShare(lanes)) / 2) * row - 7, theme);
      for (const [dataset, data] of parts.data.entries()) {
        if (!chart.isDatasetVisible(dataset) || (!isLevel && data.length > MAX_WHISKERS)) continue;
        for (const [index, { x, y }] of chart.getDatasetMeta(dataset).data.entries()) {
          const datum = data[index];
          if (!datum) continue;
          const place: Place = (value, aside) => (isLevel ? [pixelOf(value), y + aside] : [x + aside, pixelOf(value)]);
          if (datum.value !== null) drawSpread(ctx, datum, place, parts.type === 'bar', theme);
          if (isLevel && hasRoom) {
            const end = Math.max(pixelOf(0), ...drawnValues(datum).map(pixelOf));
            const words = readingOf(datum);
            write(ctx, words, Math.min(end + 11, chart.width - ctx.measureText(words).width - 2), y, theme);
          } else if (data.length <= MAX_CAPTIONS) {
            caption([parts.namesPoints && datum.label, datum.note].filter(Boolean).join(', '), x, y);
          }
        }
      }
      let labelledTo = Number.NEGATIVE_INFINITY;
      for (const rule of parts.rules.toSorted((a, b) => a.x - b.x)) {
        const x = scales.x?.getPixelForValue(rule.x) ?? 0;
        ctx.setLineDash(rule.dash);
        segment(ctx, [x, chartArea.top], [x, chartArea.bottom]);
        ctx.setLineDash([]);
        const words = brief(rule.label);
        const { width } = ctx.measureText(words);
        const left = x + 4 + width > chart.width ? Math.max(x - 4 - width, 0) : x + 4;
        if (left < labelledTo) continue;
        write(ctx, words, left, chartArea.bottom - 9, theme);
        labelledTo = left + width + 8;
      }
      ctx.restore();
    },
  };
}
