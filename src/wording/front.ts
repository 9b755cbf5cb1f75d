import { roughText } from '../analysis/display.ts';
import type { Figure, Point } from '../analysis/figure.ts';
import { everyPoint } from '../analysis/figures/points.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { markBeaten } from '../analysis/transforms/front.ts';
import { unique } from '../base/collections.ts';
import { countOf, listOf } from '../base/text.ts';
import { cautionSentence } from './caveats.ts';

const MAX_SERIES = 12;
const NOTHING = 'No point has both measures, so there is no front.';

const onFront = (points: Point[]): Point[] =>
  points.filter(({ isBeaten }) => isBeaten === false).sort((a, b) => (a.position ?? 0) - (b.position ?? 0));

/** `~85k at recall ~0.9`. */
function standing({ xMetric }: Figure, { metric, sample, position }: Point): string {
  const value = roughText(metric, sample.value ?? 0, { alwaysUnit: true });
  return xMetric
    ? `${value} at ${uncapitalize(xMetric.label)} ${roughText(xMetric, position ?? 0, { extraDigits: 1 })}`
    : value;
}

function span(figure: Figure, front: Point[]): string {
  const ends = unique([front[0], front.at(-1)]).flatMap((point) => (point ? standing(figure, point) : []));
  return ends.length > 1 ? `from ${ends.join(' to ')}` : ends.join('');
}

/** Who is on the front of all the series together. */
export function frontTakeaway(figure: Figure): string {
  const { series, xMetric, metric } = figure;
  const [first] = series;
  if (!first || !xMetric?.better || !metric.better) return NOTHING;
  const all = series.flatMap(everyPoint);
  const pooled = markBeaten({ categories: [], series: [{ ...first, points: all }] }, xMetric.better, metric.better);
  const front = onFront(pooled.series[0]?.points ?? []);
  if (front.length === 0) return NOTHING;
  const measures = `${uncapitalize(metric.label)} and ${uncapitalize(xMetric.label)}`;
  const leaders = unique(
    front.map((point) =>
      series.length > 1 ? (series.find(({ name }) => name === point.series)?.label ?? '') : point.title,
    ),
  );
  const verb = leaders.length === 1 ? 'holds' : 'share';
  return `By their medians, ${listOf(leaders, 6)} ${verb} the front of ${measures}, ${span(figure, front)}.`;
}

/** *At a glance* for a trade-off: the common front, then each series' own. */
export function frontLines(figure: Figure): string[] {
  const { series, points } = figure;
  const lines = (series.length > 1 ? series.slice(0, MAX_SERIES) : []).flatMap((one) => {
    const front = onFront(everyPoint(one));
    const share = `${front.length} of ${countOf(everyPoint(one).length, 'point')} on its front`;
    return front.length === 0 ? [] : `${one.label} has ${share}, ${span(figure, front)}.`;
  });
  const rest = series.length > MAX_SERIES ? [`The table has ${series.length - MAX_SERIES} more series.`] : [];
  return [frontTakeaway(figure), ...lines, ...rest, ...[cautionSentence(points) ?? []].flat()];
}
