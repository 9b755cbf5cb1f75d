import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { expectFiles } from './expected-files.ts';
import { legibleJson, legiblePage } from './legible.ts';
import { filesOf, written } from './written.ts';

const folder = join(import.meta.dirname, 'hubs');

// Only one hub keeps the pages that perfhub adds, which would repeat in the others.
const pagesOf = (name: string): RegExp => (name === 'study' ? /\.html$/ : /^studies\/.+\/index\.html$/);

test.each(readdirSync(folder))('the hub "%s" gives its expected pages, Markdown and report', async (name) => {
  const hub = join(folder, name, 'hub');
  const pageName = (path: string): string => `site/${path.replace('/index.html', '.html')}`;
  const files = {
    ...filesOf(await written('build', hub), pagesOf(name), pageName, legiblePage),
    ...filesOf(await written('export', hub), /\.md$|^studies\/.*\.csv$/, (path) => `export/${path}`),
    'report.json': legibleJson(JSON.parse((await runCli(['check', '--json', '--hub', hub])).stdout)),
  };
  expectFiles(files, join(folder, name, 'expected'));
});
