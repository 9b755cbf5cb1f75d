import type { Frame, Point } from '../../analysis/figure.ts';
import { readBound } from '../../analysis/figures/bounds.ts';
import { invalidFigure } from '../../analysis/figures/check-spec.ts';
import { axisMetric, mapSeries } from '../../analysis/figures/points.ts';
import { columnsAt, type Measurement, type Mistake, type Roles } from '../../analysis/kind.ts';
import { markBeaten } from '../../analysis/transforms/front.ts';
import { Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import type { Range } from '../../charts/chart.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { frontLines, frontTakeaway } from '../../wording/front.ts';
import type { Kind } from '../kind.ts';
import { directionFor, inOrder, PLAIN_KEYS, pickedFrame, plain, plainMistakes, plainRoles } from './plain.ts';
import type { XYFigure } from './xy-chart.ts';

// What lines and scatters share: an x axis, which may be a second measure.

const xyMistakes = (spec: FigureSpec): Mistake[] => [
  [
    spec.fit && (spec.point || spec.frontier),
    'fit',
    'cannot have a "fit", which needs a count such as threads as x',
    `Remove "fit", or use a line figure without ${spec.point ? '"point"' : '"frontier"'}.`,
  ],
  ...plainMistakes(spec),
  [
    (spec.point || spec.frontier) && (spec.x?.length ?? 0) > 1,
    spec.point ? 'point' : 'frontier',
    `has a ${spec.point ? '"point"' : '"frontier"'}, which needs one measured column as x`,
    'Name one column as x.',
  ],
];

export function xyRoles(spec: FigureSpec): Roles {
  const roles = plainRoles(spec);
  const { point, frontier, fit } = spec;
  if (point === undefined && !frontier) return { ...roles, hasAxis: !fit };
  return {
    ...roles,
    x: point === undefined ? [] : [point],
    namesScenarios: point === undefined,
    measuredX: spec.x?.[0],
    named: [...roles.named, ...columnsAt('point', point)],
  };
}

/** Throws a Problem where `xScale` or `xRange` asks for an axis that the points cannot lie on. */
function checkAxis({ spec, layout }: Measurement, { series }: Frame): void {
  const key = spec.xScale ? 'xScale' : 'xRange';
  const refuse = (problem: string, fix: string): never => {
    throw new Problem(invalidFigure(spec, key, problem, fix));
  };
  if (!spec[key]) return;
  if (spec.xScale === 'time' && !layout.isTime)
    refuse('has a time axis, but not every x is a date that reads in one way', 'Write the dates as in 2026-03-01.');
  if (layout.isTime && spec.xScale && spec.xScale !== 'time')
    refuse(`has dates as x, which take no ${spec.xScale} axis`, 'Remove "xScale".');
  const odd = layout.roles.measuredX
    ? null
    : series.flatMap(({ points }) => points).find(({ position }) => position === null);
  if (odd) refuse(`has "${key}", but its point ${quote(odd.x)} is no number`, `Remove "${key}", or use numbers as x.`);
}

function xRangeOf({ spec, data, layout }: Measurement): Range | null {
  if (!spec.xRange) return null;
  const metric = layout.isTime ? 'time' : data.metric(layout.roles.measuredX ?? layout.roles.x[0] ?? '');
  const [low = null, high = null] = spec.xRange.map((text, end) =>
    /^(?:auto|null|~)$/.test(text)
      ? null
      : readBound(end === 0 ? 'min' : 'max', text, metric, placeOf(spec.source, 'xRange', end)),
  );
  if (low !== null && high !== null && low >= high)
    throw new Problem(invalidFigure(spec, 'xRange', 'has an "xRange" that does not rise', 'Put the lower end first.'));
  if (spec.xScale === 'log' && (low ?? high ?? 1) <= 0)
    throw new Problem(invalidFigure(spec, 'xRange', 'has a log axis that reaches zero', 'Start "xRange" above zero.'));
  return [low, high];
}

export const xy = {
  ...plain,
  takes: [...PLAIN_KEYS, 'sort', 'top', 'point', 'frontier', 'xScale', 'xRange', 'fit'],
  mistakes: xyMistakes,
  roles: xyRoles,
  measure(panel) {
    const { spec, data, layout } = panel;
    let frame = pickedFrame(panel);
    const metric = axisMetric(frame);
    if (layout.roles.measuredX !== undefined) {
      const xMetric = data.metric(layout.roles.measuredX);
      const placed = (point: Point): Point => ({ ...point, position: point.view.sample(xMetric, point.rows).value });
      frame = mapSeries(frame, ({ points }) => points.map(placed));
      const directionOf = directionFor(panel, 'frontier');
      if (spec.frontier) frame = markBeaten(frame, directionOf({ metric: xMetric }), directionOf({ metric }));
    }
    checkAxis(panel, frame);
    return { ...inOrder(frame, panel), metric, details: { xRange: xRangeOf(panel) } };
  },
  // The first setting of a trade-off is no baseline for the others.
  compares: (_of, _to, { frontier, baseline, baselineSeries }) =>
    !frontier || (baseline ?? baselineSeries) !== undefined,
  glance: (figure) => (figure.spec.frontier ? frontLines(figure) : plain.glance(figure)),
  takeaway: (figure) => (figure.spec.frontier ? frontTakeaway(figure) : plain.takeaway(figure)),
  report: ({ points, xMetric }) => ({
    points: points.map((point) => [
      point,
      point.isBeaten === undefined || !xMetric ? {} : { position: point.position, onFront: !point.isBeaten },
    ]),
  }),
} satisfies Partial<Kind<unknown, Point, XYFigure['details']>>;
