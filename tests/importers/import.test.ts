import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isError } from '../../src/base/diagnostics.ts';
import { columnKey } from '../../src/base/text.ts';
import { readAnyResults } from '../../src/importers/as-table.ts';
import { FORMATS, importResults } from '../../src/importers/import.ts';
import { mergeImported } from '../../src/importers/imported.ts';
import { attemptImport, FIXTURES, fixture, READABLE, read } from './helpers.ts';

const encode = (text: string) => new TextEncoder().encode(text);
const set = (pairs: Record<string, string>) => ({ set: new Map(Object.entries(pairs)) });

describe.each(READABLE)('%s', (path) => {
  const text = fixture(path);
  const { format, rows } = read(text);

  test('reads the same from PowerShell, in colour and from a CI log', () => {
    expect(format).toBe(path.split('/')[0]);
    const utf16 = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(importResults(utf16, { file: 'results.txt' }).imported?.rows).toEqual(rows);
    expect(read(text.replace(/^.+$/gm, '\u001b[1;32m$&\u001b[0m')).rows).toEqual(rows);
    expect(read(text.replace(/^/gm, '2026-08-04T10:15:00.1234567Z ')).rows).toEqual(rows);
  });

  // BenchmarkDotNet prints a table for each class, so a second one is no further round.
  test.skipIf(path === 'benchmarkdotnet/report.md')('twice, among log lines, gives every round twice', () => {
    const log = '\n{"level":"info","msg":"next"}\nwarming up { "for" a while\n';
    const found = read(log + text + log + text + log).rows;
    expect(found.map(String).sort()).toEqual([...rows, ...rows].map(String).sort());
  });
});

describe('detection', () => {
  test.each(FIXTURES.filter((path) => path.includes('/console.')))('%s names the flag to use', (path) => {
    const fix = expect.stringMatching(
      /--(?:summary-export|export-json|output-format=json|benchmark_out|benchmark-json)/,
    );
    const message = expect.stringContaining(path.split('/')[0] ?? '');
    expect(attemptImport(fixture(path)).diagnostics).toMatchObject([{ code: 'import-unread-output', message, fix }]);
  });

  test('takes an alias, and suggests a format for a misspelt one', () => {
    expect(read(fixture('go-test/ordinary.txt'), { format: 'Go' }).format).toBe('go-test');
    expect(attemptImport('', { format: 'hyperfin' }).diagnostics).toMatchObject([{ fix: 'Did you mean "hyperfine"?' }]);
  });

  test('refuses a report that is cut short, even before a whole one', () => {
    const whole = fixture('google-benchmark/ordinary.json');
    for (const length of [700, 2000, whole.indexOf('    {', 3000), whole.length - 3]) {
      const { diagnostics } = attemptImport(`log\n${whole.slice(0, length)}${whole}`);
      expect(diagnostics).toMatchObject([
        { code: 'import-broken-json', message: expect.stringContaining('starts on line 2') },
      ]);
    }
  });

  test('refuses a report that nests without end', () => {
    const deep = `{"machine_info":{},"benchmarks":[{"params":{"x":${'['.repeat(20000)}${']'.repeat(20000)}}}]}`;
    expect(attemptImport(deep).diagnostics).toMatchObject([{ code: 'import-broken-json' }]);
  });

  test("warns of another tool's output, and of another host's", () => {
    expect(read(fixture('wrk/ordinary.txt') + fixture('fio/ordinary.json')).codes).toEqual(['import-left-out']);
    const report = fixture('google-benchmark/ordinary.json');
    expect(read(report + report.replace('bench-host', 'other')).codes).toEqual(['import-mixed-runs']);
  });

  test("a table of a tool's names is still a table", () => {
    expect(read('name\truns\ttime\nBenchmarkA\t100\t5 ns/op\n').format).toBe('csv');
    expect(read('{"command":"a","real_time":1,"time_unit":"ns"}\n').format).toBe('jsonl');
  });
});

describe('set', () => {
  const wrk = fixture('wrk/ordinary.txt');

  test('names the scenario, and adds parameters', () => {
    const { header, rows, parameters, codes } = read(wrk, {
      key: 'id',
      ...set({ ID: 'a', mode: '007', threads: '1' }),
    });
    expect([header.slice(0, 4), rows[0]?.slice(0, 4)]).toEqual([
      ['id', 'threads', 'connections', 'mode'],
      ['a', '1', '4', '007'],
    ]);
    expect([parameters, codes]).toEqual([['threads', 'connections', 'mode'], []]);
  });

  test('never makes one scenario of two', () => {
    expect(read(fixture('hyperfine/same-name.json'), set({ scenario_id: 'a' })).parameters).toEqual(['benchmark']);
    const { diagnostics } = attemptImport(fixture('hyperfine/ordinary.json'), set({ level: '1' }));
    expect(diagnostics).toMatchObject([{ code: 'import-set-conflict' }]);
  });

  test('says what it replaces', () => {
    expect(read(wrk, set({ threads: '8' })).codes).toEqual(['import-set-replaces']);
  });
});

