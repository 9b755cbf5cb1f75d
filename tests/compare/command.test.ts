import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString as textOf } from 'mdast-util-to-string';
import { gfm } from 'micromark-extension-gfm';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { asText } from '../../src/cli/compare/text.ts';
import { rounds } from '../engine/support.ts';
import { bin, runCli, startNode } from '../support/cli.ts';
import { type Files, snapshotOf, tempHub } from '../support/hub.ts';
import { RESULTS, SWAPPED, smallHub } from '../support/small-hub.ts';
import { compared, steady, toolOutput } from './support.ts';

const compare = (hub: string, files: Files, ...args: string[]) =>
  runCli(['compare', ...args, '--hub', hub], { cwd: tempHub(files) });

test('prints both answers, passes and writes nothing', async () => {
  const hub = smallHub({ 'data/other.csv': 'size,time_ms\n1,2\n' });
  const before = snapshotOf(hub);
  const { status, stdout } = await compare(
    hub,
    { 'mine.csv': 'runtime,rate_qps\nsync,60\nsplit_io,180\n' },
    'mine.csv',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/Do the conclusions hold\? The claim holds\.\n.*Holds +2\.0× +3\.0× +split_io wins/s);
  expect(stdout).toMatch(
    /What regressed\? No confirmed.*Worse, unconfirmed +sync +Rate +~100 QPS +~60 QPS +40% lower/s,
  );
  expect(stdout).not.toContain('\x1b');
  expect(snapshotOf(hub)).toEqual(before);
});

test('fails on a broken claim read from standard input', async () => {
  const child = startNode([bin, 'compare', '--hub', smallHub()]);
  child.stdin.end(SWAPPED);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close'), text(child.stdout)]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/runtimes\.mdx:8: error claim-broken/);
});

test('sets one file against another, though their names are all that the tool has for a scenario', async () => {
  const base = toolOutput('wrk/ordinary.txt');
  const files = { 'base.txt': base.repeat(8), 'head.txt': base.replace('10678.95', '5000.00').repeat(8) };
  const hub = tempHub({ 'data/d.csv': 'scenario_id,throughput_per_s\nhome,1\n' });
  const { stdout } = await compare(hub, files, 'head.txt', '--against', 'base.txt', '--json');
  expect(JSON.parse(stdout).regressions).toMatchObject([{ scenario: 'head', metric: 'throughput_per_s' }]);
});

test('the published run gives the report of check', async () => {
  const hub = smallHub();
  const [checked, again] = await Promise.all([
    runCli(['check', '--json', '--hub', hub]),
    compare(hub, {}, 'main', '--json'),
  ]);
  const { claims, studies } = JSON.parse(checked.stdout);
  expect(JSON.parse(again.stdout)).toMatchObject({ version: 1, claims, studies, regressions: [] });
});

test('--against takes a run or a file, and warns of another host', async () => {
  const hub = tempHub({
    'data/d/main.csv': rounds({ a: steady(20) }),
    'data/d/old.csv': rounds({ a: steady(10) }),
    'data/d/old.yaml': 'host: alpha',
  });
  const files = {
    'mine.csv': rounds({ a: steady(20) }),
    'mine.yaml': 'host: beta',
    'base.csv': rounds({ a: steady(5) }),
  };
  const outcome = async (...args: string[]) => {
    const { status, stdout } = await compare(
      hub,
      files,
      'mine.csv',
      '--json',
      '--fail-on',
      'claims,regressions',
      ...args,
    );
    const { diagnostics, regressions } = JSON.parse(stdout);
    return [status, regressions[0]?.ratio.toFixed(2), ...diagnostics.map(({ code }: { code: string }) => code)];
  };
  expect(await Promise.all([outcome(), outcome('--against', 'old'), outcome('--against', 'base.csv')])).toEqual([
    [0, undefined],
    [1, '2.00', 'incomparable-runs', 'regression'],
    [1, '4.00', 'regression'],
  ]);
});

test.each([
  ['an empty file', '', 1],
  ['a stray word', 'runtime,rate_qps\nsync,100\nsplit_io,2OO\nother,5\n', 3],
])('%s gives its diagnostic as JSON', async (_, csv, line) => {
  const { status, stdout } = await compare(smallHub(), { 'bad.csv': csv }, 'bad.csv', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    diagnostics: [{ severity: 'error', file: 'bad.csv', line }],
    claims: [],
    regressions: [],
  });
});

test.each([
  [['mian'], /no file or run "mian".*Did you mean "main"/s],
  [['main', '--data', 'result'], /Did you mean "results"/],
  [['main', '--study', 'runtime'], /Did you mean "runtimes"/],
  [['main', '--threshold', '5'], /such as 5%/],
  [['main', '--fail-on', 'all'], /claims,regressions/],
  [['main', '--json', '--markdown'], /cannot be used with/],
  [['mine.csv'], /fits several datasets: "results" and "twin"/],
])('%j is a wrong call', async (args, message) => {
  const { status, stderr } = await compare(smallHub({ 'data/twin.csv': RESULTS }), { 'mine.csv': RESULTS }, ...args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('labels stay text, in Markdown and on a terminal', async () => {
  const label = 'a|b <img src=x> @team `c` \\| *d* _e_ [f](g) &amp; #1 :smile: www.example.com \x1b[2J';
  const csv = (value: number) => `name,time_ms\n"${label}",${value}\n`;
  const hub = tempHub({ 'data/d.csv': csv(1) });
  const { stdout } = await compare(hub, { 'mine.csv': csv(1.5) }, 'mine.csv', '--markdown');
  const cells: string[] = [];
  visit(fromMarkdown(stdout, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), (node) => {
    expect(node.type).toMatch(/^(?:root|heading|paragraph|text|table|tableRow|tableCell)$/);
    if (node.type === 'tableCell') cells.push(textOf(node).replaceAll('\u2060', ''));
  });
  expect(cells).toContain(label.replace('\x1b', '\\u001b'));
  expect(stdout).not.toMatch(/@team|#1/);
  const { sections } = compared({ 'data/d.csv': csv(1) }, csv(2));
  expect(asText('', sections, (_, plain) => plain, 200)).not.toContain('\x1b');
});

test('a table wraps to the terminal, and wide characters stay in line', () => {
  const csv = (value: number) =>
    rounds({ 'a benchmark with a long name that goes on and on': [value], 並べ替え: [value] });
  const { sections } = compared({ 'data/d.csv': csv(1) }, csv(3));
  const lines = asText('', sections.slice(1), (_, plain) => plain, 100)
    .split('\n')
    .slice(3);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(100);
  const [narrow = 0, wide = 0] = lines.filter((line) => line.includes('Time')).map((line) => line.indexOf('Time'));
  expect(narrow - wide).toBe(4);
});
