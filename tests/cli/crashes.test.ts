import { chmodSync, cpSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bin, runCli, runNode } from '../support/cli.ts';
import { readText, snapshotOf, tempHub, writeFiles } from '../support/hub.ts';
import { RESULTS, smallHub } from '../support/small-hub.ts';

const KILLER = `const fs = require('node:fs');
const rename = fs.renameSync;
let left = Number(process.env.KILL_AT);
fs.renameSync = (...args) => (--left === 0 ? process.kill(process.pid, 'SIGKILL') : rename(...args));
require('node:module').syncBuiltinESMExports();`;

const PAGE = 'out/studies/runtimes.md';
const exportIn = (cwd: string) => runCli(['export', '--out', 'out'], { cwd });

function makeReadOnly(path: string, mode: number): void {
  chmodSync(path, mode);
  onTestFinished(() => chmodSync(path, mode | 0o200));
}

describe('after a kill while the files change places', () => {
  const killedAt = (step: number, args: string[], cwd: string) =>
    runNode(['--require', join(tempHub({ 'kill.cjs': KILLER }), 'kill.cjs'), bin, ...args], {
      cwd,
      env: { KILL_AT: String(step) },
    });

  test('the next export recovers, whichever step it was, and takes nothing for an edit', async () => {
    const original = tempHub({ 'content/index.md': 'Old\n', 'content/gone.md': 'Gone\n' });
    await exportIn(original);
    const next = { 'content/index.md': 'New\n', 'content/added.md': 'Added\n' };
    const clean = tempHub(next);
    await exportIn(clean);

    let step = 1;
    for (; ; step++) {
      const cwd = tempHub(next);
      cpSync(join(original, 'out'), join(cwd, 'out'), { recursive: true });
      if ((await killedAt(step, ['export', '--out', 'out'], cwd)).status === 0) break;
      expect(await exportIn(cwd), `step ${step}`).toMatchObject({ status: 0, stderr: '' });
      expect(snapshotOf(cwd), `step ${step}`).toEqual(snapshotOf(clean));
      expect(readdirSync(cwd).sort()).toEqual(['content', 'out']);
    }
    expect(step).toBeGreaterThan(4);
  });

  test('preview refuses half a site, and the next build recovers', async () => {
    const cwd = smallHub();
    await runCli(['build'], { cwd });
    const whole = snapshotOf(cwd);
    expect((await killedAt(6, ['build', '--base', '/other/'], cwd)).status).not.toBe(0);
    expect((await runCli(['preview', '--port', '0'], { cwd })).stderr).toContain('did not finish');
    expect(await runCli(['build'], { cwd })).toMatchObject({ status: 0, stderr: '' });
    expect(snapshotOf(cwd)).toEqual(whole);
  });
});

describe.skipIf(process.platform === 'win32')('a read-only folder', () => {
  test.each(['build', 'export'])(
    'in the out folder stops %s with one message, and nothing left over',
    async (command) => {
      const cwd = smallHub();
      await runCli([command, '--out', 'out'], { cwd });
      makeReadOnly(join(cwd, 'out/studies/runtimes'), 0o555);
      const before = snapshotOf(cwd);
      const { status, stderr } = await runCli([command, '--out', 'out'], { cwd });
      expect(status).toBe(1);
      expect(stderr).toMatch(/^error: .*studies\/runtimes is read-only\.\n {2}fix: .+\n$/);
      expect(snapshotOf(cwd)).toEqual(before);
      expect(readdirSync(cwd).sort()).toEqual(['content', 'data', 'out']);
    },
  );

  test('in what a dead build left is cleared away', async () => {
    const cwd = smallHub({ '.perfhub-staging-99999999-a/old/studies/index.html': 'Old' });
    chmodSync(join(cwd, '.perfhub-staging-99999999-a/old/studies'), 0o555);
    expect(await exportIn(cwd)).toMatchObject({ status: 0, stderr: '' });
    expect(readdirSync(cwd).sort()).toEqual(['content', 'data', 'out']);
  });
});

describe('an exported file', () => {
  async function exported(): Promise<string> {
    const cwd = smallHub();
    await exportIn(cwd);
    return writeFiles(cwd, { 'data/results.csv': RESULTS.replace('200', '300') });
  }

  test('that was edited is named and kept aside, once', async () => {
    const cwd = writeFiles(await exported(), { [PAGE]: 'My words\n' });
    const { status, stderr } = await exportIn(cwd);
    expect(status).toBe(0);
    expect(stderr.match(/^.*: warning [\w-]+/gm)).toEqual([`${join(PAGE)}:1: warning export-edit-replaced`]);
    expect(readText(/kept as (.+)\.$/m.exec(stderr)?.[1] ?? '')).toBe('My words\n');
    expect(readText(cwd, PAGE)).toContain('3.0×');
    expect((await exportIn(cwd)).stderr).toBe('');
  });

  test('that only has other line ends is not taken for an edit', async () => {
    const cwd = await exported();
    writeFiles(cwd, { [PAGE]: readText(cwd, PAGE).replaceAll('\n', '\r\n') });
    expect(await exportIn(cwd)).toMatchObject({ status: 0, stderr: '' });
  });

  test('of the first release, which kept no digests, counts as edited if it is newer than the manifest', async () => {
    const cwd = await exported();
    const { digests: _, ...manifest } = JSON.parse(readText(cwd, 'out/.perfhub-build.json'));
    writeFiles(cwd, { 'out/.perfhub-build.json': JSON.stringify(manifest), [PAGE]: 'My words\n' });
    utimesSync(join(cwd, PAGE), new Date(), new Date(Date.now() + 60_000));
    expect((await exportIn(cwd)).stderr.match(/^.*(?=:1: warning)/gm)).toEqual([join(PAGE)]);
  });
});

test.each([
  ['--replace', 'data/d/a.csv'],
  ['--append', 'data/d/a.csv'],
  ['--replace', 'data/d/a.yaml'],
])('import %s writes nothing if %s is read-only', async (flag, file) => {
  const cwd = tempHub({
    'new.csv': RESULTS,
    'data/d/a.csv': 'runtime,rate_qps\nold,1\n',
    'data/d/a.yaml': 'host: old\n',
  });
  makeReadOnly(join(cwd, file), 0o444);
  const before = snapshotOf(cwd);
  const args = ['import', 'new.csv', '--data', 'd', '--run', 'a', '--host', 'new', flag];
  expect(await runCli(args, { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${file} is read-only`),
  });
  expect(snapshotOf(cwd)).toEqual(before);
});