describe('plain tables', () => {
  test('keep labels as typed, and lose only the local spelling of numbers', () => {
    const { rows, parameters } = read('mode;size;time_ms\n007;4 KiB;0,5\nfast;1 MiB;[Proxy]\nslow;2 MiB;\n');
    expect(rows).toEqual([
      ['007', '4 KiB', 0.5],
      ['fast', '1 MiB', '[Proxy]'],
      ['slow', '2 MiB', null],
    ]);
    expect(parameters).toEqual(['mode']);
  });

  test('report a stray word in a measurement, but not in a setting', () => {
    const text = 'threads,time_ms\n1,5\n2,4\nauto,oops\n';
    expect(attemptImport(text).diagnostics).toMatchObject([{ line: 4, message: expect.stringContaining('oops') }]);
    expect(read(text, { parameters: ['time_ms'] }).parameters).toEqual(['time_ms']);
  });
});

describe('mergeImported', () => {
  test('unites columns, and converts to the first unit', () => {
    const parts = ['Mode,time_ms,time_ms_max\na,1,2\n', 'mode,time_us,time_us_max,lost\nb,1500,2500.0,3\n'];
    expect(mergeImported(parts.map((text) => read(text).imported))).toMatchObject({
      header: ['Mode', 'time_ms', 'time_ms_max', 'lost'],
      rows: [
        ['a', 1, 2, null],
        ['b', 1.5, 2.5, 3],
      ],
      parameters: ['Mode'],
    });
  });

  test('keeps apart files that differ only in a setting', () => {
    const text = fixture('go-test/ordinary.txt');
    const merged = (other: string) => mergeImported([read(text).imported, read(other).imported]).parameters;
    expect(merged(text)).not.toContain('gomaxprocs');
    expect(merged(text.replaceAll('-2 ', '-4 '))).toContain('gomaxprocs');
  });
});

describe('readAnyResults', () => {
  test("gives a tool's output as a table, with its units and lines", () => {
    const { table, format } = readAnyResults(encode(fixture('go-test/ordinary.txt')), { file: 'a.txt', decimal: ',' });
    const column = (name: string) => table?.columns.find((other) => other.name === name);
    expect([format, column('time_s')?.values[0], table?.lineOf(0)]).toEqual(['go-test', 5.378e-7, 5]);
    expect(column('compares_per_op')?.unit).toBe('compares/op');
  });

  test("keeps a plain table's lines", () => {
    const { table, format } = readAnyResults(encode('# note\nmode,qps\n\na,1\n'), { file: 'a.csv' });
    expect([format, table?.lineOf(0)]).toEqual(['csv', 4]);
  });
});

test('damaged bytes give rows or an error, never an exception', () => {
  const texts = [...READABLE.map(fixture), 'mode,time_ms\na,1.5\n', '{"mode":"a","time_ms":1.5}\n'];
  const pieces = fc.constantFrom(
    ...'{ } [ ] " , : \n \t / = - 0 1e999 null NaN [] {} "" __proto__ \0 é'.split(' '),
    '',
  );
  // Replacing a whole token keeps the JSON valid, and so reaches the readers.
  const edit = fc.record({ at: fc.nat(), cut: fc.oneof(fc.constant(-1), fc.nat(40)), piece: pieces });
  const edited = (text: string, { at, cut, piece }: { at: number; cut: number; piece: string }): string => {
    const tokens = [...text.matchAll(/"[^"\n]*"|[\d.e+-]{2,}/g)];
    const token = cut < 0 ? tokens[at % tokens.length] : undefined;
    const start = token?.index ?? at % (text.length + 1);
    return text.slice(0, start) + piece + text.slice(start + (token?.[0].length ?? Math.max(cut, 0)));
  };
  const formats = fc.option(fc.constantFrom(...FORMATS), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(fc.constantFrom(...texts), fc.array(edit, { maxLength: 4 }), formats, (text, edits, other) => {
      const bytes = encode(edits.reduce(edited, text));
      for (const format of new Set([undefined, other])) {
        const { imported, diagnostics } = importResults(bytes, { file: 'a.txt', format });
        expect(imported === null).toBe(diagnostics.some(isError));
        if (!imported) continue;
        const { header, rows } = imported;
        expect(new Set(header.map(columnKey)).size).toBe(header.length);
        expect(rows.every((row) => row.length === header.length)).toBe(true);
        expect(rows.flat().every((cell) => typeof cell !== 'number' || Number.isFinite(cell))).toBe(true);
        expect(readAnyResults(bytes, { file: 'a.txt', format }).table?.rowCount).toBe(rows.length);
      }
    }),
    { seed: 8, numRuns: 600 },
  );
});

test('a setting whose comma can be read two ways is an error that says how to settle it', () => {
  const csv = 'size,time_ms\n"1,000",1\n"10,000",2\n';
  expect(read(csv, { decimal: '.' }).pick('size')).toEqual([[1000], [10_000]]);
  const { diagnostics } = importResults(Buffer.from(csv), { file: 'sizes.csv' });
  expect(diagnostics[0]).toMatchObject({ code: 'ambiguous-number', line: 2 });
});
