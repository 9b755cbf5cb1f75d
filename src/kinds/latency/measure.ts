import { lostShare } from '../../analysis/data/loss.ts';
import { seriesOf, titleInFacet } from '../../analysis/figures/points.ts';
import type { Measured, Measurement } from '../../analysis/kind.ts';
import { unique } from '../../base/collections.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import { placeOf } from '../../model/source.ts';
import { DEFAULT_PERCENTILE_RULE } from '../../stats/percentile.ts';
import { type Latency, mainPercentile, type Segment, type SegmentPoint, withRole } from './frame.ts';
import { type LatencyKeys, percentileNamed } from './keys.ts';
import { histogramPoints, type MakePoint, rawPoints, summaryPoints } from './segments.ts';

const DEFAULT_PERCENTILES = [50, 99, 99.9];

const ROLES: Record<Segment['role'], SegmentPoint['role']> = {
  segment: 'result',
  total: 'total',
  placeholder: 'aside',
  sum: 'aside',
  unaccounted: 'aside',
};

/** Each series has a point for each segment, their sum and the total. */
export function measureLatency({
  spec,
  data,
  layout,
  diagnostics,
}: Measurement<LatencyKeys>): Measured<SegmentPoint, Latency> {
  const isSummary = spec.percentileColumns !== undefined;
  const isHistogram = data.dataset.spec.detail === 'histogram';
  if (isHistogram && spec.segments) {
    const message = `The figure ${quote(spec.id)} has segments, but its dataset is a histogram, which has only a total.`;
    throw new Problem(error('invalid-histogram', placeOf(spec.source, 'segments'), message, 'Name only "total".'));
  }
  const offered =
    spec.percentileColumns && [...spec.percentileColumns.keys()].map(percentileNamed).sort((a, b) => a - b);
  const percentiles = unique(offered ?? spec.percentiles ?? DEFAULT_PERCENTILES);
  const latency: Latency = {
    isSummary,
    percentiles,
    isHistogram,
    rule: isHistogram ? 'nearest-rank' : (spec.percentileRule ?? DEFAULT_PERCENTILE_RULE),
    tailCounts: new Map(),
  };
  const { total } = spec;
  if (isSummary && total !== undefined && !layout.categories.some((name) => columnKey(name) === columnKey(total))) {
    const message = `The figure ${quote(spec.id)} has no row ${quote(total)}.`;
    throw new Problem(
      error('unknown-point', placeOf(spec.source, 'total'), message, suggest(total, layout.categories, 'rows')),
    );
  }

  const series = layout.series.map((one) => {
    const facet = one.facet?.name ?? null;
    const make: MakePoint = ({ view, rows, scenario, identity }, x, metric, segment) => ({
      x,
      series: one.name,
      facet,
      aliases: [x, segment.label, ...(segment.role === 'total' ? ['total'] : [])],
      xTitle: segment.label,
      title: titleInFacet(layout, facet, one.label === null ? segment.label : `${segment.label} (${one.label})`),
      role: ROLES[segment.role],
      position: null,
      scenario,
      view,
      rows,
      identity,
      metric: { ...metric, label: 'Latency', better: 'lower' },
      sample: segment.at(mainPercentile(latency)),
      count: segment.count ?? undefined,
      loss: lostShare(view, rows),
      segment,
    });
    if (isSummary) return seriesOf(one, summaryPoints(spec, one, make));
    if (isHistogram) return seriesOf(one, histogramPoints(one, make));
    const { points, tail } = rawPoints(spec, one, make, diagnostics);
    latency.tailCounts.set(one.name, tail);
    return seriesOf(one, points);
  });
  const points = series.flatMap((one) => one.points);
  const { metric } = withRole({ points }, 'sum', 'total')[0] as SegmentPoint;
  return { categories: unique(points.map(({ x }) => x)), series, metric, details: latency };
}
