import { compare } from '../../analysis/compare.ts';
import { hasFailed } from '../../analysis/data/caveat.ts';
import type { Comparison } from '../../analysis/figure.ts';
import { everyPoint, readingOf } from '../../analysis/figures/points.ts';
import { fixed, formatP } from '../../base/format.ts';
import { countOf, listOf } from '../../base/text.ts';
import { PAIRS_FOR_TEST } from '../../stats/wilcoxon.ts';
import type { FigureNote } from '../../wording/table.ts';
import { describeGaps } from './gaps.ts';
import type { GapRule } from './keys.ts';
import type { RankingFigure, SystemPoint } from './measure.ts';

/** More gaps than this are counted, and the table says how many tests each system has. */
const MAX_NAMED_GAPS = 6;

/** The systems that have a score, best first. */
export const byRank = ({ series }: RankingFigure): SystemPoint[] =>
  series
    .flatMap(everyPoint)
    .filter(({ standing }) => standing?.rank)
    .sort((a, b) => (a.standing?.rank ?? 0) - (b.standing?.rank ?? 0));

export const between = (of: SystemPoint, to: SystemPoint): Comparison => compare(readingOf(of), readingOf(to));

export const scoreText = ({ sample }: SystemPoint): string => fixed(sample.value ?? 0, 2);

/** `it does better on 16 of the 28 tests that both have (p = 0.32)`. */
function evidence({ pairs, p }: Comparison): string {
  if (!pairs || pairs.count === 0) return 'they have no test in common';
  const few =
    pairs.count < PAIRS_FOR_TEST ? `, and a clear lead takes at least ${PAIRS_FOR_TEST}` : ` (${formatP(p ?? 1)})`;
  return `it does better on ${pairs.lower} of the ${countOf(pairs.count, 'test')} that both have${few}`;
}

export function rankingTakeaway(figure: RankingFigure): string {
  const systems = byRank(figure);
  const [first, second] = systems;
  if (!first) return 'No system has a score, so there is no ranking.';
  const { testCount, scored } = figure.details;
  const total = figure.spec.missing === 'common' ? scored.series.length : testCount;
  const tests = first.count === total ? countOf(total, 'test') : `${first.count} of ${total} tests`;
  const score = `a score of ${scoreText(first)} on ${tests}`;
  if (!second) return `${first.title} has ${score}, and no other system has one.`;
  const tied = systems.filter(({ standing }) => standing?.rank === 1);
  if (tied.length > 1)
    return `${listOf(
      tied.map(({ title }) => title),
      4,
    )} share first place of ${systems.length}, with a score of ${scoreText(first)}.`;
  const close = systems.slice(1).filter((other) => between(first, other).noise !== 'clear');
  const [nearest = second, ...others] = close;
  const lead = `its lead over ${nearest.xTitle} (${scoreText(nearest)})`;
  const also =
    others.length > 0
      ? ` Nor is it clearly ahead of ${listOf(
          others.map(({ xTitle }) => xTitle),
          4,
        )}.`
      : '';
  const verdict = close.length > 0 ? `but ${lead} is unclear` : `and ${lead} is clear`;
  return `${first.title} ranks first of ${systems.length}, with ${score}, ${verdict}: ${evidence(between(first, nearest))}.${also}`;
}

function winsLine(figure: RankingFigure, systems: SystemPoint[]): string {
  const most = systems.reduce((wins, { standing }) => Math.max(wins, standing?.wins ?? 0), 0);
  const winners = systems.filter(({ standing }) => standing?.wins === most).map(({ title }) => title);
  return `${listOf(winners, 4)} ${winners.length > 1 ? 'each win' : 'wins'} the most tests: ${most} of ${figure.details.scored.series.length}.`;
}

function upsetLine({ details: { upsets, scored } }: RankingFigure): string[] {
  const [first] = upsets;
  if (!first) return scored.series.length > 1 ? ['First place does not rest on any one test.'] : [];
  const tests = upsets.filter(({ leader }) => leader === first.leader).map(({ test }) => test.label ?? '');
  const others = upsets.length - tests.length;
  const more = others > 0 ? ` So would another system, without any one of ${countOf(others, 'other test')}.` : '';
  return [
    `Without ${tests.length > 1 ? 'any one of the tests' : 'the test'} ${listOf(tests, 4)}, ${first.leader.title} would be first.${more}`,
  ];
}

export function rankingGlance(figure: RankingFigure): string[] {
  const systems = byRank(figure);
  return [rankingTakeaway(figure), ...(systems.length > 1 ? [winsLine(figure, systems), ...upsetLine(figure)] : [])];
}

const RULES: Record<GapRule, (figure: RankingFigure) => string> = {
  common: ({ details }) =>
    `Only the ${details.scored.series.length} of ${details.testCount} tests that every system has are scored.`,
  skip: () => 'Each system is scored on the tests that it has, so the scores do not all rest on the same tests.',
  penalty: () => 'A missing result counts as twice the worst ratio that any system has on that test.',
};

export function rankingNotes(figure: RankingFigure): FigureNote[] {
  const { gaps, hidden, results, testCount } = figure.details;
  const { missing, without } = figure.spec;
  const noTests = new Set<string | null>(without?.tests);
  const unused = results.series.filter(({ name }) => !noTests.has(name)).length - testCount;
  const rule = missing ? RULES[missing](figure) : 'With no rule for gaps, nothing is scored.';
  const failures = gaps.filter(({ cell }) => cell && hasFailed(cell.sample));
  const failed = failures.length > 0 ? `, ${failures.length} of them failures: ${describeGaps(failures, 3)}` : '';
  const which = gaps.length > MAX_NAMED_GAPS ? failed : `: ${describeGaps(gaps, MAX_NAMED_GAPS)}`;
  const texts = [
    "A system's score is the geometric mean of how many times worse than the best it is on each test, so 1 is the best possible. A lead is clear when a Wilcoxon signed-rank test on the tests that both have gives p < 0.05 and agrees with the scores.",
    gaps.length > 0 && `${countOf(gaps.length, 'result is', 'results are')} missing${which}. ${rule}`,
    figure.spec.pick && 'Where a system has several scenarios for a test, its best one counts. The download names it.',
    unused > 0 && `${countOf(unused, 'test is', 'tests are')} left out, because no system shown has a result there.`,
    hidden.length > 0 &&
      `${listOf(hidden.map(({ xTitle }) => xTitle))} ${hidden.length > 1 ? 'are not shown, but count' : 'is not shown, but counts'} towards each test's best.`,
  ];
  return texts.flatMap((text) => (text ? { kind: 'note', text } : []));
}
