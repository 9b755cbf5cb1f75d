import { type Diagnostic, isError, tidyDiagnostics } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import type { Hub } from '../../model/hub.ts';
import { evaluate } from '../evaluate.ts';
import type { Evaluation } from '../evaluation.ts';
import { type Conclusions, conclusionsOn, hasValues } from './conclusions.ts';
import {
  asWarning,
  nothingMatched,
  regressionErrors,
  regressionWarnings,
  skippedWarning,
  verdictDiagnostic,
} from './explain.ts';
import { type Regressions, regressionsOf } from './regressions.ts';
import { blockingErrors, scopeOf } from './scope.ts';
import { DEFAULT_THRESHOLD, type Threshold } from './threshold.ts';

export const GATES = ['claims', 'regressions'] as const;
export type Gate = (typeof GATES)[number];

export interface CompareOptions {
  /** Narrows the claims and the scenarios to one study's. */
  study?: string | undefined;
  /** The baseline for regressions; the published run by default. */
  against?: Run | undefined;
  threshold?: Threshold | undefined;
  /** What counts as an error; `claims` by default. */
  failOn?: readonly Gate[] | undefined;
  /** Problems from reading the runs, to be reported with the rest. */
  diagnostics?: Diagnostic[] | undefined;
  /** The hub as published, where the caller has it already. */
  evaluation?: Evaluation | undefined;
}

export interface RunComparison {
  evaluation: Evaluation;
  /** The comparison fails exactly when one of these is an error. */
  diagnostics: Diagnostic[];
  /** Null where the run could not be read, or nothing in it matched. */
  findings: Findings | null;
}

export interface Findings {
  data: string;
  run: Run;
  published: Run;
  conclusions: Conclusions;
  regressions: Regressions;
}

/** Judges a hub's claims on another run of one dataset, and sets that run against a baseline. */
export function compareRun(hub: Hub, datasetName: string, run: Run, options: CompareOptions = {}): RunComparison {
  const { study, threshold = DEFAULT_THRESHOLD, failOn = ['claims'], evaluation = evaluate(hub) } = options;
  const diagnostics = [...blockingErrors(evaluation, datasetName, study), ...(options.diagnostics ?? [])];
  const finish = (findings: Findings | null): RunComparison => ({
    evaluation,
    diagnostics: tidyDiagnostics(diagnostics),
    findings,
  });
  const data = evaluation.views.get(datasetName);
  if (!data) return finish(null);

  const { published } = data.dataset;
  const scope = scopeOf(evaluation, datasetName, study);
  const problems: Diagnostic[] = [];
  const ofClaims: Diagnostic[] = [];
  const conclusions = conclusionsOn(scope, run, problems, ofClaims);
  const regressions = regressionsOf(
    data,
    run,
    {
      against: options.against ?? published,
      threshold,
      figures: scopeOf(evaluation, datasetName).figures,
      only: study === undefined ? null : scope.figures,
    },
    problems,
  );
  diagnostics.push(...problems);
  if (problems.some(isError)) return finish(null);
  // A baseline that shares nothing with the run must not pass for one without regressions.
  const isFailing = regressions.matches.every(({ fault }) => fault?.kind === 'failed' && fault.failed === fault.rounds);
  if (!regressions.hasOverlap || isFailing) {
    const isJudged = conclusions.figures.some(({ now }) => hasValues(now));
    const unmatched = nothingMatched(data, regressions, run);
    diagnostics.push(isJudged && !failOn.includes('regressions') ? asWarning(unmatched) : unmatched);
    if (!isJudged) return finish(null);
  }

  const gated = (gate: Gate, found: Diagnostic[]): Diagnostic[] =>
    failOn.includes(gate) ? found : found.map(asWarning);
  diagnostics.push(
    ...gated('claims', [...ofClaims, ...conclusions.claims.flatMap(({ now }) => verdictDiagnostic(now) ?? [])]),
    ...gated('regressions', regressionErrors(regressions)),
    ...regressionWarnings(regressions, run),
    ...skippedWarning(regressions, run),
  );
  return finish({ data: datasetName, run, published, conclusions, regressions });
}
