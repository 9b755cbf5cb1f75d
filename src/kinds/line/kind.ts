import type { Point } from '../../analysis/figure.ts';
import type { Kind } from '../kind.ts';
import { xy } from '../shared/xy.ts';
import { type XYFigure, xyChart } from '../shared/xy-chart.ts';

export const line = {
  ...xy,
  charts: (figure, colourOf) => [xyChart('line', figure, colourOf)],
} satisfies Kind<unknown, Point, XYFigure['details']>;
