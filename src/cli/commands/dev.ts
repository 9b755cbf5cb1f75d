import type { Command } from 'commander';
import { serveDev } from '../../site/astro/dev/start.ts';
import { basePath } from '../../site/build/address.ts';
import type { ListenOptions } from '../../site/build/listen.ts';
import { examples, hubFolder, hubOption } from '../options.ts';
import { printProblems, tally } from '../problems.ts';
import { announce, withListenOptions } from '../serving.ts';
import { print, progress } from '../terminal.ts';

async function dev({ hub, base: typedBase, host, port }: ListenOptions & { hub: string; base: string }): Promise<void> {
  const root = hubFolder(hub);
  const base = basePath(typedBase);
  let lastReport: string | undefined;
  progress('Starting…');
  await serveDev(root, {
    base,
    host,
    port,
    onReady: (chosen) => announce('the hub', host, chosen, base),
    onChecked(diagnostics) {
      const report = JSON.stringify(diagnostics);
      if (report === lastReport) return;
      lastReport = report;
      printProblems(diagnostics, root);
      print(`Checked: ${tally(diagnostics)}.`);
    },
  });
}

export function define(command: Command): void {
  withListenOptions(command.addOption(hubOption()))
    .option('--base <path>', 'the path to serve it under', '/')
    .addHelpText('after', examples('perfhub dev', 'perfhub dev --hub perf --port 8080'))
    .action(dev);
}
