import { max } from 'd3-array';
import type { Band } from '../chart.ts';
import type { Viewport } from './drawing.ts';
import { fittedNames } from './fitted-names.ts';
import { type Anchor, text } from './markup.ts';
import { LINE_HEIGHT, type Phrase, widest, wrap } from './text.ts';
import type { Frame } from './ticks.ts';

// The band scale: where each band lies, with its label and its value. Its marks are not drawn here.

const GUTTER = 10;
/** Labels go beside the bands only if the plot keeps this much of the width. */
const MIN_PLOT = 0.42;
const MIN_PANEL_PLOT = 0.25;
/** Among very many bands, a second line for each label would cost screens. */
const MIN_DENSE_PLOT = 0.33;
/** With more bands than these they get thinner, and then as thin as their labels allow. */
const MANY = 12;
const DENSE = 40;
const VERY_DENSE = 100;
/** The space under a band that its rounds take. */
const ROUNDS_LANE = 8;
/** About a screen. The scale is repeated after each. */
const SCREEN = 760;
const RULER_HEIGHT = 28;

export interface Entry extends Pick<Band, 'label' | 'heading'> {
  reading: Phrase[];
  /** Where its marks end. */
  end: number;
}

/** How much height the bands ask for. */
export interface Build {
  thickness?: number;
  hasRounds: boolean;
}

export interface Layout {
  frame: Frame;
  /** Each band's middle. */
  places: { y: number; thickness: number }[];
  /** The heights between which an upright line runs through no words. */
  stretches: [from: number, to: number][];
  /** The heights at which there is room for the scale again. */
  rulers: number[];
  words: string;
  height: number;
  /** Whether more width would change nothing but the plot's. */
  isAtEase: boolean;
}

const lines = (phrase: readonly Phrase[], at: number, dx: number, top: number, anchor: Anchor): string =>
  phrase.map(({ markup }, index) => text(at, dx, top + (index + 0.5) * LINE_HEIGHT, markup, anchor)).join('');

const headingsOf = (entries: readonly Entry[]): string[] =>
  entries.map(({ heading }) => heading).filter((heading) => heading !== undefined);

/** Whether the scale is due before a band: a screen after the last, between groups, and not just before the end. */
function isRulerDue(entries: readonly Entry[], index: number, y: number, rulers: readonly number[]): boolean {
  const startsGroup = entries[index]?.heading !== undefined || entries[0]?.heading === undefined;
  return startsGroup && y - (rulers.at(-1) ?? 0) > SCREEN && entries.length - index > MANY;
}

function sizesBeside(
  count: number,
  isGrouped: boolean,
  { mini, panel }: Viewport,
  build: Build,
): [thickness: number, spacing: number] {
  if (mini) return [12, 4];
  const usual = count > VERY_DENSE ? 10 : count > DENSE ? 11 : count > MANY || panel ? 14 : isGrouped ? 18 : 22;
  const spacing = count > DENSE || panel || isGrouped ? 6 : Math.max(usual / 2, 8);
  return [build.thickness ?? usual, Math.max(spacing, build.hasRounds ? ROUNDS_LANE : 0)];
}

