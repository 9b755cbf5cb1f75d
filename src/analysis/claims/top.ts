import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { alignedTo, difference } from '../compare.ts';
import type { Check } from '../evaluation.ts';
import { besideFailure } from './doubts.ts';

const FIRMEST_FIRST = ['holds', 'unclear', 'unmeasured', 'broken'];

const gapOf = ({ of, to, sign }: Check): number =>
  sign * difference(of.sample.value ?? 0, (to && alignedTo(of, to).value) ?? 0);

/** A tie for the last place in the top leaves it open who is in. */
function tieDoubted(check: Check): Check {
  if (check.verdict !== 'broken' || gapOf(check) !== 0) return check;
  return { ...check, verdict: 'unclear', doubt: { mark: 'a tie', reason: 'they tie', fix: 'Claim a larger top' } };
}

/**
 * To be in the top few, a point must beat all but those that may be ahead of it. Of `checks`, which set it against each
 * of the others, this keeps the ones that it passes most firmly, the closest first.
 */
export function topChecks(checks: Check[], value: string, place: Place): Check[] {
  const refuse = (problem: string, fix: string): never => {
    throw new Problem(error('invalid-claim', place, `value=${quote(value)} ${problem}.`, fix));
  };
  const places = /^\d+$/.test(value.trim()) ? Number(value) : 0;
  if (places < 1) refuse('is no number of places', 'Write a whole number from 1, as in value="3".');
  if (checks.length > 0 && places > checks.length)
    refuse(`takes in all ${checks.length + 1} points, so the claim could not fail`, 'Claim a smaller top.');
  const firmness = ({ verdict }: Check): number => FIRMEST_FIRST.indexOf(verdict);
  return checks
    .map((check) => besideFailure(tieDoubted(check)))
    .sort((a, b) => firmness(a) - firmness(b) || gapOf(b) - gapOf(a))
    .slice(0, checks.length + 1 - places)
    .reverse();
}
