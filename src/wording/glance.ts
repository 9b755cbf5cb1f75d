import { roughTexts } from '../analysis/display.ts';
import type { Comparison, Figure, Overall } from '../analysis/figure.ts';
import { formatRatio } from '../base/format.ts';
import { countOf, listOf } from '../base/text.ts';
import { geometricMean } from '../stats/geomean.ts';
import { cautionSentence, runsCaveat } from './caveats.ts';
import { comparisonSentence, ratioPhrase } from './comparison.ts';
import { scalingSentence } from './scaling.ts';

/** A glance takes in no more; the table has the rest. */
const MAX_COMPARISONS = 24;

function overallSentence({ series, baseline, ratio, used, leftOut }: Overall): string {
  if (ratio === null)
    return `${series.label} and ${baseline.label} have no measured point in common, so there is no overall ratio.`;
  const omitted =
    leftOut.length > 0 ? ` Left out, for want of a value above zero on both sides: ${listOf(leftOut, 20)}.` : '';
  const unclear = used.filter(({ noise }) => noise === 'unclear').length;
  const doubt = unclear === 0 ? '' : `, ${unclear === used.length ? 'all' : `${unclear} of them`} within noise`;
  const [differs] = runsCaveat(used.flatMap(({ of, to }) => [of, to]));
  return `Overall, ${series.label} is ${ratioPhrase(ratio, baseline.label ?? '')}${differs ? ` (${differs})` : ''}: the geometric mean over ${countOf(used.length, 'point')}${doubt}.${omitted}`;
}

/** Overall ratios over different points do not rank their series. Those over the points that all have do. */
function unlikeSetsSentence(overall: Overall[]): string[] {
  const rated = overall.filter(({ ratio }) => ratio !== null);
  const sets = rated.map(({ used }) => new Set(used.map(({ of }) => of.point.x)));
  const common = new Set([...(sets[0] ?? [])].filter((x) => sets.every((set) => set.has(x))));
  if (sets.every(({ size }) => size === common.size)) return [];
  const ratios = rated.map(({ series, used }) => {
    const own = used.flatMap(({ of, ratio }) => (common.has(of.point.x) ? (ratio ?? []) : []));
    return own.length > 0 ? `${series.label} is ${formatRatio(geometricMean(own))}` : '';
  });
  const fair = common.size > 0 ? ` On the ${countOf(common.size, 'point')} that all have, ${listOf(ratios, 12)}.` : '';
  return [`These overall ratios rest on different points, so they do not rank the series.${fair}`];
}

export const nothingMeasured = ({ points }: Figure): string[] | null =>
  points.every(({ sample }) => sample.value === null)
    ? ['Nothing was measured, so there is nothing to compare.']
    : null;

function valueLines({ points }: Figure): string[] {
  const values = roughTexts(points);
  const list = listOf(points.map(({ title }, index) => `${title} is ${values[index]}`));
  return [points.length > 1 ? `${list}.` : `${list}; there is no second point to set against it.`];
}

export function comparisonLines({ series }: Figure, shown: Comparison[]): string[] {
  const lines = shown
    .slice(0, MAX_COMPARISONS)
    .map((comparison) =>
      comparisonSentence(comparison, series.find(({ name }) => name === comparison.of.point.series)?.label ?? null),
    );
  const rest = shown.length - lines.length;
  return rest > 0 ? [...lines, `The table has ${countOf(rest, 'more point')}.`] : lines;
}

/** *At a glance*: each point against its baseline, and what else the figure shows. */
/** One moment of a run is no baseline for the others, so each series gets its lowest and its highest value. */
const intervalLines = ({ series }: Figure): string[] =>
  series.flatMap(({ label, points }) => {
    const sorted = points
      .filter(({ sample }) => sample.value !== null)
      .sort((a, b) => (a.sample.value ?? 0) - (b.sample.value ?? 0));
    const [low, high] = roughTexts([...sorted.slice(0, 1), ...sorted.slice(-1)]);
    const span = `${countOf(sorted.length, 'interval')}, from ${low} at the lowest to ${high} at the highest.`;
    return sorted.length === 0 ? [] : label ? `${label}: ${span}` : span;
  });

export function glanceLines(figure: Figure): string[] {
  if (figure.data.dataset.spec.detail === 'intervals' && figure.spec.x?.includes('elapsed_s'))
    return nothingMeasured(figure) ?? intervalLines(figure);
  const loss = cautionSentence(figure.points);
  const { comparisons } = figure;
  return [
    ...figure.overall.filter(({ used, leftOut }) => used.length + leftOut.length > 1).map(overallSentence),
    ...unlikeSetsSentence(figure.overall),
    ...(nothingMeasured(figure) ??
      (comparisons.length > 0 ? comparisonLines(figure, comparisons) : valueLines(figure))),
    ...figure.scaling.map((scaling) => scalingSentence(figure, scaling)),
    ...(loss === null ? [] : [loss]),
  ];
}
