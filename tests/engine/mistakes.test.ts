import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadHub } from '../../src/load/hub.ts';
import { tempHub } from '../support/hub.ts';
import { judged, study, studyOf } from './support.ts';

const CSV = 'scenario_id,runtime,rate_qps\nscale-sync,sync,76269.9\nscale-split,split_io,138744.2\n';
const KEYS = 'x: runtime, y: rate_qps';
const problems = ({ diagnostics }) => diagnostics.map(({ code, line, fix }) => [code, line, fix]);
const inBody = (body, more = {}) => study(CSV, KEYS, body, more);

describe('an unknown name gets its nearest match', () => {
  test.each([
    ['x: runtime, y: rate_qsp', 'unknown-column', 'rate_qps'],
    [`${KEYS}, basline: sync`, 'unknown-key', 'baseline'],
    [`${KEYS}, baseline: snyc`, 'unknown-point', 'sync'],
    [`${KEYS}, kind: lines`, 'invalid-value', 'line'],
    [`${KEYS}, scenarios: [scale-synk]`, 'unknown-scenario', 'scale-sync'],
    [`${KEYS}, where: { runtime: split-io }`, 'unknown-value', 'split_io'],
    [`${KEYS}, columns: [runtim]`, 'unknown-column', 'runtime'],
    [`${KEYS}, data: dd`, 'unknown-dataset', 'd'],
  ])('%s', (keys, code, match) => {
    expect(problems(study(CSV, keys, '<Value of="sync" />'))).toEqual([[code, 5, `Did you mean "${match}"?`]]);
  });

  test.each([
    ['<Value of="split-io" />', 'unknown-point', 'split_io'],
    ['<Value figure="ff" of="sync" />', 'unknown-figure', 'f'],
    ['<Value off="sync" />', 'unknown-key', 'of'],
    ['<Vaule of="sync" />', 'unknown-component', 'Value'],
    ['<value of="sync" />', 'unknown-component', 'Value'],
    ['<Value of="sync" metric="rate" />', 'unknown-column', 'rate_qps'],
  ])('%s', (body, code, match) => {
    expect(problems(inBody(body))).toEqual([[code, 8, `Did you mean "${match}"?`]]);
  });

  test("in the dataset's YAML, where a column that is like no other may yet come", () => {
    const yaml = 'columns:\n  rate_qsp: { label: Rate }\n  heap_bytes: { label: Heap }';
    expect(inBody('', { 'data/d.yaml': yaml }).diagnostics).toMatchObject([
      { severity: 'error', line: 2, fix: 'Did you mean "rate_qps"?' },
      { severity: 'warning', line: 3 },
    ]);
  });

  test('in a guide, and of a guide', () => {
    const files = {
      'content/studies/a.mdx': studyOf(KEYS).replace('data: d', 'data: d\nguides: [tunning]'),
      'content/guides/tuning.mdx': '<Value figure="f" of="sync" />',
    };
    expect(problems(inBody('', files))).toEqual([
      ['unknown-figure', 1, 'Did you mean "a/f"?'],
      ['unknown-guide', 4, 'Did you mean "tuning"?'],
    ]);
  });
});

test('all problems come in one pass', () => {
  const page = studyOf(KEYS, 'Under <5 ms.\n\n<Claim of="sync" is="best">sync</Claim>\n\n[gone](/nowhere/)').replace(
    'title',
    'titel',
  );
  expect(
    judged({ 'data/d.csv': CSV, 'content/studies/a.mdx': page }).diagnostics.map(({ code, line }) => [code, line]),
  ).toEqual([
    ['unknown-key', 2],
    ['mdx-syntax', 8],
    ['typed-number', 8],
    ['claim-broken', 10],
    ['dead-link', 12],
  ]);
});

