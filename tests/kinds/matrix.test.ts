import { expect, test } from 'vitest';
import { chartsOf, figureTables } from '../../src/kinds/present.ts';
import { study } from '../engine/support.ts';
import { cells, claims, suite, verdicts } from './support.ts';

const MATRIX = 'kind: matrix, x: system, series: test, y: time_ms';

test("a matrix has a row for each x, shaded by the ratio to each column's best", () => {
  const result = study(suite({ a: [10, 300], b: [13, 100], c: [250, 104] }), MATRIX);
  const [{ table, caption }] = figureTables(result.figure);
  expect([caption, table.columns.map(({ title }) => title)]).toEqual([
    'Time (ms), lower is better',
    ['System', 't1', 't2'],
  ]);
  expect(cells(result)).toEqual([
    ['a', '10', '300'],
    ['b', '13', '100'],
    ['c', '250', '104'],
  ]);
  expect(table.rows.map(({ styles }) => styles.slice(1).map(({ isBest, shade }) => (isBest ? 'best' : shade)))).toEqual(
    [
      ['best', 3],
      [2, 'best'],
      [5, 0],
    ],
  );
  expect(chartsOf(result.figure, [result.figure])).toEqual([]);
});

test('gaps and failures say which they are, and never win', () => {
  const csv = `system,test,time_ms,err\n${['a,t1,4,', 'b,t1,0,timeout', 'c,t1,9,', 'd,t1,9,', 'a,t2,2,', 'b,t2,1,', 'd,t2,3,'].join('\n')}\n`;
  const result = study(csv, MATRIX, claims('of="b" series="t2" is="best"', 'of="c" series="t1" is="best"'), {
    'data/d.yaml': 'failed: err',
  });
  expect(cells(result).slice(1, 3)).toEqual([
    ['b', '[failed: timeout]', '1'],
    ['c', '9', 'not measured'],
  ]);
  expect(verdicts(result)).toEqual(['holds', 'broken']);
  expect(result.claims[0].text).toMatch(/^b on t2 does best/);
});

test('each column keeps its own unit and direction', () => {
  const csv = 'system,test,score,unit\na,load,2,ms\nb,load,4,ms\na,serve,10,ops/s\nb,serve,30,ops/s\n';
  const { figure, codes } = study(csv, 'kind: matrix, x: system, series: test, y: score');
  const [{ table }] = figureTables(figure);
  expect(codes).toEqual([]);
  expect(table.rows.map(({ styles }) => styles.slice(1).map(({ isBest }) => !!isBest))).toEqual([
    [true, false],
    [false, true],
  ]);
});

test('many tests become rows, unless the figure says otherwise', () => {
  const csv = suite({ a: Array(30).fill(1), b: Array(30).fill(2) });
  expect(cells(study(csv, MATRIX))[29]).toEqual(['t30', '1', '2']);
  expect(cells(study(csv, `${MATRIX}, transpose: false`)).map((row) => row.length)).toEqual([31, 31]);
});
