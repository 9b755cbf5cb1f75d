import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isError } from '../../src/base/diagnostics.ts';
import { draftFrom } from '../../src/cli/init/from-results.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import type { InputFile } from '../../src/importers/several.ts';
import { loadHub } from '../../src/load/hub.ts';
import { writeCsv } from '../../src/tables/write.ts';
import '../support/readers.ts';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, repository, tempHub } from '../support/hub.ts';

// The tables here are invented.

async function draftedFrom(inputs: InputFile[]) {
  const { files, report, warnings } = await draftFrom({ inputs, data: 'results' });
  const { diagnostics, studies, claims } = evaluate(loadHub(tempHub(Object.fromEntries(files))));
  expect(diagnostics.filter(isError)).toEqual([]);
  const figures = studies.get('results')?.figures ?? [];
  return {
    figures,
    specs: figures.map(({ spec }) => spec),
    claims: [...claims.values()],
    diagnostics,
    report,
    warnings,
  };
}

const drafted = (content: string | Uint8Array, file = 'results.csv') =>
  draftedFrom([{ file, bytes: Buffer.from(content) }]);

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

describe('the columns that are picked', () => {
  test.each([
    [
      'rounds and two parameters',
      `algo,n,round,time_ms\n${lines(16, (i) => `${i % 2 ? 'merge' : 'quick'},${i & 2 ? 100 : 10},${i >> 2},${(i % 4) * 9 + 1 + (i % 3)}`)}`,
      { x: ['n'], series: 'algo', y: ['time_ms'] },
    ],
    ['a key', 'scenario_id,host,qps\na,h,1\nb,h,2', { x: ['scenario_id'], y: ['qps'] }],
    ['a wide file', 'threads,flat_ms,tree_ms\n1,10,5\n2,6,3', { x: ['threads'], y: ['flat_ms', 'tree_ms'] }],
    ['no unit in any name', 'x,y\n1,3\n2,5\n4,9\n8,20', { kind: 'line', x: ['x'], y: ['y'] }],
    ['one row', 'time_ms,memory_mb\n12.5,300', { x: ['scenario_id'], y: ['time_ms'] }],
    ['a setting with a unit', 'payload_bytes,encode_us\n64,1.5\n1024,9', { x: ['payload_bytes'], y: ['encode_us'] }],
    ['a run that is no counter', 'run,time_ms\nbefore,3\nafter,2', { x: ['run'], y: ['time_ms'] }],
    ['statistics', 'name,stddev,mean\na,0.1,1\nb,0.1,2', { x: ['name'], y: ['mean'] }],
    ['JSON Lines', '{"lib":"x","opsPerSec":1}\n{"lib":"y","opsPerSec":3}', { x: ['lib'], y: ['opsPerSec'] }],
    ['900 benchmarks', `bench,time_ns\n${lines(900, (i) => `b${i},${i + 1}`)}`, { x: ['bench'], y: ['time_ns'] }],
    [
      'three parameters',
      `db\tload\tclients\tops_per_s\n${lines(8, (i) => `${i & 4 ? 'pg' : 'my'}\t${i & 2 ? 'r' : 'w'}\t${i & 1 ? 8 : 1}\t${i + 1}`)}`,
      { x: ['clients'], series: 'db', where: new Map([['load', ['w']]]) },
    ],
    [
      'raw latency samples',
      `request_id,queue_ns,device_ns,total_ns\n${lines(2000, (i) => `r${i},${i % 7},${i % 90},${(i % 7) + (i % 90) + 1}`)}`,
      { kind: 'latency', segments: ['queue_ns', 'device_ns'], total: 'total_ns' },
    ],
  ])('%s', async (_name, content, expected) => {
    const { specs, claims, diagnostics } = await drafted(content);
    expect(specs[0]).toMatchObject(expected);
    expect(claims.map(({ verdict }) => verdict)).toEqual(['holds']);
    expect(diagnostics).toEqual([]);
  });

  test.each([
    ['iter', 'latency'],
    ['round', 'bar'],
  ])('a thousand rows counted by %s make a %s figure', async (counter, kind) => {
    const rows = lines(1000, (i) => `a,${i},${100 + (i % 7)},${200 + (i % 11)},${300 + (i % 7) + (i % 11)}`);
    const { specs } = await drafted(`mode,${counter},queue_ns,work_ns,total_ns\n${rows}`);
    expect(specs[0]?.kind ?? 'bar').toBe(kind);
  });

  test('whole-number timings that tie are rounds, not a setting', async () => {
    const { figures } = await drafted('name,time_ms,memory_mb\na,2,5\na,2,5\na,4,5\na,4,5');
    expect(figures[0]?.points.map(({ sample }) => [sample.n, sample.value])).toEqual([[4, 3]]);
  });
});

