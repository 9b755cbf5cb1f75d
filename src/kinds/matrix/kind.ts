import { compare } from '../../analysis/compare.ts';
import type { Figure } from '../../analysis/figure.ts';
import { labelOf } from '../../analysis/figures/layout.ts';
import { axisMetric, everyPoint, readingOf, titleInFacet } from '../../analysis/figures/points.ts';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import { ranked } from '../../analysis/transforms/rank.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { countOf, listOf } from '../../base/text.ts';
import type { Kind } from '../kind.ts';
import { inOrder, pickedFrame, plain, plainMistakes, plainRoles } from '../shared/plain.ts';
import { tickedIn, tickedKeys, tickLists } from '../shared/ticked-off.ts';
import { type MatrixKeys, matrixNotes, matrixSchema, matrixTables } from './table.ts';

const MAX_WINNERS = 5;

/** Who has the best value in how many of the series, and how many of those leads are in doubt. */
function winsLines({ series }: Figure): string[] {
  const contests = series.flatMap((one) => {
    const points = everyPoint(one);
    const better = points[0]?.metric.better;
    const [first, second] = better ? ranked(points, better) : [];
    if (!first || !second) return [];
    const noise = second.rank === 1 ? 'unclear' : compare(readingOf(first.item), readingOf(second.item)).noise;
    return { test: one.label ?? '', winner: second.rank === 1 ? null : first.item.xTitle, noise };
  });
  if (contests.length === 0) return ['No series has two values and a direction, so none has a winner.'];
  const winners = [...groupBy(contests, ({ winner }) => winner)].filter(([winner]) => winner !== null);
  winners.sort(([, a], [, b]) => b.length - a.length);
  const lines = winners.slice(0, MAX_WINNERS).map(([winner, won]) => {
    const unclear = won.filter(({ noise }) => noise === 'unclear').length;
    const doubt = unclear > 0 ? ` The lead is within noise on ${won.length === 1 ? 'it' : `${unclear} of them`}.` : '';
    return `${winner} does best on ${won.length} of ${contests.length}: ${listOf(
      won.map(({ test }) => test),
      3,
    )}.${doubt}`;
  });
  const ties = contests.filter(({ winner }) => winner === null);
  return [
    ...lines,
    ...(winners.length > lines.length
      ? [`${countOf(winners.length - lines.length, 'other does', 'others do')} best on the rest.`]
      : []),
    ...(ties.length > 0
      ? [
          `First place is shared on ${listOf(
            ties.map(({ test }) => test),
            3,
          )}.`,
        ]
      : []),
    ...(contests.some(({ noise }) => noise === 'unknown') ? ['This rests on single measurements.'] : []),
  ];
}

export const matrix = {
  ...plain,
  schema: matrixSchema,
  takes: ['x', 'y', 'series', 'pick', 'order', 'sort', 'top', 'highlight', 'baseline', 'baselineSeries'],
  limit: { most: 500_000, things: 'cells' },
  mistakes: (spec) => [
    ...plainMistakes(spec),
    [
      spec.y?.length === 1 && !spec.series,
      'series',
      'has no "series"',
      'Add series: the column whose values become the columns of the matrix. Or list several columns as "y".',
    ],
  ],
  roles: (spec) => ({ ...plainRoles(spec), hasOwnUnits: true }),
  measure(panel) {
    const results = pickedFrame(panel);
    const frame = inOrder(tickedIn(results, panel.spec), panel);
    // Here a system runs on a test, where other figures have a series at an x.
    for (const series of frame.series) {
      for (const point of everyPoint(series))
        point.title = titleInFacet(panel.layout, series.facet, `${point.xTitle} on ${series.label}`);
    }
    return { ...frame, metric: axisMetric(results), details: null };
  },
  title: (figure) =>
    figure.seriesTitle ? `${plain.title(figure)} and ${uncapitalize(figure.seriesTitle)}` : plain.title(figure),
  // The shading sets each cell against the best, and the first row is no baseline for the others.
  compares: (_of, _to, { baseline, baselineSeries }) => (baseline ?? baselineSeries) !== undefined,
  coloured: () => [],
  charts: () => [],
  tables: matrixTables,
  glance: winsLines,
  takeaway: (figure) => winsLines(figure)[0] ?? '',
  notes: matrixNotes,
  choosing: {
    noun: 'table',
    lists(figure) {
      const names = unique([...figure.categories, ...figure.layout.categories]);
      return tickLists(
        figure,
        names.map((name) => ({ name, label: labelOf(figure.layout, name) })),
      );
    },
    menus: () => [],
    keys: tickedKeys,
  },
} satisfies Kind<MatrixKeys>;
