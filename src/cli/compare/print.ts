import { resolve } from 'node:path';
import { outcomeOf } from '../../analysis/rerun/outcome.ts';
import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { capitalize } from '../../base/text.ts';
import { compareReport } from '../../evaluation/compare-report.ts';
import type { RunComparison } from '../../evaluation/compare-run.ts';
import type { Hub } from '../../model/hub.ts';
import { comparisonSections, comparisonTitle, isInSections, OUTCOME_WORDS } from '../../wording/rerun/summary.ts';
import { annotate, printProblems, tally } from '../problems.ts';
import { painterFor, print, printJson } from '../terminal.ts';
import { asMarkdown } from './markdown.ts';
import { HUB_FILE } from './sources.ts';
import { asText, COLOURS } from './text.ts';

export interface OutputOptions {
  json?: boolean | undefined;
  markdown?: boolean | undefined;
}

/** Problems name the hub's files from its root, and other files as they were typed. */
function locator({ synced, datasets }: Hub): (diagnostic: Diagnostic) => Diagnostic {
  const data = [...datasets.values()].flatMap(({ source, runs }) => [source, ...runs.map(({ table }) => table)]);
  const own = new Set([...synced, ...data].map(({ file }) => file));
  return (one) => (HUB_FILE.test(one.file) || own.has(one.file) ? one : { ...one, file: resolve(one.file) });
}

/** Prints a comparison, and returns whether it fails. */
export function printComparison(comparison: RunComparison, { json, markdown }: OutputOptions = {}): boolean {
  const { diagnostics, findings, evaluation } = comparison;
  const { root } = evaluation.hub;
  const located = locator(evaluation.hub);
  const fails = diagnostics.some(isError);
  if (json) {
    printJson(compareReport(comparison));
    annotate(diagnostics.map(located), root);
    return fails;
  }
  const title = findings && comparisonTitle(findings);
  const { words, mood } = OUTCOME_WORDS[outcomeOf(findings, diagnostics)];
  const sectionsOf = (most?: number) => (findings ? comparisonSections(findings, diagnostics, most) : []);
  const problems = diagnostics.filter((diagnostic) => !findings || !isInSections(diagnostic));
  if (markdown) {
    print(asMarkdown(words, title, sectionsOf, problems));
    printProblems(problems.filter(isError).map(located), root);
    return fails;
  }
  const paint = painterFor(process.stdout);
  if (title !== null)
    print(`${asText(title, sectionsOf(), paint, process.stdout.columns || Number.POSITIVE_INFINITY)}\n`);
  printProblems(problems.map(located), root);
  print(`${paint(COLOURS[mood], capitalize(words))}: ${tally(diagnostics)}.`);
  return fails;
}
