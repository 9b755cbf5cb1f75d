import { max, range } from 'd3-array';
import type { Chart } from '../chart.ts';
import { notesOf } from '../notes.ts';
import type { Theme } from '../palette.ts';
import { type Block, type Drawing, gap, moved, paragraph, remark, stacked } from './drawing.ts';
import { fileStyle } from './file-style.ts';
import { escaped } from './markup.ts';
import type { Grid, Panel } from './sheet.ts';
import { sheetOf } from './sheets.ts';
import { phrases, type Span } from './text.ts';

const WIDTH = 680;
const MARGIN = 20;
const TITLE_SCALE = 1.28;
const PANEL_GAP = 20;

/** A drawing at a fixed width. */
const fixed = ({ markup, height, left, right }: Drawing, width: number): Block => ({
  markup: `<svg x="${left}" width="${width - left - right}" height="${height}" overflow="visible">${markup}</svg>`,
  height,
});

function panelTitle({ title, aside = '' }: Panel, width: number): Block {
  const spans: Span[] = [
    { text: title, style: 'strong' },
    { text: aside, style: 'quiet' },
  ];
  return paragraph(phrases(spans, width, 3), 0);
}

function gridRows(grid: Grid): Block[] {
  const columns = Math.floor((WIDTH + PANEL_GAP) / (grid.width + PANEL_GAP));
  const width = Math.floor((WIDTH + PANEL_GAP) / columns) - PANEL_GAP;
  const panels = grid.panels({ width, mini: false, id: 'ph_panel' });
  return range(0, panels.length, columns).map((start) => {
    const row = panels.slice(start, start + columns);
    const titleHeight = max(row, (panel) => panelTitle(panel, width).height) ?? 0;
    const cells = row.map((panel) =>
      stacked([
        gap(12),
        { ...panelTitle(panel, width), height: titleHeight },
        fixed(panel.drawing, width),
        ...panel.captions.map(({ label }) => remark(label, width, 0)),
      ]),
    );
    return {
      markup: cells.map(({ markup }, column) => moved(markup, column * (width + PANEL_GAP), 0)).join(''),
      height: max(cells, ({ height }) => height) ?? 0,
    };
  });
}

/**
 * A whole .svg file. It brings its own background, so it reads on a page of any colour, and it follows the reader's
 * colour scheme. With a `theme` it is for a picture that has that theme's background already.
 */
export function standaloneChart(chart: Chart, theme?: Theme): string {
  const { draw, grid } = sheetOf(chart);
  const notes = notesOf(chart);
  const title = paragraph(phrases([{ text: chart.title, style: 'strong' }], WIDTH / TITLE_SCALE, 3), 0);
  const content = stacked([
    {
      markup: `<g transform="scale(${TITLE_SCALE})">${title.markup}</g>`,
      height: Math.ceil(title.height * TITLE_SCALE),
    },
    gap(6),
    fixed(draw({ width: WIDTH, mini: false, id: 'ph_file' }), WIDTH),
    ...(grid ? gridRows(grid) : []),
    gap(notes.length > 0 ? 6 : 0),
    ...notes.map((note) => remark(note, WIDTH, 0)),
  ]);
  const width = WIDTH + 2 * MARGIN;
  const height = Math.ceil(content.height) + 2 * MARGIN - 8;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" class="ph-c-file" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">` +
    `<title>${escaped(chart.title)}</title><desc>${escaped(chart.description)}</desc><style>${fileStyle(theme)}</style>` +
    (theme ? '' : `<rect class="ph-c-card" x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="8"/>`) +
    `<g transform="translate(${MARGIN} ${MARGIN - 4})">${content.markup}</g></svg>\n`
  );
}
