import { type Anchor, pinned, text } from './markup.ts';
import { pathThrough, type Vertex } from './paths.ts';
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

/** How a label is set: clear of all lines, over them, or ever further off on a leader. */
export type Manner = 'clear' | 'over lines' | 'led' | 'far' | 'farthest';

const LEADERS: Record<Manner, number> = { clear: 0, 'over lines': 0, led: 14, far: 26, farthest: 42 };

const overlaps = (a: Box, b: Box, margin = 0): boolean =>
  a.left - margin < b.right && b.left - margin < a.right && a.top - margin < b.bottom && b.top - margin < a.bottom;

/** From the middle of a label to a point. A label is wide, so distance across counts for less. */
function apart(label: Box, point: Box): number {
  const x = (label.left + label.right) / 2;
  const y = (label.top + label.bottom) / 2;
  const across = Math.max(point.left - x, x - point.right, 0);
  return Math.hypot((across * LINE_HEIGHT) / (label.right - label.left), Math.max(point.top - y, y - point.bottom, 0));
}

/** A thin line from a point to its label, in pixels around the point. */
export const leaderLine = (at: number, y: number, from: Vertex, to: Vertex): string =>
  pinned(at, y, `<path class="ph-c-axis" stroke-width=".7" d="${pathThrough([from, to])}"/>`);

function crosses(from: Vertex, to: Vertex, box: Box): boolean {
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
  readonly #points: Box[] = [];
  readonly #lines: Vertex[][] = [];

  constructor(bounds: Box, plotWidth: number) {
    this.#bounds = bounds;
    this.#width = plotWidth;
  }

  /** A space to try labels in, which leaves this one as it is. */
  copy(): Space {
    const copy = new Space(this.#bounds, this.#width);
    for (const box of this.#boxes) copy.take(box);
    for (const point of this.#points) copy.takePoint(point);
    for (const line of this.#lines) copy.takeLine(line);
    return copy;
  }

  take(box: Box): void {
    this.#boxes.push(box);
  }

  takePoint(box: Box): void {
    this.#points.push(box);
  }

  takeLine(vertices: Vertex[]): void {
    this.#lines.push(vertices);
  }

  #isFree(box: Box, subject: Box, manner: Manner): boolean {
    const { left, top, right, bottom } = this.#bounds;
    if (box.left < left - 0.01 || box.top < top || box.right > right + 0.01 || box.bottom > bottom) return false;
    if (this.#boxes.some((other) => overlaps(box, other))) return false;
    // A label as close to another point as to its own could be taken for that point's.
    const reach = LEADERS[manner] > 0 ? 0 : apart(box, subject);
    const isOwn = (point: Box): boolean => point.left === subject.left && point.top === subject.top;
    const isConfusable = (point: Box): boolean => overlaps(box, point, 1) || apart(box, point) < reach * 1.1;
    if (this.#points.some((point) => !isOwn(point) && isConfusable(point))) return false;
    if (manner === 'over lines') return true;
    return !this.#lines.some((vertices) => vertices.some((to, i) => crosses(vertices[i - 1] ?? to, to, box)));
  }

  /** The markup of a label on the first of `sides` that is free; null if none is. */
  label(lines: readonly Phrase[], subject: Box, sides: readonly Side[], manner: Manner = 'clear'): string | null {
    const width = lines.reduce((most, line) => Math.max(most, line.width), 0) + 4;
    const height = lines.length * LINE_HEIGHT - 1;
    const x = (subject.left + subject.right) / 2;
    const y = (subject.top + subject.bottom) / 2;
    const lead = LEADERS[manner];
    for (const [across, down] of sides) {
      // A centred label slides along where it would stick out of the plot.
      const slide = Math.max(0, this.#bounds.left + width / 2 - x) + Math.min(0, this.#bounds.right - width / 2 - x);
      const dx = across === 0 ? slide : across * ((down === 0 ? subject.right - x : 0) + 1 + lead);
      const dy = down * (subject.bottom - y + lead);
      const left = x + dx + ((across - 1) * width) / 2;
      const top = y + dy + ((down - 1) * height) / 2;
      const box = { left, top, right: left + width, bottom: top + height };
      if (!this.#isFree(box, subject, manner)) continue;
      const from: Vertex = [across * 4, down * 4];
      const to: Vertex = [across === 0 ? 0 : dx, dy];
      const leader = [from, to].map(([right, below]): Vertex => [x + right, y + below]);
      const [start = from, end = to] = leader;
      if (lead && this.#boxes.some((other) => crosses(start, end, other))) continue;
      if (lead) this.takeLine(leader);
      this.take(box);
      const at = x / this.#width;
      const anchor: Anchor = across === 0 ? 'middle' : across > 0 ? 'start' : 'end';
      const words = lines.map(({ markup }, i) => text(at, dx + 2 * across, top + 8 + i * LINE_HEIGHT, markup, anchor));
      return (lead ? leaderLine(at, y, from, to) : '') + words.join('');
    }
    return null;
  }
}
