import { quantile } from 'd3-array';
import { countOf } from '../../base/text.ts';
import type { Names } from '../names.ts';
import { HATCH_SIZE, hatchOf } from '../symbols.ts';
import type { Tip } from '../tips.ts';
import { fittedNames } from './fitted-names.ts';
import { colourClass, group, px, text } from './markup.ts';
import { LINE_HEIGHT, type Phrase, phrases, widthOf } from './text.ts';

/** What a panel has in common with the others. */
export interface PanelFit {
  /** False where one heading over all the panels names their axes. */
  isTitled: boolean;
  names: Names;
  /** What the value axis and the x axis must hold, where they are shared. */
  values?: number[];
  places?: number[];
  /** The least margins. */
  left: number;
  right: number;
  isCramped?: boolean;
}

/** A point that Explore can tell of, and its place in the plot. */
export interface PlotTarget {
  at: number;
  y: number;
  tip(): Tip;
}

export interface Viewport {
  /** The least width at which the drawing is shown. */
  width: number;
  /** A card's small chart: few labels, and no axes. */
  mini: boolean;
  /** Starts every id in the drawing. */
  id: string;
  /** On a card, the subjects of the data that its sentence is about. */
  focus?: readonly string[];
  panel?: PanelFit;
  /** Takes note of a row of points, and returns the markup by which it will find the plot's top edge. */
  targets?(of: 'bands' | 'points', row: () => PlotTarget[]): string;
}

/** Markup that starts at y = 0. */
export interface Block {
  markup: string;
  height: number;
}

/** A plot, with the margins in pixels that its labels hang into. */
export interface Drawing extends Block {
  left: number;
  right: number;
  /** A second drawing for wide pages would add much weight and little else. */
  suitsAnyWidth?: boolean;
  /** Labels stand above their bands, for want of room beside them. */
  isCramped?: boolean;
}

/** An entry of a legend. The swatch is in pixels, around the origin. */
export interface Key {
  swatch: string;
  swatchWidth: number;
  label: string;
}

export const gap = (height: number): Block => ({ markup: '', height });

export const moved = (markup: string, x: number, y: number): string =>
  x || y ? group(`transform="translate(${px(x)} ${px(y)})"`, markup) : markup;

export function stacked(blocks: readonly Block[]): Block {
  let markup = '';
  let height = 0;
  for (const block of blocks) {
    markup += moved(block.markup, 0, height);
    height += block.height;
  }
  return { markup, height };
}

/** Lines of text that start `left` pixels before the plot. */
export const paragraph = (lines: readonly Phrase[], left: number): Block => ({
  markup: lines.map((line, index) => text(0, -left, (index + 0.5) * LINE_HEIGHT, line.markup)).join(''),
  height: lines.length * LINE_HEIGHT,
});

export const remark = (words: string, width: number, left: number, most = 5): Block =>
  paragraph(phrases([{ text: words, style: 'quiet' }], width, most), left);

/** The value axis' title, what it is broken down by, and which way is better. */
export function heading(title: string, by: string, aside: string, viewport: Viewport, left: number): Block {
  const spans = [
    { text: title, style: viewport.mini ? 'plain' : 'strong' },
    { text: by && `by ${by}`, style: 'plain' },
    { text: aside && `(${aside})`, style: 'quiet' },
  ] as const;
  return paragraph(phrases(spans, viewport.width, viewport.mini ? 1 : 2), left);
}

/** A drawing of words alone, which needs no margins. */
export const flush = (blocks: readonly Block[]): Drawing => ({ ...stacked(blocks), left: 0, right: 0 });

/** One of `count` panels under its title, for a card. */
export function firstOf(title: string, drawing: Drawing, count: number, { width }: Viewport): Drawing {
  const name = paragraph(phrases([{ text: title, style: 'strong' }], width, 2), drawing.left);
  const more = remark(count > 1 ? `and ${countOf(count - 1, 'more panel')}` : '', width, drawing.left);
  return { ...drawing, ...stacked([name, drawing, more]) };
}

const KEY_GAP = 14;
const KEY_HEIGHT = 19;

/** Keys in rows, as many to a row as fit. */
export function legend(keys: readonly Key[], viewport: Viewport, left: number): Block {
  let markup = '';
  let x = 0;
  let y = 0;
  const indents = keys.map(({ swatchWidth }) => swatchWidth + 5);
  const linesOf = fittedNames(
    keys.map(({ label }) => label),
    viewport.width - Math.max(0, ...indents),
    viewport.mini ? 1 : 2,
  );
  for (const { swatch, swatchWidth, label } of keys) {
    const indent = swatch ? swatchWidth + 5 : 0;
    const lines = linesOf(label);
    const width = lines.length > 1 ? viewport.width : indent + (lines[0]?.width ?? 0);
    if (x > 0 && x + width > viewport.width) [x, y] = [0, y + KEY_HEIGHT];
    markup += moved(swatch, x - left + swatchWidth / 2, y + KEY_HEIGHT / 2);
    for (const [index, line] of lines.entries()) {
      if (index > 0) y += LINE_HEIGHT;
      markup += text(0, x - left + indent, y + KEY_HEIGHT / 2, line.markup);
    }
    x += width + KEY_GAP;
  }
  return { markup, height: keys.length > 0 ? y + KEY_HEIGHT : 0 };
}

/** What the numbers from 1 stand for, in as many columns as fit. */
export function numberKey(names: readonly string[], { width }: Viewport, left: number): Block {
  if (names.length === 0) return gap(0);
  const indent = widthOf(`${names.length}`, true) + 6;
  // The longest few may take a second line.
  const usual = quantile(names, 0.75, (name) => widthOf(name)) ?? 0;
  const columns = Math.max(1, Math.floor((width + KEY_GAP) / (indent + usual + KEY_GAP)));
  const rows = Math.ceil(names.length / columns);
  const columnWidth = (width + KEY_GAP) / columns;
  const linesOf = fittedNames(names, columnWidth - KEY_GAP - indent, 3);
  let markup = '';
  let height = 0;
  let y = 0;
  for (const [index, name] of names.entries()) {
    if (index % rows === 0) y = 6;
    const x = Math.floor(index / rows) * columnWidth + indent - left;
    markup += text(0, x - 6, y + LINE_HEIGHT / 2, `<tspan class="ph-c-strong">${index + 1}</tspan>`, 'end');
    for (const line of linesOf(name)) {
      markup += text(0, x, y + LINE_HEIGHT / 2, line.markup);
      y += LINE_HEIGHT;
    }
    height = Math.max(height, y);
  }
  return { markup, height };
}

/** The fill of a colour, with its hatching, as a pattern with this id. */
export function pattern(id: string, colour: number): string {
  const size = `width="${HATCH_SIZE}" height="${HATCH_SIZE}"`;
  const hatch = hatchOf(colour) && `<path class="ph-c-hatch" d="${hatchOf(colour)}"/>`;
  return `<pattern id="${id}" ${size} patternUnits="userSpaceOnUse"><rect class="ph-c-bar ${colourClass({ colour })}" ${size}/>${hatch}</pattern>`;
}
