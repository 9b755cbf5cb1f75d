import type { Figure, Point } from '../../analysis/figure.ts';
import {
  areAlternatives,
  differingWords,
  namesAlternatives,
  namesSize,
  namesWork,
  withoutDigits,
} from './alternatives.ts';
import { valueAt } from './sentences.ts';

// Which two points of a figure a first claim may set against each other.

/** Each is tried with every other. */
const MAX_POINTS = 40;
/** A step in a setting says less than any pair of alternatives. */
const SWEEP = 100;

/** How much two points differ, in words of their names. Null if they did different work, or differ in two settings. */
export function distance({ data }: Figure, a: Point, b: Point, areOperations: boolean): number | null {
  const differing = [...(data.key === null ? [] : [data.key]), ...data.parameters()].flatMap((name) => {
    const [one = '', other = ''] = [a, b].map(({ view, rows: [row = 0] }) => view.labels(name)?.nameAt(row));
    const labels = a.view.labels(name);
    const isOrdered = labels?.areNumbers || labels?.column.kind === 'date';
    return one === other ? [] : { name, one, other, isSetting: isOrdered && !namesAlternatives({ name }) };
  });
  if (differing.some((column) => namesSize(column) || namesWork(column))) return null;
  const [setting, second] = differing.filter(({ isSetting }) => isSetting);
  const names = differing.filter(({ isSetting }) => !isSetting);
  if (setting)
    return !second && names.every(({ one, other }) => withoutDigits(one) === withoutDigits(other)) ? SWEEP : null;
  const isFair = ({ name, one, other }: (typeof names)[number]): boolean =>
    !(areOperations && data.isKey(name)) && (namesAlternatives({ name }) || areAlternatives(one, other));
  if (!names.every(isFair)) return null;
  const wordsApart = names.map(({ name, one, other }) =>
    namesAlternatives({ name }) ? 1 : Math.max(...differingWords(one, other).map(({ length }) => length)),
  );
  return wordsApart.reduce((sum, count) => sum + count, 0);
}

/** Of the pairs that are most alike, the one whose values are furthest apart. The better point comes first. */
export function fairestPair(figure: Figure, all: Point[], areOperations: boolean): [Point, Point][] {
  const sorted = all.toSorted((a, b) => valueAt(a) - valueAt(b));
  const ends = [sorted[0], sorted.at(-1)];
  const tried = new Set([...all.slice(0, MAX_POINTS), ...ends]);
  const points = sorted.filter((point) => tried.has(point));
  const pairs = points.flatMap((low, at) =>
    points.slice(at + 1).flatMap((high) => {
      const apart = valueAt(low) < valueAt(high) ? distance(figure, low, high, areOperations) : null;
      return apart === null ? [] : { low, high, apart, ratio: valueAt(high) / valueAt(low) };
    }),
  );
  return pairs
    .sort((a, b) => a.apart - b.apart || b.ratio - a.ratio)
    .slice(0, 1)
    .map(({ low, high }) => (low.metric.better === 'lower' ? [low, high] : [high, low]));
}
