import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { copyOfFixture, readText, tempHub, writeFiles } from '../support/hub.ts';
import { STUDY } from '../support/small-hub.ts';
import { ownNode, run } from './commands.ts';

const config = {
  title: 'Docs',
  url: 'https://example.com',
  baseUrl: '/',
  onBrokenLinks: 'throw',
  onBrokenAnchors: 'throw',
  onDuplicateRoutes: 'throw',
  markdown: { hooks: { onBrokenMarkdownLinks: 'throw' } },
  themes: ['@docusaurus/theme-classic'],
  plugins: [['@docusaurus/plugin-content-docs', { routeBasePath: '/' }]],
};

const study = (title: string): string => STUDY.replace('Runtimes', title).replace('data: results', 'data: data');

test('Docusaurus builds an export, with broken links and anchors as errors', async () => {
  const hub = writeFiles(copyOfFixture('export/awkward'), {
    'data/data.csv': 'scenario_id,runtime,rate_qps\n4-sync,sync,100\n8-sync,split_io,200\n',
    'content/studies/4-threads.mdx': study('C# on 4 threads'),
    'content/studies/8-threads.mdx': study('List<T> on 8 threads'),
  });
  const site = tempHub({
    'package.json': '{ "private": true }',
    'docusaurus.config.js': `module.exports = ${JSON.stringify(config)};`,
  });
  expect(await runCli(['export', '--hub', hub, '--out', join(site, 'docs')])).toMatchObject({ status: 0 });
  const packages = ['core', 'plugin-content-docs', 'theme-classic'].map((name) => `@docusaurus/${name}@3.10`);
  await run(ownNode, site, ['npm', 'install', '--ignore-scripts', ...packages, 'react@19', 'react-dom@19']);
  await run(ownNode, site, ['npx', '--no', '--', 'docusaurus', 'build', '--no-minify']);

  const page = readText(site, 'build/studies/4-threads/index.html');
  expect(page).toMatch(/<title[^>]*>C# on 4 threads \|/);
  expect(page).toContain('List&lt;T&gt; on 8 threads');
  expect(page).not.toMatch(/&amp;(?:#\d+|lt);/);
  expect(page).toContain('href="/scenarios/data/8-sync"');
  expect(readText(site, 'build/data/data/index.html')).toContain('split_io');
});
