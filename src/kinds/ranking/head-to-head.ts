import { ascending } from 'd3-array';
import { difference, SIGNIFICANCE } from '../../analysis/compare.ts';
import { cellText, NOT_MEASURED } from '../../analysis/display.ts';
import type { Comparison, Point } from '../../analysis/figure.ts';
import { everyPoint } from '../../analysis/figures/points.ts';
import { hasRatio } from '../../analysis/transforms/normalise.ts';
import { fixed, formatP, formatRatio, withUnit } from '../../base/format.ts';
import { countOf } from '../../base/text.ts';
import { geometricMean } from '../../stats/geomean.ts';
import { PAIRS_FOR_TEST } from '../../stats/wilcoxon.ts';
import { roundsCaveats } from '../../wording/caveats.ts';
import { numberColumn, type TextRow, textColumn } from '../../wording/table.ts';
import type { HeadToHead } from '../choosing.ts';
import { axisStyleOf } from '../shared/axis-style.ts';
import type { RankingFigure } from './measure.ts';
import { between } from './words.ts';

interface Contest {
  test: string;
  cells: (Point | undefined)[];
  /** How many times better the first system did than the second; null unless both have a result. */
  lead: number | null;
}

function leadOf([first, second]: Contest['cells']): number | null {
  if (!first || !second || !hasRatio(first) || !hasRatio(second)) return null;
  const ratio = (first.sample.value as number) / (second.sample.value as number);
  if (difference(ratio, 1) === 0) return 1;
  return first.metric.better === 'higher' ? ratio : 1 / ratio;
}

/** Two digits would show a narrow lead as none. */
const timesText = (ratio: number): string => (ratio < 2 ? `${fixed(ratio, 2)}×` : formatRatio(ratio));

function contestRow({ test, cells, lead }: Contest): TextRow {
  const present = cells.filter((cell) => cell !== undefined);
  const values = cells.map((cell) => {
    if (!cell) return NOT_MEASURED;
    const style = axisStyleOf(cell.metric, present);
    return withUnit(cellText(style, cell), cell.sample.value === null ? null : style.unit);
  });
  const winner = lead === null || lead === 1 ? undefined : cells[lead > 1 ? 0 : 1];
  const margin = winner && lead ? timesText(Math.max(lead, 1 / lead)) : '';
  const measured = present.filter(hasRatio).map(({ xTitle, sample }) => ({ title: xTitle, sample }));
  return {
    cells: [test, ...values, winner?.xTitle ?? (lead === 1 ? 'a tie' : ''), margin],
    styles: [undefined, ...cells.map((cell) => ({ isBest: winner && cell === winner }))],
    note: roundsCaveats(measured, true).join('; '),
  };
}

function testSentence({ of, to, ratio, noise, p, pairs }: Comparison): string {
  if ((pairs?.count ?? 0) < PAIRS_FOR_TEST)
    return `The difference is unclear: a Wilcoxon signed-rank test takes at least ${PAIRS_FOR_TEST} tests.`;
  const test = `a Wilcoxon signed-rank test gives ${formatP(p ?? 1)}`;
  if (noise === 'clear') return `${((ratio ?? 1) < 1 ? of : to).point.xTitle} is clearly ahead: ${test}.`;
  return `The difference is unclear: ${test}${(p ?? 1) < SIGNIFICANCE ? ', but does not agree with the scores' : ''}.`;
}

function summary(first: Point, second: Point, leads: number[]): string[] {
  if (leads.length === 0) return [`${first.title} and ${second.xTitle} have no scored test in common.`];
  const [wins, losses] = [leads.filter((lead) => lead > 1).length, leads.filter((lead) => lead < 1).length];
  const ties = leads.length - wins - losses;
  const mean = geometricMean(leads);
  const ahead =
    difference(mean, 1) === 0
      ? 'they are level'
      : `${(mean > 1 ? first : second).xTitle} is ahead by ${timesText(Math.max(mean, 1 / mean))}`;
  return [
    `Of the ${countOf(leads.length, 'test')} that both have, ${first.title} does better on ${wins} and ${second.xTitle} on ${losses}${ties > 0 ? `, with ${countOf(ties, 'tie')}` : ''}. By the geometric mean over these, ${ahead}.`,
    testSentence(between(first, second)),
  ];
}

/** Two systems on each scored test, from the first one's largest lead to the second one's. */
export function headToHead({ series, details }: RankingFigure, ...names: [string, string]): HeadToHead | null {
  const [first, second] = names.map((name) => series.flatMap(everyPoint).find(({ x }) => x === name));
  if (!first || !second) return null;
  const scored = new Set(details.scored.series.map(({ name }) => name));
  const contests = details.results.series
    .filter(({ name }) => scored.has(name))
    .flatMap(({ label, points }): Contest[] => {
      const cells = names.map((name) => points.find(({ x }) => x === name));
      return cells.some(Boolean) ? [{ test: label ?? '', cells, lead: leadOf(cells) }] : [];
    })
    .sort((a, b) => ascending(b.lead ?? 0, a.lead ?? 0));
  const columns = [
    textColumn('Test'),
    numberColumn(first.xTitle),
    numberColumn(second.xTitle),
    textColumn('Better'),
    numberColumn('By'),
  ];
  const leads = contests.flatMap(({ lead }) => lead ?? []);
  return {
    lines: summary(first, second, leads),
    tables: [{ caption: null, table: { columns, rows: contests.map(contestRow), isRanked: true } }],
  };
}
