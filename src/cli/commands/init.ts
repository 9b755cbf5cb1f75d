import type { Command } from 'commander';
import { UsageError } from '../../base/failure.ts';
import { placeHubFiles, starterFiles } from '../init/hub-files.ts';
import { writeNewFiles } from '../init/new-files.ts';
import { examples, pathFrom } from '../options.ts';
import { print, shownPath } from '../terminal.ts';

interface InitOptions {
  hub?: string;
}

function init(dir: string | undefined, { hub }: InitOptions): void {
  const root = pathFrom(dir ?? hub ?? '.');
  if (hub !== undefined && pathFrom(hub) !== root) {
    throw new UsageError('The folder is named twice, in two ways.', 'Give either DIR or --hub.');
  }
  const written = writeNewFiles(placeHubFiles(root, starterFiles()));
  print(['Wrote:', ...written.map(({ path }) => `  ${shownPath(path)}`)].join('\n'));
}

export function define(command: Command): void {
  command
    .argument('[dir]', "the hub's folder, which is made if need be (default: here)")
    .option('--hub <dir>', 'the same as [dir]')
    .addHelpText('after', examples('perfhub init perf'))
    .action(init);
}
