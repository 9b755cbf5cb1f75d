import { expect, test } from 'vitest';
import { briefly, columnIn, labelsOf, read } from './helpers.ts';

const TABLE = 'name,threads,time,rate\na,4,10,100\nb,4,20,250\nc,4,41,300\n';

test.each([
  'Total,12,71,650',
  'TOTAL:,,71,',
  '\n**Grand Total**,4,71,216.7',
  'Total,,99,650',
  'Average,4,23.67,217',
  'mean,4,23.7,216.67',
  'Sum,4,71,650',
  'Median,4,20,250',
  'max,4,41,300',
  'Total of all runs,12,71,650',
  'Summe,12,71,650',
  ',12,71,650',
])('%j is left out with a warning', (row) => {
  const result = read(TABLE + row);
  expect(labelsOf(columnIn(result, 'name'))).toEqual(['a', 'b', 'c']);
  expect([...columnIn(result, 'time').values]).toEqual([10, 20, 41]);
  expect(result.diagnostics).toMatchObject([{ severity: 'warning', code: 'summary-row' }]);
});

test('several summaries are each taken over the measurements alone', () => {
  const result = read(`${TABLE}Total,,71,650\nAverage,,23.7,216.7\nStdDev,,15.8,104.1\n`);
  expect(briefly(result.diagnostics)).toEqual([5, 6, 7].map((line) => `warning summary-row ${line}`));
});

test('a total under a column of numbers leaves no problem behind', () => {
  const { values, problems } = columnIn(read('threads,time\n1,10\n2,20\nTotal,30'), 'threads');
  expect([[...values], problems]).toEqual([[1, 2], []]);
});

test('the totals of joined files are all left out, and lines stay right', () => {
  const result = read('name,time\na,1\nb,2\nTotal,3\nname,time\nc,4\nd,5\nTotal,9\n');
  expect(labelsOf(columnIn(result, 'name'))).toEqual(['a', 'b', 'c', 'd']);
  expect(result.table?.lineOf(2)).toBe(6);
});

test('a stale total shows by the labels that it lacks', () => {
  expect(briefly(read('name,mode,time\na,x,1\nb,y,2\nTotal,,7').diagnostics)).toEqual(['warning summary-row 4']);
});

test.each([
  ['plain', `${TABLE}Total,4,99,999`],
  ['quoted like every label', '"name","time"\n"a",1\n"b",2\n"c",3\n"Total",9'],
  ['quoted like every label below a bare header', 'name,time\n"a",1\n"b",2\n"c",3\n"Total",9'],
])('a total that does not add up is an error: %s', (_, text) => {
  const { table, diagnostics } = read(text);
  expect([table, briefly(diagnostics)]).toEqual([null, ['error summary-row-unclear 5']]);
});

test.each([
  ['a benchmark called sum, last', `${TABLE}sum,4,7,900`, ['warning summary-row-kept 5']],
  ['a total of percentiles', 'segment,p50,p99\na,1,7\nb,20,51\nc,1,2\ntotal,20.9,55', ['warning summary-row-kept 5']],
  ['a benchmark called sum, not last', 'name,time\na,1\nb,2\nsum,3\nc,4', []],
  ['rounds of a benchmark called mean', 'name,time\na,1\na,3\nmean,2\nmean,2.1', []],
  ['a setting called max', `${TABLE}max,4,90,310`, []],
  ['a name that only starts like one', `${TABLE}total_ns,4,71,650`, []],
])('%s is a measurement', (_, text, diagnostics) => {
  const result = read(text);
  expect([result.table?.rowCount, briefly(result.diagnostics)]).toEqual([4, diagnostics]);
});

test('a row that a figure names is kept, even if it adds up', () => {
  const result = read(`${TABLE}total,12,71,650`, { keepRow: (label) => label === 'total' });
  expect([result.table?.rowCount, result.diagnostics]).toEqual([4, []]);
});

test.each([
  ['sorted to the top', 'name,time\nTotal,3\nb,2\na,1', 2],
  ['above a note', 'name,time\na,1\nb,2\nAverage,1.5\nBy us,', 4],
  ['over equal values', 'name,time\na,5\nb,5\nAverage,5', 4],
  ['with no label under numbers', 'threads,time\n1,2\n2,3\n,5', 4],
])('a summary is found %s', (_, text, line) => {
  expect(briefly(read(text).diagnostics)).toEqual([`warning summary-row ${line}`]);
});

test('a total among the rows that does not add up is kept, but not in silence', () => {
  expect(briefly(read('name,time\na,1\nb,2\nTotal,9\nc,4').diagnostics)).toEqual(['warning summary-row-kept 4']);
});
