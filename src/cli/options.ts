import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { Option } from 'commander';
import { UsageError } from '../base/failure.ts';

/** The end of a command's help: `command.addHelpText('after', examples('perfhub check --strict'))`. */
export const examples = (...lines: string[]): string =>
  `\n${lines.length === 1 ? 'Example' : 'Examples'}:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export const hubOption = (): Option => new Option('--hub <dir>', "the hub's folder").default('.', 'here');

/** A typed path, made absolute. Backslashes separate folders on every system, so one script serves them all. */
export const pathFrom = (typed: string): string => resolve(typed.replaceAll('\\', sep));

/** The absolute folder that `--hub` names, which must exist. */
export function hubFolder(typed: string): string {
  const folder = pathFrom(typed);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found?.isDirectory()) return folder;
  throw new UsageError(
    found ? `${folder} is a file, not a hub's folder.` : `There is no folder ${folder}.`,
    'Give --hub the folder that holds content/ and data/, or start a hub with "perfhub init".',
  );
}
