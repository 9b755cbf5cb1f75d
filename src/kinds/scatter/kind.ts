import type { Point } from '../../analysis/figure.ts';
import type { Kind } from '../kind.ts';
import { xy, xyRoles } from '../shared/xy.ts';
import { type XYFigure, xyChart } from '../shared/xy-chart.ts';

export const scatter = {
  ...xy,
  // The x of a scatter may well be measured, and then differs from round to round.
  roles: (spec) => ({ ...xyRoles(spec), maybeMeasured: spec.point === undefined ? (spec.x ?? []) : [] }),
  charts: (figure, colourOf) => [xyChart('scatter', figure, colourOf)],
} satisfies Kind<unknown, Point, XYFigure['details']>;
