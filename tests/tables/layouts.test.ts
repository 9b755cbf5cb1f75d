import { describe, expect, test } from 'vitest';
import { Labels } from '../../src/analysis/data/labels.ts';
import { briefly, cellsIn, columnIn, read, tableIn } from './helpers.ts';

describe('a value with its spread', () => {
  test.each([
    ['time_ms', '54.5 ± 0.25', [54.5, 54.25, 54.75]],
    ['time_ms', '12 +/- 3', [12, 9, 15]],
    ['time_ms', '2 s ± 500 ms', [2000, 1500, 2500]],
    ['time_ms', '2 ± 0.5 s', [2000, 1500, 2500]],
    ['time_ms', '(2 ± 0.5) s', [2000, 1500, 2500]],
    ['time', '200 ns/iter (+/- 10)', [200, 190, 210]],
    ['speed', '1,200.0 ops/sec ±5%', [1200, 1140, 1260]],
    ['share', '50% ± 5%', [50, 45, 55]],
    ['time_ms', '1,5 ± 0,25', [1.5, 1.25, 1.75]],
  ])('%s: %s', (name, cell, expected) => {
    const result = read(`name;${name}\na;${cell}\n`);
    expect(['', '_min', '_max'].map((end) => columnIn(result, name + end).values[0])).toEqual(expected);
    expect(columnIn(result, name).problems).toEqual([]);
  });

  test("leaves the file's own range alone", () => {
    const result = read('name,t,t_min,t_max\na,5 ± 1,3,9\n');
    expect(
      tableIn(result)
        .columns.slice(1)
        .map(({ values }) => values[0]),
    ).toEqual([5, 3, 9]);
  });

  test('in a unit of another kind is a problem', () => {
    expect(briefly(columnIn(read('name,time_ms\na,5 ms ± 1 MB\n'), 'time_ms').problems)).toEqual([
      'error unit-mismatch 2',
    ]);
  });
});

test('fillDown repeats the cell above', () => {
  const result = read('size,lib,t\n1000,a,4\n,b,3\n5000,a,40\n,b,\n', { fillDown: ['Size'] });
  expect(cellsIn(result).slice(1)).toEqual([
    ['1000', 'a', '4'],
    ['1000', 'b', '3'],
    ['5000', 'a', '40'],
    ['5000', 'b', ''],
  ]);
});

test('roundColumns gives each round a row, in one unit and on its own line', () => {
  const result = read('algo,Run 1,Run 2\na,12 ms,1 s\nb,15 ms,[timeout]\n', {
    roundColumns: new Map([['time_ms', 'run *']]),
  });
  expect(cellsIn(result)).toEqual([
    ['algo', 'time_ms'],
    ['a', '12'],
    ['a', '1000'],
    ['b', '15'],
    ['b', '[timeout]'],
  ]);
  expect([0, 1, 2, 3].map(tableIn(result).lineOf)).toEqual([2, 2, 3, 3]);
});

test('unpivot gives each cell a row, in one unit', () => {
  const unpivot = { except: ['test'], names: 'system', values: 'time_ms' };
  expect(cellsIn(read('test,flat,tree\na,12 ms,1 s\nb,15 ms,\n', { unpivot }))).toEqual([
    ['test', 'system', 'time_ms'],
    ['a', 'flat', '12'],
    ['a', 'tree', '1000'],
    ['b', 'flat', '15'],
    ['b', 'tree', ''],
  ]);
});

test('unpivot keeps ranges, and leaves a long table alone', () => {
  const unpivot = { except: ['test'], names: 'size', values: 'time_ms' };
  const long = [
    ['test', 'size', 'time_ms', 'time_ms_min', 'time_ms_max'],
    ['a', '1 KB', '12', '11', '13'],
    ['a', '4 MB', '20', '', ''],
  ];
  expect(cellsIn(read('test,1 KB,4 MB\na,12 ± 1,20\n', { unpivot }))).toEqual(long);
  expect(columnIn(read(`${long.join('\n')}\n`, { unpivot }), 'time_ms').values).toEqual(Float64Array.of(12, 20));
});

test('names that look the same are one', () => {
  const column = columnIn(read('lib,t\nz lib,1\nz\u00a0lib,2\nz \u200blib,3\nzlib,4\n'), 'lib');
  expect([...new Labels(column, 4).codes]).toEqual([0, 0, 0, 1]);
});
