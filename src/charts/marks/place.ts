import type { Vertex } from '../svg/paths.ts';
import type { BarMark, Scales, XY } from './mark.ts';

/** A point in pixels, at the plot's least width. */
export const vertexOf = (scales: Scales, [x, y]: XY, nudge?: XY): Vertex => [
  scales.x(x) * scales.width + (nudge?.[0] ?? 0),
  scales.y(y) + (nudge?.[1] ?? 0),
];

/** Whether points in a row span fewer pixels than a mark's `shortest`. */
export function isBlot(vertices: readonly Vertex[], shortest = 0): boolean {
  const [first, last] = [vertices[0], vertices.at(-1)];
  return first !== undefined && last !== undefined && Math.hypot(last[0] - first[0], last[1] - first[1]) < shortest;
}

/** Two opposite corners of a bar or a cell. */
export const cornersOf = ({ x, y = [-1, 1] }: Pick<BarMark, 'x' | 'y'>): XY[] => [
  [x[0], y[0]],
  [x[1], y[1]],
];

/** The top of a bar or a cell, and its height. */
export function spanOf({ y = [-1, 1] }: Pick<BarMark, 'y'>, scales: Scales): [top: number, height: number] {
  const [from, to] = [scales.y(y[0]), scales.y(y[1])];
  return [Math.min(from, to), Math.abs(to - from)];
}
