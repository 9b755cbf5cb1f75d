import { describe, expect, test } from 'vitest';
import { figureCsv } from '../../src/kinds/present.ts';
import { runTable } from '../../src/wording/dataset.ts';
import { study } from './support.ts';

const CSV = 'name,time_ms,size (KiB),rate_qps,count,hit_pct,recall/ap,Total time\na,500,2,40,3,90,0.5,2 s\n';

/** A figure of the formula `y`, whose `formula` key is on line 3. */
const withFormula = (formula, more = '', csv = CSV, body = '') =>
  study(csv, 'x: name, y: y', body, {
    'data/d.yaml': `columns:\n  y:\n    formula: ${JSON.stringify(formula)}\n${more}`,
  });

describe('a formula', () => {
  test.each([
    ['time_ms + 10ms', 0.51, 's', 'lower'],
    ['time_ms - 10 ms + `Total time`', 2.49, 's', 'lower'],
    ['size_kib / time_ms', 4096, 'B/s', 'higher'],
    ['count / time_ms', 6, '/s', 'higher'],
    ['1 / rate_qps', 0.025, 's', 'lower'],
    ['rate_qps * time_ms', 20, null, null],
    ['size_kib / 1KiB/s', 2, 's', 'lower'],
    ['size_kib * count', 6144, 'B', null],
    ['100 - hit_pct', 10, '%', null],
    ['hit_pct / 100 * count', 2.7, null, null],
    ['`recall/ap` * 4', 2, null, null],
    ['2 + 3 * 4 ^ 2', 50, null, null],
    ['-count ^ 2', -9, null, null],
    ['(-count) ^ 2', 9, null, null],
    ['2 ^ 3 ^ 2', 512, null, null],
    ['2 ^ -1', 0.5, null, null],
    ['8 / 4 / 2 - 1 - 1', -1, null, null],
    ['max(time_ms - 1s, 0)', 0, 's', 'lower'],
    ['min(time_ms, 2s, 1min)', 0.5, 's', 'lower'],
    ['sqrt(time_ms ^ 2) + abs(-1s)', 1.5, 's', 'lower'],
    ['log(1) + 1e3 + .5', 1000.5, null, null],
  ])('%s is %s %s', (formula, value, unit, better) => {
    const { figure, codes } = withFormula(formula);
    expect(codes.filter((code) => code !== 'time-not-positive')).toEqual([]);
    expect([figure.points[0].sample.value, figure.metric.unit, figure.metric.better]).toEqual([value, unit, better]);
  });

  test.each(['`Total time` - time_ms', '2s - time_ms'])('%s could be time spent or time saved', (formula) => {
    const { figure, codes } = withFormula(formula);
    expect([figure.points[0].sample.value, figure.metric.better, codes]).toEqual([1.5, null, ['ambiguous-name']]);
    expect(withFormula(formula, '    better: higher').codes).toEqual([]);
  });

  test.each([
    ['time_ms * 2', 'µs', 1_000_000],
    ['count / time_ms', 'B/s', 6],
    ['100 * count / 4', '%', 75],
  ])('%s is converted to %s, or named so', (formula, unit, value) => {
    const { figure } = withFormula(formula, `    unit: "${unit}"`);
    expect([figure.points[0].sample.value, figure.metric.unit]).toEqual([value, unit]);
  });

  test.each([
    ['time_ms + size_kib', 'unit-mismatch', 11],
    ['time_ms + 10', 'unit-mismatch', 11],
    ['max(count, time_ms)', 'unit-mismatch', 5],
    ['time_ms ^ count', 'unit-mismatch', 11],
    ['count * tme_ms', 'unknown-column', 9],
    ['recall/ap', 'unknown-column', 1],
    ['y + 1', 'formula-cycle', 1],
    ['count +', 'invalid-formula', 8],
    ['(count + 1', 'invalid-formula', 11],
    ['count + 1)', 'invalid-formula', 10],
    ['Total time', 'invalid-formula', 6],
    ['count ** 2', 'invalid-formula', 7],
    ['count % 2', 'invalid-formula', 7],
    ['count + 10k', 'invalid-formula', 11],
    ['1 + mean(count)', 'invalid-formula', 5],
    ['min(count)', 'invalid-formula', 1],
    ['`count', 'invalid-formula', 1],
    ['count.constructor', 'invalid-formula', 1],
    ['process.exit(1)', 'invalid-formula', 1],
    ['"a"', 'invalid-formula', 1],
    ['count ? 1 : 2', 'invalid-formula', 7],
    ['', 'invalid-formula', 1],
    [`${'('.repeat(21)}1${')'.repeat(21)}`, 'formula-too-large', 22],
    [`${'1+'.repeat(250)}1`, 'formula-too-large', 501],
  ])('%s is refused once, with its line and place', (formula, code, character) => {
    expect(withFormula(formula).diagnostics).toMatchObject([
      { code, file: 'data/d.yaml', line: 3, message: expect.stringContaining(`character ${character} `) },
    ]);
  });

  test('names a circle through other formulas, and a result in another kind of unit', () => {
    expect(withFormula('z * 2', '  z: { formula: 1 + y }').diagnostics).toMatchObject([
      { code: 'formula-cycle', line: 4, message: expect.stringContaining('z → y → z') },
    ]);
    expect(withFormula('size_kib / time_ms', '    unit: ms').codes).toEqual(['unit-mismatch']);
  });

  test('warns of a unit converted by hand, and of a column that it hides', () => {
    expect(withFormula('count / time_ms * 1000').codes).toEqual(['formula-converts-twice']);
    expect(withFormula('n * 2', '', 'name,n,y\na,1,5\n').codes).toEqual(['formula-shadows-column']);
  });

  test('has no value where an input is missing or it divides by zero', () => {
    const { figure } = withFormula('1 / (1 / n) + n ^ 0', '', 'name,n\na,4\nb,0\nc,\nd,[Proxy]\n');
    expect(figure.points.map(({ sample }) => sample.value ?? sample.placeholder)).toEqual([5, null, null, '[Proxy]']);
  });

  test('counts a round that lacks one of its inputs', () => {
    const { figure } = withFormula('n / time_s', '', 'name,n,time_s\na,4,2\na,,1\n');
    expect(figure.points[0].sample).toMatchObject({ value: 2, caveats: [{ kind: 'missing', count: 1, of: 2 }] });
  });

  test("carries a summary row's range", () => {
    const csv = 'name,time_s,time_s_min,time_s_max,rounds\na,2,1,4,9\n';
    expect(withFormula('8 / time_s', '', csv).figure.points[0].sample).toMatchObject({
      value: 4,
      n: 9,
      range: { low: 2, high: 8 },
    });
  });

  test('works as x, in where, in columns, as a metric, in the download and on the dataset page', () => {
    const { figure, quotes, codes } = study(
      'rows,cols,time_s\n1,2,1\n2,2,4\n3,3,5\n',
      'x: cells, y: time_s, where: { cells: [2, 4] }, columns: [cells, speed]',
      '<Value of="4" metric="doubled" />',
      {
        'data/d.yaml':
          'parameters: [rows, cols]\ncolumns:\n  cells: { formula: rows * cols }\n  speed: { formula: cells / time_s }\n  doubled: { formula: 2 * speed }',
      },
    );
    expect([codes, quotes, figure.categories]).toEqual([[], ['~2/s'], ['2', '4']]);
    expect(figureCsv(figure)).toBe('cells,speed,time_s\n2,2/s,1\n4,1/s,4\n');
    expect(runTable(figure.data, figure.runs[0], 9).rows[2].cells).toEqual(['3', '3', '5', '9', '1.8', '3.6']);
  });
});
