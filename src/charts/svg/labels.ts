import { type Anchor, text } from './markup.ts';
import type { Spot } from './paths.ts';
import { LINE_HEIGHT, type Phrase } from './text.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Where a label lies from its subject: -1, 0 or 1 across, and down. */
export type Side = [across: number, down: number];

export const AROUND: Side[] = [
  [0, -1],
  [0, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [1, 0],
  [-1, 0],
];
export const BESIDE: Side[] = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

export const boxAround = (x: number, top: number, bottom: number, margin: number): Box => ({
  left: x - margin,
  top: top - margin,
  right: x + margin,
  bottom: bottom + margin,
});

const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function crosses(from: Spot, to: Spot, box: Box): boolean {
  const start = Math.max(Math.min(from[0], to[0]), box.left);
  const end = Math.min(Math.max(from[0], to[0]), box.right);
  if (start > end) return false;
  const slope = (to[1] - from[1]) / (to[0] - from[0]);
  const y1 = Number.isFinite(slope) ? from[1] + slope * (start - from[0]) : from[1];
  const y2 = Number.isFinite(slope) ? from[1] + slope * (end - from[0]) : to[1];
  return Math.min(y1, y2) < box.bottom && Math.max(y1, y2) > box.top;
}

/** The plot's free space. Labels take it in the order in which they ask. */
export class Space {
  readonly #bounds: Box;
  readonly #width: number;
  readonly #boxes: Box[] = [];
  readonly #lines: Spot[][] = [];

  constructor(bounds: Box, plotWidth: number) {
    this.#bounds = bounds;
    this.#width = plotWidth;
  }

  take(box: Box): void {
    this.#boxes.push(box);
  }

  takeLine(spots: Spot[]): void {
    this.#lines.push(spots);
  }

  #isFree(box: Box, overLines: boolean): boolean {
    const { left, top, right, bottom } = this.#bounds;
    if (box.left < left || box.top < top || box.right > right || box.bottom > bottom) return false;
    if (this.#boxes.some((other) => overlaps(box, other))) return false;
    return overLines || !this.#lines.some((spots) => spots.some((to, i) => crosses(spots[i - 1] ?? to, to, box)));
  }

  /** The markup of a label on the first of `sides` that is free; null if none is. */
  label(lines: readonly Phrase[], subject: Box, sides: readonly Side[], overLines = false): string | null {
    const width = lines.reduce((most, line) => Math.max(most, line.width), 0) + 4;
    const height = lines.length * LINE_HEIGHT - 1;
    const x = (subject.left + subject.right) / 2;
    for (const [across, down] of sides) {
      const reach = across * (down === 0 ? subject.right - x + 1 : 1);
      const left = x + reach + ((across - 1) * width) / 2;
      const top =
        down < 0 ? subject.top - height : down > 0 ? subject.bottom : (subject.top + subject.bottom - height) / 2;
      const box = { left, top, right: left + width, bottom: top + height };
      if (!this.#isFree({ ...box, top: top + 0.01, bottom: box.bottom - 0.01 }, overLines)) continue;
      this.take(box);
      const anchor: Anchor = across === 0 ? 'middle' : across > 0 ? 'start' : 'end';
      return lines
        .map(({ markup }, i) => text(x / this.#width, reach + 2 * across, top + 8 + i * LINE_HEIGHT, markup, anchor))
        .join('');
    }
    return null;
  }
}
