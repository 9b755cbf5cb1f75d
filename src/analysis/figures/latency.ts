import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { columnKey, quote } from '../../base/text.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lossOf } from '../data/loss.ts';
import type { Latency, Series } from '../figure.ts';
import { percentileNamed } from './check-spec.ts';
import type { Layout } from './layout.ts';
import { TAIL_PERCENTILE } from './requests.ts';
import { type MakePoint, rawPoints, summaryPoints } from './segments.ts';

const DEFAULT_PERCENTILES = [50, 99, 99.9];
/** The percentile that a point stands for, and that a reference without `at` reads. */
export const mainPercentile = ({ isSummary, percentiles }: Omit<Latency, 'tailCounts'>): number =>
  !isSummary || percentiles.includes(TAIL_PERCENTILE) ? TAIL_PERCENTILE : (percentiles.at(-1) ?? TAIL_PERCENTILE);

/** The series of a latency figure. Each has a point for each segment, their sum and the total. */
export function measureLatency(
  spec: FigureSpec,
  data: DatasetView,
  layout: Layout,
  diagnostics: Diagnostic[],
): { series: Series[]; latency: Latency } {
  const isSummary = spec.percentileColumns !== undefined;
  const offered =
    spec.percentileColumns && [...spec.percentileColumns.keys()].map(percentileNamed).sort((a, b) => a - b);
  const percentiles = [...new Set(offered ?? spec.percentiles ?? DEFAULT_PERCENTILES)];
  const latency: Latency = { isSummary, percentiles, tailCounts: new Map() };
  const { total } = spec;
  if (isSummary && total !== undefined && !layout.categories.some((name) => columnKey(name) === columnKey(total))) {
    const message = `The figure ${quote(spec.id)} has no row ${quote(total)}.`;
    throw new Problem(
      error('unknown-point', placeOf(spec.source, 'total'), message, suggest(total, layout.categories, 'rows')),
    );
  }

  const series = layout.series.map((one): Series => {
    const make: MakePoint = ({ view, rows, scenario }, x, metric, segment) => ({
      x,
      series: one.name,
      xTitle: segment.label,
      title: one.label === null ? segment.label : `${segment.label} (${one.label})`,
      position: null,
      scenario,
      view,
      rows,
      metric: { ...metric, label: 'Latency', better: 'lower' },
      sample: segment.at(mainPercentile(latency)),
      loss: lossOf(data, view, rows)?.share ?? null,
      segment,
    });
    if (isSummary) return { name: one.name, label: one.label, points: summaryPoints(spec, one, make) };
    const { points, tail } = rawPoints(spec, one, make, diagnostics);
    latency.tailCounts.set(one.name, tail);
    return { name: one.name, label: one.label, points };
  });
  return { series, latency };
}
