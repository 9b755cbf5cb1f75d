import { unmeasured } from '../../analysis/data/sample.ts';
import { type ColumnStyle, styleOf } from '../../analysis/display.ts';
import type { Figure, Point, Reading, Sample, Series } from '../../analysis/figure.ts';
import { readingOf } from '../../analysis/figures/points.ts';
import { type PercentileRule, samplesBeyond } from '../../stats/percentile.ts';
import type { LatencyKeys } from './keys.ts';

export const TAIL_PERCENTILE = 99;
/** A percentile rests on the samples at or beyond it. With fewer than this, one slow request moves it. */
export const SAMPLES_FOR_PERCENTILE = 10;
/** Time that no segment covers is shown from this share of a request up. */
const NOTABLE_SHARE = 0.0005;

export interface Segment {
  /** `sum` adds up the segments; `unaccounted` is the part of the total that no segment covers. */
  role: 'segment' | 'placeholder' | 'total' | 'sum' | 'unaccounted';
  label: string;
  note: string | null;
  /** How many requests were measured; null for a summary. */
  count: number | null;
  /** Its value at a percentile such as 99.9; by default, by the figure's rule. */
  at(percentile: number, rule?: PercentileRule): Sample;
  /** Means and shares of the total, among the tail's requests and the typical ones; null for a summary. */
  tail: { mean: number; share: number } | null;
  typical: { mean: number; share: number } | null;
}

/** A point that stands in for a gap has no segment. */
export type SegmentPoint = Point & { segment?: Segment };
export type SegmentSeries = Series<SegmentPoint>;

export interface Latency {
  isSummary: boolean;
  percentiles: number[];
  /** Whether a row is a bucket with its count, and not one request. */
  isHistogram: boolean;
  rule: PercentileRule;
  /** For each series, how many requests make up its tail. */
  tailCounts: Map<string | null, number>;
}

export type LatencyFigure = Figure<LatencyKeys, SegmentPoint, Latency>;

/** The percentile that a point stands for, and that a reference without `at` reads. */
export const mainPercentile = ({ isSummary, percentiles }: Pick<Latency, 'isSummary' | 'percentiles'>): number =>
  !isSummary || percentiles.includes(TAIL_PERCENTILE) ? TAIL_PERCENTILE : (percentiles.at(-1) ?? TAIL_PERCENTILE);

export function readPercentile(point: SegmentPoint, percentile: number, rule?: PercentileRule): Reading {
  const { count } = point;
  return {
    ...readingOf(point),
    title: `${point.title} at p${percentile}`,
    sample: point.segment?.at(percentile, rule) ?? unmeasured(),
    isThin: !!count && samplesBeyond(count, percentile) + 1 < SAMPLES_FOR_PERCENTILE,
  };
}

export const withRole = ({ points }: Pick<SegmentSeries, 'points'>, ...roles: Segment['role'][]): SegmentPoint[] =>
  points.filter(({ segment }) => segment && roles.includes(segment.role));

/** The parts of a request: its measured segments, and the rest where there is any. */
export const partsOf = (series: SegmentSeries): SegmentPoint[] =>
  withRole(series, 'segment', 'unaccounted').filter(
    ({ segment }) =>
      segment?.role === 'segment' ||
      [segment?.tail, segment?.typical].some((part) => Math.abs(part?.share ?? 0) >= NOTABLE_SHARE),
  );

export const percentileStyle = (figure: LatencyFigure): ColumnStyle =>
  styleOf(
    figure.metric,
    withRole(figure, 'segment', 'sum', 'total').flatMap((point) =>
      figure.details.percentiles.map((p) => readPercentile(point, p)),
    ),
  );

/** A figure without the segments and the percentiles that are switched off. */
export function withoutParts(figure: LatencyFigure): LatencyFigure {
  const { details, switchedOff: names = [] } = figure;
  const isShown = ({ xTitle }: SegmentPoint): boolean => !names.includes(xTitle);
  return {
    ...figure,
    series: figure.series.map((one) => ({ ...one, points: one.points.filter(isShown) })),
    points: figure.points.filter(isShown),
    details: { ...details, percentiles: details.percentiles.filter((p) => !names.includes(`p${p}`)) },
  };
}
