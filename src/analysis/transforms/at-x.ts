import type { Direction } from '../../base/units.ts';
import { difference } from '../compare.ts';
import { unmeasured } from '../data/sample.ts';
import type { Frame, Point } from '../figure.ts';
import { everyPoint } from '../figures/points.ts';
import { bestOf } from './rank.ts';
import { asSeries } from './transpose.ts';

export interface OperatingPoint {
  x: number;
  betterX: Direction;
  betterY: Direction;
  /** As in `at recall 0.9 or higher`. */
  text: string;
}

/** One point for each series: its best among those at or better than an x. One that never gets there does not compete. */
export function bestAtX({ series }: Pick<Frame, 'series'>, { x, betterX, betterY, text }: OperatingPoint): Frame {
  const sign = betterX === 'higher' ? 1 : -1;
  const points = series.flatMap((one): Point[] => {
    const all = everyPoint(one);
    const reaching = all.filter(({ position }) => position !== null && sign * difference(position, x) >= 0);
    const best = bestOf(reaching, betterY) ?? reaching[0];
    const [first] = all;
    if (!first) return [];
    const title = [one.label ?? 'the best', text].join(' ');
    if (best) return [{ ...asSeries(best, one), title }];
    // With no x at all it was not measured, which is not the same as falling short.
    const fallsShort = all.some(({ position }) => position !== null);
    const sample = unmeasured(fallsShort ? '[not reached]' : null);
    return [{ ...asSeries(first, one), title, role: fallsShort ? 'aside' : 'result', rows: [], loss: null, sample }];
  });
  const facet = series[0]?.facet ?? null;
  return {
    categories: points.map((point) => point.x),
    series: [{ name: null, label: null, facet, points, omitted: [] }],
  };
}