describe('syntax', () => {
  test.each([
    ['One.\n\nUnder <5 of them.', 'mdx-syntax', 10, /\\<5/],
    ['<!-- a note -->', 'mdx-syntax', 8, /\{\/\* … \*\/\}/],
    ['See <https://example.com>.', 'mdx-syntax', 8, /\[text\]/],
    ['One.\n\nA <Claim is="rising">claim\n\nNext.', 'mdx-syntax', 10, /Close each tag/],
    ['Run {study} now.', 'mdx-syntax', 8, /\\\{study/],
    ['A {b c} d.', 'mdx-syntax', 8, /\\\{/],
    ['<Value of={"sy" + "nc"} />', 'not-literal', 8, /name="value"/],
    ['{[1].map(() => <Value of="sync" />)}', 'not-literal', 8, /out of the braces/],
    ['<Value of="sync">76k</Value>', 'misplaced-component', 8, /\/>/],
  ])('%s', (body, code, line, fix) => {
    expect(problems(inBody(body))[0]).toEqual([code, line, expect.stringMatching(fix)]);
  });

  test.each([
    ['title: a\ndescription: b: c', 'yaml-syntax', 2],
    ['title: a\n\ttopics: b', 'yaml-syntax', 2],
    ['title: a\ntitle: b', 'yaml-syntax', 2],
    ['title: a\naccent: #0b6bcb', 'invalid-value', 2],
    ['title: a\ndescription: *bold*', 'yaml-syntax', 2],
    ['title: a\nlinks: [{ label: a }]', 'missing-key', 2],
    [`title: ${'['.repeat(5000)}`, 'yaml-too-complex', 1],
    [
      ['a: &a0 [x, x]', ...Array.from({ length: 30 }, (_, n) => `a${n}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`)].join(
        '\n',
      ),
      'yaml-too-complex',
      1,
    ],
  ])('YAML %#', (yaml, code, line) => {
    expect(inBody('', { 'content/hub.yaml': yaml }).diagnostics).toMatchObject([
      { code, line, file: 'content/hub.yaml' },
    ]);
  });

  test('no-break spaces and quoted numbers in YAML are understood', () => {
    const { codes, figure } = inBody('', { 'data/d.yaml': 'columns:\n\u00a0\u00a0rate_qps:\u00a0{ decimals: "2" }' });
    expect([codes, figure.metric.decimals]).toEqual([[], 2]);
  });

  test('a component in a .md file would do nothing', () => {
    expect(inBody('', { 'content/b.md': 'It is <Value figure="a/f" of="sync" />.' }).codes).toEqual([
      'misplaced-component',
    ]);
  });

  test('a BOM, CRLF and comments change nothing', () => {
    const page = `\ufeff${studyOf(KEYS, '{/* 5 ms */}\n\n<Value of="nope" />').replaceAll('\n', '\r\n')}`;
    expect(inBody('', { 'content/studies/a.mdx': page }).diagnostics).toMatchObject([
      { code: 'unknown-point', line: 10 },
    ]);
  });
});

describe('typed numbers', () => {
  test.each([
    '1.8×',
    '2x faster',
    '3 times faster',
    '7%',
    '~139k',
    '26 ms',
    '26ms',
    '76,000 QPS',
    '76269.9 in all',
    '**1.8x**',
    '500 requests per second',
  ])('%s is one', (text) => {
    expect(inBody(`First line,\nthen ${text}.`).diagnostics).toMatchObject([
      { code: 'typed-number', severity: 'warning', line: 9 },
    ]);
  });

  test.each([
    '`50 ms`',
    '<Given>50 ms</Given>',
    'p99 on x86, HTTP/2 and v1.2, with 4 threads, in 2026',
    'a 4 × 4 grid, run 3 times',
    'a Core i9-14900K',
    'https://example.com/?q=5ms',
    '<Claim of="split_io" is="better" by="1.5x">at least 1.5× as fast</Claim>',
  ])('%s is none', (text) => {
    expect(inBody(`So ${text} here.`).codes).toEqual([]);
  });

  test('only on a page that uses a figure', () => {
    expect(
      inBody('', { 'content/a.mdx': '5 ms', 'content/b.mdx': '5 ms <Value figure="a/f" of="sync" />' }).diagnostics,
    ).toMatchObject([{ file: 'content/b.mdx' }]);
  });
});

describe('links', () => {
  const files = {
    'content/guides/g.md': '# G\n\n## Set it\n',
    'content/studies/plot.png': 'x',
    'public/paper.pdf': 'x',
  };
  test.each([
    ['../guides/g.md#set-it', 'guides/g/'],
    ['/guides/g', 'guides/g/'],
    ['../../guides/g/', 'guides/g/'],
    ['/scenarios/d/scale-sync/', 'scenarios/d/scale-sync/'],
    ['f.csv', 'studies/a/f.csv'],
    ['../../data/d.csv', 'data/d/main.csv'],
    ['./plot.png', 'files/studies/plot.png'],
    ['/paper.pdf', 'paper.pdf'],
    ['/', ''],
  ])('%s leads to /%s', (url, route) => {
    const { evaluation, codes } = inBody(`[a](${url}) [b](#evidence)`, files);
    expect([codes, evaluation.links.get('content/studies/a.mdx').get(url).route]).toEqual([[], route]);
  });

  test.each([
    '/guides/h/',
    '../guides/h.md',
    '/guides/g/#unset',
    '#nowhere',
    '#related-guides',
    '../../../../etc/passwd',
    'javascript:alert(1)',
  ])('%s is dead', (url) => {
    expect(inBody(`[a](${url})`, files).codes).toEqual(['dead-link']);
  });
});

test('a link out of the hub is not followed', () => {
  const outside = tempHub({ 'secret.csv': CSV });
  const root = tempHub({ 'data/other.csv': CSV });
  symlinkSync(join(outside, 'secret.csv'), join(root, 'data/d.csv'));
  const { datasets, diagnostics } = loadHub(root);
  expect([[...datasets.keys()], diagnostics]).toMatchObject([['other'], [{ code: 'outside-hub', file: 'data/d.csv' }]]);
});

test('a workbook, an empty folder and two pages at one address are errors', () => {
  expect(judged({ 'data/d.xlsx': 'PK', 'content/studies/a.mdx': studyOf(KEYS) }).codes).toEqual(['spreadsheet-file']);
  expect(judged({}).codes).toEqual(['no-hub']);
  expect(inBody('', { 'content/studies/a.md': studyOf(KEYS) }).codes).toEqual(['duplicate-name']);
});
