import type { Band } from '../chart.ts';
import type { Scale } from '../scale.ts';
import type { Viewport } from './drawing.ts';
import { group, line, rect, text } from './markup.ts';
import { LINE_HEIGHT, type Phrase, phrases, widest } from './text.ts';
import type { Frame } from './ticks.ts';

// The band scale: where each band lies, with its label and its value. Its marks are not drawn here.

const GUTTER = 10;
/** Labels go beside the bars only if the bars keep this much of the width. */
const MIN_PLOT = 0.45;
const MIN_PANEL_PLOT = 0.28;

export interface Entry extends Band {
  reading: Phrase[];
  /** Where its marks end. */
  end: number;
}

export interface Layout {
  frame: Frame;
  /** Each band's middle. */
  places: { y: number; thickness: number }[];
  backdrop: string;
  /** The heights between which an upright line runs through no words. */
  stretches: [from: number, to: number][];
  words: string;
  height: number;
}

const lines = (phrase: readonly Phrase[], at: number, dx: number, top: number, anchor: 'start' | 'end'): string =>
  phrase.map(({ markup }, index) => text(at, dx, top + (index + 0.5) * LINE_HEIGHT, markup, anchor)).join('');

/** Labels to the left of the bars, and values at their ends. Null if that leaves the bars too short. */
export function beside(entries: Entry[], scale: Scale, viewport: Viewport, own?: number): Layout | null {
  if (entries.some(({ reading }) => reading.length > 1)) return null;
  const { panel } = viewport;
  const labelWidth = Math.min(widest(entries.map((entry) => entry.label)), viewport.width * (panel ? 0.42 : 0.3));
  const headingWidth = widest(
    entries.map((entry) => entry.heading ?? ''),
    true,
  );
  const headsRow = headingWidth > 0 && headingWidth + labelWidth < viewport.width * 0.3 && !viewport.mini;
  const left = Math.max(Math.ceil(labelWidth + GUTTER + (headsRow ? headingWidth + 2 * GUTTER : 0)), panel?.left ?? 0);
  const rest = viewport.width - left;
  const width = entries.reduce(
    (least, { reading, end }) =>
      Math.min(least, Math.floor((rest - GUTTER - (reading[0]?.width ?? 0)) / (end || 1e-9))),
    rest - Math.max(2, panel?.right ?? 0),
  );
  const labels = entries.map((entry) => phrases([{ text: entry.label, style: 'plain' }], labelWidth, 3));
  const mostLines = viewport.width < 400 ? 1 : 2;
  if (width < viewport.width * (panel ? MIN_PANEL_PLOT : MIN_PLOT) || labels.some((label) => label.length > mostLines))
    return null;

  const fullThickness = entries.length > 12 || panel ? 16 : 22;
  const fullSpacing = headingWidth > 0 ? 5 : fullThickness / 2;
  const [thickness, spacing] = viewport.mini ? [12, 4] : [own ?? fullThickness, panel ? 3 : fullSpacing];
  const places: Layout['places'] = [];
  // The axis stops at each heading that crosses it, and so does not run through its letters.
  const stretches = [{ from: 0, to: 0 }];
  let words = '';
  let y = 0;
  for (const [index, { heading: title, reading, end }] of entries.entries()) {
    const label = labels[index] ?? [];
    const height = Math.max(thickness, label.length * LINE_HEIGHT) + spacing;
    if (title !== undefined) {
      const head = phrases([{ text: title, style: 'strong' }], viewport.width, viewport.mini ? 1 : 2);
      if (index > 0) y += viewport.mini ? 2 : 12;
      words += lines(head, 0, -left, headsRow ? y + (height - LINE_HEIGHT) / 2 : y, 'start');
      if (!headsRow) {
        y += head.length * LINE_HEIGHT + 1;
        stretches.push({ from: y, to: y });
      }
    }
    words += lines(label, 0, -GUTTER, y + (height - label.length * LINE_HEIGHT) / 2, 'end');
    words += lines(reading, end, GUTTER - 2, y + (height - LINE_HEIGHT) / 2, 'start');
    places.push({ y: y + height / 2, thickness });
    y += height;
    Object.assign(stretches.at(-1) ?? {}, { to: y });
  }
  const backdrop = viewport.mini
    ? ''
    : group('class="ph-c-grid"', scale.ticks.map(({ at }) => line(at, 0, at, y)).join(''));
  return {
    frame: { left, right: rest - width, width },
    places,
    backdrop,
    stretches: stretches.flatMap(({ from, to }): Layout['stretches'] => (to > from ? [[from, to]] : [])),
    words,
    height: y,
  };
}

/** Each label and value above its bar, which then has the whole width. */
export function above(entries: Entry[], viewport: Viewport, margin: number, own?: number): Layout {
  const width = viewport.width - 2 * margin;
  const thickness = viewport.mini ? 8 : (own ?? 16);
  const places: Layout['places'] = [];
  let words = '';
  let backdrop = '';
  const stretches: Layout['stretches'] = [];
  let y = 0;
  for (const [index, { heading: title, label, reading, datum }] of entries.entries()) {
    const head = phrases([{ text: title ?? '', style: 'strong' }], viewport.width, viewport.mini ? 1 : 2);
    if (head.length > 0 && index > 0 && !viewport.mini) y += 8;
    words += lines(head, 0, -margin, y, 'start');
    y += head.length * LINE_HEIGHT;
    const readingWidth = (reading[0]?.width ?? 0) + GUTTER;
    const labelWidth = viewport.mini ? Math.max(width - readingWidth, width / 2) : width;
    const name = phrases([{ text: label, style: 'plain' }], labelWidth, viewport.mini ? 1 : 3);
    words += lines(name, 0, 0, y, 'start');
    const sharesLine = name.length > 0 && (name.at(-1)?.width ?? 0) + readingWidth <= width;
    y += (name.length - (sharesLine ? 1 : 0)) * LINE_HEIGHT;
    words += lines(reading, 1, 0, y, 'end');
    y += reading.length * LINE_HEIGHT + 2;
    if (datum.value !== null) backdrop += rect(0, 1, y, thickness, 'class="ph-c-track"');
    stretches.push([y - 2, y + thickness + 2]);
    places.push({ y: y + thickness / 2, thickness });
    y += thickness + (viewport.mini ? 5 : 9);
  }
  return { frame: { left: margin, right: margin, width }, places, backdrop, stretches, words, height: y - 4 };
}
