import { ratioOf } from '../../analysis/compare.ts';
import { converting, exactText, roughTexts } from '../../analysis/display.ts';
import type { Reading } from '../../analysis/figure.ts';
import { formatPercent, formatRatio } from '../../base/format.ts';
import { countOf, listOf } from '../../base/text.ts';
import { cautionSentence } from '../../wording/caveats.ts';
import { comparisonLines, nothingMeasured } from '../../wording/glance.ts';
import {
  type LatencyFigure,
  mainPercentile,
  partsOf,
  percentileStyle,
  readPercentile,
  type SegmentPoint,
  type SegmentSeries,
  TAIL_PERCENTILE,
  withRole,
} from './frame.ts';

const largestBy = <Item>(items: Item[], size: (item: Item) => number | null | undefined): Item[] => {
  const sizes = items.map((item) => size(item) ?? Number.NEGATIVE_INFINITY);
  const most = Math.max(...sizes);
  return Number.isFinite(most) ? items.filter((_, index) => sizes[index] === most) : [];
};

const names = (points: SegmentPoint[]): string => listOf(points.map(({ title }) => title));

function ownerLine(figure: LatencyFigure, series: SegmentSeries): string | null {
  const main = mainPercentile(figure.details);
  if (figure.details.isSummary) {
    const owners = largestBy(withRole(series, 'segment'), ({ sample }) => sample.value);
    const [total] = withRole(series, 'total').filter(({ sample }) => sample.value !== null);
    const style = percentileStyle(figure);
    const against = total ? `, where the total's is ${exactText(style, total)}` : '';
    return owners[0]
      ? `${names(owners)} ${owners.length > 1 ? 'share' : 'has'} the largest p${main}: ${exactText(style, owners[0])}${against}.`
      : null;
  }
  const owners = largestBy(partsOf(series), ({ segment }) => segment?.tail?.share);
  const { tail, typical, role } = owners[0]?.segment ?? {};
  if (!tail) return null;
  const verbForOne = tail.share > 0.5 ? 'owns' : 'takes the largest part of';
  const verb = owners.length > 1 ? 'each take the largest part of' : verbForOne;
  const requests = countOf(figure.details.tailCounts.get(series.name) ?? 0, 'request');
  const usually = typical ? `, against ${formatPercent(typical.share)} of a typical request` : '';
  const subject =
    role === 'unaccounted' && owners.length === 1
      ? `Time that no segment accounts for${series.label ? ` (${series.label})` : ''}`
      : names(owners);
  return `${subject} ${verb} the tail: ${formatPercent(tail.share)} of the time of the ${requests} at or above p${TAIL_PERCENTILE}${usually}.`;
}

function growthLine(figure: LatencyFigure, series: SegmentSeries): string | null {
  const [low, high] = [
    figure.details.isSummary ? (figure.details.percentiles[0] ?? 50) : 50,
    mainPercentile(figure.details),
  ];
  const growths = withRole(series, 'segment').flatMap((point) => {
    const readings = [readPercentile(point, low), readPercentile(point, high)];
    const [from = null, to = null] = readings.map(({ sample }) => sample.value);
    if (from === null || to === null || to <= from) return [];
    return {
      point,
      readings,
      ratio: ratioOf(to, from),
      added: converting(point.metric.unit, figure.metric.unit)(to - from),
    };
  });
  const [byTime] = largestBy(growths, ({ added }) => added);
  const [byRatio] = largestBy(growths, ({ ratio }) => ratio);
  if (!byTime) return null;
  const change = ({ readings, ratio }: { readings: Reading[]; ratio: number | null }): string =>
    `${roughTexts(readings).join(' to ')}${ratio === null ? '' : `, ${formatRatio(ratio)}`}`;
  const span = `from p${low} to p${high}`;
  return !byRatio || byRatio === byTime
    ? `${byTime.point.title} grows most ${span} (${change(byTime)}).`
    : `${byTime.point.title} grows most ${span} in time added (${change(byTime)}), and ${byRatio.point.title} grows most in proportion (${change(byRatio)}).`;
}

export function latencyLines(figure: LatencyFigure): string[] {
  return figure.series.flatMap((series) => {
    const lines = [ownerLine(figure, series), growthLine(figure, series)].filter((line) => line !== null);
    if (lines.length > 0) return lines;
    return withRole(series, 'total').map((total) => {
      const values = roughTexts(figure.details.percentiles.map((p) => readPercentile(total, p)));
      return `${total.title} is ${listOf(values.map((value, index) => `${value} at p${figure.details.percentiles[index]}`))}.`;
    });
  });
}

export function latencyGlance(figure: LatencyFigure): string[] {
  const totals = figure.comparisons.filter(({ of }) => of.point.role === 'total');
  return [
    ...latencyLines(figure),
    ...(nothingMeasured(figure) ?? comparisonLines(figure, totals)),
    ...[cautionSentence(withRole(figure, 'total')) ?? []].flat(),
  ];
}
