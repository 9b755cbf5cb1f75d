import type { Place } from '../../base/diagnostics.ts';
import { alignedTo, difference, noiseBetween, UNKNOWN_NOISE } from '../compare.ts';
import { around, mapSample } from '../data/sample.ts';
import type { Check } from '../evaluation.ts';
import type { Interval, NoiseFinding, Reading, Sample } from '../figure.ts';
import { noRatio } from '../refusals.ts';
import { type Amount, type Bounds, type Margin, shiftBy } from './amounts.ts';

type Outcome = Pick<Check, 'verdict'> & NoiseFinding;

const UNMEASURED: Outcome = { ...UNKNOWN_NOISE, verdict: 'unmeasured' };

function outcome(isSo: boolean, finding: NoiseFinding): Outcome {
  if (!isSo) return { ...finding, verdict: 'broken' };
  return { ...finding, verdict: finding.noise === 'unclear' ? 'unclear' : 'holds' };
}

/** How far a median may be off: its 95% interval, else the range of its rounds. */
function spreadOf({ value, interval, range }: Sample): Interval | null {
  const spread = interval ?? range;
  return spread && value !== null ? around(spread, value) : null;
}

const orderRequirement = (size: string, sign: number, to: Reading): string =>
  `${size} ${sign > 0 ? 'higher' : 'lower'} than ${to.title}`.trim();

const canMeasure = ({ kind }: Margin, a: number, b: number): boolean =>
  kind === 'amount' || (kind === 'share' ? b !== 0 : Math.sign(a) * Math.sign(b) > 0);

const neverVary = (...samples: Sample[]): boolean =>
  samples.every(({ range, byTest }) => !byTest && range?.low === range?.high);

/** `of` is higher (`sign` 1) or lower (-1) than `to`, by at least the margin. */
export function checkOrder(of: Reading, to: Reading, sign: number, margin: Margin | null, place: Place): Check {
  const check = {
    kind: 'order',
    of,
    to,
    margin,
    sign,
    requirement: orderRequirement(margin ? `at least ${margin.text}` : '', sign, to),
  } as const;
  const other = alignedTo(of, to);
  const [a, b] = [of.sample.value, other.value];
  if (a === null || b === null) return { ...check, ...UNMEASURED };
  if (margin && !canMeasure(margin, a, b)) throw noRatio(place, of, to);
  const bar = margin ? mapSample(other, shiftBy(margin, sign)) : other;
  const isSo = sign * difference(a, b) > 0 && sign * difference(a, bar.value ?? b) >= 0;
  // Rounds that never vary, such as allocations, can meet a margin exactly with no doubt.
  const isExact = isSo && neverVary(of.sample, other);
  return { ...check, ...outcome(isSo, noiseBetween(of.sample, isExact ? other : bar)) };
}

/** A check of order that also requires the difference to be no more than a ceiling. The weaker half decides. */
export function underCeiling(order: Check, { ceiling, text }: Bounds, place: Place): Check {
  const { of, to, sign, verdict } = order;
  if (!to || !ceiling) return order;
  const check = { ...order, requirement: orderRequirement(text, sign, to) };
  const other = alignedTo(of, to);
  const [a, b] = [of.sample.value, other.value];
  if (a === null || b === null || verdict === 'broken') return check;
  if (!canMeasure(ceiling, a, b)) throw noRatio(place, of, to);
  const bar = mapSample(other, shiftBy(ceiling, sign));
  const isSo = sign * difference(a, bar.value ?? b) <= 0;
  if (isSo && neverVary(of.sample, other)) return check;
  const under = outcome(isSo, noiseBetween(of.sample, bar));
  return under.verdict === 'holds' ? check : { ...check, ...under, margin: ceiling };
}

export function checkSimilar(of: Reading, to: Reading, within: Margin): Check {
  const check = {
    kind: 'similar',
    of,
    to,
    margin: within,
    sign: 0,
    requirement: `within ${within.text} of ${to.title}`,
  } as const;
  const other = alignedTo(of, to);
  const [a, b] = [of.sample.value, other.value];
  if (a === null || b === null) return { ...check, ...UNMEASURED };
  const side = a < b ? -1 : 1;
  const edge = mapSample(other, shiftBy(within, side));
  if (side * difference(a, edge.value ?? b) > 0) return { ...check, ...outcome(false, noiseBetween(of.sample, edge)) };

  if (of.sample.byTest && other.byTest) {
    // Test by test, it must be clearly under the upper edge and clearly over the lower one.
    const edges = [1, -1].map((way) => noiseBetween(of.sample, mapSample(other, shiftBy(within, way))));
    return { ...check, ...outcome(true, edges.find(({ noise }) => noise !== 'clear') ?? (edges[0] as NoiseFinding)) };
  }
  // Not finding a difference is no proof of likeness: the rounds must be steady enough to have shown one.
  const spreads = [of.sample, other].map((sample) => {
    const spread = spreadOf(sample);
    const value = sample.value ?? 0;
    return spread && difference(spread.high - spread.low, shiftBy(within, 1)(value) - value) > 0;
  });
  if (spreads.includes(true)) return { ...check, ...outcome(true, { noise: 'unclear', basis: 'range', p: null }) };
  return {
    ...check,
    ...outcome(true, spreads.includes(null) ? UNKNOWN_NOISE : { noise: 'clear', basis: 'range', p: null }),
  };
}

/** `of` is above (`sign` 1) or below (-1) a fixed value. */
export function checkLimit(of: Reading, sign: number, limit: Amount): Check {
  const check = {
    kind: 'limit',
    of,
    to: null,
    margin: null,
    sign,
    limit,
    requirement: `${sign > 0 ? 'above' : 'below'} ${limit.text}`,
  } as const;
  if (of.sample.value === null) return { ...check, ...UNMEASURED };
  const spread = spreadOf(of.sample);
  const finding: NoiseFinding = spread
    ? { noise: spread.low <= limit.value && limit.value <= spread.high ? 'unclear' : 'clear', basis: 'range', p: null }
    : UNKNOWN_NOISE;
  return { ...check, ...outcome(sign * difference(of.sample.value, limit.value) > 0, finding) };
}
