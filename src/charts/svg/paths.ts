import { px } from './markup.ts';

/** A place in the plot, in pixels at the drawing's least width. */
export type Vertex = [x: number, y: number];

const COLUMN = 2;
/** Rounding must not put a line that runs along an edge outside it. */
const EDGE = 1e-6;

/** Of the vertices that follow each other in one narrow column, the highest and the lowest: no spike is lost. */
export function thinned(vertices: readonly Vertex[]): Vertex[] {
  const kept: Vertex[] = [];
  let top: Vertex | undefined;
  let bottom: Vertex | undefined;
  const flush = (): void => {
    if (!top || !bottom) return;
    if (top === bottom) kept.push(top);
    else if (top[0] <= bottom[0]) kept.push(top, bottom);
    else kept.push(bottom, top);
  };
  for (const vertex of vertices) {
    if (!top || !bottom || Math.floor(vertex[0] / COLUMN) !== Math.floor(top[0] / COLUMN)) {
      flush();
      top = vertex;
      bottom = vertex;
    } else if (vertex[1] < top[1]) top = vertex;
    else if (vertex[1] > bottom[1]) bottom = vertex;
  }
  flush();
  return kept;
}

/** Path data through `vertices`, in relative steps, which compress well. A lone vertex shows as a dot. */
export function pathThrough(vertices: readonly Vertex[]): string {
  const round = vertices.length > 150 ? Math.round : px;
  let data = '';
  let [lastX, lastY] = [0, 0];
  for (const [index, vertex] of vertices.entries()) {
    const x = round(vertex[0]) || 0;
    const y = round(vertex[1]) || 0;
    data += index === 0 ? `M${x} ${y}` : `${index === 1 ? 'l' : ' '}${px(x - lastX)} ${px(y - lastY)}`;
    [lastX, lastY] = [x, y];
  }
  return vertices.length === 1 ? `${data}h.1` : data.replaceAll(' -', '-');
}

/** Path data with one dot for each small cell that holds a vertex, however many there are. */
export function cloud(vertices: readonly Vertex[]): string {
  const cell = vertices.length > 2000 ? 3 : 1;
  const rows = new Map<number, Set<number>>();
  for (const [x, y] of vertices) {
    const row = Math.round(y / cell) * cell || 0;
    rows.set(row, (rows.get(row) ?? new Set<number>()).add(Math.round(x / cell) * cell || 0));
  }
  return [...rows]
    .map(([y, columns]) =>
      [...columns]
        .sort((a, b) => a - b)
        .map((x, index, xs) => (index === 0 ? `M${x} ${y}h0` : `m${x - (xs[index - 1] ?? 0)} 0h0`))
        .join(''),
    )
    .join('');
}

/** The part of a segment that lies in a box from the origin to `corner`, by Liang and Barsky's method. */
function inside(from: Vertex, to: Vertex, corner: Vertex): [Vertex, Vertex] | null {
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1] as const) {
    const step = to[axis] - from[axis];
    const [low, high] = [-EDGE - from[axis], corner[axis] + EDGE - from[axis]];
    if (step === 0 && (low > 0 || high < 0)) return null;
    if (step === 0) continue;
    enters = Math.max(enters, Math.min(low / step, high / step));
    leaves = Math.min(leaves, Math.max(low / step, high / step));
  }
  const at = (share: number): Vertex => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
  return enters <= leaves ? [enters === 0 ? from : at(enters), leaves === 1 ? to : at(leaves)] : null;
}

/** The part of a line that lies in a plot, in stretches. */
export function clipped(vertices: readonly Vertex[], width: number, height: number): Vertex[][] {
  if (vertices.every(([x, y]) => x >= -EDGE && x <= width + EDGE && y >= -EDGE && y <= height + EDGE))
    return [[...vertices]];
  const stretches: Vertex[][] = [];
  for (const [index, to] of vertices.entries()) {
    const from = vertices[index - 1];
    const part = from && inside(from, to, [width, height]);
    if (!part) continue;
    const open = stretches.at(-1);
    if (open?.at(-1) === part[0]) open.push(part[1]);
    else stretches.push(part);
  }
  return stretches;
}

/** Paths cannot take percentages, so they go in a viewport that stretches; their strokes keep their width. */
export const stretched = (width: number, height: number, paths: string): string =>
  paths &&
  `<svg width="100%" height="${height}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" overflow="visible">${paths}</svg>`;
