import type { Command } from 'commander';
import { countOf } from '../../base/text.ts';
import { planExport } from '../../export/plan.ts';
import { replaceFolder } from '../../site/build/replace-folder.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { checkedHub } from '../checked.ts';
import { examples, hubFolder, hubOption, pathFrom } from '../options.ts';
import { printProblems, tally } from '../problems.ts';
import { print, progress, shownPath } from '../terminal.ts';

async function exportHub(options: { hub: string; out: string }): Promise<void> {
  const root = hubFolder(options.hub);
  const out = pathFrom(options.out);
  const evaluation = checkedHub(root);
  if (!evaluation) return;
  progress('Writing…');
  const { files, pageCount, warnings } = planExport(evaluation);
  await replaceFolder(out, { hub: root, command: 'export' }, (folder) => {
    const write = fileWriter(folder);
    for (const [path, content] of files) write(path, content());
  });
  printProblems(warnings, root);
  const problems = [...evaluation.diagnostics, ...warnings];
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
