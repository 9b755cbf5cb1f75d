import { at } from '../../stats/at.ts';
import { holm } from '../../stats/holm.ts';
import { smallestP } from '../../stats/mann-whitney.ts';
import { sortedCopy } from '../../stats/summary.ts';
import { noiseBetween, ROUNDS_FOR_TEST, ratioOf, SIGNIFICANCE } from '../compare.ts';
import { LOSS } from '../data/loss.ts';
import { around } from '../data/sample.ts';
import type { Interval, Sample } from '../figure.ts';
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
  /** What it is judged by: a test of the rounds, stated ranges, earlier runs, or else its size. */
  basis: 'test' | 'range' | 'history' | 'size';
  /** Whether it stands out from noise. */
  isConfirmed: boolean;
  /** The Mann-Whitney test's p, and that after the correction. Null without enough rounds for the test. */
  rawP: number | null;
  p: number | null;
  /** Whether its rounds are too few for any change to be sure of confirmation. */
  lacksRounds: boolean;
  /** Against a history, how many earlier runs have it. */
  runs: number | null;
  /** Against a history, the smallest worsening that would be confirmed, as larger over smaller. Null from zero. */
  detectable: number | null;
}

export const isRegression = ({ way, isConfirmed }: Change): boolean => way === 'worse' && isConfirmed;

/** The fewest rounds a side with which one change among so many pairs can be confirmed. */
export function roundsNeeded(pairs: number): number {
  let rounds = ROUNDS_FOR_TEST;
  while (smallestP(rounds, rounds) * pairs >= SIGNIFICANCE) rounds++;
  return rounds;
}

/** A change of this factor needs no test, so that adding rounds or benchmarks never lets it through. */
export const OBVIOUS_FACTOR = 2;

export function wayOf({ now, metric, match }: Pair, before: number, threshold: Threshold): Change['way'] {
  const value = now.value ?? 0;
  if (!exceeds(threshold, before, value)) return null;
  if (value > before === (metric.better === 'lower')) return 'worse';
  return match.fault ? null : 'better';
}

/** A sample's range without the outer quarters of its rounds, so that one cold start cannot hide a change. */
function bulkOf({ rounds, range, value }: Sample): Interval {
  const outer = Math.floor((rounds.length - 1) / 4);
  const sorted = sortedCopy(rounds);
  const bulk = outer > 0 ? { low: at(sorted, outer), high: at(sorted, sorted.length - 1 - outer) } : range;
  return around(bulk ?? { low: value ?? 0, high: value ?? 0 }, value ?? 0);
}

function areApart(a: Sample, b: Sample): boolean {
  const [left, right] = [bulkOf(a), bulkOf(b)];
  return left.high < right.low || right.high < left.low;
}

/** Lost requests have a rule of their own, since a single one is infinitely many times none. */
const isObvious = ({ metric, before, now }: Pair, ratio: number | null): boolean =>
  metric !== LOSS && (ratio === null || Math.max(ratio, 1 / ratio) >= OBVIOUS_FACTOR) && areApart(before, now);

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
    const ratio = ratioOf(now, before);
    const rounds = [pair.before.rounds.length, pair.now.rounds.length] as const;
    const isTestable = p !== null && (p < SIGNIFICANCE || smallestP(...rounds) * tested.length < SIGNIFICANCE);
    // Two or three rounds a side often lie apart by chance, so only a range that a summary states will do.
    const byNoise = isTestable ? 'test' : finding?.basis === 'range' && rounds.includes(0) ? 'range' : null;
    const isClear = byNoise !== null && finding?.noise === 'clear' && (p === null || p < SIGNIFICANCE);
    const isConfirmed = isClear || isObvious(pair, ratio);
    const basis = byNoise === null || (isConfirmed && !isClear) ? 'size' : byNoise;
    return {
      ...pair,
      ratio,
      way: wayOf(pair, before, threshold),
      basis,
      isConfirmed,
      rawP: finding?.p ?? null,
      p,
      lacksRounds: basis === 'size' && !isConfirmed,
      runs: null,
      detectable: null,
    };
  });
}