describe('rows that may not be rounds', () => {
  test.each([
    [
      'a sparse setting',
      'algo,vertices,time_ms\nq,1000,1\nq,10000,12\nq,100000,140\nm,1000,1.3\nm,10000,15',
      'vertices',
    ],
    [
      'sizes that never recur',
      'algo,edges,time_ms\nq,1234,1\nq,56789,12\nq,345678,140\nm,2345,1.3\nm,45678,15',
      'edges',
    ],
    [
      'a setting after the result',
      'algo,time_ms,keys\nq,1,1000\nq,12,10000\nq,140,100000\nm,1.3,1000\nm,15,10000',
      'keys',
    ],
    [
      'one that sounds measured',
      'fn,memory_mb,time_ms\nf,128,900\nf,256,450\nf,512,230\ng,128,600\ng,256,310',
      'memory_mb',
    ],
    [
      'dates',
      'day,algo,time_ms\n2026-01-01,a,10\n2026-01-01,b,12\n2026-01-02,a,11\n2026-01-02,b,13\n2026-01-03,a,30',
      'day',
    ],
  ])('%s keeps them apart, and says so', async (_name, content, x) => {
    const { figures, report, diagnostics } = await drafted(content);
    expect(figures[0]?.spec).toMatchObject({ kind: 'line', x: [x] });
    expect(figures[0]?.series.map(({ points }) => points.map(({ sample }) => sample.n))).toEqual([
      [1, 1, 1],
      [1, 1],
    ]);
    expect(report.join('\n')).toContain(`differ in ${x} are kept apart`);
    expect(diagnostics).toEqual([]);
  });

  test.each([
    [
      'columns',
      'algo,run1,run2,run3\nquick,12,13,12\nmerge,15,16,18',
      [
        [3, 12],
        [3, 16],
      ],
    ],
    [
      'rows with a timestamp',
      `timeStamp,elapsed,code,page\n${lines(6, (i) => `${1.7e12 + i * 137},${i + 1},200,${i % 2 ? 'b' : 'a'}`)}`,
      [
        [3, 3],
        [3, 4],
      ],
    ],
    [
      'rows that are numbered',
      'name,round,gcs,time_ms\na,1,100,1\na,2,200,3\nb,1,100,5\nb,2,200,7',
      [
        [2, 2],
        [2, 6],
      ],
    ],
  ])('rounds in %s are rounds', async (_name, content, expected) => {
    const { figures } = await drafted(content);
    expect(figures[0]?.points.map(({ sample }) => [sample.n, sample.value])).toEqual(expected);
  });

  test.each([
    [
      ['gcc.csv', 'clang.csv'],
      [1, 1],
    ],
    [
      ['threads-1.csv', 'threads-2.csv'],
      [1, 1],
    ],
    [['run1.csv', 'run2.csv'], [2]],
  ])('one scenario in %s has %s rounds', async (names, rounds) => {
    const { figures } = await draftedFrom(
      names.map((file, at) => ({ file, bytes: Buffer.from(`name,time_ms\na,${at + 1}`) })),
    );
    expect(figures[0]?.points.map(({ sample }) => sample.n)).toEqual(rounds);
  });
});

