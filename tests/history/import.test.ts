import { expect, test } from 'vitest';
import { saveHistory } from '../../src/cli/store/save-history.ts';
import { isDataJs } from '../../src/importers/data-js/detect.ts';
import { readDataJs } from '../../src/importers/data-js/read.ts';
import { loadHub } from '../../src/load/hub.ts';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, snapshotOf, tempHub } from '../support/hub.ts';
import { cargoRuns, dataJs, entry, sha } from './support.ts';

function read(runs: object[]) {
  const diagnostics = [];
  const imported = readDataJs(Buffer.from(dataJs({ s: runs })), 'data.js').suites.get('s')('scenario_id', diagnostics);
  const rows = imported.map(({ header, rows }) =>
    rows.map((row) => Object.fromEntries(header.flatMap((name, at) => (row[at] === null ? [] : [[name, row[at]]])))),
  );
  return { imported, rows, codes: diagnostics.map(({ code }) => code) };
}

const bench = (name: string, value: number, unit: string, range?: string) => ({ name, value, unit, range });
const timed = (time_s: number, time_s_min: number, time_s_max: number) => ({ time_s, time_s_min, time_s_max });
const JOINED = 'ns/op\t     648 B/op\t       9 allocs/op';
const GO = { scenario_id: 'BenchmarkSort', size: '8', time_s: 5e-7, bytes_per_op: 648, allocs_per_op: 9 };

test.each([
  ['cargo', [bench('fib', 200, 'ns/iter', '± 1,000')], [{ scenario_id: 'fib', ...timed(2e-7, 0, 1.2e-6) }]],
  [undefined, [bench('fib', 200, 'ns/iter', '+/- 10')], [{ scenario_id: 'fib', ...timed(2e-7, 1.9e-7, 2.1e-7) }]],
  ['go', [bench('BenchmarkSort/size=8', 500, JOINED)], [GO]],
  [undefined, [bench('BenchmarkSort/size=8', 500, JOINED)], [GO]],
  [
    'go',
    [1, 2].flatMap(() => [
      bench('BenchmarkSort/size=8', 500, JOINED),
      bench('BenchmarkSort/size=8 - ns/op', 500, 'ns/op'),
      bench('BenchmarkSort/size=8 - B/op', 648, 'B/op'),
      bench('BenchmarkSort/size=8 - allocs/op', 9, 'allocs/op'),
    ]),
    [GO, GO],
  ],
  [
    'go',
    [bench('BenchmarkCopy (a.invalid/io) - MB/s', 2, 'MB/s')],
    [{ scenario_id: 'BenchmarkCopy', package: 'a.invalid/io', bandwidth_bytes_per_s: 2e6 }],
  ],
  [
    'benchmarkjs',
    [bench('fib(20)', 1000, 'ops/sec', '±2%')],
    [{ scenario_id: 'fib(20)', throughput_per_s: 1000, throughput_per_s_min: 980, throughput_per_s_max: 1020 }],
  ],
  [
    'pytest',
    [bench('t.py::test_fib[10]', 4, 'iter/sec', 'stddev: 0.15')],
    [
      {
        scenario_id: 't.py::test_fib',
        case: '10',
        throughput_per_s: 4,
        throughput_per_s_min: 2.5,
        throughput_per_s_max: 10,
        ...timed(0.25, 0.1, 0.4),
      },
    ],
  ],
  [
    'googlecpp',
    ['', '', '_mean', '_median', '_stddev', '_cv'].map((ending, at) => bench(`BM_a/8${ending}`, at + 1, 'us/iter')),
    [1e-6, 2e-6].map((time_s) => ({ scenario_id: 'BM_a', arg: '8', time_s })),
  ],
  [
    'googlecpp',
    ['_mean', '_median', '_stddev'].map((ending, at) => bench(`BM_a${ending}`, at + 1, 's/iter')),
    [{ scenario_id: 'BM_a', time_s: 2 }],
  ],
  ['catch2', [bench('Fib 20', 43, 'us', '± 500 ns')], [{ scenario_id: 'Fib 20', ...timed(4.3e-5, 4.25e-5, 4.35e-5) }]],
  [
    'jmh',
    [bench('org.a.Sort.quick ( {"n":"8"} )', 3, 'ops/ms')],
    [{ scenario_id: 'Sort.quick', n: '8', package: 'org.a', throughput_per_s: 3000 }],
  ],
  [
    'benchmarkdotnet',
    [bench('A.Sort.Quick(N: 8, Kind: "a")', 5, 'ns')],
    [{ scenario_id: 'Quick', N: '8', Kind: 'a', type: 'Sort', namespace: 'A', time_s: 5e-9 }],
  ],
  ['julia', [bench('fib/10', 5, 'ns')], [{ scenario_id: 'fib/10', time_s: 5e-9 }]],
  ['benchmarkluau', [bench('sort', 5, 'ms', '±10%')], [{ scenario_id: 'sort', ...timed(0.005, 0.0045, 0.0055) }]],
  [
    'customSmallerIsBetter',
    [bench('a', 2, 'MB'), bench('b', 1, 's'), bench('a', 3, 's')],
    [
      { scenario_id: 'a', size_bytes: 2e6, time_s: 3 },
      { scenario_id: 'b', time_s: 1 },
    ],
  ],
])('%s: %j', (tool, benches, expected) => {
  expect(read([entry(0, tool, benches)])).toMatchObject({ rows: [expected], codes: [] });
  expect(read([entry(0, tool, benches)]).rows[0]).toEqual(expected);
});

