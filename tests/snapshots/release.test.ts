// The two promises. release/hub is a hub as version 0.1.0 wrote it, and release/promised/ is what that version made of
// it. Both are frozen: a later version may add to what is promised, and may change or remove nothing.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, repository, snapshotOf, tempFolder } from '../support/hub.ts';
import { shortfalls } from './shortfalls.ts';
import { written } from './written.ts';

const folder = join(import.meta.dirname, 'release');
const hub = join(folder, 'hub');
const promised = (name: string) => JSON.parse(readText(folder, 'promised', `${name}.json`));
const json = async (...args: string[]) => JSON.parse((await runCli([...args, '--json', '--hub', hub])).stdout);
const absent = (names: string[], text: string): string[] => names.filter((name) => !text.includes(name));

describe('a hub of the first release', () => {
  let site: string;
  beforeAll(async () => {
    site = await written('build', hub);
  });

  test('keeps its report: fields, values and verdicts', async () => {
    expect(shortfalls(promised('check'), await json('check'))).toEqual([]);
  });

  test('keeps its comparison of two runs', async () => {
    expect(shortfalls(promised('compare'), await json('compare', '2026-03-01', '--data', 'server'))).toEqual([]);
  });

  test('keeps its routes, downloads and anchors', () => {
    const { files, anchors } = promised('site');
    expect(listFiles(site)).toEqual(expect.arrayContaining(files));
    for (const [path, ids] of Object.entries<string[]>(anchors)) {
      const attributes = ids.map((id) => ` id="${id}"`);
      expect(absent(attributes, readText(site, path)), path).toEqual([]);
    }
  });

  test('keeps the custom properties that its style sheet may set', () => {
    const sheets = listFiles(site).filter((path) => /^assets\/.*\.css$/.test(path));
    expect(absent(promised('site').properties, sheets.map((path) => readText(site, path)).join())).toEqual([]);
  });

  test('keeps its exported files', async () => {
    expect(listFiles(await written('export', hub))).toEqual(expect.arrayContaining(promised('export')));
  });

  test('is measured with the same commands', async () => {
    const { stdout } = await runCli(['run', '--study', 'runtimes', '--dry-run', '--hub', hub]);
    expect(absent(promised('interface').measured, stdout)).toEqual([]);
  });

  test('takes a new run, and keeps those that it has', async () => {
    const cwd = tempFolder();
    cpSync(hub, cwd, { recursive: true });
    const args = ['import', 'data/server/2026-03-06.csv', '--data', 'server', '--run', 'later'];
    expect(await runCli(args, { cwd })).toMatchObject({ status: 0 });
    expect(snapshotOf(cwd)).toMatchObject({ ...snapshotOf(hub), 'data/server/later.csv': expect.any(String) });
  });
});

describe('a program written against the first release', () => {
  const { flags, functions, types, subpaths, schemas, codes } = promised('interface');

  test.each(Object.entries<string[]>(flags))('finds the flags of %s', async (command, names) => {
    const { stdout } = await runCli([command, '--help']);
    expect(stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm)).toEqual(expect.arrayContaining(names));
  });

  test('finds the exports of the package', async () => {
    const api = await import('../../src/index.ts');
    expect(Object.keys(api)).toEqual(expect.arrayContaining(functions));
    expect(shortfalls(promised('check'), api.checkHub(api.loadHub(hub)))).toEqual([]);
    expect(readText(repository, 'src/index.ts').match(/\w+/g)).toEqual(expect.arrayContaining(types));
    const { exports } = JSON.parse(readText(repository, 'package.json'));
    expect(Object.keys(exports)).toEqual(expect.arrayContaining(subpaths));
    expect(listFiles(join(repository, 'lib/schemas'))).toEqual(expect.arrayContaining(schemas));
  });

  // The manual's list is itself tested against the source.
  test('finds the codes of the diagnostics', () => {
    const quoted = codes.map((code: string) => `\`${code}\``);
    expect(absent(quoted, readText(repository, 'docs/diagnostics.md'))).toEqual([]);
  });
});

describe('what counts as a broken promise', () => {
  const promise = {
    points: [
      { x: 'a', value: 1 },
      { x: 'b', value: null },
    ],
  };
  const [a, b] = promise.points;

  test('is not a new field or a new entry', () => {
    expect(shortfalls(promise, { more: 1, points: [{ ...a, rank: 1 }, { x: 'new' }, b] })).toEqual([]);
  });

  test.each([
    ['a changed value', [{ ...a, value: 1.001 }, b]],
    ['a lost field', [a, { x: 'b' }]],
    ['a lost entry', [a]],
    ['another order', [b, a]],
  ])('is %s', (_, points) => {
    expect(shortfalls(promise, { points })).not.toEqual([]);
  });
});