/** Labels of up to `most` lines to the left of the bands, and values at their ends. Null if that leaves too little plot. */
export function beside(entries: Entry[], viewport: Viewport, build: Build, most: number): Layout | null {
  if (entries.some(({ reading }) => reading.length > 1)) return null;
  const { panel, mini } = viewport;
  const names = entries.map(({ label }) => label);
  const labelWidth = Math.min(widest(names), viewport.width * (most > 1 ? 0.3 : panel ? 0.48 : 0.42));
  if (names.some((name) => wrap(name, labelWidth, most + 1).length > most)) return null;
  const headings = headingsOf(entries);
  const headingWidth = widest(headings, true);
  const headsRow = headingWidth > 0 && headingWidth + labelWidth < viewport.width * 0.3 && !mini;
  const left = Math.max(Math.ceil(labelWidth + GUTTER + (headsRow ? headingWidth + 2 * GUTTER : 0)), panel?.left ?? 0);
  const rest = viewport.width - left;
  const width = entries.reduce(
    (least, { reading, end }) =>
      Math.min(least, Math.floor((rest - GUTTER - (reading[0]?.width ?? 0)) / (end || 1e-9))),
    rest - Math.max(2, panel?.right ?? 0),
  );
  const isDense = entries.length > DENSE && viewport.width >= 400;
  if (width < viewport.width * (panel || mini ? MIN_PANEL_PLOT : isDense ? MIN_DENSE_PLOT : MIN_PLOT)) return null;

  const labelOf = fittedNames(names, labelWidth, most);
  const headingOf = fittedNames(headings, viewport.width, mini ? 1 : 2, 'strong');
  const [thickness, spacing] = sizesBeside(entries.length, headings.length > 0, viewport, build);
  const places: Layout['places'] = [];
  const stretches: Layout['stretches'] = [];
  const rulers: number[] = [];
  let words = '';
  let from = 0;
  let y = 0;
  /** Leaves room across the whole plot, where upright lines stop. */
  const interrupt = (height: number): void => {
    if (y > from) stretches.push([from, y]);
    y += height;
    from = y;
  };
  for (const [index, { heading, label: name, reading, end }] of entries.entries()) {
    const label = labelOf(name);
    const height = Math.max(thickness + spacing, label.length > 1 ? label.length * LINE_HEIGHT + 4 : 0);
    if (isRulerDue(entries, index, y, rulers)) {
      rulers.push(y);
      interrupt(RULER_HEIGHT);
    }
    if (heading !== undefined) {
      const head = headingOf(heading);
      const before = index === 0 ? 0 : mini ? 2 : 10;
      words += lines(head, 0, -left, y + before + (headsRow ? (height - LINE_HEIGHT) / 2 : 0), 'start');
      if (headsRow) y += before;
      else interrupt(before + head.length * LINE_HEIGHT + 1);
    }
    words += lines(label, 0, -GUTTER, y + (height - label.length * LINE_HEIGHT) / 2, 'end');
    words += lines(reading, end, GUTTER - 2, y + (height - LINE_HEIGHT) / 2, 'start');
    places.push({ y: y + height / 2, thickness });
    y += height;
  }
  interrupt(0);
  const isAtEase = most === 1 && headingWidth <= viewport.width;
  return { frame: { left, right: rest - width, width }, places, stretches, rulers, words, height: y, isAtEase };
}

/** Each label and value above its band, which then has the whole width. */
export function above(entries: Entry[], viewport: Viewport, build: Build, margin: number): Layout {
  const { mini } = viewport;
  const width = viewport.width - 2 * margin;
  const isDense = entries.length > DENSE;
  const thickness = mini ? 8 : (build.thickness ?? (isDense ? 7 : entries.length > MANY ? 10 : 16));
  const spacing = isDense ? 4 : mini ? 5 : 9;
  const readingWidth = ({ reading }: Entry): number => (reading[0]?.width ?? 0) + GUTTER;
  // A series' name comes again in every group, so it makes do with the line that its value is on.
  const isRepeated = (isDense || mini) && headingsOf(entries).length > 0;
  const labelWidth = isRepeated ? Math.max(width - (max(entries, readingWidth) ?? 0), width / 2) : width;
  const labelOf = fittedNames(
    entries.map(({ label }) => label),
    labelWidth,
    isRepeated ? 1 : mini ? 2 : 3,
  );
  const headingOf = fittedNames(headingsOf(entries), viewport.width, mini ? 1 : 2, 'strong');
  const places: Layout['places'] = [];
  const stretches: Layout['stretches'] = [];
  const rulers: number[] = [];
  let words = '';
  let y = 0;
  for (const [index, entry] of entries.entries()) {
    const { heading, label, reading } = entry;
    if (isRulerDue(entries, index, y, rulers)) {
      rulers.push(y);
      y += RULER_HEIGHT;
    }
    const head = heading === undefined ? [] : headingOf(heading);
    if (head.length > 0 && index > 0 && !mini) y += 8;
    words += lines(head, 0, -margin, y, 'start');
    y += head.length * LINE_HEIGHT;
    const name = labelOf(label);
    words += lines(name, 0, 0, y, 'start');
    const sharesLine = name.length > 0 && (name.at(-1)?.width ?? 0) + readingWidth(entry) <= width;
    y += (name.length - (sharesLine ? 1 : 0)) * LINE_HEIGHT;
    words += lines(reading, 1, 0, y, 'end');
    y += reading.length * LINE_HEIGHT + (isDense ? 1 : 2);
    stretches.push([y - 2, y + thickness + 2]);
    places.push({ y: y + thickness / 2, thickness });
    y += thickness + spacing;
  }
  const frame = { left: margin, right: margin, width };
  return { frame, places, stretches, rulers, words, height: Math.max(y - spacing + 5, 0), isAtEase: false };
}
