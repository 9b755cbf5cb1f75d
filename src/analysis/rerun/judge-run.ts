import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { type Conclusions, conclusionsOn, hasValues, type Published } from './conclusions.ts';
import {
  asWarning,
  columnWarnings,
  gapErrors,
  nothingMatched,
  regressionErrors,
  regressionWarnings,
  skippedError,
  unconfirmedErrors,
  unnamedPointWarnings,
  verdictDiagnostic,
} from './explain.ts';
import { lostValues, type RegressionOptions, type Regressions, regressionsOf } from './regressions.ts';

export const GATES = ['claims', 'regressions', 'unconfirmed', 'missing'] as const;
export type Gate = (typeof GATES)[number];

export interface Findings {
  data: string;
  run: Run;
  published: Run;
  conclusions: Conclusions;
  regressions: Regressions;
  failOn: readonly Gate[];
}

/** Both answers about a run. Null if it cannot be read for certain or nothing matches, with an error in `diagnostics`. */
export function judgeRun(
  data: DatasetView,
  scope: Published,
  run: Run,
  { failOn, ...options }: RegressionOptions & { failOn: readonly Gate[] },
  diagnostics: Diagnostic[],
): Findings | null {
  const problems: Diagnostic[] = [];
  const untestable: Diagnostic[] = [];
  const conclusions = conclusionsOn(scope, run, problems, untestable);
  const regressions = regressionsOf(data, run, options, problems);
  // A figure and the search for regressions would each report the same doubt.
  const isAmbiguous = problems.some(({ code }) => code === 'ambiguous-scenario');
  diagnostics.push(...problems.filter(({ code }) => !isAmbiguous || code !== 'mixed-scenarios'));
  if (problems.some(isError)) return null;

  // Whoever fails on a doubt fails on a certainty.
  const gates = failOn.includes('unconfirmed') ? [...failOn, 'regressions'] : failOn;
  const gated = (gate: Gate, found: Diagnostic[]): Diagnostic[] =>
    gates.includes(gate) ? found : found.map(asWarning);
  const isJudged = conclusions.figures.some(({ now }) => hasValues(now));
  if (!regressions.hasOverlap) {
    // A baseline that shares nothing with the run must not pass for one without regressions.
    const unmatched = [nothingMatched(data, regressions, run)];
    diagnostics.push(...(isJudged ? gated('regressions', unmatched) : unmatched));
    if (!isJudged) return null;
  }
  diagnostics.push(
    ...gated('claims', [...untestable, ...conclusions.claims.flatMap(({ now }) => verdictDiagnostic(now) ?? [])]),
    ...gated('regressions', regressionErrors(regressions)),
    ...(failOn.includes('unconfirmed') ? unconfirmedErrors(regressions) : []),
    ...regressionWarnings(regressions, run),
    ...columnWarnings(conclusions, run),
    ...unnamedPointWarnings(conclusions),
    ...gated('missing', skippedError(regressions, run)),
    ...gated('missing', gapErrors(failOn.includes('missing') ? regressions.gaps : lostValues(regressions))),
  );
  return { data: data.dataset.name, run, published: data.dataset.published, conclusions, regressions, failOn };
}
