import type { Claim, Evaluation, StudyResult } from '../../analysis/evaluation.ts';
import type { Figure, Point } from '../../analysis/figure.ts';
import { unique } from '../../base/collections.ts';
import { mentions } from '../../base/text.ts';
import { glanceLines } from '../../kinds/present.ts';
import { subjectOf } from '../../kinds/shared/chart-data.ts';
import type { Preview } from '../nodes.ts';
import { figureCharts } from './figure.ts';

/** What a claim quotes and is made of, and those that it is set against: all of one or two, else the named ones. */
function claimedPoints({ figure, quotes, checks, text }: Claim): Point[] {
  const quoted = quotes.flatMap((quote) => (quote.figure === figure ? quote.readings : []));
  const labelOf = (point: Point): string | null =>
    figure.series.find(({ name }) => name === point.series)?.label ?? null;
  const others = checks.flatMap(({ of, to }) => {
    if (!to) return [];
    const name = to.point.series === of.point.series ? to.point.xTitle : labelOf(to.point);
    return checks.length <= 2 || mentions(text, name) ? to : [];
  });
  return [...checks.slice(0, 1).map(({ of }) => of), ...quoted, ...others, ...checks.map(({ of }) => of)].map(
    ({ point }) => point,
  );
}

/** The points that a figure's first sentence names; where it names only series, one point of each. */
function glancedPoints(figure: Figure): Point[] {
  const [sentence = ''] = glanceLines(figure);
  const series = (figure.panels[0] ?? figure).series.filter(({ label }) => label === null || mentions(sentence, label));
  const named = series.flatMap(({ points }) => points.filter(({ xTitle }) => mentions(sentence, xTitle)));
  return named.length > 0 ? named : series.flatMap(({ label, points }) => (label === null ? [] : points.slice(0, 1)));
}

/** The chart on a study's card, with the points that the study's answer is about. */
export function previewOf(evaluation: Evaluation, { claims: [claim], figures }: StudyResult): Preview | undefined {
  const figure = claim?.figure ?? figures[0];
  const chart = figure && figureCharts(evaluation, figure)[0];
  if (!figure || !chart) return undefined;
  const points = claim ? claimedPoints(claim) : glancedPoints(figure);
  // A card has no room for the notes that qualify a fitted curve.
  return { chart: 'curves' in chart ? { ...chart, curves: [] } : chart, focus: unique(points.map(subjectOf)) };
}
