import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { type ImportOptions, importResults, loadReaders } from '../../src/importers/import.ts';
import { importSeveral } from '../../src/importers/several.ts';
import { attemptImport, read } from './helpers.ts';

// The results here are invented.

const lines = (line: (index: number) => string): string => [1, 2, 3, 4].map(line).join('\n');
const errorOf = (text: string, options = {}) => attemptImport(text, options).diagnostics.at(-1);

describe('a log', () => {
  test.each([
    lines((i) => `progress: ${i}.0 s, 120${i}.5 reqs, lat 0.8 ms`),
    lines((i) => `iteration ${i}, 120${i} ops/s, ${i}.5 ms`),
    lines((i) => `2026-01-01 10:00:0${i},${i}37 INFO served in ${i} ms`),
    lines((i) => `[main] step ${'x'.repeat(i)}, ${i}`),
    lines((i) => `step=${i},loss=0.${i},${i}`),
    lines((i) => `{"level": 30, "pid": ${i}, "msg": "served"}`),
    `Starting the benchmark, please wait\n${lines((i) => `run ${i} finished, ${i}40`)}`,
    lines((i) => `Rate ${'x'.repeat(i)}:\t\t${i}.5 hits`),
    `name      time      rate\n${lines((i) => `parse     1.2 µs    ${'826,'.repeat(i % 3)}446.3`)}`,
    'Running 10s test @ http://localhost\n10 connections\n┌───┐\n│ 1 │\n└───┘',
    'quick,12\nmerge,13\nheap,15',
  ])('%s is no table', (text) => {
    expect(errorOf(text)).toMatchObject({
      code: expect.stringMatching(/^(?:not-a-table|no-header)$/),
      fix: expect.stringContaining('--format'),
    });
  });

  test.each([
    `route,time_ms\n${lines((i) => `GET: /${i},${i}`)}`,
    `when,time_ms\n${lines((i) => `2026-01-01 10:00:0${i} UTC,${i}`)}`,
    `host: a\ndate: today\n\nname,time_ms\na,1`,
    'algorithm,1,2,4\nquick,3,4,5\nmerge,6,7,8',
    'level,message,time_ms\n1,small,3\n2,large,4',
  ])('%s is none', (text) => {
    expect(read(text).format).toBe('csv');
  });
});

describe('a Markdown table', () => {
  const SPEED =
    '## Speed\n\n| Tool | Time |\n|:--|--:|\n| [**rg**](http://a/b_(c)) | **0.5 s** |\n| `a \\| b_*c*` | 2 s[^1] |\n| x_y_z &amp; w | _3 s_ |\n';
  const SIZE = '## Size\n\nTool | Size\n--- | ---\nrg | 4 MB\n';

  test('gives what its reader sees, among prose', () => {
    const {
      rows,
      lines: found,
      codes,
    } = read(`# A tool\n\nIt is fast, small, and free.\n\n${SPEED}\nMore, later.\n<!--\n${SIZE}-->`);
    expect(rows).toEqual([
      ['rg', '0.5 s'],
      ['a | b_*c*', '2 s'],
      ['x_y_z & w', '3 s'],
    ]);
    expect([found, codes]).toEqual([[9, 10, 11], []]);
  });

  test('is never chosen in silence', () => {
    const text = `${SPEED}\n${SIZE}`;
    expect(errorOf(text)).toMatchObject({
      code: 'several-tables',
      message: expect.stringContaining('2 ("Size", line 11)'),
    });
    for (const table of ['size', '2']) expect(read(text, { table }).rows).toEqual([['rg', '4 MB']]);
    expect(read(text, { table: 'all' }).pick('table').flat()).toEqual(['Speed', 'Speed', 'Speed', 'Size']);
    expect(errorOf(text, { table: '3' })?.code).toBe('unknown-table');
    expect(read(`| Flag | Meaning |\n|-|-|\n| a | all |\n\n${SIZE}`).codes).toEqual(['import-left-out']);
  });

  test.each([
    ['| a | ~~5~~ 4 |', 'not-a-number'],
    ['| a | b | 5 |', 'extra-cells'],
    ['| a |', 'missing-cells'],
    ['| a | 12', 'missing-cells'],
  ])('refuses the row %s', (row, code) => {
    expect(errorOf(`| name | time_ms |\n|--|--|\n| x | 1 |\n| y | 2 |\n${row}`)).toMatchObject({ code, line: 5 });
  });

  test('gives only whole rows when it is cut short', () => {
    const whole = read(SPEED).rows;
    for (let end = SPEED.indexOf('| ['); end < SPEED.length; end++) {
      const rows = attemptImport(SPEED.slice(0, end)).imported?.rows ?? [];
      expect(rows).toEqual(whole.slice(0, rows.length));
    }
  });
});

