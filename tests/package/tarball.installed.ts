import { join } from 'node:path';
import { listFiles, repository, tempFolder } from '../support/hub.ts';
import { ownNode, run } from './commands.ts';
import { testInstalled } from './installed.ts';

async function tarball(): Promise<string> {
  const folder = tempFolder();
  await run(ownNode, repository, ['npm', 'pack', '--pack-destination', folder]);
  return join(folder, listFiles(folder)[0] ?? '');
}

// PERFHUB_NEWER_NODE names the bin folder of a Node 24, on which npm picks Astro 7.
testInstalled(process.env.PERFHUB_NEWER_NODE ?? ownNode, tarball);
