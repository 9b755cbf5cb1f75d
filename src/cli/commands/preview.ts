import { join } from 'node:path';
import type { Command } from 'commander';
import { Failure } from '../../base/failure.ts';
import { type ListenOptions, listen } from '../../site/build/listen.ts';
import { readManifest } from '../../site/build/manifest.ts';
import { previewServer } from '../../site/build/preview.ts';
import { examples, hubFolder, hubOption, pathFrom } from '../options.ts';
import { announce, withListenOptions } from '../serving.ts';
import { shownPath } from '../terminal.ts';

async function preview({ hub, out, host, port }: ListenOptions & { hub: string; out?: string }): Promise<void> {
  const folder = out === undefined ? join(hubFolder(hub), 'dist') : pathFrom(out);
  const manifest = readManifest(folder);
  if (manifest?.command !== 'build') {
    throw new Failure(
      `There is no built site in ${folder}.`,
      'Run "perfhub build" first, or name its folder with --out.',
    );
  }
  if (manifest.isPartial) {
    throw new Failure(`The last build in ${folder} did not finish.`, 'Run "perfhub build" again.');
  }
  const base = manifest.base ?? '/';
  const announceAt = (path: string): void => announce(shownPath(folder), host, chosen, path);
  const chosen = await listen(previewServer(folder, base, announceAt), { host, port });
  announceAt(base);
}

export function define(command: Command): void {
  withListenOptions(command.addOption(hubOption()))
    .option('--out <dir>', 'the folder that the site was built to (default: dist in the hub)')
    .addHelpText('after', examples('perfhub build --base /team/perf/ && perfhub preview'))
    .action(preview);
}