describe('the shape of a table', () => {
  test('unlike measures get a figure each', async () => {
    const { specs } = await drafted('gpu,fps,watts\nA,61,180\nB,94,250\nC,142,410');
    expect(specs.map(({ y }) => y)).toEqual([['fps'], ['watts']]);
  });

  test.each([
    ['an empty name', 'flag,time_ms\n,9\n-O2,3', { x: ['flag'] }],
    ['a second difference', 'codec,threads,time_ms\nflat,1,9\ntree,8,3', { columns: ['codec', 'threads', 'time_ms'] }],
  ])('%s is shown, and leaves no warning', async (_name, content, expected) => {
    const { specs, diagnostics } = await drafted(content);
    expect([specs[0], diagnostics]).toMatchObject([expected, []]);
  });

  test('merged cells are filled', async () => {
    const { specs, figures } = await drafted('size\tlib\ttime_ms\n1\ta\t4\n\tb\t3\n5\ta\t40\n\tb\t30', 'a.tsv');
    expect(specs[0]).toMatchObject({ x: ['size'], series: 'lib' });
    expect(figures[0]?.points.map(({ x, sample }) => [x, sample.value])).toEqual([
      ['1', 4],
      ['5', 40],
      ['1', 3],
      ['5', 30],
    ]);
  });

  test('a file for each system gives a ranking and a matrix, in which a failure never wins', async () => {
    const file = (engine: string, factor: number, last: string) => ({
      file: `${engine}.csv`,
      bytes: Buffer.from(
        `name,engine,err,total,median\n${lines(7, (i) => `t${i},${engine},,5s,${(i + 1) * factor}ms`)}\nt7,${engine},${last}`,
      ),
    });
    const { specs, figures, claims, warnings, diagnostics } = await draftedFrom([
      file('slow', 4, 'timeout,0ns,0ns'),
      file('quick', 1, ',5s,1ms'),
      file('fair', 2, ',5s,2ms'),
      { file: 'none.csv', bytes: new Uint8Array() },
    ]);
    expect(specs).toMatchObject([
      { kind: 'ranking', x: ['engine'], over: ['name'], y: ['median'] },
      { kind: 'matrix' },
    ]);
    expect(figures[0]?.points.map(({ sample }) => sample.value)).toEqual(
      [1, 2, 4].map((score) => expect.closeTo(score)),
    );
    expect(claims.map(({ text }) => text)).toEqual(['quick does best overall']);
    expect([warnings.map(({ code }) => code), diagnostics]).toEqual([['import-empty-file'], []]);
  });

  test('a column for each system gives a ranking', async () => {
    const rows = lines(6, (i) => `q${i},${[4, 1, 2].map((factor) => factor * (i + 1))}`);
    const { figures, claims, diagnostics } = await drafted(`query,slow_ms,quick_ms,fair_ms\n${rows}`);
    expect(figures[0]?.points.map(({ xTitle, sample }) => [xTitle, sample.value])).toEqual([
      ['quick', expect.closeTo(1)],
      ['fair', expect.closeTo(2)],
      ['slow', expect.closeTo(4)],
    ]);
    expect([claims[0]?.text, diagnostics]).toEqual(['quick does best overall', []]);
  });

  test.each([
    ['long', 'system,metric,value\na,rate_qps,500\na,p99_ms,4\nb,rate_qps,300\nb,p99_ms,8'],
    ['turned', ',a,b\nRate (QPS),500,300\np99 (ms),4,8'],
  ])('a %s table of metrics gets a figure for each', async (_name, content) => {
    const { figures, claims } = await drafted(content);
    expect(figures.map(({ spec, points }) => [spec.title, points.map(({ sample }) => sample.value)])).toEqual([
      ['Rate (QPS) by system', [500, 300]],
      ['p99 (ms) by system', [4, 8]],
    ]);
    expect(claims[0]?.text).toBe('The rate is higher for a than for b');
  });

  test('a column for each step of a sweep gives lines', async () => {
    const { figures, claims, diagnostics } = await drafted('lock,1,2,4\nmutex,10 ns,14 ns,25 ns\nrcu,9 ns,9 ns,10 ns');
    expect(figures[0]?.spec).toMatchObject({ kind: 'line', x: ['n'], series: 'lock' });
    expect([claims[0]?.text, diagnostics]).toEqual(['rcu is faster than mutex at n = 4', []]);
  });

  test('a speed-up leaves the columns that it compares side by side', async () => {
    const { specs } = await drafted('benchmark,before_ms,after_ms,speedup\nparse,120,80,1.5\nlayout,50,20,2.5');
    expect(specs.map(({ y }) => y)).toEqual([['before_ms', 'after_ms']]);
  });

  test('a suite with no clear leader compares two systems, never two tests', async () => {
    const rows = lines(4, (i) => `t${i},${[4, 1, 2, 3].map((factor) => `${factor * 10 ** i} ms`)}`);
    const { claims } = await drafted(`Benchmark,Node 22,Bun 1,Deno 2,Other 3\n${rows}`);
    expect(claims[0]?.text).toBe('Bun 1 is faster than Node 22 for t0');
  });

  test('two opposed measures over settings give a front, of one dataset', async () => {
    const sweep = (name: string, factor: number) =>
      lines(4, (i) => `${name},ef=${i},big,${(factor * 1000) / 2 ** i},${[0.8, 0.9, 0.95, 0.99][i]}`);
    const { specs, claims, diagnostics } = await drafted(
      `algorithm,setting,dataset,qps,recall\n${sweep('a', 1)}\n${sweep('b', 3)}\na,ef=0,toy,99999,1`,
    );
    expect(specs).toMatchObject([
      { frontier: true, x: ['recall'], y: ['qps'], series: 'algorithm', where: new Map([['dataset', ['big']]]) },
    ]);
    expect(claims[0]?.text).toBe('b has the highest QPS at a recall of 0.9 or more');
    expect(diagnostics).toEqual([]);
  });
});

