import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, snapshotOf, tempHub, writeFiles } from '../support/hub.ts';
import { HIDDEN, RESULTS, region, syncIn } from './support.ts';

const SLOWER = RESULTS.replaceAll('ours,', 'ours,9');

const hub = (readme) =>
  tempHub({
    'README.md': readme,
    'perf/content/hub.yaml': 'site: https://example.com/perf\nsync: [../README.md]\n',
    'perf/content/studies/search.mdx':
      '---\ntitle: Search\ndata: runs\nfigures:\n  time: { x: tool, y: time_s }\n---\n',
    'perf/data/runs.csv': RESULTS,
    'perf/data/runs.yaml': 'source: "[Our lab](https://example.com/lab)"\nremeasure: make {study}\n',
    'slower.csv': SLOWER,
  });

test.each([
  [['2026-01-01.csv', '2026-02-01.csv'], 'a,1\nb,2', 'a,4\nb,3', /data="bench".*b is faster than a/s],
  [['a.csv', 'b.csv'], 'a,4', 'b,3', /data="bench\/\*\.csv".*b is faster than a/s],
  [['gcc.csv', 'clang.csv'], 'a,4', 'a,3', /hold the same scenarios/],
])('init --readme on a folder of %s', async ([one, other], first, second, expected) => {
  const cwd = tempHub({
    'README.md': '',
    [`bench/${one}`]: `name,time_ms\n${first}\n`,
    [`bench/${other}`]: `name,time_ms\n${second}\n`,
  });
  const { stderr } = await runCli(['init', '--readme', '--from', 'bench'], { cwd });
  expect(stderr + readText(cwd, 'README.md')).toMatch(expected);
});

test('init --readme goes from a CSV to a checked chart, table and sentence', async () => {
  const cwd = tempHub({ 'README.md': '# Ours\r\nFast.', 'bench/results.csv': RESULTS });
  expect(await runCli(['init', '--readme', '--from', 'bench/results.csv'], { cwd })).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(listFiles(cwd)).toEqual(['README.md', 'bench/results.csv', 'perfhub/time.svg']);
  expect(readText(cwd, 'README.md')).toMatch(/^# Ours\r\nFast\.\r\n\r\n## Benchmarks\r\n.*\| ours .*<Claim /s);
  expect((await runCli(['sync', '--check'], { cwd })).status).toBe(0);

  writeFiles(cwd, { 'bench/results.csv': RESULTS.replaceAll('ag,', 'ag,1') });
  const before = snapshotOf(cwd);
  expect(await runCli(['sync', '--check'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/README.md:6: error region-stale/),
  });
  expect(snapshotOf(cwd)).toEqual(before);

  writeFiles(cwd, { 'bench/results.csv': SLOWER });
  expect(await runCli(['check'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/README.md:\d+: error claim-broken/),
  });
});

test("a README quotes a hub's figures, findings and commands, and links to its site", async () => {
  const tags = ['<Figure figure="search/time" />', '<Findings />', '<Remeasure study="search" />'];
  const root = hub(tags.map((tag) => region(tag, '\n')).join('\n\n'));
  const { text, found } = await syncIn(`${root}/perf`, ['../README.md']);
  expect(found).toEqual([]);
  expect(text).toContain('](perfhub/search-time.svg)');
  expect(text).toContain('From [Search](https://example.com/perf/studies/search/#figure-time).');
  expect(text).toContain('Source: [Our lab](https://example.com/lab)');
  expect(text).toContain('- **[Search](https://example.com/perf/studies/search/)**');
  expect(text).toContain('```sh\nmake search\n```');
});

test('check and compare judge the claims of the files that the hub lists', async () => {
  const cwd = hub(`Ours is ${region('<Claim figure="search/time" of="ours" is="best">', 'the fastest')}.`);
  const [checked, compared] = await Promise.all([
    runCli(['check', '--hub', 'perf', '--json'], { cwd }),
    runCli(['compare', 'slower.csv', '--hub', 'perf', '--json'], { cwd }),
  ]);
  expect(JSON.parse(checked.stdout).claims).toMatchObject([{ file: '../README.md', line: 1, verdict: 'holds' }]);
  expect(compared.status).toBe(1);
  expect(JSON.parse(compared.stdout).claims).toMatchObject([{ file: '../README.md', verdict: 'broken' }]);
});

test('compare judges a README that has no hub', async () => {
  const readme = `${HIDDEN.replace('results', 'data/results')}Ours is ${region('<Claim of="ours" is="best">', 'the fastest')}.`;
  const cwd = tempHub({ 'README.md': readme, 'data/results.csv': RESULTS, 'slower.csv': SLOWER });
  const { status, stdout } = await runCli(['compare', 'slower.csv', '--json'], { cwd });
  expect(status).toBe(1);
  expect(JSON.parse(stdout).claims).toMatchObject([{ file: 'README.md', line: 4, verdict: 'broken' }]);
});

test('a README with no hub leaves the gate its imported runs', async () => {
  const readme = `${HIDDEN}Ours is ${region('<Claim of="ours" is="best">', 'the fastest')}.`;
  const cwd = tempHub({ 'README.md': readme, 'results.csv': RESULTS, 'slower.csv': SLOWER, 'data/junk.csv': '' });
  await runCli(['import', 'results.csv', '--data', 'bench', '--commit', '9c41e07'], { cwd });
  const { stdout } = await runCli(['compare', 'slower.csv', '--data', 'bench', '--json'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ data: 'bench', against: '9c41e07' });
  expect((await runCli(['check', '--strict'], { cwd })).status).toBe(0);
});
