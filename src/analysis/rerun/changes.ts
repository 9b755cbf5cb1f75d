import { holm } from '../../stats/holm.ts';
import { smallestP } from '../../stats/mann-whitney.ts';
import { noiseBetween, ROUNDS_FOR_TEST, ratioOf, SIGNIFICANCE } from '../compare.ts';
import type { Sample } from '../figure.ts';
import type { Match } from './matches.ts';
import type { Measure } from './measures.ts';
import { exceeds, type Threshold } from './threshold.ts';

/** One scenario in one measure, in both runs. */
export interface Pair extends Measure {
  match: Match;
  before: Sample;
  now: Sample;
}

export interface Change extends Pair {
  /** now / before; null from zero or across signs. */
  ratio: number | null;
  /** Null within the threshold, and where a fault explains a gain. */
  way: 'worse' | 'better' | null;
  /** Whether it stands out from noise after Holm's correction. */
  isConfirmed: boolean;
  /** The Mann-Whitney test's p, and that after the correction. Null without enough rounds for the test. */
  rawP: number | null;
  p: number | null;
  /** Whether its rounds are too few for any change to be sure of confirmation. */
  lacksRounds: boolean;
}

export const isRegression = ({ way, isConfirmed }: Change): boolean => way === 'worse' && isConfirmed;

/** The fewest rounds a side with which one change among so many pairs can be confirmed. */
export function roundsNeeded(pairs: number): number {
  let rounds = ROUNDS_FOR_TEST;
  while (smallestP(rounds, rounds) * pairs >= SIGNIFICANCE) rounds++;
  return rounds;
}

/** Tests all pairs as one family, so that the chance of any false alarm stays within the significance level. */
export function changesIn(pairs: Pair[], threshold: Threshold): Change[] {
  const findings = pairs.map(({ now, before }) => noiseBetween(now, before));
  const tested = findings.filter(({ p }) => p !== null);
  const adjusted = holm(tested.map(({ p }) => p ?? 1));
  const corrected = new Map(tested.map((finding, index) => [finding, adjusted[index]]));
  return pairs.map((pair, index) => {
    const finding = findings[index];
    const [before, now] = [pair.before.value ?? 0, pair.now.value ?? 0];
    const p = (finding && corrected.get(finding)) ?? null;
    const isWorse = now > before === (pair.metric.better === 'lower');
    const isConfirmed = p !== null && p < SIGNIFICANCE && finding?.noise === 'clear';
    const leastP = smallestP(pair.before.rounds.length, pair.now.rounds.length);
    return {
      ...pair,
      ratio: ratioOf(now, before),
      way: !exceeds(threshold, before, now) ? null : isWorse ? 'worse' : pair.match.fault ? null : 'better',
      isConfirmed,
      rawP: finding?.p ?? null,
      p,
      lacksRounds: !isConfirmed && (p === null || leastP * tested.length >= SIGNIFICANCE),
    };
  });
}
