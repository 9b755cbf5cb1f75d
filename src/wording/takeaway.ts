import { compare } from '../analysis/compare.ts';
import { measuredValues, roughTexts } from '../analysis/display.ts';
import type { StudyResult } from '../analysis/evaluation.ts';
import type { Figure, Point } from '../analysis/figure.ts';
import { readingOf } from '../analysis/figures/points.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { listOf } from '../base/text.ts';
import { lossSentence } from './caveats.ts';
import { glanceLines } from './glance.ts';

/** Which point leads, and whether the rounds bear that out. */
function leaderSentence(figure: Figure): string | null {
  const { metric } = figure;
  const sign = metric.better === 'lower' ? -1 : 1;
  const ranked = figure.points
    .flatMap((point) => measuredValues([point], metric.unit).map((value) => ({ point, value })))
    .sort((a, b) => sign * (b.value - a.value));
  const [first, last] = [ranked[0], ranked.at(-1)];
  if (!first || !last || first === last) return null;

  const name = metric.label === 'Value' ? 'value' : uncapitalize(metric.label);
  const titles = (points: Point[]): string =>
    listOf(
      points.map(({ title }) => title),
      4,
    );
  const [lead, trail] = roughTexts([first.point, last.point]);
  const against = ranked.slice(1).map(({ point, value }) => ({
    point,
    isTie: value === first.value,
    ...compare(readingOf(first.point), readingOf(point)),
  }));
  const close = against.filter(({ isTie, noise }) => isTie || noise === 'unclear').map(({ point }) => point);
  if (first.value === last.value) return `No point leads in ${name}: each measured ${lead}.`;
  if (close.length === against.length)
    return `No point clearly leads in ${name}: from ${first.point.title} (${lead}) to ${last.point.title} (${trail}), the differences are within noise.`;
  const extreme = `${sign > 0 ? 'highest' : 'lowest'} ${name}`;
  const doubt = close.length > 0 ? ` It cannot be told apart from ${titles(close)}.` : '';
  const single = against.some(({ noise }) => noise === 'unknown') ? ' This rests on single measurements.' : '';
  const merit = metric.better && close.length === 0 ? `does best, with the ${extreme}` : `has the ${extreme}`;
  return `${first.point.title} ${merit}: ${lead}, against ${trail} for ${last.point.title}.${doubt}${single}`;
}

/** The takeaway of a study with no body: one paragraph a figure. */
export function generatedTakeaway({ figures }: StudyResult): string[] {
  return figures.map((figure) => {
    // Across benchmarks or segments the largest value is no winner, and the first line of the glance says more.
    const leader = figure.latency || figure.overall.length > 0 ? null : leaderSentence(figure);
    const sentences = [leader ?? glanceLines(figure)[0], lossSentence(figure.points)].filter(Boolean).join(' ');
    return figures.length > 1 ? `${figure.title}: ${sentences}` : sentences;
  });
}
