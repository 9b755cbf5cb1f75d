import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replaceFolder } from '../../src/site/build/replace-folder.ts';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, snapshotOf, tempFolder, tempHub, writeFiles } from '../support/hub.ts';
import { SWAPPED, smallHub } from '../support/small-hub.ts';

async function built(cwd: string, ...args: string[]): Promise<string> {
  expect(await runCli(['build', ...args], { cwd })).toMatchObject({ status: 0, stderr: '' });
  return join(cwd, 'dist');
}

describe('perfhub build', () => {
  test('writes the same bytes wherever the hub lies, and nothing but dist', async () => {
    const [first, second] = [smallHub(), smallHub()];
    const site = await built(first);
    expect(readText(site, 'studies/runtimes/index.html')).toContain('2.0×');
    expect(listFiles(site)).toContain('pagefind/pagefind.js');
    expect(listFiles(site).filter((path) => /pagefind.*-ui\./.test(path))).toEqual([]);
    expect(snapshotOf(await built(second))).toEqual(snapshotOf(site));
    expect(readdirSync(first).sort()).toEqual(['content', 'data', 'dist']);
  });

  test('keeps the last site when the check fails, and drops pages that are gone', async () => {
    const cwd = smallHub();
    const site = await built(cwd);
    rmSync(join(cwd, 'content/guides/listeners.md'));
    await built(cwd);
    expect(existsSync(join(site, 'guides/listeners'))).toBe(false);

    const before = snapshotOf(site);
    writeFiles(cwd, { 'data/results.csv': SWAPPED });
    const { status, stderr } = await runCli(['build'], { cwd });
    expect(status).toBe(1);
    expect(stderr).toContain('claim-broken');
    expect(snapshotOf(site)).toEqual(before);
  });

  test.each([
    [['--site', 'https://example.com/team/perf'], 'https://example.com/team/perf/studies/runtimes/'],
    [['--site', 'https://example.com/ignored/', '--base', 'a b'], 'https://example.com/a%20b/studies/runtimes/'],
    [[], 'https://example.org/own/studies/runtimes/'],
  ])('takes the address from %j, else from hub.yaml', async (args, canonical) => {
    const site = await built(smallHub({ 'content/hub.yaml': 'site: https://example.org/own/\n' }), ...args);
    expect(readText(site, 'studies/runtimes/index.html')).toContain(`<link rel="canonical" href="${canonical}"`);
  });

  test.each([
    ['--base', 'https://example.com/perf/'],
    ['--base', '/a/../b'],
    ['--site', 'example.com'],
  ])('refuses %s %s', async (...args) => {
    expect((await runCli(['build', ...args], { cwd: smallHub() })).status).toBe(2);
  });
});

describe('the out folder', () => {
  test.each(['.', '..', 'content', 'data/site', 'public', 'notes', 'notes/todo.txt', 'link'])(
    'is refused if it is %s',
    async (out) => {
      const parent = tempFolder();
      const cwd = writeFiles(join(parent, 'hub'), { 'content/index.md': 'Hello\n', 'notes/todo.txt': 'Mine' });
      symlinkSync(join(cwd, 'content'), join(cwd, 'link'), 'junction');
      const before = snapshotOf(parent);
      const { status, stderr } = await runCli(['build', '--out', out], { cwd });
      expect(status).toBe(2);
      expect(stderr).toContain('Will not write to');
      expect(snapshotOf(parent)).toEqual(before);
    },
  );

  test('is refused once a file has been added to an earlier build', async () => {
    const cwd = smallHub();
    const site = writeFiles(await built(cwd), { 'studies/mine.txt': 'Mine' });
    const { status, stderr } = await runCli(['build'], { cwd });
    expect(status).toBe(2);
    expect(stderr).toContain('studies/mine.txt');
    expect(readText(site, 'studies/mine.txt')).toBe('Mine');
  });

  test('may be empty, or a link to a folder', async () => {
    const cwd = smallHub();
    const target = join(tempFolder(), 'www');
    mkdirSync(target);
    symlinkSync(target, join(cwd, 'dist'), 'junction');
    await built(cwd);
    expect(listFiles(target)).toContain('index.html');
  });

  test('stays whole, with no litter beside it, when writing fails half way', async () => {
    const parent = tempFolder();
    const about = { hub: tempHub({}), command: 'build' } as const;
    await replaceFolder(join(parent, 'out'), about, (folder) => void writeFiles(folder, { 'a.html': 'old' }));
    const before = snapshotOf(parent);
    const failing = replaceFolder(join(parent, 'out'), about, (folder) => {
      writeFiles(folder, { 'a.html': 'new' });
      throw new Error('Disk full');
    });
    await expect(failing).rejects.toThrow('Disk full');
    expect(snapshotOf(parent)).toEqual(before);
  });
});
