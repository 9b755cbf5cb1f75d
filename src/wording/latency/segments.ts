import { type ColumnStyle, styleOf } from '../../analysis/display.ts';
import type { Figure, Latency, Point, Segment, Series } from '../../analysis/figure.ts';
import { readPercentile } from '../../analysis/figures/points.ts';

/** Time that no segment covers is shown from this share of a request up. */
const NOTABLE_SHARE = 0.0005;

export const withRole = ({ points }: Pick<Series, 'points'>, ...roles: Segment['role'][]): Point[] =>
  points.filter(({ segment }) => segment && roles.includes(segment.role));

/** The parts of a request: its measured segments, and the rest where there is any. */
export const partsOf = (series: Series): Point[] =>
  withRole(series, 'segment', 'unaccounted').filter(
    ({ segment }) =>
      segment?.role === 'segment' ||
      [segment?.tail, segment?.typical].some((part) => Math.abs(part?.share ?? 0) >= NOTABLE_SHARE),
  );

export const percentileStyle = (figure: Figure, { percentiles }: Latency): ColumnStyle =>
  styleOf(
    figure.metric,
    withRole(figure, 'segment', 'sum', 'total').flatMap((point) => percentiles.map((p) => readPercentile(point, p))),
  );
