import type { Plugin } from 'chart.js';
import type { Mark } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { valuesOf } from '../scale.ts';
import { brief, type ChartType, type Parts } from './parts.ts';

type Context = CanvasRenderingContext2D;
/** From a value, and pixels to the side of its mark, to a place on the canvas. */
type Place = (value: number, aside: number) => [x: number, y: number];

const MOST_WHISKERS = 300;

function segment(context: Context, from: [number, number], to: [number, number]): void {
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
}

function drawSpread(context: Context, { spread, rounds }: Mark, place: Place, theme: Theme): void {
  if (spread && spread.low !== spread.high) {
    segment(context, place(spread.low, 0), place(spread.high, 0));
    for (const end of [spread.low, spread.high]) segment(context, place(end, -4), place(end, 4));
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

const readingOf = ({ text, note }: Mark): string => brief(note === null ? text : `${text} (${note})`);

/** Draws what Chart.js has no element for: whiskers, rounds, bars' values, rules, and a background for a PNG. */
export function overlay(parts: Parts, isLevel: boolean, theme: Theme): Plugin<ChartType> {
  return {
    id: 'perfhub',
    beforeLayout({ ctx, options, width }) {
      if (!isLevel || !options.layout) return;
      const room = parts.marks
        .flat()
        .reduce((most, mark) => Math.max(most, mark ? ctx.measureText(readingOf(mark)).width : 0), 0);
      options.layout.padding = { top: 6, right: Math.min(room * 1.25 + 10, width / 3) };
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
      const hasRoom = chartArea.height / parts.marks.flat().length >= 12;
      const pixelOf = (value: number): number => values.getPixelForValue(parts.onAxis(value));
      ctx.save();
      Object.assign(ctx, { strokeStyle: theme.text, lineWidth: 1.2, textAlign: 'left', textBaseline: 'middle' });
      ctx.font = `12px ${chart.options.font?.family ?? 'sans-serif'}`;
      for (const [dataset, marks] of parts.marks.entries()) {
        if (!chart.isDatasetVisible(dataset) || (!isLevel && marks.length > MOST_WHISKERS)) continue;
        for (const [index, { x, y }] of chart.getDatasetMeta(dataset).data.entries()) {
          const mark = marks[index];
          if (!mark) continue;
          const place: Place = (value, aside) => (isLevel ? [pixelOf(value), y + aside] : [x + aside, pixelOf(value)]);
          if (mark.value !== null) drawSpread(ctx, mark, place, theme);
          // Several series' dots share a row, where their values would print over each other.
          if (isLevel && hasRoom && (parts.type === 'bar' || parts.marks.length === 1)) {
            const end = Math.max(pixelOf(0), ...valuesOf(mark).map(pixelOf));
            const words = readingOf(mark);
            write(ctx, words, Math.min(end + 8, chart.width - ctx.measureText(words).width - 2), y, theme);
          } else if (mark.note !== null && marks.length <= 24) {
            const words = brief(mark.note);
            write(ctx, words, Math.min(x + 8, chart.width - ctx.measureText(words).width - 2), y - 11, theme);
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
