import { isError, Problem } from '../../base/diagnostics.ts';
import { countOf } from '../../base/text.ts';
import { compareRun } from '../../evaluation/compare-run.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { loadHub } from '../../load/hub.ts';
import type { Hub } from '../../model/hub.ts';
import type { Study } from '../../model/page.ts';
import { printComparison } from '../compare/print.ts';
import { printProblems, tally } from '../problems.ts';
import { print } from '../terminal.ts';
import { problemsOfDataset } from './plan.ts';

/** A first run has nothing to be set against, so the study is checked on it. */
function checkStudy(hub: Hub, study: Study, name: string): boolean {
  const { diagnostics, studies } = evaluate(hub);
  const own = [...problemsOfDataset(diagnostics, name), ...diagnostics.filter(({ file }) => file === study.file)];
  printProblems(own, hub.root);
  const claims = countOf(studies.get(study.id)?.claims.length ?? 0, 'claim');
  print(
    `This is the published run, with no earlier one to compare. Checked the study and its ${claims}: ${tally(own)}.`,
  );
  return own.some(isError);
}

/** Prints how a run that has just been saved bears on the study, and returns whether that fails. */
export function judgeSaved(before: Hub, study: Study, name: string, id: string): boolean {
  const after = loadHub(before.root);
  const dataset = after.datasets.get(name);
  const run = dataset?.runs.find((one) => one.id === id);
  if (!run) throw new Problem(...problemsOfDataset(after.diagnostics, name));
  print('');
  const options = { study: study.id };
  if (dataset?.published !== run) return printComparison(compareRun(after, name, run, options));
  // As under `published: latest`, the run has taken the place of the one to set it against.
  const comparison = before.datasets.has(name) ? compareRun(before, name, run, options) : null;
  return comparison?.findings ? printComparison(comparison) : checkStudy(after, study, name);
}
