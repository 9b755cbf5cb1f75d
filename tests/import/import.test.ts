import { once } from 'node:events';
import { mkdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadHub } from '../../src/load/hub.ts';
import { bin, runCli, startNode } from '../support/cli.ts';
import { listFiles, readText, repository, snapshotOf, tempFolder, tempHub } from '../support/hub.ts';

const output = (path: string): string => join(repository, 'tests/fixtures/tool-output', path);
const ROUND = 'scenario_id,time_ms\na,1.5\n';
const importIn = (cwd: string, ...args: string[]) => runCli(['import', ...args], { cwd });

describe('perfhub import', { timeout: 120_000 }, () => {
  test('fills an empty folder, names the run by its day, and will not overwrite it unasked', async () => {
    const hub = tempFolder();
    const file = output('google-benchmark/ordinary.json');
    const { context } = JSON.parse(readText(file));
    const day = context.date.slice(0, 10);
    const first = await importIn(hub, file, '--data', 'cpp');
    expect(first.stdout).toMatch(/Read .*google-benchmark, \d+ rows/);
    expect(listFiles(hub)).toEqual(['data/cpp.yaml', `data/cpp/${day}.csv`, `data/cpp/${day}.yaml`]);
    expect(loadHub(hub).datasets.get('cpp')?.published.meta.host).toBe(context.host_name);

    const before = snapshotOf(hub);
    const second = await importIn(hub, file, '--data', 'cpp');
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('--append') });
    expect(snapshotOf(hub)).toEqual(before);
  });

  test("will not replace a run with a failed tool's log", async () => {
    const hub = tempHub({ 'data/d/r.csv': ROUND, 'log.txt': 'Error: no server, giving up\nat main, line one\n' });
    const before = snapshotOf(hub);
    const result = await importIn(hub, 'log.txt', '--data', 'd', '--run', 'r', '--replace', '--set', 'workers=4');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('import-no-results') });
    expect(snapshotOf(hub)).toEqual(before);
  });

  test('reads standard input, in a hub whose pages have errors', async () => {
    const hub = tempHub({ 'content/studies/a.mdx': '---\ntitle: [\n---\n<Oops' });
    const child = startNode([bin, 'import', '--data', 'd', '--run', 'r', '--set', 'workers=4'], { cwd: hub });
    child.stdin.end(ROUND);
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(readText(hub, 'data/d/r.csv')).toBe('scenario_id,workers,time_ms\na,4,1.5\n');
    expect(readText(hub, 'data/d.yaml')).toBe('parameters: [workers]\n');
  });

  test('declares no parameters where a plain table may have more', async () => {
    const hub = tempHub({ 'in.csv': 'size,time_ms\n1,2\n8,9\n' });
    await importIn(hub, 'in.csv', '--data', 'd', '--run', 'r', '--set', 'workers=4');
    expect(listFiles(hub)).toEqual(['data/d/r.csv', 'data/d/r.yaml', 'in.csv']);
  });

  test('writes nothing if one file of several is bad', async () => {
    const hub = tempHub({ 'good.csv': ROUND, 'bad.csv': 'a,b\n"1,2\n' });
    const result = await importIn(hub, 'good.csv', 'bad.csv', '--data', 'd');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('bad.csv:2') });
    expect(listFiles(hub)).toEqual(['bad.csv', 'good.csv']);
  });

  test.each([
    ['--data', '../out'],
    ['--data', 'Sort'],
    ['--data', 'sort', '--run', 'V1'],
    ['--data', 'sort', '--run', 'a/b'],
    ['--data', 'sort', '--append', '--replace'],
    ['--data', 'sort', '--format', 'wkr'],
    ['--data', 'sort', '--set', 'workers'],
  ])('refuses wrong arguments, case %#', async (...args) => {
    const hub = tempHub({ 'in.csv': ROUND, 'data/sort/v1.csv': ROUND });
    expect((await importIn(hub, 'in.csv', ...args)).status).toBe(2);
    expect(listFiles(hub)).toEqual(['data/sort/v1.csv', 'in.csv']);
  });

  test('does not write through a link that leaves the hub', async () => {
    const [hub, elsewhere] = [tempHub({ 'in.csv': ROUND }), tempFolder()];
    symlinkSync(elsewhere, join(hub, 'data'));
    expect((await importIn(hub, 'in.csv', '--data', 'd')).status).toBe(1);
    expect(listFiles(elsewhere)).toEqual([]);
  });

  test('loses nothing when many append at once, past a lock that a killed import left', async () => {
    const hub = tempHub({ 'in.csv': ROUND });
    mkdirSync(join(hub, '.perfhub.lock'));
    utimesSync(join(hub, '.perfhub.lock'), 0, 0);
    const workers = ['1', '2', '3', '4', '5', '6', '7', '8'];
    const results = await Promise.all(
      workers.map((n) => importIn(hub, 'in.csv', '--data', 'd', '--run', 'r', '--append', '--set', `workers=${n}`)),
    );
    expect(results.map(({ status }) => status)).toEqual(workers.map(() => 0));
    expect(readText(hub, 'data/d/r.csv').trim().split('\n').slice(1).sort()).toEqual(workers.map((n) => `a,${n},1.5`));
  });
});
