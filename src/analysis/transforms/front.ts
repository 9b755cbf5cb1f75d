import type { Direction } from '../../base/units.ts';
import { canWin } from '../data/caveat.ts';
import type { Frame } from '../figure.ts';
import { mapSeries } from '../figures/points.ts';

/** Marks the points off each series' Pareto front. A point that lacks either measure is neither on it nor beaten. */
export function markBeaten(frame: Frame, betterX: Direction, betterY: Direction): Frame {
  const [signX = 1, signY = 1] = [betterX, betterY].map((better) => (better === 'higher' ? 1 : -1));
  return mapSeries(frame, ({ points }) => {
    const placed = points
      .flatMap((point) => {
        const { position, sample } = point;
        return position === null || sample.value === null || !canWin(sample)
          ? []
          : { point, x: signX * position, y: signY * sample.value };
      })
      .sort((a, b) => b.x - a.x || b.y - a.y);
    const beaten = new Map<unknown, boolean>();
    // From the best x down, a point is on the front if its y is the best so far, or it equals the point that has it.
    let leader = { x: Number.NaN, y: Number.NEGATIVE_INFINITY };
    for (const one of placed) {
      if (one.y > leader.y) leader = one;
      beaten.set(one.point, one.x !== leader.x || one.y !== leader.y);
    }
    return points.map((point) => (beaten.has(point) ? { ...point, isBeaten: beaten.get(point) } : point));
  });
}
