import { listOf, quote } from '../../base/text.ts';
import { caveatText, hasFailed } from '../data/caveat.ts';
import type { Check } from '../evaluation.ts';
import type { Reading } from '../figure.ts';

// What makes a verdict unclear, other than noise.

export interface Doubt {
  /** A few words, for the mark beside the claim. */
  mark: string;
  /** A clause that says what is in doubt. */
  reason: string;
  fix: string;
}

const doubted = (check: Check, doubt: Doubt): Check => ({ ...check, verdict: 'unclear', doubt });

function roundsDoubt(readings: Reading[]): Doubt | null {
  const flawed = readings.filter(({ sample }) => sample.caveats.length > 0);
  if (flawed.length === 0) return null;
  const reason = listOf(
    flawed.map(({ title, sample }) => `${title} has a caveat (${sample.caveats.map(caveatText).join('; ')})`),
  );
  return { mark: 'flawed measurements', reason, fix: 'Mend those measurements and take them again' };
}

const directionDoubt = ({ metric }: Reading): Doubt | null =>
  metric.better
    ? null
    : {
        mark: 'direction not declared',
        reason: `the name ${quote(metric.name)} does not settle which way is better`,
        fix: `Declare "better" for the column in the dataset's YAML`,
      };

/** A check that holds only as far as its measurements are whole. `isByMerit` is for a claim of better or worse. */
export function withDoubts(check: Check, isByMerit: boolean): Check {
  if (check.verdict !== 'holds') return check;
  const { of, to } = check;
  const doubt = roundsDoubt(to ? [of, to] : [of]) ?? (isByMerit ? directionDoubt(of) : null);
  return doubt ? doubted(check, doubt) : check;
}

/** For a claim of the best: another point that failed cannot win, though nobody knows what it would have measured. */
export function besideFailure(check: Check): Check {
  const { of, to } = check;
  const doubt = to && hasFailed(to.sample) && of.sample.value !== null && roundsDoubt([to]);
  return doubt ? doubted(check, doubt) : check;
}

/** The checks of a claim, with those made unclear on which it comes out the other way by another convention. */
export function acrossConventions(checks: Check[], others: { name: string; checks: Check[] }[]): Check[] {
  const isBroken = ({ verdict }: Check): boolean => verdict === 'broken';
  const contrary = others.filter((other) => other.checks.some(isBroken) !== checks.some(isBroken));
  return checks.map((check, index) => {
    const names = contrary.flatMap(({ name, checks: own }) =>
      isBroken(own[index] ?? check) === isBroken(check) ? [] : name,
    );
    if (names.length === 0) return check;
    const reason = `it comes out the other way by ${listOf(names)}`;
    return doubted(check, { mark: 'turns on a convention', reason, fix: 'Measure more' });
  });
}
