import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Problem } from '../../src/base/diagnostics.ts';
import { type SaveOptions, saveRun } from '../../src/cli/store/save-run.ts';
import { importOptions, storedDataset } from '../../src/cli/store/stored-dataset.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { importResults } from '../../src/importers/import.ts';
import type { Meta } from '../../src/importers/imported.ts';
import { loadHub } from '../../src/load/hub.ts';
import { readText, repository, snapshotOf, tempFolder, tempHub } from '../support/hub.ts';
import '../support/readers.ts';

const TOOLS = join(repository, 'tests/fixtures/tool-output');
const ROUND = 'name,time_ms\na,1.5\n';

function save(hub: string, text: string, options: Partial<SaveOptions> = {}, meta: Meta = {}) {
  const { imported, diagnostics } = importResults(Buffer.from(text), {
    ...importOptions(storedDataset(hub, 'd')),
    file: 'in.txt',
  });
  if (!imported) throw new Problem(...diagnostics);
  return saveRun(hub, { ...imported, meta: { ...imported.meta, ...meta } }, { data: 'd', run: 'new', ...options });
}

const append = (hub: string, text: string, meta?: Meta) => save(hub, text, { run: 'main', ifExists: 'append' }, meta);

function valuesOf(hub: string, run: string, column: string): number[] {
  const table = loadHub(hub)
    .datasets.get('d')
    ?.runs.find(({ id }) => id === run)?.table;
  return [...(table?.columns.find(({ name }) => name === column)?.values ?? [])];
}

describe('a new run', () => {
  const files = readdirSync(TOOLS, { recursive: true, encoding: 'utf8' }).filter(
    (file) => /\.(?:jsonl?|txt)$/.test(file) && !/expected|console/.test(file),
  );
  test.each(files)('from %s leaves a hub with no problems, also once appended to', async (file) => {
    const hub = tempFolder();
    const first = await save(hub, readText(TOOLS, file));
    const second = await save(hub, readText(TOOLS, file), { ifExists: 'append' });
    expect(second).toMatchObject({ rowCount: first.rowCount * 2, described: [], warnings: [] });
    expect(evaluate(loadHub(hub)).diagnostics).toEqual([]);
  });

  test.each([
    ['data/d.csv', ROUND, 'main'],
    ['data/d/1.10.tsv', 'name\ttime_ms\na\t1\n', '1.10'],
    ['data/d/007.jsonl', '{"name":"a","time_ms":1}\n', '007'],
  ])('leaves %s published', async (file, text, id) => {
    const hub = tempHub({ [file]: text });
    await save(hub, ROUND);
    expect(loadHub(hub).datasets.get('d')?.published.id).toBe(id);
    expect(readText(hub, 'data/d.yaml')).not.toContain('parameters');
  });

  test('with no date is later than one saved before it, whatever its name', async () => {
    const hub = tempHub({ 'data/d.yaml': 'published: latest' });
    for (const run of ['before', 'after']) await save(hub, ROUND, { run });
    const { datasets, diagnostics } = loadHub(hub);
    expect([datasets.get('d')?.published.id, diagnostics]).toEqual(['after', []]);
  });

  test('called main does not take over', async () => {
    const hub = tempHub({ 'data/d/old.csv': ROUND });
    await save(hub, ROUND, { run: 'main' });
    expect(loadHub(hub).datasets.get('d')?.published.id).toBe('old');
  });

  test('keeps the parameters that were inferred so far, when it declares its own', async () => {
    const hub = tempHub({ 'data/d.csv': ROUND });
    await save(hub, readText(TOOLS, 'wrk/ordinary.txt'));
    expect(loadHub(hub).datasets.get('d')?.spec.parameters).toEqual(['name', 'threads', 'connections']);
  });

  test('reads rightly in a dataset with a decimal comma', async () => {
    const hub = tempHub({ 'data/d.yaml': 'decimal: ","\n' });
    await save(hub, '{"name":"v1.5","time_ms":1.234}\n{"name":"b","time_ms":-2.5}\n');
    expect(valuesOf(hub, 'new', 'time_ms')).toEqual([1.234, -2.5]);
  });

  test('is converted to the unit that the dataset declares', async () => {
    const hub = tempHub({ 'data/d.yaml': 'columns:\n  time_s: { unit: ms }\n' });
    await save(hub, 'BenchmarkA-2 10 2000000 ns/op\n');
    expect(valuesOf(hub, 'new', 'time_s')).toEqual([2]);
  });
});

