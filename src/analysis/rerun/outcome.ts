import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { isRegression } from './changes.ts';
import type { Findings } from './judge-run.ts';
import { lostValues } from './regressions.ts';

export type Outcome = 'failed' | 'regressed' | 'inconclusive' | 'passed';

/** A comparison in one word. It has passed only if what it was asked could be judged. */
export function outcomeOf(findings: Findings | null, diagnostics: Diagnostic[]): Outcome {
  if (diagnostics.some(isError)) return 'failed';
  if (!findings) return 'inconclusive';
  const { conclusions, regressions, failOn } = findings;
  const { changes, matches, history } = regressions;
  const isAboutClaims =
    !history &&
    failOn.every((gate) => gate === 'claims' || gate === 'missing') &&
    conclusions.claims.some(({ now }) => now.verdict !== 'unmeasured');
  if (isAboutClaims) return 'passed';
  if (changes.some(isRegression) || matches.some(({ fault }) => fault)) return 'regressed';
  const isBlind = changes.length === 0 || changes.some(({ lacksRounds }) => lacksRounds);
  return isBlind || lostValues(regressions).length > 0 ? 'inconclusive' : 'passed';
}
