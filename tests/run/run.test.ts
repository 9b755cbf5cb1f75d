import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { loadHub } from '../../src/load/hub.ts';
import { bin, runCli, runNode, startNode } from '../support/cli.ts';
import { type Files, listFiles, readText, repository, tempHub } from '../support/hub.ts';

const PUBLISHED = { 'data/d/old.csv': 'scenario_id,size,time_ms\nsmall,1,10\nlarge,2,20\n' };
const REPORT = `printf '{"time_ms": %s0}\\n' "$1"`;

/** A hub whose command is a shell script that is given the size, and notes each call. */
const hubWith = (script: string, { settings = '', is = 'worse', files = PUBLISHED as Files } = {}): string =>
  tempHub({
    'bench.sh': `echo "$1" >> calls\nn=$(wc -l < calls)\n${script}\n`,
    'data/d.yaml': `parameters: [size]\nmeasure:\n  command: [sh, bench.sh, "{size}", "{output}"]\n  rounds: 2\n${settings}`,
    'content/studies/s.mdx': `---\ntitle: S\ndata: d\nfigures:\n  f: { x: size, y: time_ms, where: { size: [1, 2] } }\n---\n\n<Claim of="2" is="${is}" to="1">Large differs</Claim>.\n`,
    ...files,
  });

const run = (cwd: string, ...args: string[]) => runCli(['run', '--study', 's', '--run', 'new', ...args], { cwd });
const rowsOf = (hub: string): string[] => readText(hub, 'data/d/new.csv').trim().split('\n').slice(1).sort();

function isRunning(pid: string): boolean {
  if (process.platform !== 'linux')
    return /^[^Z]/.test(spawnSync('ps', ['-o', 'state=', '-p', pid], { encoding: 'utf8' }).stdout);
  return existsSync(`/proc/${pid}`) && !/\) Z /.test(readText(`/proc/${pid}/stat`));
}

