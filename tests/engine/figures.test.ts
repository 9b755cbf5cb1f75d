import { describe, expect, test } from 'vitest';
import { figureCsv, figureTables } from '../../src/kinds/present.ts';
import { judged, rounds, study, studyOf } from './support.ts';

const names = ({ json }) => json.points.map(({ x, series }) => (series === null ? x : `${series}:${x}`));
const values = ({ json }) => json.points.map(({ value }) => value);
const CODECS = 'codec,threads,rate_qps\nflat,4,300\nflat,1,100\ntree,1,200\ntree,4,900\n';

describe('order and baseline', () => {
  test('numbers ascend, and words keep their first appearance', () => {
    expect(names(study('n,time_ms\n10,1\n9,2\n', 'x: n, y: time_ms'))).toEqual(['9', '10']);
    expect(names(study('n,time_ms\nz,1\na,2\n', 'x: n, y: time_ms'))).toEqual(['z', 'a']);
  });

  test('versions and padded numbers stay as typed', () => {
    const result = study(
      'v,time_ms\n1.9,1\n1.10,2\n1.1,4\n',
      'x: v, y: time_ms, baseline: 1.10',
      '<Value of="1.1" /> <Value of={1.10} />',
    );
    expect([names(result), result.quotes, result.json.comparisons[0].to]).toEqual([
      ['1.9', '1.10', '1.1'],
      ['~4 ms', '~2 ms'],
      '1.10',
    ]);
    expect(names(study('id,time_ms\n007,1\n010,2\n', 'x: id, y: time_ms'))).toEqual(['007', '010']);
  });

  test('"4" matches 4.0, and a point named no stays text', () => {
    expect(
      study('n,time_ms\n2.50,1\n4.00,2\n', 'x: n, y: time_ms', '<Value of="4" /> <Value of="2.5" />').quotes,
    ).toEqual(['~2 ms', '~1 ms']);
    expect(names(study('on,time_ms\nyes,1\nno,2\ntrue,3\n', 'x: on, y: time_ms, order: [no, true]'))).toEqual([
      'no',
      'true',
      'yes',
    ]);
  });

  test('scenarios give the order', () => {
    const csv = 'scenario_id,n,time_ms\na,1,5\nb,2,6\nc,3,7\n';
    expect(names(study(csv, 'x: n, y: time_ms, scenarios: [c, a]'))).toEqual(['3', '1']);
  });

  test('each series has its own baseline, unless baselineSeries names one', () => {
    const pairs = (keys) =>
      study(CODECS, `x: threads, y: rate_qps, series: codec${keys}`).json.comparisons.map((c) => [
        c.series,
        c.of,
        c.toSeries,
        c.to,
        c.ratio,
      ]);
    expect(pairs('')).toEqual([
      ['flat', '4', null, '1', 3],
      ['tree', '4', null, '1', 4.5],
    ]);
    expect(pairs(', baselineSeries: flat')).toEqual([
      ['tree', '1', 'flat', '1', 2],
      ['tree', '4', 'flat', '4', 3],
    ]);
  });
});

describe('shapes', () => {
  test('a list as x joins its columns', () => {
    expect(names(study(CODECS, 'x: [codec, threads], y: rate_qps'))).toEqual([
      'flat / 4',
      'flat / 1',
      'tree / 1',
      'tree / 4',
    ]);
  });

  test('a list as y makes series, each in its own unit and compared in one', () => {
    const result = study(
      'case,old_ms,new_us\na,2,500\n',
      'x: case, y: [old_ms, new_us], baselineSeries: old_ms',
      '<Ratio of="a" series="NEW us" />',
    );
    expect([names(result), values(result), result.quotes]).toEqual([['old_ms:a', 'new_us:a'], [2, 500], ['0.25×']]);
    expect(study('case,a_ms,b_qps\na,2,5\n', 'x: case, y: [a_ms, b_qps]').codes).toEqual(['unit-mismatch']);
  });

  test('point names and orders a measured x', () => {
    const csv = 'clients,rate_qps,time_ms\n8,90,9\n1,100,1\n1,120,2\n';
    const result = study(csv, 'kind: line, point: clients, x: rate_qps, y: time_ms');
    expect([names(result), result.figure.points.map(({ position }) => position), result.codes]).toEqual([
      ['1', '8'],
      [110, 90],
      [],
    ]);
  });

  test('columns ignore case, and spaces against underscores', () => {
    expect(values(study('Case Name,Latency (ms)\na,3\n', 'x: case_name, y: latency_(MS)'))).toEqual([3]);
  });
});

