import { type Diagnostic, error, warning } from '../../base/diagnostics.ts';
import { formatP, formatRatio, significant } from '../../base/format.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import { withoutTail } from '../../base/units.ts';
import { PAIRS_FOR_TEST } from '../../stats/wilcoxon.ts';
import { alignedTo, changeText, ROUNDS_FOR_TEST, ratioOf, SIGNIFICANCE } from '../compare.ts';
import { failureNote } from '../data/caveat.ts';
import { exactText, measuredValues, tellingStyle } from '../display.ts';
import type { Check, Claim, Decision } from '../evaluation.ts';
import type { Reading } from '../figure.ts';
import { whereMeasured } from '../refusals.ts';

type Sides = Pick<Check, 'of' | 'to'>;

export const readingsIn = ({ of, to }: Sides): Reading[] => (to ? [of, to] : [of]);

/** What some checks read, with each title once. */
export const distinctReadings = (checks: Check[]): Reading[] => [
  ...new Map(checks.flatMap(readingsIn).map((reading) => [reading.title, reading])).values(),
];

/** How far apart a check's two values are, with more digits where a miss would round to the margin itself. */
function gapText({ margin, verdict, to }: Sides & Partial<Check>, ratio: number): string {
  const isShare = margin?.kind === 'share';
  const text = isShare ? changeText(ratio, Math.sign(to?.sample.value ?? 1)) : formatRatio(ratio);
  if (verdict !== 'broken' || !margin || margin.kind === 'amount') return text;
  const bar = isShare ? withoutTail(100 * margin.size) : margin.size;
  const size = isShare ? 100 * Math.abs(ratio - 1) : Math.max(ratio, 1 / ratio);
  const shown = Number.parseFloat(text);
  const seen = isShare || shown >= 1 ? shown : 1 / shown;
  if ((seen - bar) * (size - bar) > 0) return text;
  const own = isShare ? size : ratio;
  const finer = [3, 4, 5, 6, 8].map((digits) => significant(own, digits)).find((digits) => Number(digits) !== shown);
  return text.replace(/^[\d.]+(?=%|×$)/, (digits) => finer ?? digits);
}

/** `split_io is 138744.2 QPS and sync is 76269.9 QPS (1.8×)`. */
export function valuesNow(check: Sides & Partial<Check>): string {
  const { of, to, limit } = check;
  const measured = measuredValues(readingsIn(check), of.metric.unit);
  const style = tellingStyle(of.metric, limit ? [...measured, limit.value] : measured);
  const values = listOf(readingsIn(check).map((reading) => `${reading.title} is ${exactText(style, reading)}`));
  const ratio = to && ratioOf(of.sample.value, alignedTo(of, to).value);
  if (!ratio) return values;
  return `${values} (${ratio === 1 ? 'a tie' : gapText(check, ratio)})`;
}

/** What the rounds say about one check, as a clause. */
function noiseClause({ noise, basis, p, pairs, margin, limit, of }: Check): string {
  const isClear = noise === 'clear';
  const withMargin = margin ? ` once the margin of ${margin.text} is allowed for` : '';
  if (basis === 'none') return 'with no spread recorded, noise cannot be judged';
  if (pairs) {
    const tests = `the ${countOf(pairs.count, 'test')} that both have`;
    if (pairs.count < PAIRS_FOR_TEST) return `${tests} cannot settle it, which takes at least ${PAIRS_FOR_TEST}`;
    const tally = `lower on ${pairs.lower}, higher on ${pairs.higher}; ${formatP(p ?? 1)}`;
    const finding = isClear
      ? 'tells them apart'
      : (p ?? 1) < SIGNIFICANCE
        ? 'points the other way'
        : 'cannot tell them apart';
    return `a Wilcoxon signed-rank test on ${tests} ${finding}${withMargin} (${tally})`;
  }
  if (p !== null)
    return `a Mann-Whitney test ${isClear ? 'tells' : 'cannot tell'} their rounds apart${withMargin} (${formatP(p)})`;
  if (limit) {
    const spread = of.sample.interval ? 'the 95% interval of its median' : 'the range of its rounds';
    return `${spread} ${isClear ? 'stays clear of' : 'reaches'} ${limit.text}`;
  }
  return `the ranges of their rounds ${isClear ? 'do not overlap' : 'overlap'}${withMargin}`;
}

