import { type Chart, isCanvasChart } from '../chart.ts';
import { finite } from '../points.ts';
import { drawBars } from './bars.ts';
import { type Drawing, gap, paragraph, remark, stacked, type Viewport } from './drawing.ts';
import { FILE_STYLE } from './file-style.ts';
import { escaped } from './markup.ts';
import { drawStack } from './stack.ts';
import { phrases } from './text.ts';
import { drawXY } from './xy.ts';

/** The least width of each drawing. `chart.css` switches from the narrow one to the wide one at `wide`. */
export const WIDTHS = { mini: 230, narrow: 270, wide: 560, file: 680 };

const FILE_MARGIN = 20;
const TITLE_SCALE = 1.28;

function draw(whole: Chart, viewport: Viewport): Drawing {
  if (!isCanvasChart(whole)) return { ...remark(whole.description, viewport.width, 0), left: 0, right: 0 };
  const chart = finite(whole);
  if (chart.kind === 'bar') return drawBars(chart, viewport);
  return chart.kind === 'stack' ? drawStack(chart, viewport) : drawXY(chart, viewport);
}

/** An id that is safe inside `url(#…)`, and differs wherever `id` does. */
const safeId = (id: string): string => `ph-${id.replace(/[^a-zA-Z\d-]/g, (char) => `_${char.charCodeAt(0)}_`)}`;

/** Percentages refer to the box inside the padding, so the plot stretches while its margins keep their size. */
function fluid(chart: Chart, { markup, height, left, right }: Drawing, size: string, id: string): string {
  const name = `role="img" aria-label="${escaped(chart.title)}" aria-describedby="${id}-about"`;
  return `<svg class="ph-chart-${size}" ${name} width="100%" height="${Math.ceil(height)}" style="padding:0 ${right}px 0 ${left}px">${markup}</svg>`;
}

const drawAt = (chart: Chart, size: keyof typeof WIDTHS, id: string): Drawing =>
  draw(chart, { width: WIDTHS[size], mini: size === 'mini', id: `${id}_${size}` });

const about = (chart: Chart, id: string): string =>
  `<span id="${id}-about" hidden>${escaped(chart.description)}</span>`;

/** A chart for a page that has `chart.css`, with its notes. The page prints the title. `id` is unique on the page. */
export function inlineChart(chart: Chart, id: string): string {
  const prefix = safeId(id);
  const narrow = drawAt(chart, 'narrow', prefix);
  const drawings = narrow.suitsAnyWidth
    ? fluid(chart, narrow, 'any', prefix)
    : fluid(chart, narrow, 'narrow', prefix) + fluid(chart, drawAt(chart, 'wide', prefix), 'wide', prefix);
  const notes = chart.notes.length > 0 ? `<p class="ph-chart-notes">${chart.notes.map(escaped).join('<br>')}</p>` : '';
  return `<div class="ph-chart">${drawings}${about(chart, prefix)}${notes}</div>`;
}

/** A small, quiet chart for a card. */
export function miniChart(chart: Chart, id: string): string {
  const prefix = `${safeId(id)}_mini`;
  return `<div class="ph-chart">${fluid(chart, drawAt(chart, 'mini', prefix), 'mini', prefix)}${about(chart, prefix)}</div>`;
}

/** A whole .svg file. It brings its own background, so it reads on a page of any colour. */
export function standaloneChart(chart: Chart): string {
  const width = WIDTHS.file;
  const { markup, height, left, right } = drawAt(chart, 'file', 'ph');
  const title = paragraph(phrases([{ text: chart.title, style: 'strong' }], width / TITLE_SCALE, 3), 0);
  const content = stacked([
    {
      markup: `<g transform="scale(${TITLE_SCALE})">${title.markup}</g>`,
      height: Math.ceil(title.height * TITLE_SCALE),
    },
    gap(6),
    {
      markup: `<svg x="${left}" width="${width - left - right}" height="${height}" overflow="visible">${markup}</svg>`,
      height,
    },
    gap(chart.notes.length > 0 ? 6 : 0),
    ...chart.notes.map((note) => remark(note, width, 0)),
  ]);
  const fullWidth = width + 2 * FILE_MARGIN;
  const fullHeight = Math.ceil(content.height) + 2 * FILE_MARGIN - 8;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" class="ph-c-file" role="img" width="${fullWidth}" height="${fullHeight}" viewBox="0 0 ${fullWidth} ${fullHeight}">` +
    `<title>${escaped(chart.title)}</title><desc>${escaped(chart.description)}</desc><style>${FILE_STYLE}</style>` +
    `<rect class="ph-c-card" x=".5" y=".5" width="${fullWidth - 1}" height="${fullHeight - 1}" rx="8"/>` +
    `<g transform="translate(${FILE_MARGIN} ${FILE_MARGIN - 4})">${content.markup}</g></svg>\n`
  );
}