test('a custom tool gives the direction, and a unit may change between runs', () => {
  const { imported, rows } = read([
    entry(0, 'customBiggerIsBetter', [bench('a', 7, 'points'), bench('b', 900, 'ms')]),
    entry(1, 'customBiggerIsBetter', [bench('b', 1.1, 's')]),
  ]);
  expect(imported[0].columns.get('points')).toMatchObject({ better: 'higher' });
  expect(rows.map((run) => run.at(-1).time_s)).toEqual([0.9, 1.1]);
});

test.each([
  ['import-same-name', [bench('a', 1, 's'), bench('b', 1, 's'), bench('a', 2, 's')]],
  ['import-not-finite', [bench('a', null, 's')]],
  ['import-left-out', [bench('a', 1, 's', 'from 1 to 2')]],
])('warns of %s once', (code, benches) => {
  expect(read([0, 1].map((run) => entry(run, 'catch2', benches))).codes).toEqual([code]);
});

test.each([
  ['cut short', (text: string) => text.slice(0, 300)],
  ['followed by code', (text: string) => `${text};\nprocess.exit(1)`],
])('a script that is %s is refused, and never run', (_, spoil) => {
  const bytes = Buffer.from(spoil(dataJs({ s: cargoRuns(2, ['a'], () => 1) })));
  expect(() => readDataJs(bytes, 'data.js')).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: 'import-broken-json' })] }),
  );
});

test('bare JSON is a history too, in any order of its keys, and other JSON is not', () => {
  const entries = { s: cargoRuns(1, ['a'], () => 1) };
  const files = [
    { lastUpdate: 1, repoUrl: 'r', entries },
    { entries },
    { entries: { s: [{ commit: 'abc', time_s: 1 }] } },
  ];
  expect(files.map((json) => isDataJs(Buffer.from(JSON.stringify(json))))).toEqual([true, true, false]);
});

test('keeps the date, the commit, its first line and its link, and no person', async () => {
  const root = tempHub({});
  const again = {
    ...entry(0, 'cargo', [bench('a', 2, 'ns/iter')], { message: 'Merge pull request #7 from the-author/fix' }),
    date: Date.UTC(2026, 5),
  };
  await saveHistory(root, 'd', read([entry(0, 'cargo', [bench('a', 1, 'ns/iter')]), again]).imported);
  expect(loadHub(root).datasets.get('d').runs).toMatchObject([
    {
      id: '0000abc',
      meta: {
        date: '2026-01-01T12:00:00Z',
        commit: sha(0),
        subject: 'Change 0',
        url: `https://example.invalid/o/r/commit/${sha(0)}`,
      },
    },
    { id: '0000abc-2', meta: { subject: 'Merge pull request #7' } },
  ]);
  expect(listFiles(root)).toEqual(['data/d.yaml', 'data/d/history.csv']);
  expect(readText(root, 'data/d/history.csv')).not.toMatch(/author/i);
});

