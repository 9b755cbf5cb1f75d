import { pathToFileURL } from 'node:url';
import { repository, tempFolder } from '../support/hub.ts';
import { ownNode, run } from './commands.ts';
import { testInstalled } from './installed.ts';

/** A repository of the checkout as it is now, with what is not committed yet. */
async function gitAddress(): Promise<string> {
  const folder = tempFolder();
  const git = (...args: string[]) => run(ownNode, folder, ['git', ...args]);
  await git('init');
  await git('--work-tree', repository, 'add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-qm', 'Snapshot');
  return `git+${pathToFileURL(folder)}`;
}

testInstalled(ownNode, gitAddress);
