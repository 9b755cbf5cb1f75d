import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { loadHub } from '../../src/load/hub.ts';
import { checkOutFolder } from '../../src/site/build/out-folder.ts';
import { type Files, tempHub } from '../support/hub.ts';
import { deadLinks, planned } from './planned.ts';

const FILES = {
  'content/hub.yaml': 'manuals: [docs]\n',
  'content/method.md': '# Method\n\nSee [the flags](../docs/reference/flags.md#quiet).\n',
  'docs/README.md': '# Handbook\n\n## Start\n\n[Install](start.md)\n\n## Look up\n\n[Flags](reference/flags.md)\n',
  'docs/start.md': '# Installing\n\n![A dot](img/dot.svg) and [the method](../content/method.md).\n',
  'docs/reference/flags.md': '# Flags\n\n## Quiet\n\nBack to [the index](../README.md).\n',
  'docs/aside.md': '# An aside\n',
  'docs/img/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>',
  'docs/notes.txt': 'Nothing links to this.',
};
const root = tempHub(FILES);
const site = planned(root, { base: '/perf/' });
const problemsWith = (files: Files) =>
  evaluate(loadHub(tempHub({ ...FILES, ...files }))).diagnostics.map(
    ({ file, line, code }) => `${file}:${line} ${code}`,
  );

test("a manual's pages are published under its folder's name, with the files that they link to", async () => {
  expect([...site.files.keys()].filter((path) => path.includes('docs/')).sort()).toEqual([
    'docs/aside/index.html',
    'docs/index.html',
    'docs/reference/flags/index.html',
    'docs/start/index.html',
    'files/docs/img/dot.svg',
  ]);
  expect(await deadLinks(site, '/perf/')).toEqual([]);
  expect((await site.page('docs/start/')).values('[data-pagefind-body]', 'dataPagefindMeta')).toEqual([
    'kind:Handbook',
  ]);
});

test('the index orders and groups the navigation, and a page that it omits comes last', async () => {
  const page = await site.page('docs/start/');
  const unfolded = ['Handbook', 'Start', 'Installing', 'Look up', 'Flags', 'An aside'];
  expect(page.texts('.sidebar .groups a')).toEqual([...unfolded, 'Studies']);
  expect(page.values('.steps a', 'href')).toEqual(['/perf/docs/', '/perf/docs/reference/flags/']);
  expect((await site.page('method/')).texts('.sidebar a')).toEqual(['Overview', 'Method', 'Studies', 'Handbook']);
});

test.each([
  [
    { 'docs/aside.md': '[A page](gone.md)\n\n[A section](start.md#gone)' },
    ['docs/aside.md:1 dead-link', 'docs/aside.md:3 dead-link'],
  ],
  [{ 'content/docs/aside.md': '# Taken' }, ['docs/aside.md:1 duplicate-name']],
  [{ 'content/hub.yaml': 'manuals: [docs, book]' }, ['content/hub.yaml:1 unreadable-file']],
  [{ 'content/hub.yaml': 'manuals: [../docs]', 'content/method.md': '' }, ['content/hub.yaml:1 invalid-value']],
  [{ 'content/hub.yaml': 'manuals: [data]', 'content/method.md': '' }, ['content/hub.yaml:1 invalid-value']],
])('%j is reported', (files, expected) => {
  expect(problemsWith(files)).toEqual(expected);
});

test('nothing is written into a manual', () => {
  expect(() => checkOutFolder(join(root, 'docs/out'), root, 'export')).toThrow("the hub's docs/ is for its sources");
});
