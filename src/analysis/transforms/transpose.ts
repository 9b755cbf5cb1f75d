import { groupBy } from '../../base/collections.ts';
import type { Frame, Point, Series } from '../figure.ts';
import { everyPoint } from '../figures/points.ts';

/** A point under its series' name, as when series are set against each other. */
export const asSeries = (point: Point, { name, label }: Series): Point => ({
  ...point,
  x: name ?? '',
  xTitle: label ?? '',
  aliases: label === null ? [] : [name ?? '', label],
  series: null,
});

/** The series become the points, and each x becomes a series. */
export function transposed({ series }: Pick<Frame, 'series'>): Frame {
  const cells = series.flatMap((one) => everyPoint(one).map((point) => ({ point, one })));
  return {
    categories: series.map(({ name }) => name ?? ''),
    series: [...groupBy(cells, ({ point }) => point.x)].map(([name, same]) => ({
      name,
      label: same[0]?.point.xTitle ?? name,
      facet: series[0]?.facet ?? null,
      points: same.map(({ point, one }) => ({ ...asSeries(point, one), series: name })),
      omitted: [],
    })),
  };
}
