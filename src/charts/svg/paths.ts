import { px } from './markup.ts';

/** A place in the plot, in pixels at the drawing's least width. */
export type Spot = [x: number, y: number];

const COLUMN = 2;

/** Of the spots that follow each other in one narrow column, the highest and the lowest: no spike is lost. */
export function thinned(spots: readonly Spot[]): Spot[] {
  const kept: Spot[] = [];
  let top: Spot | undefined;
  let bottom: Spot | undefined;
  const flush = (): void => {
    if (!top || !bottom) return;
    if (top === bottom) kept.push(top);
    else if (top[0] <= bottom[0]) kept.push(top, bottom);
    else kept.push(bottom, top);
  };
  for (const spot of spots) {
    if (!top || !bottom || Math.floor(spot[0] / COLUMN) !== Math.floor(top[0] / COLUMN)) {
      flush();
      top = spot;
      bottom = spot;
    } else if (spot[1] < top[1]) top = spot;
    else if (spot[1] > bottom[1]) bottom = spot;
  }
  flush();
  return kept;
}

/** Path data through `spots`, in relative steps, which compress well. A lone spot shows as a dot. */
export function pathThrough(spots: readonly Spot[]): string {
  const round = spots.length > 150 ? Math.round : px;
  let data = '';
  let [lastX, lastY] = [0, 0];
  for (const [index, spot] of spots.entries()) {
    const x = round(spot[0]) || 0;
    const y = round(spot[1]) || 0;
    data += index === 0 ? `M${x} ${y}` : `${index === 1 ? 'l' : ' '}${px(x - lastX)} ${px(y - lastY)}`;
    [lastX, lastY] = [x, y];
  }
  return spots.length === 1 ? `${data}h.1` : data.replaceAll(' -', '-');
}

/** Path data with one dot for each small cell that holds a spot, however many there are. */
export function cloud(spots: readonly Spot[]): string {
  const cell = spots.length > 2000 ? 3 : 1;
  const rows = new Map<number, Set<number>>();
  for (const [x, y] of spots) {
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
export function clipped(spots: readonly Spot[], height: number): Spot[][] {
  const stretches: Spot[][] = [];
  for (const [index, to] of spots.entries()) {
    const from = spots[index - 1];
    if (!from || Math.max(from[1], to[1]) < 0 || Math.min(from[1], to[1]) > height) continue;
    const inside = (spot: Spot): Spot => {
      const y = Math.min(Math.max(spot[1], 0), height);
      return y === spot[1] ? spot : [from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]), y];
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
