import { expect, test } from 'vitest';
import { judged } from '../engine/support.ts';
import { planned } from '../site/planned.ts';
import { runCli } from '../support/cli.ts';
import { readText, tempFolder, tempHub } from '../support/hub.ts';

const hub = (frontMatter: string, body = '', figureTitle = 'Time') => ({
  'data/d.csv': 'codec,time_ms\nflat,20\ntree,10\n',
  'content/studies/a.mdx': `---\n${frontMatter}\ndata: d\nfigures:\n  f: { x: codec, y: time_ms, title: '${figureTitle}' }\n---\n\n${body}\n`,
});
const found = (files: Record<string, string>) =>
  judged(files).diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`);

test('a number typed into any title or note is found, on its line', () => {
  const frontMatter =
    'title: Tree is 3× faster\nquestion: Why 3×?\ndescription: It takes 3 ms\nnotes: [ok, Takes 3 ms]';
  const body = '<Callout title="Takes 3 ms">x</Callout>';
  expect(found(hub(frontMatter, body, 'Wins by 66%'))).toEqual(
    [2, 3, 4, 5, 8, 11].map((line) => `warning typed-number ${line}`),
  );
});

test('settings and code are no typed numbers, unless they are worded as a result', () => {
  const settings = 'title: Behind a 50 ms upstream\nfixed: ["An upstream of 50ms, and 2× the load"]';
  expect(found(hub(`${settings}\nnotes: ["Run \`sleep 3s\` for <Given>9 s</Given>"]`))).toEqual([]);
  expect(found(hub('title: A\nvaried: [The codec, which is 2× faster]'))).toEqual(['warning typed-number 3']);
});

test('a tag that gives no number only warns, since such a title was once plain text', () => {
  expect(found(hub('title: A <Value of="oak" />'))).toEqual(['warning unknown-point 2']);
  expect(found(hub('title: A <Value off="tree" />'))).toHaveLength(1);
  expect(found(hub('title: A <Findings />'))).toEqual(['warning misplaced-component 2']);
  expect(found(hub('title: Vec<Value> and `<Value />` against Box<T>'))).toEqual([]);
});

test('the word after a ratio is read in a title too', () => {
  expect(found(hub('title: Flat is <Ratio of="flat" to="tree" /> faster'))).toEqual(['warning claim-words 2']);
});

const FILLED = hub(
  `title: Tree is <Speedup of="tree" /> as fast
question: Why <Value of="tree" />?
notes: ['<Value of="tree" /> **against** <Value of="flat" />, after <Given>5 s</Given>', '<Value of="flat" />']`,
  `<Callout title='Flat takes <Value of="flat" />'>x</Callout>

<Decision question="Switch?" answer='Yes: <Change of="tree" />'><Claim of="tree" is="best" /></Decision>`,
  'Tree is <Change of="tree" />',
);

test('components give their numbers wherever a title or a note is shown', async () => {
  const site = planned(tempHub(FILLED));
  const page = await site.page('studies/a/');
  expect(found(FILLED)).toEqual([]);
  expect(page.texts('title')[0]).toMatch(/^Tree is 2\.0× as fast/);
  for (const text of [
    'Why ~10 ms?',
    '~10 ms against ~20 ms, after 5 s',
    'Flat takes ~20 ms',
    'Tree is 50% lower',
    'Yes: 50% lower',
  ])
    expect(page.texts('main')[0]).toContain(text);
  expect((await site.page('')).texts('main')[0]).toContain('tree does best in time (~10 ms against ~20 ms for flat');
  for (const path of site.files.keys())
    if (/\.(?:html|json|svg|xml)$/.test(path) && !/schema|^_/.test(path))
      expect(await site.text(path), path).not.toMatch(/(?:<|&lt;)(?:Value|Speedup|Change|Given)/);
});

test('and in the export', async () => {
  const out = tempFolder();
  await runCli(['export', '--hub', tempHub(FILLED), '--out', out]);
  const text = readText(out, 'studies/a.md');
  expect(text).toContain('# Tree is 2.0× as fast');
  expect(text).toContain('tree does best in time');
  expect(text).not.toMatch(/Value|Speedup|Given/);
});
