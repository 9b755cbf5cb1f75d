import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bytesOf, filesToRead } from '../../src/cli/inputs.ts';
import { saveRun } from '../../src/cli/store/save-run.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { importResults } from '../../src/importers/import.ts';
import { checkHub, loadHub } from '../../src/index.ts';
import { glanceLines } from '../../src/wording/glance.ts';
import { runCli } from '../support/cli.ts';
import { readText, tempHub, writeFiles } from '../support/hub.ts';
import { fixture, read } from './helpers.ts';

const study = (data: string, figure: string) => `---\ntitle: T\ndata: ${data}\nfigures:\n  f: { ${figure} }\n---\n`;
const CURVE = 'kind: latency, total: latency_s, percentiles: [50, 90, 95, 100]';

async function hubOf(text: string, data: string, figure: string): Promise<string> {
  const root = tempHub({ 'content/studies/s.mdx': study(data, figure) });
  await saveRun(root, read(text).imported, { data: 'd', run: 'main' });
  return root;
}

const percentilesIn = (root: string): unknown =>
  JSON.parse(/"percentiles":(\{.*?\})/.exec(JSON.stringify(checkHub(loadHub(root))))?.[1] ?? 'null');
const codesIn = (root: string): string[] => checkHub(loadHub(root)).diagnostics.map(({ code }) => code);

describe('a histogram', () => {
  const [fast, slow] = [fixture('hdrhistogram/fast.hgrm'), fixture('hdrhistogram/slow.hgrm')];

  test('gives the percentiles that HdrHistogram gives', async () => {
    expect(percentilesIn(await hubOf(slow, 'd', CURVE))).toMatchObject({ 50: 0.020095, 100: 0.051391 });
  });

  test('merges by counts', async () => {
    // Of 9,000 fast requests and 1,000 slow ones, p95 is the slow ones' median. The mean of the two p95s is about 19 ms.
    expect(percentilesIn(await hubOf(fast + slow, 'd', CURVE))).toMatchObject({ 95: 0.020095 });
  });

  test("gives back fio's own percentiles", async () => {
    const text = fixture('fio/ordinary.json');
    const [own] = read(text).records;
    expect(percentilesIn(await hubOf(text, 'd-histogram', CURVE))).toMatchObject({
      50: own?.latency_p50_s,
      95: own?.latency_p95_s,
    });
  });

  test('is never drawn as rounds', async () => {
    expect(codesIn(await hubOf(slow, 'd', 'x: scenario_id, y: latency_s'))).toContain('invalid-histogram');
  });

  test('is reported when it is of another run than the rounds', async () => {
    const text = fixture('wrk/wrk2-idle.txt');
    const root = await hubOf(text, 'd-histogram', CURVE);
    await saveRun(root, read(text).imported, { data: 'd', run: 'next' });
    expect(codesIn(root)).not.toContain('detail-out-of-step');
    expect(codesIn(writeFiles(root, { 'data/d.yaml': 'published: next\n' }))).toContain('detail-out-of-step');
  });
});

test.each(['panic: boom\nFAIL\tb\t0.01s', 'FAIL\tb [build failed]'])(
  'a Go package that ends in %j fails the gate',
  async (ending) => {
    const passed = (name: string) => `pkg: ${name}\nBenchmarkA-2 \t100\t 5 ns/op\nPASS\nok  \t${name}\t1s\n`;
    const root = await hubOf(passed('a') + passed('b'), 'd', 'x: package, y: time_s');
    writeFiles(root, { 'head.txt': `${passed('a')}${ending}\n` });
    const { status, stdout } = await runCli(['compare', 'head.txt', '--fail-on', 'regressions'], { cwd: root });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/Failing +BenchmarkA \(package=b\)/)]);
  },
);

test("Criterion's folder gives each benchmark's latest samples, under its own name", async () => {
  const files = (folder: string, id: string, time: number) => ({
    [`${folder}/benchmark.json`]: JSON.stringify({ group_id: 'sort', throughput: { Elements: 10 }, full_id: id }),
    [`${folder}/sample.json`]: JSON.stringify({ sampling_mode: 'Linear', iters: [1, 2], times: [time, 2 * time] }),
  });
  const root = tempHub({
    ...files('criterion/sort/std__sort/10/new', 'sort/std::sort/10', 500),
    ...files('criterion/sort/std__sort/10/base', 'sort/std::sort/10', 900),
    'criterion/report/index.html': '',
  });
  const [folder = ''] = filesToRead([join(root, 'criterion')]);
  const row = ['sort/std::sort', '10', 5e-7, 2e7];
  expect(importResults(await bytesOf(folder), { file: folder }).imported?.rows).toEqual([row, row]);
});

test('init draws a load test by its total, its latencies, its histogram and its intervals', async () => {
  const root = tempHub({ 'cache.json': fixture('memtier/ordinary.json') });
  const { stdout } = await runCli(['init', 'hub', '--from', 'cache.json'], { cwd: root });
  expect(stdout).toMatch(
    /y: throughput_per_s; where: scenario_id = all requests\n.*y: latency_p99_s; where: scenario_id not all requests/,
  );
  expect(stdout).toContain('kind: latency; total: latency_s; data: cache-histogram');
  expect(codesIn(join(root, 'hub'))).toEqual([]);
});

test('intervals are summed up by their lowest and highest value', async () => {
  const root = await hubOf(
    fixture('pgbench/progress.txt'),
    'd-intervals',
    'kind: line, x: elapsed_s, y: throughput_per_s',
  );
  const [figure] = evaluate(loadHub(root)).studies.get('s')?.figures ?? [];
  expect(figure && glanceLines(figure)).toEqual([
    expect.stringMatching(/^2 intervals, from ~?1(?:87|90)\S* at the lowest to ~?21[04]/),
  ]);
});

test("a dataset that holds a tool's CSV as a plain table goes on reading it as one", async () => {
  const text = fixture('redis-benchmark/ordinary.csv');
  const root = tempHub({
    'content/studies/s.mdx': study('d', 'x: test, y: rps'),
    'data/d/one.csv': 'test,workers,rps,p99_latency_ms\nSET,4,80000,0.1\nGET,4,90000,0.1\n',
    'data/d.yaml': `published: one\nmeasure: { command: [cat, new.csv], rounds: 1, warmup: 0 }\n`,
    'new.csv': text,
  });
  const run = (...args: string[]) => runCli(args, { cwd: root });
  expect((await run('compare', 'new.csv', '--json')).stdout).toContain('40816.33');
  await run('import', 'new.csv', '--data', 'd', '--run', 'imported');
  await run('run', '--study', 's', '--run', 'measured');
  for (const id of ['imported', 'measured']) expect(readText(root, `data/d/${id}.csv`)).toMatch(/^test,.*\brps\b/);
});