test('importing again adds only new runs, with any new columns', async () => {
  const root = tempHub({});
  const runs = [...cargoRuns(3, ['a'], () => 5), entry(3, 'go', [bench('BenchmarkSort/size=8', 500, JOINED)])];
  await saveHistory(root, 'd', read(runs.slice(0, 2)).imported);
  expect(await saveHistory(root, 'd', read(runs.slice(1)).imported)).toMatchObject({ added: 2, known: 1 });
  const before = snapshotOf(root);
  expect(await saveHistory(root, 'd', read(runs).imported)).toMatchObject({ added: 0, known: 4 });
  expect(snapshotOf(root)).toEqual(before);
  const { datasets, diagnostics } = loadHub(root);
  expect([diagnostics, datasets.get('d').runs.length, datasets.get('d').spec.parameters]).toEqual([[], 4, ['size']]);
});

test("a tool's own output continues the history, and is judged by it", async () => {
  const output = (time: number) =>
    `goos: linux\ngoarch: amd64\npkg: a.invalid/sort\nBenchmarkSort/size=8-4 \t 1000\t ${time} ns/op\t 648 B/op\t 9 allocs/op\nPASS\n`;
  const runs = Array.from({ length: 12 }, (_, run) =>
    entry(run, 'go', [bench('BenchmarkSort/size=8', 500 + (run % 3), JOINED)]),
  );
  const cwd = tempHub({
    'data.js': dataJs({ one: runs, two: runs }),
    'same.txt': output(501),
    'slow.txt': output(700),
  });
  const run = (...args: string[]) => runCli(args, { cwd });
  expect(await run('import', 'data.js', '--data', 'd')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"one" and "two"'),
  });
  expect((await run('import', 'data.js', '--data', 'd', '--suite', 'two')).stdout).toContain('Added 12 runs');
  expect(
    (await run('import', 'same.txt', '--data', 'd', '--commit', sha(99), '--date', '2026-06-01')).stdout,
  ).toContain('"0063abc" to data/d/history.csv');
  const { regressions } = JSON.parse((await run('compare', 'slow.txt', '--against', 'history', '--json')).stdout);
  expect(regressions).toMatchObject([{ scenario: 'BenchmarkSort', metric: 'time_s', runs: 13 }]);
  expect((await run('import', 'data.js', '--data', 'one')).stdout).toContain('Added 12 runs');
  expect(await run('import', 'same.txt', '--data', 'd', '--run', '0063abc', '--replace')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('holds other runs'),
  });
});

test('init makes a dataset and a study of each suite', async () => {
  const runs = cargoRuns(8, ['a', 'b'], () => 5);
  const cwd = tempHub({ 'data.js': dataJs({ 'C++': runs, 'C#': runs }) });
  expect(await runCli(['init', 'perf', '--from', 'data.js'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  const { studies, config } = loadHub(`${cwd}/perf`);
  expect(config.title).toBe('r benchmarks');
  expect([...studies.values()].map(({ title, figures }) => [title, figures[0].data, figures[0].kind]).sort()).toEqual([
    ['C#', 'c-2', 'history'],
    ['C++', 'c', 'history'],
  ]);
});

test('a table of several commits joins a history as a run for each, and only once', async () => {
  const cwd = tempHub({
    'new.csv': 'scenario_id,time_ms\na,3\n',
    'old.csv': `commit,date,scenario_id,time_ms\n${sha(1)},2026-01-01,a,1\n${sha(2)},2026-01-02,a,2\n`,
  });
  const run = async (...args: string[]) => (await runCli(['import', ...args, '--data', 'd'], { cwd })).stdout;
  await run('new.csv', '--commit', sha(3), '--date', '2026-01-03');
  expect(await run('old.csv')).toContain('Added 2 runs');
  expect(await run('old.csv')).toContain('There is no new run');
  const { datasets, diagnostics } = loadHub(cwd);
  expect(diagnostics).toEqual([]);
  expect(datasets.get('d').runs.map(({ id, meta }) => [id, meta.commit])).toEqual(
    [1, 2, 3].map((commit) => [sha(commit).slice(0, 7), sha(commit)]),
  );
});
