import { tableSheet } from '../../analysis/download.ts';
import type { Figure, Frame, Point } from '../../analysis/figure.ts';
import { labelOf } from '../../analysis/figures/layout.ts';
import { axisMetric, frameOf } from '../../analysis/figures/points.ts';
import { readColumn, refuseAt } from '../../analysis/figures/read.ts';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import { columnsAt, type Measured, type Measurement, type Mistake, type Roles } from '../../analysis/kind.ts';
import { requireDirection } from '../../analysis/refusals.ts';
import { pickBest } from '../../analysis/transforms/pick.ts';
import { arranged, sorted, topOf } from '../../analysis/transforms/sort.ts';
import { unique } from '../../base/collections.ts';
import type { Direction } from '../../base/units.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { figureTables } from '../../wording/figure-tables.ts';
import { glanceLines } from '../../wording/glance.ts';
import { leaderSentence } from '../../wording/takeaway.ts';
import type { Kind } from '../kind.ts';
import { thingOf } from './series-chart.ts';

// The parts that kinds share when each point is one scenario, measured over its rounds.

export const PLAIN_KEYS = [
  'x',
  'y',
  'series',
  'pick',
  'columns',
  'order',
  'highlight',
  'baseline',
  'baselineSeries',
  'scale',
] as const;

export const plainMistakes = ({ x, y, series }: FigureSpec): Mistake[] => [
  [!x, 'x', 'has no "x"', 'Add x: the column that names its points.'],
  [!y, 'y', 'has no "y"', 'Add y: the column that was measured.'],
  [series && (y?.length ?? 0) > 1, 'series', 'has both "series" and a list as "y"', 'Keep one: each makes the series.'],
];

export const plainRoles = ({ x = [], y = [], series, pick }: FigureSpec): Roles => ({
  x,
  series: series === undefined ? [] : [series],
  measured: y,
  isWide: unique(y).length > 1,
  rows: pick ? 'scenarios' : 'rounds',
  named: [...columnsAt('series', series), ...columnsAt('x', x), ...columnsAt('y', y)],
});

/** The direction of a point's metric, which the key `key` needs. */
export const directionFor =
  ({ spec, data }: Measurement, key: string) =>
  ({ metric }: Pick<Point, 'metric'>): Direction =>
    requireDirection(metric, { figure: data, place: placeOf(spec.source, key) });

/** A point for each group, after `pick`. */
export function pickedFrame(panel: Measurement): Frame {
  const frame = frameOf(panel.data, panel.layout);
  return panel.spec.pick ? pickBest(frame, panel.data, directionFor(panel, 'pick')) : frame;
}

/** A frame after `sort` and `top`. On another run, the published figure has settled both. */
export function inOrder<P extends Point>(frame: Frame<P>, panel: Measurement, sort = panel.spec.sort): Frame<P> {
  const { spec, published } = panel;
  if (!sort && !spec.top) return frame;
  if (published) return arranged(frame, published.categories);
  const ordered = sort ? sorted(frame, sort, directionFor(panel, 'sort')) : frame;
  return spec.top ? topOf(ordered, spec.top) : ordered;
}

export function measurePlain(panel: Measurement): Measured<Point, null> {
  const frame = inOrder(pickedFrame(panel), panel);
  return { ...frame, metric: axisMetric(frame), details: null };
}

export const variedSeries = ({ seriesTitle, series, data, layout }: Figure): ReturnType<Kind['varied']> =>
  seriesTitle === null
    ? []
    : [
        {
          title: seriesTitle,
          values: series.map(({ name }) => data.nameOf(layout.roles.series[0] ?? '', name ?? '').text),
        },
      ];

export const plain = {
  restsOn: 'rounds',
  limit: { most: 20_000, things: 'points' },
  schema: () => ({}),
  mistakes: plainMistakes,
  roles: plainRoles,
  measure: measurePlain,
  title({ layout, metric, xMetric }) {
    const measured = layout.roles.isWide ? unique(layout.series.map(({ label }) => label)).join(', ') : metric.label;
    return xMetric
      ? `${measured} against ${uncapitalize(xMetric.label)}`
      : `${measured} by ${uncapitalize(layout.xTitle)}`;
  },
  compares: () => true,
  read(figure, point, request) {
    refuseAt(figure, request);
    return readColumn(figure, point, request);
  },
  coloured: (figure) => figure.series.map((one) => thingOf(figure, one)),
  varied: (figure) => [
    { title: figure.xTitle, values: figure.layout.categories.map((x) => labelOf(figure.layout, x)) },
    ...variedSeries(figure),
  ],
  tables: figureTables,
  glance: glanceLines,
  takeaway: (figure) => leaderSentence(figure) ?? glanceLines(figure)[0] ?? '',
  notes: () => [],
  download: tableSheet,
  report: ({ points }) => ({ points: points.map((point) => [point, {}]) }),
} satisfies Partial<Kind>;
