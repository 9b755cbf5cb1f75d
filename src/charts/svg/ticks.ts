import type { Tick } from '../scale.ts';
import type { Block, Drawing } from './drawing.ts';
import { escaped, group, line, text } from './markup.ts';
import { LINE_HEIGHT, widest, wrap } from './text.ts';

/** The plot's width at the least, and its margins. */
export type Frame = Pick<Drawing, 'left' | 'right'> & { width: number };

interface TickLabel {
  at: number;
  lines: string[];
  /** Keeps a label at either end inside the drawing. */
  shift: number;
  from: number;
  to: number;
  /** 1 where it steps down a line to clear its neighbours. */
  row: number;
}

const CLEARANCE = 8;

function labelOf({ at, text: words }: Tick, frame: Frame, slot: number, most: number): TickLabel {
  const lines = wrap(words, slot, most);
  const half = widest(lines) / 2;
  const x = at * frame.width;
  const centre = Math.min(Math.max(x, half - frame.left), frame.width + frame.right - half);
  return { at, lines, shift: centre - x, from: centre - half, to: centre + half, row: 0 };
}

const clears = (before: TickLabel | undefined, after: TickLabel): boolean =>
  !before || before.to + CLEARANCE <= after.from;

/** Labels that do not touch: all, wrapped or in two rows, or else as many as fit, with the first and the last. */
function fitting(ticks: readonly Tick[], frame: Frame, most: number): TickLabel[] {
  const spacing = ticks.reduce((least, tick, i) => Math.min(least, tick.at - (ticks[i - 1]?.at ?? -1)), 1);
  const slot = spacing * frame.width - CLEARANCE;
  if (slot >= 48 && most > 1) {
    const wrapped = ticks.map((tick) => labelOf(tick, frame, slot, most));
    // A date or a number that is cut in two reads worse than one left out.
    const cutsNumber = wrapped.some(({ lines }) => lines.length > 1 && /^[\d\s.,:/-]+$/.test(lines.join('')));
    if (!cutsNumber && wrapped.every((label, i) => clears(wrapped[i - 1], label))) return wrapped;
  }
  const labels = ticks.map((tick) =>
    labelOf(tick, frame, Math.min(frame.width / 2 - CLEARANCE, 130), Math.min(most, 2)),
  );
  const isCrowded = labels.some((label, i) => !clears(labels[i - 1], label));
  const canAlternate = labels.every((label, i) => label.lines.length === 1 && clears(labels[i - 2], label));
  if (most > 1 && isCrowded && canAlternate && spacing * frame.width >= 20)
    return labels.map((label, i) => ({ ...label, row: i % 2 }));
  const last = labels.pop();
  if (!last) return [];
  const kept: TickLabel[] = [];
  for (const label of labels) if (clears(kept.at(-1), label) && clears(label, last)) kept.push(label);
  return [...kept, last];
}

/** The labels under a level axis, each with its tick. `ticks` run from left to right. */
export function tickRow(ticks: readonly Tick[], frame: Frame, mostLines = 1): Block & { isWhole: boolean } {
  const labels = fitting(ticks, frame, mostLines);
  const words = labels.flatMap(({ at, shift, lines, row }) =>
    lines.map((piece, index) => text(at, shift, 14 + (row + index) * LINE_HEIGHT, escaped(piece), 'middle')),
  );
  return {
    markup:
      group('class="ph-c-axis"', labels.map(({ at }) => line(at, 0, at, 4)).join('')) +
      group('class="ph-c-quiet"', words.join('')),
    height: labels.reduce((most, { lines, row }) => Math.max(most, 6 + (row + lines.length) * LINE_HEIGHT), 0),
    isWhole: labels.length === ticks.length && !labels.some(({ lines }) => lines.at(-1)?.includes('…')),
  };
}

/** The same labels over a level axis. */
export function topTickRow(ticks: readonly Tick[], frame: Frame): Block {
  const words = fitting(ticks, frame, 1).map(({ at, shift, lines }) =>
    text(at, shift, 8, escaped(lines.join('')), 'middle'),
  );
  return { markup: group('class="ph-c-quiet"', words.join('')), height: LINE_HEIGHT + 2 };
}

/** Of evenly spaced ticks, all if their labels fit, else every second or third and so on, counted from zero. */
export function evenTicks(ticks: readonly Tick[], frame: Frame): Tick[] {
  const zero = Math.max(
    ticks.findIndex(({ text: words }) => words === '0'),
    0,
  );
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, index) => (index - zero) % stride === 0);
    if (kept.length < 2) return [...ticks];
    if (fitting(kept, frame, 1).length === kept.length) return kept;
  }
}

/** The gridlines of an upright axis, and their labels to its left. */
export function valueAxis(ticks: readonly Tick[], height: number): string {
  const y = (at: number): number => Math.round((1 - at) * height) + 0.5;
  const rules = (shown: readonly Tick[]): string => shown.map(({ at }) => line(0, y(at), 1, y(at))).join('');
  // Each label keeps clear of the one below it.
  const labelled: Tick[] = [];
  for (const tick of ticks) if ((tick.at - (labelled.at(-1)?.at ?? -1)) * height >= 15) labelled.push(tick);
  return (
    group('class="ph-c-grid"', rules(ticks)) +
    group('class="ph-c-axis"', rules(ticks.filter((tick) => tick.text === '0'))) +
    group('class="ph-c-quiet"', labelled.map((tick) => text(0, -7, y(tick.at), escaped(tick.text), 'end')).join(''))
  );
}
