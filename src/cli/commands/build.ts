import { join } from 'node:path';
import type { Command } from 'commander';
import { Problem } from '../../base/diagnostics.ts';
import { countOf } from '../../base/text.ts';
import { siteAddress } from '../../site/build/address.ts';
import { SiteBuild } from '../../site/build/build-site.ts';
import { checkedHub, giveUp } from '../checked.ts';
import { examples, hubFolder, hubOption, pathFrom } from '../options.ts';
import { tally } from '../problems.ts';
import { print, progress, shownPath } from '../terminal.ts';

interface BuildOptions {
  hub: string;
  out?: string;
  base?: string;
  site?: string;
  cache: boolean;
}

async function build(options: BuildOptions): Promise<void> {
  const root = hubFolder(options.hub);
  const out = options.out === undefined ? join(root, 'dist') : pathFrom(options.out);
  const site = new SiteBuild({ root, out, usesCache: options.cache, onProgress: progress });
  try {
    const evaluation = checkedHub(root, () => site.load());
    if (!evaluation) return;
    const pages = await site.write(evaluation, siteAddress(options.base, options.site ?? evaluation.hub.config.site));
    const warnings = evaluation.diagnostics.length > 0 ? `, with ${tally(evaluation.diagnostics)}` : '';
    print(`Wrote ${countOf(pages, 'page')} to ${shownPath(out)}${warnings}.`);
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    giveUp(thrown.diagnostics, root);
  } finally {
    await site.close();
  }
}

export function define(command: Command): void {
  command
    .addOption(hubOption())
    .option('--out <dir>', 'where to write: a new or empty folder, or an earlier build (default: dist in the hub)')
    .option('--base <path>', "the path that the site is served under (default: the site address's, else /)")
    .option('--site <url>', 'the address of the site, for canonical links and the sitemap (default: from hub.yaml)')
    .option('--no-cache', 'neither use nor save what spares the next build its work')
    .addHelpText('after', examples('perfhub build', 'perfhub build --site https://acme.github.io/perf/ --out _site'))
    .action(build);
}
