import { compare, difference } from '../analysis/compare.ts';
import { canWin } from '../analysis/data/caveat.ts';
import { measuredValues, roughTexts } from '../analysis/display.ts';
import type { Figure, Point } from '../analysis/figure.ts';
import { everyPoint, readingOf } from '../analysis/figures/points.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { groupBy } from '../base/collections.ts';
import { listOf } from '../base/text.ts';

interface Ranking {
  first: Point;
  last: Point;
  /** The others that tie with the first, or that noise does not tell from it. */
  close: Point[];
  isAllClose: boolean;
  isAllTied: boolean;
  isSingle: boolean;
}

/** Ranks points from best to worst; with no direction, from highest to lowest. Null with under two measured. */
function rank({ metric }: Figure, points: Point[]): Ranking | null {
  const sign = metric.better === 'lower' ? -1 : 1;
  const ranked = points
    .filter(({ sample }) => canWin(sample))
    .flatMap((point) => measuredValues([point], metric.unit).map((value) => ({ point, value })))
    .sort((a, b) => sign * (b.value - a.value));
  const [first, last] = [ranked[0], ranked.at(-1)];
  if (!first || !last || first === last) return null;
  const against = ranked.slice(1).map(({ point, value }) => ({
    point,
    isTie: difference(value, first.value) === 0,
    noise: compare(readingOf(first.point), readingOf(point)).noise,
  }));
  const close = against.filter(({ isTie, noise }) => isTie || noise === 'unclear').map(({ point }) => point);
  return {
    first: first.point,
    last: last.point,
    close,
    isAllClose: close.length === against.length,
    isAllTied: against.every(({ isTie }) => isTie),
    isSingle: against.some(({ noise }) => noise === 'unknown'),
  };
}

/** A longer list of names is counted instead. */
const MAX_NAMES_LENGTH = 100;
const SINGLE = ' This rests on single measurements.';
const nameOf = ({ metric }: Figure): string => uncapitalize(metric.label);
const extremeOf = (figure: Figure): string =>
  `${figure.metric.better === 'lower' ? 'lowest' : 'highest'} ${nameOf(figure)}`;

/** Which point leads, and whether the rounds bear that out. */
function leadingPoint(figure: Figure): string | null {
  const ranking = rank(figure, figure.series.flatMap(everyPoint));
  if (!ranking) return null;
  const { first, last, close, isAllClose, isAllTied, isSingle } = ranking;
  const name = nameOf(figure);
  const [lead, trail] = roughTexts([first, last]);
  if (isAllTied && isSingle) return `No point leads in ${name}: each measured ${lead}.`;
  if (isAllClose)
    return `No point clearly leads in ${name}: from ${first.title} (${lead}) to ${last.title} (${trail}), the differences are within noise.`;
  if (lead === trail && isSingle) return `No point clearly leads in ${name}: each measured ${lead}.${SINGLE}`;
  const others = close.map(({ title }) => title);
  const doubt = close.length > 0 ? ` It cannot be told apart from ${listOf(others, 4)}.` : '';
  const merit =
    figure.metric.better && close.length === 0 && first.sample.caveats.length === 0 ? 'does best, with' : 'has';
  return `${first.title} ${merit} the ${extremeOf(figure)}: ${lead}, against ${trail} for ${last.title}.${doubt}${isSingle ? SINGLE : ''}`;
}

/** Which series leads at each x. A small input against a large one would say nothing of the series. */
function leadingSeries(figure: Figure): string | null {
  const rankings = [...groupBy(figure.points, ({ x }) => x).values()].flatMap((points) => rank(figure, points) ?? []);
  if (rankings.length === 0) return null;
  const decided = rankings.filter(({ close }) => close.length === 0);
  const open = rankings.filter(({ close }) => close.length > 0);
  function where(some: Ranking[]): string {
    const { length } = figure.categories;
    if (some.length === length && length > 1) return 'every point';
    const names = listOf(
      some.map(({ first }) => first.xTitle),
      4,
    );
    return some.length > 1 && names.length > MAX_NAMES_LENGTH ? `${some.length} of ${length} points` : names;
  }
  const leads = [...groupBy(decided, ({ first }) => first.series)].map(([name, own], index) => {
    const label = figure.series.find((series) => series.name === name)?.label;
    return `${label} ${index === 0 ? `has the ${extremeOf(figure)} ` : ''}at ${where(own)}`;
  });
  const sentences = [
    leads.length > 0 && `${leads.slice(0, 6).join('; ')}${leads.length > 6 ? '; others lead elsewhere' : ''}.`,
    open.length > 0 && `No series clearly leads in ${nameOf(figure)} at ${where(open)}.`,
  ];
  return sentences.filter(Boolean).join(' ') + (rankings.some(({ isSingle }) => isSingle) ? SINGLE : '');
}

/** Which point or series leads. Null where no such sentence would be fair. */
export function leaderSentence(figure: Figure): string | null {
  // A run on a faster host is no winner, and an overall ratio says more.
  if (figure.overall.length > 0 || figure.runDifferences.length > 0) return null;
  return (figure.series.length > 1 ? leadingSeries(figure) : null) ?? leadingPoint(figure);
}
