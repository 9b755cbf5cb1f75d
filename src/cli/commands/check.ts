import type { Command } from 'commander';
import { isError } from '../../base/diagnostics.ts';
import { countOf } from '../../base/text.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { reportOf } from '../../evaluation/report.ts';
import { loadHub } from '../../load/hub.ts';
import { withListedFiles } from '../../load/synced/files.ts';
import { examples, hubFolder, hubOption } from '../options.ts';
import { annotate, printProblems, tally } from '../problems.ts';
import { painterFor, print, printJson, progress } from '../terminal.ts';

interface CheckOptions {
  hub: string;
  json?: boolean;
  strict?: boolean;
  embedded?: boolean;
}

async function check({ hub, json, strict, embedded }: CheckOptions): Promise<void> {
  const root = hubFolder(hub);
  progress('Checking…');
  const evaluation = evaluate(await withListedFiles(loadHub(root)), { embedded });
  const { diagnostics, claims } = evaluation;
  const { studies, synced } = evaluation.hub;
  const fails = strict ? diagnostics.length > 0 : diagnostics.some(isError);
  if (fails) process.exitCode = 1;

  if (json) {
    printJson(reportOf(evaluation));
    annotate(diagnostics, root);
    return;
  }
  printProblems(diagnostics, root);
  const files = synced.length > 0 ? `, ${countOf(synced.length, 'Markdown file')}` : '';
  const checked = `${countOf(studies.size, 'study', 'studies')}${files} and ${countOf(claims.size, 'claim')}`;
  const outcome = painterFor(process.stdout)(fails ? 'red' : 'green', tally(diagnostics));
  print(`Checked ${checked}: ${outcome}.${fails && !diagnostics.some(isError) ? ' --strict fails on warnings.' : ''}`);
}

export function define(command: Command): void {
  command
    .addOption(hubOption())
    .option('--json', 'print the whole report as JSON, also when the check fails')
    .option('--strict', 'fail on warnings too')
    .option('--embedded', 'check it as the Astro integration does inside another site')
    .addHelpText('after', examples('perfhub check --strict', 'perfhub check --hub perf --json > report.json'))
    .action(check);
}
