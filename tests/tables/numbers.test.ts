import { describe, expect, test } from 'vitest';
import { isNotMeasured, isPlaceholder } from '../../src/tables/cells.ts';
import type { Column, ReadOptions } from '../../src/tables/table.ts';
import { briefly, columnIn, labelsOf, read } from './helpers.ts';

const NAN = Number.NaN;

function columnOf(name: string, cells: string[], options: Partial<ReadOptions> = {}): Column {
  const rows = cells.map((cell, row) => `r${row},"${cell}"\n`);
  return columnIn(read(`id,${name}\n${rows.join('')}`, options), name);
}

describe('units', () => {
  test.each<[string, string[], string | null, number[]]>([
    ['time', ['960us', '1.2 ms', '0'], 'µs', [960, 1200, 0]],
    ['time_ms', ['960µs', '1.2', '2 s', '1m30.5s'], 'ms', [0.96, 1.2, 2000, 90_500]],
    ['Time (s)', ['0m1.234s', '1h2m3s'], 's', [1.234, 3723]],
    ['loss_pct', ['12%', '0.5 %', '3'], '%', [12, 0.5, 3]],
    ['loss', ['12%', '7%'], '%', [12, 7]],
    [
      'count',
      ['1.2k', '3M', '1.1K', '1_000', '12,34,567', '+5', '.5', '5.'],
      null,
      [1200, 3e6, 1100, 1e3, 1234567, 5, 0.5, 5],
    ],
    ['rate_qps', ['1.2k req/s', '3 kQPS', '2k/s', '4 Mops/s', '5 Melem/s'], 'QPS', [1200, 3000, 2000, 4e6, 5e6]],
    ['size', ['4KB', '1MB'], 'KB', [4, 1000]],
    ['size_bytes', ['4KiB', '2Mi'], 'B', [4096, 2_097_152]],
    ['power', ['12 W', '15W'], 'W', [12, 15]],
    ['edge', ['1e-9', '1e12', '123456789.123456789'], null, [1e-9, 1e12, 123456789.12345679]],
  ])('%s holding %j', (name, cells, unit, values) => {
    const column = columnOf(name, cells);
    expect([column.kind, column.unit, [...column.values], column.problems]).toEqual(['number', unit, values, []]);
  });

  test('a declared unit overrides the name, and cells are converted into it', () => {
    const column = columnOf('time_s', ['2', '500us'], { declaredUnit: () => 'ms' });
    expect([column.unit, ...column.values]).toEqual(['ms', 2, 0.5]);
  });

  test('a row of units is converted into the declared unit', () => {
    const column = columnIn(
      read('id,time\n,us\na,500', { declaredUnit: (name) => (name === 'time' ? 'ms' : undefined) }),
      'time',
    );
    expect([column.unit, ...column.values]).toEqual(['ms', 0.5]);
  });

  test.each([
    ['time_ms', ['1', '4 MB'], 'unit-mismatch'],
    ['time_ms', ['1', '5%'], 'unit-mismatch'],
    ['time', ['1 ms', '12'], 'unit-missing'],
    ['time', ['1', '2 approx', '3'], 'unit-mismatch'],
    ['rate', ['1 Kfoo/s', '1 Mfoo/s'], 'unit-mismatch'],
    ['size_bytes', ['1', '4K'], 'ambiguous-size'],
  ])('%s holding %j is a problem', (name, cells, code) => {
    const { problems, values } = columnOf(name, cells);
    expect([briefly(problems), values[1]]).toEqual([[`error ${code} 3`], NAN]);
  });
});

describe('cells that are no numbers', () => {
  test.each(['', 'n/a', 'NA', 'null', '-', 'NaN', '#N/A', 'None', '—', '[Proxy]'])('%j is not measured', (cell) => {
    const column = columnOf('time', ['1', cell]);
    expect([column.kind, column.values[1], column.label(1), column.problems]).toEqual(['number', NAN, cell, []]);
    expect([isNotMeasured(cell), isPlaceholder(cell)]).toEqual([true, cell === '[Proxy]']);
  });

  test.each([
    ['Infinity', 'not a finite number'],
    ['-inf', 'not a finite number'],
    ['1e999', 'too large'],
    ['#DIV/0!', "spreadsheet's error"],
    ['<1', 'a bound'],
    ['12 ± 3 ± 1', 'one spread'],
    ['(3.5)', 'negative'],
    ['3.5-', 'negative'],
    ['1:30', 'clock'],
    ['0x10', 'not a number'],
    ['~12', 'not a number'],
    ['5m', 'not a number'],
    ['1,23,4', 'not a number'],
    ['[1, 2]', 'not a number'],
    ['timeout', 'not a number'],
  ])('%s is a problem that names its line, column and cause', (cell, cause) => {
    const { kind, values, problems } = columnOf('time', ['1', cell, '3']);
    expect([kind, [...values], briefly(problems)]).toEqual(['number', [1, NAN, 3], ['error not-a-number 3']]);
    expect(problems[0]?.message).toContain(`Column "time" holds "${cell}"`);
    expect(problems[0]?.message).toContain(cause);
  });

  test('a fault on every other row gives three problems and a count', () => {
    const { problems } = columnOf(
      'time',
      Array.from({ length: 2000 }, (_, row) => (row % 2 ? 'oops' : '1')),
    );
    expect(problems.map(({ line }) => line)).toEqual([3, 5, 7]);
    expect(problems[2]?.message).toContain('997 more');
  });

  test.each([
    ['text', ['fast', 'slow', '3'], 1],
    ['text', ['720p', '1080p'], 1],
    ['date', ['2026-08-04', '4 Aug 2026', ''], 1],
    ['empty', ['', 'n/a'], 0],
  ])('a column is %s with %j', (kind, cells, problems) => {
    const column = columnOf('x', cells);
    expect([column.kind, column.problems.length]).toEqual([kind, problems]);
  });
});

