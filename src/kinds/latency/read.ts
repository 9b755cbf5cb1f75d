import { singleValue } from '../../analysis/data/sample.ts';
import type { Metric, Reading } from '../../analysis/figure.ts';
import { readColumn } from '../../analysis/figures/read.ts';
import type { ReadRequest } from '../../analysis/kind.ts';
import { invalidUse } from '../../analysis/refusals.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, listOf, quote } from '../../base/text.ts';
import { PERCENTILE_RULES } from '../../stats/percentile.ts';
import { type LatencyFigure, mainPercentile, readPercentile, type SegmentPoint } from './frame.ts';
import { percentileNamed } from './keys.ts';

const SHARE: Metric = { name: 'share', label: 'Share', unit: '%', display: null, better: 'lower', decimals: null };
const PARTS = ['tail-share', 'tail-mean', 'typical-share', 'typical-mean'];

/** A segment at a percentile, its mean or its share among slow or typical requests, or the loss of its series. */
export function readLatency(figure: LatencyFigure, point: SegmentPoint, request: ReadRequest): Reading {
  const { at, metric, place } = request;
  const { details: latency, spec } = figure;
  if (metric !== undefined) {
    if (columnKey(metric) === 'loss') return readColumn(figure, point, request);
    throw invalidUse(
      place,
      `The latency figure ${quote(spec.id)} has no other metric.`,
      'Name a segment with of="…", and a percentile with at="p99".',
    );
  }
  const percentile = at === undefined ? mainPercentile(latency) : percentileNamed(at);
  if (latency.isSummary ? latency.percentiles.includes(percentile) : percentile <= 100)
    return readPercentile(point, percentile, latency.rule);
  const percentiles = latency.percentiles.map((p) => `p${p}`);
  if (latency.isSummary) {
    const message = `The figure ${quote(spec.id)} comes from a summary, which has no ${quote(at ?? '')}.`;
    throw invalidUse(place, message, `Use one of ${listOf(percentiles)}; anything else takes the raw samples.`);
  }
  if (!at || !PARTS.includes(at)) {
    const message = `at=${quote(at ?? '')} is neither a percentile nor a share.`;
    throw invalidUse(place, message, suggest(at ?? '', [...percentiles, ...PARTS], 'values'));
  }
  const isTail = at.startsWith('tail');
  const part = (isTail ? point.segment?.tail : point.segment?.typical) ?? null;
  const title = `${point.title} in ${isTail ? 'the tail' : 'a typical request'}`;
  const { isThin } = readPercentile(point, isTail ? mainPercentile(latency) : 50);
  return at.endsWith('share')
    ? { point, isThin, title: `the share of ${title}`, metric: SHARE, sample: singleValue(part && part.share * 100) }
    : { point, isThin, title, metric: point.metric, sample: singleValue(part?.mean ?? null) };
}

/** The figure as each of the other percentile rules reads it. A summary's percentiles were read by its tool. */
export const underOtherRules = (figure: LatencyFigure): { name: string; figure: LatencyFigure }[] =>
  PERCENTILE_RULES.filter((rule) => !figure.details.isSummary && rule !== figure.details.rule).map((rule) => ({
    name: `the ${rule} percentile rule`,
    figure: { ...figure, details: { ...figure.details, rule } },
  }));