describe.skipIf(process.platform === 'win32')('perfhub run', { timeout: 120_000 }, () => {
  test('warms up, labels each row, records the machine, and compares', async () => {
    const hub = hubWith(`echo starting\n${REPORT}`);
    const git = (...args: string[]): string =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: hub,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    git('init');
    git('commit', '--allow-empty', '--no-gpg-sign', '-m', 'Start');
    const result = await run(hub);
    expect(result).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Large differs'),
      stderr: expect.stringMatching(/Round 2 of 2, about .* left/),
    });
    expect(readText(hub, 'calls').trim().split('\n')).toHaveLength(6);
    expect(existsSync(join(hub, '.perfhub-unfinished'))).toBe(false);
    expect(rowsOf(hub)).toEqual(['large,2,20', 'large,2,20', 'small,1,10', 'small,1,10']);
    const dataset = loadHub(hub).datasets.get('d');
    const names = dataset?.runs.map(({ table }) =>
      Array.from({ length: table.rowCount }, (_, row) => table.columns[0]?.label(row)),
    );
    expect(names?.at(-1)).toEqual([names?.[0], names?.[0]].flat());
    expect(dataset?.published.id).toBe('old');
    expect(dataset?.runs.at(-1)?.meta).toMatchObject({ host: hostname(), commit: git('rev-parse', 'HEAD').trim() });
  });

  test('nothing else executes the command, nor does a dry run or a run whose name is taken', async () => {
    const hub = hubWith(REPORT);
    expect((await run(hub, '--dry-run')).stdout).toContain('sh bench.sh 2');
    expect((await run(hub, '--run', 'old')).status).toBe(1);
    expect((await runCli(['check'], { cwd: hub })).status).toBe(0);
    expect(listFiles(hub)).toEqual(['bench.sh', 'content/studies/s.mdx', 'data/d.yaml', 'data/d/old.csv']);
  });

  test('makes the first run, and fails on a claim that it breaks', async () => {
    const hub = hubWith(`${REPORT} > "$2"`, { is: 'better', files: {} });
    expect(await run(hub, '--rounds', '1')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('claim-broken'),
    });
    expect(rowsOf(hub)).toEqual(['1,10', '2,20']);
  });

  test('measures though a claim is broken, and under `latest` compares with the run before', async () => {
    const hub = hubWith('echo "time_ms"; echo $((30 - $1))', { is: 'better', settings: 'published: latest\n' });
    expect(await run(hub)).toMatchObject({ status: 0, stdout: expect.stringContaining('published: old') });
  });

  test('times a command that prints no results', async () => {
    const hub = hubWith('echo done; sleep 0.05');
    await run(hub, '--rounds', '1');
    expect(readText(hub, 'data/d/new.csv')).toMatch(/^scenario_id,size,time_s\n/);
    expect(rowsOf(hub).map((row) => Number(row.split(',')[2]) >= 0.05)).toEqual([true, true]);
  });

  test("reads a tool's output", async () => {
    const hub = hubWith('echo "BenchmarkSort-2 100 $(($1 * 1000000)) ns/op"');
    await run(hub, '--rounds', '1');
    expect(rowsOf(hub).map((row) => row.split(',').slice(0, 3).join())).toEqual(['large,2,0.002', 'small,1,0.001']);
  });

  test('runs a command that measures every scenario once a round', async () => {
    const files = { ...PUBLISHED, 'data/d.yaml': 'measure: { command: [sh, bench.sh, all], rounds: 1, warmup: 0 }\n' };
    const hub = hubWith('cat data/d/old.csv; echo other,3,30', { files });
    expect((await run(hub)).status).toBe(0);
    expect(readText(hub, 'calls')).toBe('all\n');
    expect(rowsOf(hub)).toEqual(['large,2,20', 'small,1,10']);
  });

  test.each([
    ['measure-same-command', 'echo time_ms; echo 5', { 'data/d.yaml': 'measure: { command: [sh, bench.sh] }\n' }],
    ['measure-other-value', 'echo size,time_ms; echo 7,5', {}],
    ['measure-failed', '', { 'data/d.yaml': 'measure: { command: [./absent, "{size}"] }\n' }],
    ['measure-missing-column', `cat "${join(repository, 'tests/fixtures/tool-output/wrk/ordinary.txt')}"`, {}],
    ['truncated-json', `echo '{"time_ms": 1'`, {}],
  ])('stops at once with %s', async (code, script, files) => {
    const hub = hubWith(script, { files: { ...PUBLISHED, ...files } });
    expect(await run(hub)).toMatchObject({ status: 1, stderr: expect.stringContaining(code) });
    expect(existsSync(join(hub, 'data/d/new.csv'))).toBe(false);
  });

  test('does not time a round that prints nothing, when others gave results', async () => {
    const hub = hubWith(`[ $n -gt 4 ] || ${REPORT}`);
    expect((await run(hub)).status).toBe(1);
    expect(rowsOf(hub)).toEqual(['large,2,20', 'small,1,10']);
  });

  // The fifth call, which opens the second round, starts a grandchild that ignores SIGTERM.
  const stubborn = (then: string): string =>
    `if [ $n -eq 5 ]; then trap '' TERM; sleep 100 & echo $$ $! > new; mv new pids; ${then}; fi\n${REPORT}`;

  // Most of their time is spent waiting.
  test.concurrent.each([
    ['a failure', 'echo oops >&2; exit 3', '', /> oops[\s\S]*status 3/],
    ['a timeout', 'wait', '  timeout: 3s\n', /measure-timeout/],
  ])('after %s, keeps the rounds done and leaves nothing running', async (_, then, settings, said) => {
    const hub = hubWith(stubborn(then), { settings });
    expect(await run(hub)).toMatchObject({ status: 1, stderr: expect.stringMatching(said) });
    expect(rowsOf(hub)).toEqual(['large,2,20', 'small,1,10']);
    expect(readText(hub, 'pids').trim().split(' ').map(isRunning)).toEqual([false, false]);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)('on %s too, even a grandchild in a session of its own', async (signal, status) => {
    const detaching = `const { pid } = require('child_process').spawn('sleep', ['100'], { detached: true });
      fs.writeFileSync('new', process.pid + ' ' + pid); fs.renameSync('new', 'pids');`;
    const hub = hubWith(`[ $n -eq 5 ] && "${process.execPath}" -e "${detaching}"\n${REPORT}`);
    const child = startNode([bin, 'run', '--study', 's', '--run', 'new'], { cwd: hub });
    await vi.waitUntil(() => existsSync(join(hub, 'pids')), { timeout: 60_000 });
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([status, null]);
    expect(rowsOf(hub)).toEqual(['large,2,20', 'small,1,10']);
    expect(readText(hub, 'data/d/new.yaml')).toContain('stopped early');
    expect(readText(hub, 'pids').split(' ').map(isRunning)).toEqual([false, false]);
  });

  test('after kill -9, the benchmark ends too, and the finished rounds can be imported and added to', async () => {
    // Its parent ends at once, so this grandchild is an orphan in a session of its own, which only Linux can trace.
    const orphan = `const child = require('child_process').spawn('sleep', ['100'], { detached: true, stdio: 'ignore' });
      child.unref(); console.log(child.pid);`;
    const other = process.platform === 'linux' ? `$("${process.execPath}" -e "${orphan}")` : '$$';
    const hub = hubWith(`if [ $n -eq 5 ]; then echo $$ ${other} > pids; kill -9 $PPID; exec sleep 100; fi\n${REPORT}`);
    expect((await runNode([bin, 'run', '--study', 's', '--run', 'new'], { cwd: hub })).status).toBe(null);
    const running = (): boolean[] => readText(hub, 'pids').trim().split(' ').map(isRunning);
    await expect.poll(running, { timeout: 30_000 }).toEqual([false, false]);

    const advice = /perfhub (import .*)/.exec((await run(hub, '--dry-run')).stderr)?.[1] ?? 'no advice';
    expect(await runCli(advice.split(' '), { cwd: hub })).toMatchObject({ status: 0 });
    expect(rowsOf(hub)).toEqual(['large,2,20', 'small,1,10']);
    expect(await run(hub, '--append', '--rounds', '1')).toMatchObject({ status: 0 });
    expect(rowsOf(hub)).toEqual(['large,2,20', 'large,2,20', 'small,1,10', 'small,1,10']);
    expect(listFiles(join(hub, '.perfhub-unfinished'))).toEqual(['d/new.csv']);
  });

  test('keeps the rows where the hub will not take them, with a column that came late', async () => {
    const late = `[ $n -eq 5 ] && echo '{"time_ms": 1, "peak_bytes": 7}' || ${REPORT}`;
    const hub = hubWith(late);
    chmodSync(join(hub, 'data/d.yaml'), 0o444);
    const { status, stderr } = await run(hub);
    expect(status).toBe(1);
    const [header, ...rows] = readText(hub, /Its rows are in (.+), for/.exec(stderr)?.[1] ?? '')
      .trim()
      .split('\n');
    expect(header).toBe('scenario_id,size,time_ms,peak_bytes');
    expect(rows.map((row) => row.split(',')[3]).sort()).toEqual(['', '', '', '7']);
  });

  // No Windows is at hand: Node is told that it runs there, and a script stands in for cmd.exe.
  test('starts a batch file through cmd.exe, with its arguments quoted', async () => {
    const hub = hubWith('', {
      files: {
        ...PUBLISHED,
        'data/d.yaml': `measure: { command: [./tool, "{size}", 'a & "b" %PATH%'], rounds: 1, warmup: 0 }\n`,
        'tool.cmd': '',
        cmd: `#!/bin/sh\nfor last; do :; done; echo "$last" >> lines; echo '{"time_ms": 1}'\n`,
        'windows.cjs': "Object.defineProperty(process, 'platform', { value: 'win32' });",
      },
    });
    chmodSync(join(hub, 'cmd'), 0o755);
    const env = { comspec: join(hub, 'cmd'), PATHEXT: '.cmd' };
    await runNode(['--require', './windows.cjs', bin, 'run', '--study', 's'], { cwd: hub, env });
    expect(readText(hub, 'lines').split('\n')).toContain(
      `""${join(hub, 'tool.cmd')}" "2" "a & ""b"" %%cd:~,%PATH%%cd:~,%""`,
    );
  });
});
