import type { Direction } from '../../base/units.ts';
import { difference } from '../compare.ts';
import { canWin } from '../data/caveat.ts';
import { converting } from '../display.ts';
import type { Reading } from '../figure.ts';

type Valued = Pick<Reading, 'metric' | 'sample'>;

/** The measured items from best to worst. Ties keep their order, and share the better rank: 1, 2, 2, 4. */
export function ranked<Item extends Valued>(items: readonly Item[], better: Direction): { item: Item; rank: number }[] {
  const unit = items[0]?.metric.unit ?? null;
  const sign = better === 'lower' ? 1 : -1;
  const sorted = items
    .flatMap((item) => {
      const { value } = item.sample;
      return value === null || !canWin(item.sample)
        ? []
        : { item, cost: sign * converting(item.metric.unit, unit)(value) };
    })
    .sort((a, b) => difference(a.cost, b.cost));
  let rank = 0;
  return sorted.map(({ item, cost }, index) => {
    if (index === 0 || difference(cost, sorted[index - 1]?.cost ?? cost) !== 0) rank = index + 1;
    return { item, rank };
  });
}

export const bestOf = <Item extends Valued>(items: readonly Item[], better: Direction): Item | undefined =>
  ranked(items, better)[0]?.item;

export const ranksOf = <Item extends Valued>(items: readonly Item[], better: Direction): Map<Item, number> =>
  new Map(ranked(items, better).map(({ item, rank }) => [item, rank]));