describe('the first claim', () => {
  test('names the faster side first', async () => {
    const { claims } = await drafted('codec,time_ms\nflat,10\ntree,5');
    expect(claims[0]?.text).toBe('tree is faster than flat');
  });

  test.each([
    ['hashGet,2\ntreeGet,5\nhashPut,4\ntreeScan,900', 'hashGet is faster than treeGet'],
    ['fib10,1\nfib20,90\nfib20_memo,3', 'fib20_memo is faster than fib20'],
  ])('sets two ways to do the same work against each other', async (rows, text) => {
    expect((await drafted(`name,time_ms\n${rows}`)).claims[0]?.text).toBe(text);
  });

  test('is a limit at the end of a sweep, also where the limit is one of its steps', async () => {
    const { claims } = await drafted('size,ops_per_s\n10,900\n100,500\n1000,240');
    expect(claims[0]?.text).toMatch(/at size 1000 stays above 100/);
  });

  test('passes over a scenario with errors', async () => {
    const { claims } = await drafted('config,rps,errors\nkeep,900,0\nclose,1200,900\npool,600,0');
    expect(claims[0]?.text).toBe('keep has higher RPS than pool');
  });

  test('is left out where most requests failed', async () => {
    const text = readText(TOOL_OUTPUT, 'ab/errors.txt').replace(/(Non-2xx responses: +)20/, '$1180');
    const { claims, report } = await drafted(text, 'api.txt');
    expect([claims, report.at(-1)]).toEqual([[], expect.stringContaining('Too many requests failed')]);
  });

  test('is left out where noise could explain the difference', async () => {
    const { claims } = await drafted('name,time_ms\na,1\na,9\na,4\na,6\nb,2\nb,8\nb,5\nb,7');
    expect(claims).toEqual([]);
  });
});

