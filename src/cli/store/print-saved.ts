import { join } from 'node:path';
import { printable } from '../../base/diagnostics.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import { printProblems } from '../problems.ts';
import { print, shownPath } from '../terminal.ts';
import type { SavedRun } from './save-run.ts';

/** Says what was written, and whether pages show it. */
export function printSaved(root: string, saved: SavedRun, rowsAdded: number): void {
  const { run, action, rowCount, described, pinned, published } = saved;
  const shown = (file: string): string => shownPath(join(root, file));
  const [file, rows] = [shown(saved.file), countOf(rowsAdded, 'row')];
  printProblems(saved.warnings, root);
  print(
    {
      created: `Wrote ${rows} to ${file}.`,
      recorded: printable(`Added the run ${quote(run)} to ${file}, with ${rows}.`),
      appended: `Added ${rows} to ${file}, which now has ${rowCount}.`,
      replaced: `Replaced ${file} with ${rows}.`,
    }[action],
  );
  for (const { detail, data, file: table } of saved.details)
    print(printable(`Kept its ${detail} in the dataset ${quote(data)}: ${shown(table)}.`));
  if (described.length > 0) print(`Updated ${listOf(described.map(shown))}.`);
  if (published === undefined || published === run || published === 'latest') return;
  const stays = `Pages still show the run ${quote(published)}${pinned === undefined ? '' : ', now pinned'}.`;
  print(printable(`${stays} To show this one, set "published: ${run}" in the dataset's YAML.`));
}