describe('rounds', () => {
  test('the value is their median, with range and interval', () => {
    const { json } = study(
      rounds({ a: [128.59, 118.9, 137.78, 126.31, 117.57, 114.88], b: [3, 'NA', 1] }),
      'x: name, y: time_ms',
    );
    expect(json.points).toEqual([
      {
        x: 'a',
        series: null,
        value: expect.closeTo(122.605, 9),
        n: 6,
        min: 114.88,
        max: 137.78,
        interval: [114.88, 137.78],
      },
      {
        caveats: [{ kind: 'missing', count: 1, of: 3 }],
        x: 'b',
        series: null,
        value: 2,
        n: 2,
        min: 1,
        max: 3,
        interval: null,
      },
    ]);
  });

  test('a summary row carries its own', () => {
    const { json, codes } = study(
      'name,t_ms,t_ms_min,t_ms_max,rounds\na,5.672,5.7,5.7,5\nb,9,8,12,3\n',
      'x: name, y: t_ms',
    );
    expect([json.points[1], json.comparisons[0].noise, codes]).toMatchObject([
      { value: 9, n: 3, min: 8, max: 12 },
      'clear',
      [],
    ]);
    expect(study('name,t_ms,t_ms_min,t_ms_max\na,50,5,6\n', 'x: name, y: t_ms').codes).toEqual(['outside-range']);
    expect(study('name,t_ms,t_ms_min,t_ms_max\na,5,6,4\n', 'x: name, y: t_ms').codes).toEqual(['invalid-range']);
  });

  test('two scenarios on one point name the column that tells them apart', () => {
    const [problem] = study(CODECS, 'x: threads, y: rate_qps').diagnostics;
    expect(problem).toMatchObject({ code: 'mixed-scenarios', line: 5, message: expect.stringContaining('"codec"') });
  });

  test('a number is a parameter when declared or when another figure uses it, and suspected by its name', () => {
    const figure = 'x: codec, y: rate_qps';
    expect(study(CODECS, figure, '', { 'data/d.yaml': 'parameters: [codec, threads]' }).codes).toEqual([
      'mixed-scenarios',
    ]);
    expect(
      study(CODECS, figure, '', { 'content/studies/b.mdx': studyOf('x: threads, y: rate_qps, series: codec') }).codes,
    ).toEqual(['mixed-scenarios']);
    expect(study(CODECS, figure).codes).toEqual(['possible-parameter']);
    expect(study('codec,round,date,t_ms\na,1,2026-01-01,5\na,2,2026-01-02,7\n', 'x: codec, y: t_ms').codes).toEqual([]);
  });

  test('a steady trend is reported', () => {
    expect(study(rounds({ a: [100, 104, 109, 113, 118, 121, 127, 130] }), 'x: name, y: time_ms').codes).toEqual([
      'drift',
    ]);
  });

  test('a stray word is an error only where the column is read as numbers', () => {
    expect(study('n,t_ms\n1,5\n2,6\nauto,7\n', 'x: n, y: t_ms').codes).toEqual([]);
    expect(study('n,t_ms\n1,5\n2,oops\n3,7\n', 'x: n, y: t_ms').diagnostics).toMatchObject([
      { severity: 'error', file: 'data/d.csv', line: 3 },
    ]);
  });
});

describe('tables and downloads', () => {
  const csv = 'scenario_id,name,rate_qps,lost,sent\ns1,=1+1,76269.905932,0,10\ns2,b,-5.5,0,10\ns3,c,[Proxy],,\n';

  test('the table rounds, and the download does not', () => {
    const { figure } = study(csv, 'x: name, y: rate_qps, columns: [name, rate_qps, sent]');
    expect(figureTables(figure)[0].table.rows.map(({ cells }) => cells)).toEqual([
      ['=1+1', '76269.9', '10'],
      ['b', '-5.5', '10'],
      ['c', '[Proxy]', 'not measured'],
    ]);
    expect(figureCsv(figure)).toMatch(
      /^scenario_id,name,rate_qps,sent\r?\ns1,"?'=1\+1"?,76269\.905932,10\r?\ns2,b,-5\.5,10/,
    );
  });

  test.each([
    [csv, 'x: name, y: rate_qps'],
    [CODECS, 'x: threads, y: rate_qps, series: codec'],
    [CODECS, 'x: codec, y: rate_qps, where: { threads: 4 }'],
    [rounds({ a: [1, 2, 4], b: [7] }), 'x: name, y: time_ms'],
    ['case,old_ms,new_ms\na,2,5\na,4,6\nb,3,\n', 'x: case, y: [old_ms, new_ms]'],
    ['name,time\na,960us\nb,1.2 ms\n', 'x: name, y: time'],
  ])('a download read back gives the same figure: %#', (data, keys) => {
    const first = study(data, keys);
    const again = study(figureCsv(first.figure), keys);
    expect(again.json.points).toEqual(first.json.points);
    expect(again.figure.metric).toEqual(first.figure.metric);
  });
});

test('too many bars are refused', () => {
  const csv = `name,t_ms\n${Array.from({ length: 501 }, (_, index) => `n${index},1\n`).join('')}`;
  expect(study(csv, 'x: name, y: t_ms').codes).toEqual(['too-many-points']);
});

test('names such as __proto__ are names', () => {
  const result = judged({
    'data/d.csv': '__proto__,constructor\n__proto__,1\ntoString,2\n',
    'data/d.yaml': 'columns:\n  __proto__: { label: Kind }\n',
    'content/studies/a.mdx':
      '---\ntitle: A\ndata: d\nfigures:\n  __proto__: { x: __proto__, y: constructor, where: { __proto__: [__proto__] } }\n---\n',
  });
  expect([result.codes, result.json.id, names(result), result.figure.xTitle]).toEqual([
    [],
    '__proto__',
    ['__proto__'],
    'Kind',
  ]);
});