test('any labels and column names give a study that builds', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'"#$&\'*:<>[\\]_`{|}~ -é5x'), maxLength: 6 });
  const names = fc.uniqueArray(name, { minLength: 4, maxLength: 4, selector: (text) => text.trim() });
  await fc.assert(
    fc.asyncProperty(names, async ([x, y, one, other]) => {
      const rows = [
        [`a${one}`, 1],
        [`b${other}`, 2],
      ];
      const { figures } = await drafted(writeCsv([`k${x}`, `v${y}`], rows));
      expect(figures[0]?.points.map(({ sample }) => sample.value)).toEqual([1, 2]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

const TOOL_OUTPUT = join(repository, 'tests/fixtures/tool-output');

test.each(listFiles(TOOL_OUTPUT).filter((file) => !/expected|console|README/.test(file)))(
  '%s gives a study with a measured figure',
  async (file) => {
    const { figures } = await drafted(readFileSync(join(TOOL_OUTPUT, file)), file);
    expect(figures[0]?.points.some(({ sample }) => sample.value !== null)).toBe(true);
  },
);

test('benchmarks that ran the same sizes share a figure, beside one that has none', async () => {
  const { specs } = await drafted(readText(TOOL_OUTPUT, 'criterion/ordinary.txt'), 'bench.txt');
  expect(specs).toMatchObject([{ x: ['arg'], series: 'scenario_id' }, { x: ['scenario_id'] }]);
});

describe('perfhub init --from', () => {
  test('takes a file with spaces in its name, and says what it picked', async () => {
    const cwd = tempHub({ 'Mes résultats (2).csv': 'Langage;Durée (ms)\nC++;1,5\nC#;2,5\n' });
    const { status, stdout } = await runCli(['init', 'perf', '--from', 'Mes résultats (2).csv'], { cwd });
    expect(status).toBe(0);
    expect(stdout).toContain('x: Langage; y: Durée (ms)');
    expect(readText(cwd, 'perf/content/studies/mes-resultats-2.mdx')).toContain('title: Mes résultats (2)\n');
    expect(readText(cwd, 'perf/data/mes-resultats-2.csv')).toBe(readText(cwd, 'Mes résultats (2).csv'));
    expect(await runCli(['check', '--strict', '--hub', 'perf'], { cwd })).toMatchObject({ status: 0 });
  });

  test('refuses an ambiguous file with a fix that works', async () => {
    const cwd = tempHub({ 'a.csv': 'name,qps\na,"4,250"\nb,"5,125"\n' });
    const refused = await runCli(['init', '--from', 'a.csv'], { cwd });
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/a\.csv:2: .*4,250.*--decimal/s) });
    expect(listFiles(cwd)).toEqual(['a.csv']);

    await runCli(['init', '--from', 'a.csv', '--decimal', '.'], { cwd });
    const report = JSON.parse((await runCli(['check', '--json'], { cwd })).stdout);
    expect(report.studies[0].figures[0].points).toMatchObject([{ value: 4250 }, { value: 5125 }]);
  });

  test('takes a folder of JSON by a path, which compare then knows', async () => {
    const result = (system: string, time: number) => JSON.stringify({ system, times_ms: [time, time + 0.1] });
    const cwd = tempHub({
      'out/a.json': result('a', 1),
      'out/b.json': result('b', 5),
      'out/README.md': 'Ours',
      'new/a.json': result('a', 9),
      'new/b.json': result('b', 5),
    });
    expect(await runCli(['init', '--rows', 'times_ms[round]', '--from', 'out', 'perf'], { cwd })).toMatchObject({
      status: 0,
    });
    expect(await runCli(['compare', 'new', '--hub', 'perf'], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('a is faster than b'),
    });
  });

  test('refuses a file with nothing measured', async () => {
    const cwd = tempHub({ 'a.csv': 'a,b\nx,y\nz,w\n' });
    const result = await runCli(['init', '--from', 'a.csv'], { cwd });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('init-no-measure') });
  });

  test('uses a table in data/ where it lies', async () => {
    const cwd = tempHub({ 'data/My Results.csv': 'name,time_ms\na,1\nb,2\n' });
    expect(await runCli(['init', '--from', 'data/My Results.csv'], { cwd })).toMatchObject({ status: 0 });
    expect(listFiles(join(cwd, 'data'))).toEqual(['My Results.csv', 'My Results.yaml']);
  });

  test('adds a study to a hub, but never a second dataset of one name', async () => {
    const cwd = tempHub({ 'content/hub.yaml': 'title: Ours\n', 'a.csv': 'name,time_ms\na,1\nb,2\n' });
    expect(await runCli(['init', '--from', 'a.csv'], { cwd })).toMatchObject({ status: 0 });
    expect(readText(cwd, 'content/hub.yaml')).toBe('title: Ours\n');
    const again = await runCli(['init', '--from', 'a.csv'], { cwd });
    expect(again).toMatchObject({ status: 1, stderr: expect.stringContaining('--data') });
  });
});