describe('labels stay as typed', () => {
  test.each([
    [['007', '1.9', '1.10', '4.0']],
    [['4KB', '1MB', '1.2k']],
    [['1e-3', '12e3456', '9007199254740993', '4_128']],
    [['0', '0,1', '0,1,2,3']],
    [['10.100.200.201', '192.168.100.200']],
    [['1m30s', '2m0s']],
    [['</script>', '=1+1', '__proto__', "'tis"]],
  ])('%j', (cells) => {
    expect(labelsOf(columnOf('x', cells))).toEqual(cells);
  });

  test('pairs of CPUs stay pairs in a file with decimal points', () => {
    expect(labelsOf(columnIn(read('pin,time\n"0,1",1.5\n"2,3",2.5'), 'pin'))).toEqual(['0,1', '2,3']);
  });

  test('a local spelling is undone, also beside a word', () => {
    expect(labelsOf(columnIn(read('x;y\n0,5;1\n1 024;2\nauto;3\n1,10;4'), 'x'))).toEqual([
      '0.5',
      '1024',
      'auto',
      '1.10',
    ]);
  });
});

describe('a mark that can be read both ways', () => {
  test.each<[string, string, number, ('.' | ',')?]>([
    ['a point in a comma file', 'v,w\n1.234,1', 1.234],
    ['a point in a tab file', 'v\tw\n1.234\t1', 1.234],
    ['a point in JSON', '{"v":1.234,"w":"1,5"}', 1.234, ','],
    ["the column's decimal points", 'v,w\n"4,250",1\n9.5,1', 4250],
    ["the column's decimal commas", 'v;w\n4,250;1\n9,5;1', 4.25],
    ["the column's millions", 'v,w\n"4,250",1\n"1,200,000",1', 4250],
    ['a leading zero', 'v;w\n4,250;1\n0,125;1', 4.25],
    ["another column's points", 'v,w\n"4,250",1.5', 4250],
    ["another column's points, with semicolons", 'v;w\n1.234;1.5', 1.234],
    ["another column's commas", 'v;w\n1.234;1,5', 1234],
    ["another column's commas, with tabs", 'v\tw\n1.234\t1,5\n2\t2,5', 1234],
    ["another column's grouped number", 'v,w\n1.234,"1.234,5"', 1234],
    ['its own commas, beside versions', 'v;w\n4,250;1.9\n9,5;1.10', 4.25],
    ['a declared comma', 'v,w\n"4,250",1', 4.25, ','],
    ['a declared point', 'v,w\n"4,250",1', 4250, '.'],
    ['a declared comma, with semicolons', 'v;w\n1.234;1', 1234, ','],
    ['a declared point, with semicolons', 'v;w\n1.234;1', 1.234, '.'],
    ['a clean run in a dataset that declares a comma', 'v,w\n26.149,76269.9', 26.149, ','],
  ])('is settled by %s', (_, text, value, decimal) => {
    const { values, problems } = columnIn(read(text, { decimal }), 'v');
    expect([values[0], problems]).toEqual([value, []]);
  });

  test.each<[string, string, ('.' | ',')?]>([
    ['nothing settles a comma', 'v,w\n"4,250",1\n980,2'],
    ['nothing settles a comma, with semicolons', 'v;w\n4,250;1'],
    ['nothing settles a point, with semicolons', 'v;w\n1.234;1'],
    ['a tab file has both marks', 'v\tw\n1.234\t4,250'],
    ['only a version has a point', 'v;version\n1.234;1.9'],
    ['only a list has a comma', 'v;cpus\n1.234;0,1'],
    ['other columns disagree', 'v;a;b\n4,250;1.5;1,5'],
    ['one comma may be a slip', 'v,w\n1.234,1\n"3,5",2'],
    ['only JSON numbers have points', '{"v":"4,250","w":1.5}'],
    ['the file contradicts the declaration', 'v;w\n4,250;1,5', '.'],
    ['the declaration may be meant for another run', 'v,w\n1.234,1', ','],
  ])('is a problem whose fix names `decimal` when %s', (_, text, decimal) => {
    const { values, problems } = columnIn(read(text, { decimal }), 'v');
    expect([values[0], problems[0]?.code]).toEqual([NAN, 'ambiguous-number']);
    expect(problems[0]?.fix).toContain('decimal');
  });

  test('the fix says what each choice gives', () => {
    const column = columnOf('v', ['4,250']);
    expect(column.problems[0]?.fix).toContain('decimal: "." if it is 4250, or decimal: "," if it is 4.25');
    expect(column.label(0)).toBe('4,250');
  });

  test('both marks in one column are a problem at the rarer', () => {
    const { problems } = columnOf('v', ['1.5', '2,5', '3.5']);
    expect(briefly(problems)).toEqual(['error mixed-decimal-marks 3']);
    expect(problems[0]?.message).toContain('line 2 has "1.5"');
  });
});
