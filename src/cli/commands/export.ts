import type { Command } from 'commander';
import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { countOf } from '../../base/text.ts';
import { planExport } from '../../export/plan.ts';
import type { Edit } from '../../site/build/edits.ts';
import { replaceFolder } from '../../site/build/replace-folder.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { checkedHub } from '../checked.ts';
import { examples, hubFolder, hubOption, pathFrom } from '../options.ts';
import { printProblems, tally } from '../problems.ts';
import { print, progress, shownPath } from '../terminal.ts';

const editWarning = ({ path, copy }: Edit): Diagnostic =>
  warning(
    'export-edit-replaced',
    { file: path, line: 1 },
    `This file was edited after the last export, and this export replaces it. The edited version is kept as ${copy}.`,
    "Make the change in the hub's content/, from which every export is written.",
  );

async function exportHub(options: { hub: string; out: string }): Promise<void> {
  const root = hubFolder(options.hub);
  const out = pathFrom(options.out);
  const evaluation = checkedHub(root);
  if (!evaluation) return;
  progress('Writing…');
  const { files, pageCount, warnings } = planExport(evaluation);
  const replaced: Diagnostic[] = [];
  const onEdits = (edits: Edit[]): void => {
    replaced.push(...edits.map(editWarning));
    printProblems(replaced, root);
  };
  await replaceFolder(out, { hub: root, command: 'export', onEdits }, (folder) => {
    const write = fileWriter(folder);
    for (const [path, content] of files) write(path, content());
  });
  printProblems(warnings, root);
  const problems = [...evaluation.diagnostics, ...warnings, ...replaced];
  const written = `${countOf(pageCount, 'page')} and ${countOf(files.size - pageCount, 'linked file')}`;
  print(`Wrote ${written} to ${shownPath(out)}${problems.length > 0 ? `, with ${tally(problems)}` : ''}.`);
}

export function define(command: Command): void {
  command
    .addOption(hubOption())
    .requiredOption('--out <dir>', 'where to write: a new or empty folder, or an earlier export')
    .addHelpText('after', examples('perfhub export --hub perf --out docs/performance'))
    .action(exportHub);
}