/** The same, for a check in any state. Likeness is judged by how steady the rounds are. */
export function noiseReason(check: Check): string {
  if (check.kind !== 'similar' || check.verdict === 'broken' || check.basis !== 'range') return noiseClause(check);
  return check.noise === 'clear'
    ? `the rounds of each spread over less than ${check.margin?.text}`
    : `the rounds spread over more than ${check.margin?.text}`;
}

/** What a claim's verdict means to its author, or null if nothing needs doing. */
export function claimDiagnostic({ verdict, checks, text, use }: Omit<Claim, 'page'>): Diagnostic | null {
  const deciding = checks.filter((check) => check.verdict === verdict);
  const [check] = deciding;
  const { tentative, withinNoise } = use.props;
  if (!check || (verdict === 'unclear' && (tentative || withinNoise))) return null;
  const claim = `The claim ${quote(text)}`;
  if (verdict === 'holds') {
    if (!withinNoise) return null;
    const message = `${claim} is no longer within noise: ${valuesNow(check)}, and ${noiseReason(check)}.`;
    return warning(
      'claim-not-noise',
      use.place,
      message,
      'Remove "withinNoise", and the words that speak of the doubt.',
    );
  }
  const more = deciding.length > 1 ? ` The same goes for ${countOf(deciding.length - 1, 'more comparison')}.` : '';
  if (verdict === 'unmeasured') {
    const missing = distinctReadings(deciding).filter(({ sample }) => sample.value === null);
    const message = `${claim} cannot be tested: ${check.of.metric.label} was not measured for ${listOf(missing.map(({ title, sample }) => title + failureNote(sample)))}.`;
    return error(
      'claim-unmeasured',
      use.place,
      message,
      `Add the measurement (${whereMeasured(missing)}), or remove the claim.`,
    );
  }
  if (verdict === 'broken') {
    const message = `${claim} does not hold. In ${check.of.metric.label}, ${check.of.title} must be ${check.requirement}, but ${valuesNow(check)}.${more}`;
    const fix = `Rewrite the sentence and its props to say what the data shows. If the data is wrong, see ${whereMeasured(readingsIn(check))}.`;
    return error('claim-broken', use.place, message, fix);
  }
  if (check.doubt) {
    const message = `${claim} is unclear: ${valuesNow(check)}, but ${check.doubt.reason}.${more}`;
    return warning('claim-unclear', use.place, message, `${check.doubt.fix}, or add "tentative" to accept the doubt.`);
  }
  const message = `${claim} could be noise: ${valuesNow(check)}, but ${noiseReason(check)}.${more}`;
  const hasRounds = readingsIn(check).every(({ sample }) => sample.rounds.length >= ROUNDS_FOR_TEST);
  const measure = hasRounds ? 'Measure more rounds' : `Record at least ${ROUNDS_FOR_TEST} rounds of each, one a row`;
  return warning(
    'claim-unclear',
    use.place,
    message,
    `${check.pairs ? 'Add tests' : measure}, soften the claim, or add "tentative" to accept the doubt.`,
  );
}

export function decisionDiagnostic({ use, claims, verdict }: Decision, isComplete: boolean): Diagnostic | null {
  const decision = `The decision ${quote(use.props.question)} (${use.props.answer})`;
  if (claims.length === 0 && isComplete) {
    return warning(
      'decision-unsupported',
      use.place,
      `${decision} rests on no claim.`,
      'Put the <Claim>s that it rests on between its tags.',
    );
  }
  if (verdict !== 'broken' && verdict !== 'unmeasured') return null;
  const failed = claims.filter((claim) => claim.verdict === 'broken' || claim.verdict === 'unmeasured');
  const message = `${decision} has lost its ground: ${listOf(failed.map(({ text, use: { place } }) => `${quote(text)} on line ${place.line}`))} no longer ${failed.length === 1 ? 'stands' : 'stand'}.`;
  return error(
    'decision-broken',
    use.place,
    message,
    'Decide again on the data as it is now, and rewrite the answer and its claims.',
  );
}
