import type { Evaluation } from '../analysis/evaluation.ts';
import { type Diagnostic, isError } from '../base/diagnostics.ts';
import { evaluate } from '../evaluation/evaluate.ts';
import { loadHub } from '../load/hub.ts';
import type { Hub } from '../model/hub.ts';
import { printProblems, tally } from './problems.ts';
import { printAside, progress } from './terminal.ts';

/** Prints the problems that stop a command, and sets its exit status. */
export function giveUp(diagnostics: readonly Diagnostic[], root: string): void {
  printProblems(diagnostics, root);
  printAside(`Found ${tally(diagnostics)}. Nothing was written.`);
  process.exitCode = 1;
}

/** Checks a hub ahead of writing from it, and prints its problems. After an error, returns null with status 1 set. */
export function checkedHub(root: string, load = (): Hub => loadHub(root)): Evaluation | null {
  progress('Checking…');
  const evaluation = evaluate(load());
  if (evaluation.diagnostics.some(isError)) {
    giveUp(evaluation.diagnostics, root);
    return null;
  }
  printProblems(evaluation.diagnostics, root);
  return evaluation;
}
