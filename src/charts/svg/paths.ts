import { px } from './markup.ts';

/** A place in the plot, in pixels at the drawing's least width. */
export type Vertex = [x: number, y: number];

const COLUMN = 2;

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

/** The part of a line that lies between y = 0 and y = `height`, in stretches. */
export function clipped(vertices: readonly Vertex[], height: number): Vertex[][] {
  const stretches: Vertex[][] = [];
  for (const [index, to] of vertices.entries()) {
    const from = vertices[index - 1];
    if (!from || Math.max(from[1], to[1]) < 0 || Math.min(from[1], to[1]) > height) continue;
    const inside = (vertex: Vertex): Vertex => {
      const y = Math.min(Math.max(vertex[1], 0), height);
      return y === vertex[1] ? vertex : [from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]), y];
    };
    const open = stretches.at(-1);
    if (open?.at(-1) === from) open.push(inside(to));
    else stretches.push([inside(from), inside(to)]);
  }
  return stretches;
}

/** Paths cannot take percentages, so they go in a viewport that stretches; their strokes keep their width. */
export const stretched = (width: number, height: number, paths: string): string =>
  paths &&
  `<svg width="100%" height="${height}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" overflow="visible">${paths}</svg>`;
