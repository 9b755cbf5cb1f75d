import type { Chart } from '../chart.ts';
import { notesOf } from '../notes.ts';
import type { Drawing, Viewport } from './drawing.ts';
import { escaped } from './markup.ts';
import type { Caption, Grid } from './sheet.ts';
import { sheetOf } from './sheets.ts';

export { standaloneChart } from './file.ts';

/** The least width of each drawing. `chart.css` switches from the narrow one to the `medium` or `wide` one there. */
export const WIDTHS = { mini: 230, narrow: 270, medium: 330, wide: 560 };

/** An id that is safe inside `url(#…)`, and differs wherever `id` does. */
const safeId = (id: string): string => `ph-${id.replace(/[^a-zA-Z\d-]/g, (char) => `_${char.charCodeAt(0)}_`)}`;

/** Percentages refer to the box inside the padding, so the plot stretches while its margins keep their size. */
const fluid = ({ markup, height, left, right }: Drawing, size: string, name: string): string =>
  `<svg class="ph-chart-${size}" role="img" ${name} width="100%" height="${Math.ceil(height)}" style="padding:0 ${right}px 0 ${left}px">${markup}</svg>`;

const nameOf = (chart: Chart, id: string): string =>
  `aria-label="${escaped(chart.title)}" aria-describedby="${id}-about"`;

const about = (chart: Chart, id: string): string =>
  `<span id="${id}-about" hidden>${escaped(chart.description)}</span>`;

/** An address may come from a data file, so it is a link only if it leads to the web or within the site. */
const linked = (words: string, href?: string): string =>
  href && /^(https?:\/\/|[^:]*([/?#]|$))/i.test(href)
    ? `<a href="${escaped(href)}">${escaped(words)}</a>`
    : escaped(words);

function captionLine(captions: readonly Caption[] = []): string {
  const items = captions.map(
    ({ label, href, change }) => `<span${change ? ` class="ph-c-${change}"` : ''}>${linked(label, href)}</span>`,
  );
  return items.length > 0 ? `<p class="ph-chart-captions">${items.join(' ')}</p>` : '';
}

/** Panels whose labels have no room beside their marks are drawn a second time, for columns that give them some. */
function gridOf(grid: Grid, id: string, targets: Viewport['targets']): string {
  const panels = grid.panels({ width: grid.width, mini: false, id: `${id}_panel`, targets });
  const roomier = panels.some(({ drawing }) => drawing.isCramped)
    ? grid.panels({ width: WIDTHS.medium, mini: false, id: `${id}_medium`, targets })
    : [];
  const cells = panels.map(({ title, href, aside, drawing, captions }, index) => {
    const name = `aria-label="${escaped(title)}"`;
    const medium = roomier[index]?.drawing;
    const drawings =
      medium && !medium.isCramped
        ? `<div class="ph-chart">${fluid(drawing, 'small', name)}${fluid(medium, 'medium', name)}</div>`
        : fluid(drawing, 'any', name);
    const words = linked(title, href).replace(/(?<=^[^<]*|">[^<]*)[/_](?=[^<])/g, '$&<wbr/>');
    return `<div><p><b>${words}</b>${aside ? ` <span>${escaped(aside)}</span>` : ''}</p>${drawings}${captionLine(captions)}</div>`;
  });
  const width = roomier.some(({ drawing }) => !drawing.isCramped) ? WIDTHS.medium : grid.width;
  return `<div class="ph-panels" style="--least:${width}px">${cells.join('')}</div>`;
}

/**
 * A chart for a page that has `chart.css`, with its notes. The page prints the title. `id` is unique on the page.
 * Explore passes `targets`, to learn where the points are.
 */
export function inlineChart(chart: Chart, id: string, targets?: Viewport['targets']): string {
  const { draw, grid, captions } = sheetOf(chart);
  const prefix = safeId(id);
  const name = nameOf(chart, prefix);
  const at = (size: 'narrow' | 'wide'): Drawing =>
    draw({ width: WIDTHS[size], mini: false, id: `${prefix}_${size}`, targets });
  const narrow = at('narrow');
  const drawings = narrow.suitsAnyWidth
    ? fluid(narrow, 'any', name)
    : fluid(narrow, 'narrow', name) + fluid(at('wide'), 'wide', name);
  const notes = notesOf(chart);
  const under = notes.length > 0 ? `<p class="ph-chart-notes">${notes.map(escaped).join('<br>')}</p>` : '';
  return `<div class="ph-chart">${drawings}${about(chart, prefix)}${grid ? gridOf(grid, prefix, targets) : ''}${captionLine(captions)}${under}</div>`;
}

/** A small, quiet chart for a card. It makes sure to show the data whose subjects are in `focus`. */
export function miniChart(chart: Chart, id: string, focus: readonly string[] = []): string {
  const prefix = `${safeId(id)}_mini`;
  const drawing = sheetOf(chart).draw({ width: WIDTHS.mini, mini: true, id: `${prefix}_mini`, focus });
  return `<div class="ph-chart">${fluid(drawing, 'mini', nameOf(chart, prefix))}${about(chart, prefix)}</div>`;
}
