import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attemptImport, read } from './helpers.ts';

// The results here are invented.

const QUERIES = '{\n"system": "a",\n"setup": {"cores": 4},\n"result": [\n[0.5, 1.10],\n[null, 3]\n]\n}';
const refusal = (text: string, options = {}) => attemptImport(text, { file: 'a.json', ...options }).diagnostics.at(-1);

describe('a path', () => {
  test('makes columns of indexes, carries the fields around, and keeps lines and spellings', () => {
    const { header, rows, lines, parameters } = read(QUERIES, { rows: 'result[query][round]' });
    expect(header).toEqual(['system', 'setup.cores', 'query', 'round', 'value']);
    expect(rows).toEqual([
      ['a', 4, 1, 1, 0.5],
      ['a', 4, 1, 2, '1.10'],
      ['a', 4, 2, 1, null],
      ['a', 4, 2, 2, 3],
    ]);
    expect(lines).toEqual([5, 5, 6, 6]);
    expect(parameters).toEqual(['system', 'query']);
  });

  test.each([
    [
      '{tool}.t[]',
      '{"v": 2, "a": {"t": [1]}, "b": {"t": [3]}}',
      [
        { v: 2, tool: 'a', value: 1 },
        { v: 2, tool: 'b', value: 3 },
      ],
    ],
    ['$.cases', '{"cases": [{"ms": 1, "m": {"p": 2}}]}', [{ ms: 1, 'm.p': 2 }]],
    ['"a.b"{k}', '{"a.b": {"x": 1}}', [{ k: 'x', value: 1 }]],
    [
      'r[]',
      '{"name": "s", "r": [1]}\n{"name": "t", "r": [NaN]}',
      [
        { name: 's', value: 1 },
        { name: 't', value: 'NaN' },
      ],
    ],
    ['[].r[]', '[{"name": "s", "r": [{"name": "x", "t": 1}]}]', [{ 'top.name': 's', name: 'x', t: 1 }]],
    [
      '{__proto__}',
      '{"__proto__": 1}',
      [
        Object.fromEntries([
          ['__proto__', '__proto__'],
          ['value', 1],
        ]),
      ],
    ],
  ])('%s', (rows, text, records) => {
    expect(read(text, { rows }).records).toEqual(records);
  });

  test("takes a unit from the list's key", () => {
    expect(read('{"times_ms": [1]}', { rows: 'times_ms[]' }).columns.get('value')).toMatchObject({
      unit: 'ms',
      better: 'lower',
    });
  });

  test('keeps a benchmark without results as not measured, and names what it leaves out', () => {
    const text = '[{"name": "a", "t": [1], "cpu": [0.5]},\n{"name": "b", "why": "oom"}]';
    const { pick, diagnostics } = read(text, { rows: '[].t[]' });
    expect(pick('name', 'value')).toEqual([
      ['a', 1],
      ['b', null],
    ]);
    expect(diagnostics).toMatchObject([
      { line: 2, message: expect.stringContaining('no measurement') },
      { message: expect.stringContaining('"cpu"') },
    ]);
  });

  test('keeps rows apart that differ in a number around them', () => {
    expect(read('[{"k": 1, "t": [1]}, {"k": 2, "t": [5]}]', { rows: '[].t[]' }).parameters).toEqual(['k']);
  });

  test.each([
    ['results[q][r]', 'rows-not-found', '--rows "result[q][r]"'],
    ['result[q]', 'rows-not-found', '--rows "result[test][round]"'],
    ['result{q}', 'rows-not-found', '--rows "result[test][round]"'],
    ['result[0]', 'invalid-rows-path', 'every entry'],
    ['result[q', 'invalid-rows-path', 'Write it as'],
    ['result[q][Q]', 'invalid-rows-path', 'of its own'],
  ])('%s is refused', (rows, code, fix) => {
    expect(refusal(QUERIES, { rows })).toMatchObject({ code, fix: expect.stringContaining(fix) });
  });

  test('does not pass over a number among lists', () => {
    expect(refusal('{"r": [1, [2, 3]]}', { rows: 'r[]' })).toMatchObject({ severity: 'warning' });
  });

  test('names the line of damage', () => {
    expect(refusal(QUERIES.replace('null,', 'null'), { rows: 'result[][]' })).toMatchObject({
      code: 'invalid-json',
      line: 6,
    });
  });

  test('never reads a file that was cut short, and survives any damage', () => {
    const rows = 'result[query][round]';
    for (let end = 0; end < QUERIES.length; end++)
      expect(attemptImport(QUERIES.slice(0, end), { rows }).imported).toBeNull();
    const damage = fc.tuple(fc.nat(QUERIES.length - 1), fc.constantFrom(...'{}[]",:x\n ', ''));
    fc.assert(
      fc.property(damage, fc.constantFrom(rows, undefined), ([at, char], path) => {
        const text = QUERIES.slice(0, at) + char + QUERIES.slice(at + 1);
        const { imported, diagnostics } = attemptImport(text, { file: 'a.json', rows: path });
        if (!imported) return diagnostics.some(({ severity }) => severity === 'error');
        if (diagnostics.length > 0 || !path) return true;
        const numbers = JSON.parse(text.replace(/,\s*([\]}])/g, '$1')).result.flat();
        expect(imported.rows.map((row) => Number(row.at(-1)))).toEqual(numbers.map(Number));
      }),
      { seed: 1, numRuns: 600 },
    );
  });
});

describe('JSON of an unknown shape', () => {
  test.each([
    [QUERIES, 'result[test][round]'],
    ['{"meta": {"cpus": [{"mhz": 1}, {"mhz": 1}, {"mhz": 1}]}, "cases": [{"name": "a", "ms": 1.5}]}', 'cases[]'],
    ['{"quick": {"time_ms": 1}, "merge": {"time_ms": 2}}', '{name}'],
    ['{"quick": [1.5, 2], "merge": [2, 3]}', '{name}[round]'],
    ['{"results": {"quick": 1.5, "merge": 2}}', 'results{name}'],
    ['{"name": "a", "threads": 4, "times": [1, 2]}\n{"name": "b", "threads": 4, "times": [3, 4]}', 'times[round]'],
    ['[{"id": "a", "m": {"score": 3.7, "raw": [[3.6, 3.8]]}}]', '[].m.raw[run][round]'],
    ['[1.5, 2.5]', '[round]'],
  ])('%s is refused with a path that works', (text, rows) => {
    expect(refusal(text)).toMatchObject({ code: 'nested-json', fix: expect.stringContaining(`--rows "${rows}"`) });
    expect(read(text, { rows }).rows.length).toBeGreaterThan(0);
    expect(read(text, { file: 'a.json', datasetRows: rows }).format).toBe('json');
  });

  test.each([
    '{"name": "a", "latency": {"p50": 1, "p99": 2}}',
    '[{"name": "a", "shape": [4, 4], "tags": ["x"], "n": 2}]',
    '{"name": "a", "mean_ms": 2, "times": [1, 2, 3]}\n{"name": "b", "mean_ms": 2, "times": [1, 2, 3]}',
  ])('%s is still a table', (text) => {
    expect(read(text).format).toBe('jsonl');
  });

  test('is flattened on request, and for a dataset that has its columns', () => {
    const text = '{"read": {"iops": 1}, "write": {"iops": 2}}';
    for (const options of [{ format: 'jsonl' }, { knownColumns: ['read.iops'] }]) {
      expect(read(text, options).header).toEqual(['read.iops', 'write.iops']);
    }
  });
});
