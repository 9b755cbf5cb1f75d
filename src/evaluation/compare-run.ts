import type { Evaluation } from '../analysis/evaluation.ts';
import { asWarning, decisionErrors, pooledWarning } from '../analysis/rerun/explain.ts';
import { windowBefore } from '../analysis/rerun/history-window.ts';
import { type Findings, type Gate, judgeRun } from '../analysis/rerun/judge-run.ts';
import { blockingErrors, scopeOf } from '../analysis/rerun/scope.ts';
import { DEFAULT_THRESHOLD, type Threshold } from '../analysis/rerun/threshold.ts';
import { type Diagnostic, tidyDiagnostics } from '../base/diagnostics.ts';
import type { Run } from '../model/dataset.ts';
import type { Hub } from '../model/hub.ts';
import { evaluate } from './evaluate.ts';

export interface CompareOptions {
  /** Narrows the claims and the scenarios to one study's. */
  study?: string | undefined;
  /** The baseline for regressions; the published run by default. A window is so many earlier runs. */
  against?: Run | { window: number } | undefined;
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

/** Judges a hub's claims on another run of one dataset, and sets that run against a baseline. */
export function compareRun(hub: Hub, datasetName: string, run: Run, options: CompareOptions = {}): RunComparison {
  const { study, threshold = DEFAULT_THRESHOLD, failOn = ['claims'], evaluation = evaluate(hub) } = options;
  const diagnostics = [...blockingErrors(evaluation, datasetName, study), ...(options.diagnostics ?? [])];
  const data = evaluation.views.get(datasetName);
  if (!data) return { evaluation, diagnostics, findings: null };
  const scope = scopeOf(evaluation, datasetName, study);
  const { against = data.dataset.published } = options;
  const settings = {
    against: 'window' in against ? windowBefore(run, data.dataset.runs, against.window) : against,
    threshold,
    failOn,
    figures: scopeOf(evaluation, datasetName).figures,
    only: study === undefined ? null : scope.figures,
  };
  const findings = judgeRun(data, scope, run, settings, diagnostics);
  if (findings) {
    const fallen = decisionErrors([...evaluation.decisions.values()], findings.conclusions);
    diagnostics.push(
      ...(failOn.includes('claims') ? fallen : fallen.map(asWarning)),
      ...pooledWarning(data, findings.regressions, run),
    );
  }
  return { evaluation, diagnostics: tidyDiagnostics(diagnostics), findings };
}