describe('appending', () => {
  const NEW = 'name,time_ms,note\nb,1.234,x\n';
  test.each([
    [
      'a title and comments',
      'd.csv',
      '# lab\nname,time_ms\n# cold\n007,1.50',
      '# lab\nname,time_ms,note\n# cold\n007,1.50,\nb,1.234,x\n',
    ],
    ['semicolons', 'd.csv', '\ufeffname;time_ms\r\na;1,5\r\n', '\ufeffname;time_ms;note\r\na;1,5;\r\nb;1,234;x\r\n'],
    ['quoted decimal commas', 'd.csv', 'name,time_ms\na,"1,5"\n', 'name,time_ms,note\na,"1,5",\nb,"1,234",x\n'],
    ['tabs', 'd.tsv', 'time_ms\tname\n2\ta\n', 'time_ms\tname\tnote\n2\ta\t\n1.234\tb\tx\n'],
    ['a cell of two lines', 'd.csv', 'name,time_ms\n"a\nz",2\n', 'name,time_ms,note\n"a\nz",2,\nb,1.234,x\n'],
    ['an index column', 'd.csv', ',name,time_ms\n0,a,2\n', ',name,time_ms,note\n0,a,2,\n1,b,1.234,x\n'],
    ['another unit', 'd.csv', 'name,Time (us)\na,2\n', 'name,Time (us),note\na,2,\nb,1234,x\n'],
    ['units in cells', 'd.csv', 'name,time\na,2 ms\n', 'name,time,note\na,2 ms,\nb,1.234 ms,x\n'],
    ['a row of units', 'd.csv', 'name,time\n,us\na,2\n', 'name,time,note\n,us,\na,2,\nb,1234,x\n'],
    [
      'JSON Lines',
      'd.jsonl',
      '{"name": "a", "time_ms": 2}',
      '{"name": "a", "time_ms": 2}\n{"name":"b","time_ms":1.234,"note":"x"}\n',
    ],
  ])('keeps a file with %s as it is', async (_, file, before, after) => {
    const hub = tempHub({ [`data/${file}`]: before });
    await append(hub, NEW);
    expect(readText(hub, 'data', file)).toBe(after);
  });

  test('reads UTF-16', async () => {
    const hub = tempHub({ 'data/d.csv': Buffer.from('\ufeffname\ttime_ms\r\né\t2\r\n', 'utf16le') });
    await append(hub, ROUND);
    expect(readText(hub, 'data/d.csv')).toBe('\ufeffname\ttime_ms\r\né\t2\r\na\t1.5\r\n');
  });

  test('feeds the column that names it in `from`', async () => {
    const hub = tempHub({
      'data/d.csv': 'name,took_us\na,2\n',
      'data/d.yaml': 'columns:\n  took_us: { from: time_ms }\n',
    });
    await append(hub, ROUND);
    expect(readText(hub, 'data/d.csv')).toBe('name,took_us\na,2\na,1500\n');
  });

  test('makes a parameter of a setting once it differs', async () => {
    const hub = tempFolder();
    await append(hub, 'BenchmarkA-2 10 20 ns/op\n');
    expect(readText(hub, 'data/d.yaml')).not.toContain('gomaxprocs');
    await append(hub, 'BenchmarkA-8 10 10 ns/op\n');
    expect(readText(hub, 'data/d.yaml')).toContain('gomaxprocs');
  });

  test('warns of another host, and keeps the first', async () => {
    const hub = tempHub({ 'data/d.csv': ROUND, 'data/d/main.yaml': 'host: lab # rack 2\n' });
    const { warnings } = await append(hub, ROUND, { host: 'laptop' });
    expect(warnings).toMatchObject([{ code: 'import-mixed-runs', file: 'data/d/main.yaml', line: 1 }]);
    expect(readText(hub, 'data/d/main.yaml')).toBe('host: lab # rack 2\n');
  });

  test('never turns a row of totals into a measurement', async () => {
    const hub = tempHub({ 'data/d.csv': 'name,time_ms\na,1\nb,2\nc,4\nTotal,7\n' });
    await append(hub, ROUND);
    expect(valuesOf(hub, 'main', 'time_ms')).toEqual([1, 2, 4, 1.5]);
  });

  test('writes nothing where the new rows would change what the old ones mean', async () => {
    const hub = tempHub({ 'data/d.csv': 'name;size\na;4,250\n' });
    const before = snapshotOf(hub);
    await expect(append(hub, 'name,size\nb,1.5\n')).rejects.toThrow('cannot be added');
    expect(snapshotOf(hub)).toEqual(before);
  });
});

describe('replacing', () => {
  test("keeps the file's format and the author's notes, and updates the facts", async () => {
    const hub = tempHub({
      'data/d/r.tsv': 'x\ty\n1\t2\n',
      'data/d/r.yml': 'host: old # ours\ncommit: abc\nnotes: Mine\n',
    });
    const { warnings } = await save(hub, ROUND, { run: 'r', ifExists: 'replace' }, { host: 'new' });
    expect(readText(hub, 'data/d/r.tsv')).toBe('name\ttime_ms\na\t1.5\n');
    expect(readText(hub, 'data/d/r.yml')).toBe('host: new # ours\ncommit: abc\nnotes: Mine\n');
    expect(warnings).toMatchObject([{ code: 'import-kept-facts', line: 2 }]);
  });

  test('drops a parameter that no run has any more', async () => {
    const hub = tempFolder();
    await save(hub, readText(TOOLS, 'hyperfine/ordinary.json'));
    await save(hub, readText(TOOLS, 'wrk/ordinary.txt'), { ifExists: 'replace' });
    expect(loadHub(hub).datasets.get('d')?.spec.parameters).toEqual(['threads', 'connections']);
  });
});