describe('a workbook', () => {
  const fixture = (name: string): Uint8Array =>
    readFileSync(new URL(`../fixtures/workbooks/${name}.xlsx`, import.meta.url));
  async function opened(bytes: Uint8Array, options: Partial<ImportOptions> = {}) {
    await loadReaders(bytes);
    return importResults(bytes, { file: 'a.xlsx', ...options });
  }
  const withSheet = (edit: (xml: string) => string): Uint8Array => {
    const parts = unzipSync(fixture('sheets'));
    const path = 'xl/worksheets/sheet1.xml';
    return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path] ?? new Uint8Array()))) });
  };

  test('gives every digit, with the units, merged cells and dates that the sheet shows', async () => {
    const { imported, diagnostics } = await opened(fixture('formatted'));
    expect(imported).toMatchObject({
      header: ['size', 'library', 'time', 'hit rate', 'day', 'wall'],
      rows: [
        [1000, 'alpha', '1.234 ms', '7%', '2026-02-01', '90 s'],
        [1000, 'beta', '3 ms', '50%', '2026-02-01', '91 s'],
        [5000, 'alpha', '40.56 ms', '12.5%', '2026-02-01', '92 s'],
        [5000, 'beta', '30 ms', '100%', '2026-02-01', '93 s'],
      ],
      lines: [4, 5, 6, 7],
    });
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining('"Notes"') }]);
  });

  test('that counts its days from 1904 gives the same lengths of time', async () => {
    const parts = unzipSync(fixture('formatted'));
    const xml = strFromU8(parts['xl/workbook.xml'] ?? new Uint8Array()).replace('<workbookPr', '$& date1904="1"');
    const { imported } = await opened(zipSync({ ...parts, 'xl/workbook.xml': strToU8(xml) }));
    expect(imported?.rows[0]?.slice(-2)).toEqual(['2030-02-02', '90 s']);
  });

  test('with several sheets needs a choice', async () => {
    const bytes = fixture('sheets');
    expect((await opened(bytes)).diagnostics).toMatchObject([{ code: 'several-tables' }]);
    expect((await opened(bytes, { table: 'macos' })).imported?.rows).toEqual([
      ['a', 2],
      ['b', 3],
    ]);
    expect((await opened(bytes, { table: 'all' })).imported?.rows.map(([, sheet]) => sheet)).toEqual([
      'Linux',
      'Linux',
      'macOS',
      'macOS',
    ]);
  });

  test.each([
    ['sheets', 'Broken', "spreadsheet's error"],
    ['uncalculated', undefined, 'formula without its result'],
  ])('%s has a cell without a value, and says so', async (name, table, cause) => {
    expect((await opened(fixture(name), { table })).diagnostics).toMatchObject([
      { line: 3, message: expect.stringContaining(cause) },
    ]);
  });

  test('is refused before it fills the memory', async () => {
    const sparse = withSheet((xml) => xml.replace('r="B3"', 'r="XFD1048576"'));
    const noise = createHash('shake128', { outputLength: 200_000 }).digest();
    const inflated = Buffer.from(zipSync({ 'xl/a.xml': noise }));
    // The part's unpacked size, in the archive's directory.
    inflated.writeUInt32LE(101e6, inflated.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
    for (const bytes of [sparse, inflated])
      expect((await opened(bytes)).diagnostics).toMatchObject([{ code: 'file-too-large' }]);
  });

  test('that is damaged gives an error, or its own values', async () => {
    const whole = fixture('sheets');
    const damage = fc.tuple(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 255 }), fc.boolean());
    await fc.assert(
      fc.asyncProperty(damage, async ([at, flip, isCut]) => {
        const bytes = Uint8Array.from(whole.subarray(0, isCut ? at : undefined), (byte, index) =>
          index === at ? byte ^ flip : byte,
        );
        const { imported, diagnostics } = await opened(bytes, { table: 'Linux' });
        if (imported)
          expect(imported.rows).toEqual([
            ['a', 1],
            ['b', 1.5],
          ]);
        else expect(diagnostics[0]?.severity).toBe('error');
      }),
      { seed: 1, numRuns: 80 },
    );
  });
});

describe('a table that is laid out for people', () => {
  test('has its merged cells filled, with a warning', () => {
    const { pick, codes } = read('os,size,lib,ms\nx,1,a,4\n,,b,3\n,5,a,40\n,,b,30\ny,1,a,5\n,,b,6\n');
    expect(pick('os', 'size').map((pair) => pair.join(''))).toEqual(['x1', 'x1', 'x5', 'x5', 'y1', 'y1']);
    expect(codes).toEqual(['import-filled-down', 'import-filled-down']);
  });

  test.each(['opt,lib,ms\nO2,a,1\n,a,2\nO2,b,3\n,b,4', 'name,size,ms\na,1,1\nb,,2\nc,2,3\nd,,4'])(
    '%s keeps its empty cells',
    (text) => {
      expect(read(text).codes).toEqual([]);
    },
  );

  test('has its rounds made rows, but only in a new dataset', () => {
    const text = 'algo,run1_ms,run2_ms\nquick,12,13';
    expect(read(text, { isFirstRun: true }).records).toEqual([
      { algo: 'quick', time_ms: 12 },
      { algo: 'quick', time_ms: 13 },
    ]);
    expect(read(text).rows).toEqual([['quick', 12, 13]]);
    expect(read('algo,t1,t2,t4\nquick,12,7,4', { isFirstRun: true }).rows).toHaveLength(1);
  });

  test('keeps the units of a row of units', () => {
    expect(read('name,time\n,us\na,12\nb,13').columns.get('time')).toEqual({ unit: 'µs' });
  });
});

test('an empty file is a warning among others, and an error alone', () => {
  const inputs = ['', 'name,ms\n', 'name,ms\na,1'].map((text, at) => ({ file: `${at}.csv`, bytes: Buffer.from(text) }));
  const severities = (count: number) =>
    importSeveral(inputs.slice(0, count), {}).diagnostics.map(({ severity }) => severity);
  expect([severities(3), severities(2)]).toEqual([
    ['warning', 'warning'],
    ['error', 'error'],
  ]);
});
