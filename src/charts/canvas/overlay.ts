import type { Plugin } from 'chart.js';
import type { Datum } from '../chart.ts';
import { levelSpread, type SpreadMark, uprightSpread } from '../lower/spread.ts';
import { paintOf } from '../lower/xy.ts';
import { RADII } from '../marks/dot.ts';
import type { XY } from '../marks/mark.ts';
import { isBlot } from '../marks/place.ts';
import { CAP } from '../marks/rule.ts';
import type { Theme } from '../palette.ts';
import { drawnValues } from '../scale.ts';
import { barShare, brief, type ChartType, cssColour, type Parts, rowHeight } from './parts.ts';

type Context = CanvasRenderingContext2D;
/** From a mark's terms to a place on the canvas. */
type Place = (point: XY) => XY;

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

/** Paints the same whiskers and rounds that the SVG has. */
function paintMark(context: Context, mark: SpreadMark, place: Place, theme: Theme): void {
  const [dx, dy] = mark.nudge ?? [0, 0];
  const at = (point: XY, right = 0, down = 0): XY => {
    const [x, y] = place(point);
    return [x + dx + right, y + dy + down];
  };
  const colour = cssColour(mark, theme);
  context.save();
  if (mark.type === 'rule') {
    const [from, to] = [at(mark.from), at(mark.to)];
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.4 });
    const [right, down] = from[1] === to[1] ? [0, CAP] : [CAP, 0];
    if (!isBlot([from, to], mark.shortest ?? 1)) {
      segment(context, from, to);
      for (const end of mark.look === 'arm' ? [mark.to] : [mark.from, mark.to])
        segment(context, at(end, -right, -down), at(end, right, down));
    }
  } else if (
    !isBlot(
      mark.points.map((point) => at(point)),
      mark.shortest,
    )
  ) {
    Object.assign(context, { fillStyle: colour, globalAlpha: 0.55 });
    for (const point of mark.points) {
      context.beginPath();
      context.arc(...at(point), RADII.sample, 0, 2 * Math.PI);
      context.fill();
    }
  }
  context.restore();
}

function write(context: Context, words: string, x: number, y: number, theme: Theme): void {
  context.save();
  Object.assign(context, { strokeStyle: theme.surface, fillStyle: theme.text, lineWidth: 4, lineJoin: 'round' });
  context.strokeText(words, x, y);
  context.fillText(words, x, y);
  context.restore();
}

/** Writes beside points: above, else below, else not at all, so that no two captions overlap. The tooltip has them all. */
function captioner(context: Context, right: number, theme: Theme): (text: string, x: number, y: number) => void {
  const taken: { left: number; right: number; y: number }[] = [];
  return (text, x, y) => {
    if (text === '') return;
    const words = brief(text);
    const { width } = context.measureText(words);
    const left = x + 11 + width <= right - 2 ? x + 11 : Math.max(x - width, 0);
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

/** Draws what Chart.js has no element for: whiskers, rounds, bars' values, rules, and the background. */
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
      const labelWidth = parts.data
        .flat()
        .reduce((most, datum) => Math.max(most, datum ? ctx.measureText(readingOf(datum)).width : 0), 0);
      options.layout.padding = { top: isAbove ? 12 : 6, right: Math.min(labelWidth + 14, width / 3) };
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
      const doLabelsFit = chartArea.height / parts.data.flat().length >= 12;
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
        for (const [index, element] of chart.getDatasetMeta(dataset).data.entries()) {
          const datum = data[index];
          if (!datum) continue;
          const { x, y } = element;
          const half = Number(element.getProps(['height']).height ?? 0) / 2;
          const place: Place = ([across, up]) => (isLevel ? [pixelOf(across), y - up * half] : [x, pixelOf(up)]);
          const paint = paintOf(parts.paints[dataset] ?? {}, datum);
          const marks = isLevel ? levelSpread(datum, parts.type === 'bar') : uprightSpread(datum, 0, 0, paint);
          for (const mark of datum.value === null ? [] : marks) paintMark(ctx, { ...paint, ...mark }, place, theme);
          if (isLevel && doLabelsFit) {
            const end = Math.max(pixelOf(0), ...drawnValues(datum).map(pixelOf));
            const words = readingOf(datum);
            write(ctx, words, Math.min(end + 11, chart.width - ctx.measureText(words).width - 2), y, theme);
          } else if (data.length <= MAX_CAPTIONS && !datum.beaten) {
            caption([parts.nameOf?.(datum.label), datum.note].filter(Boolean).join(', '), x, y);
          }
        }
      }
      let labelledTo = Number.NEGATIVE_INFINITY;
      for (const rule of parts.rules.toSorted((a, b) => a.x - b.x)) {
        const x = scales.x?.getPixelForValue(rule.x) ?? 0;
        ctx.strokeStyle = cssColour(rule, theme);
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
