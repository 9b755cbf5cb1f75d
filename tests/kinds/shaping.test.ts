import { describe, expect, test } from 'vitest';
import { isLike } from '../../src/analysis/figures/where.ts';
import { chartsOf, figureCsv, figureTables } from '../../src/kinds/present.ts';
import { claimWork } from '../../src/wording/claim.ts';
import { judged, rounds, study, studyOf } from '../engine/support.ts';
import { cells, claims, names, notes, suite, valuesByName, verdicts } from './support.ts';

const BARS = 'x: name, y: time_ms';
const chartOf = ({ figure }) => chartsOf(figure, [figure])[0];

describe('where', () => {
  const csv = 'name,size,day,time_ms\njson/a,1,2026-01-01,5\njson/b,10,2026-01-02,30\nxml/a,100,2026-01-03,31\n';

  test.each([
    ['name: { like: "json/*" }', ['json/a', 'json/b']],
    ['name: { like: ["*/a"], not: xml/a }', ['json/a']],
    ['name: { not: { like: "json/?" } }', ['xml/a']],
    ['size: { not: [1, 10.0] }', ['xml/a']],
    ['size: { min: 10, max: 100 }', ['json/b', 'xml/a']],
    ['time_ms: { max: 0.03s }', ['json/a', 'json/b']],
    ['day: { min: 2026-01-02, max: 2026-01-02 }', ['json/b']],
  ])('%s', (where, expected) => {
    const result = study(csv, `${BARS}, where: { ${where} }`);
    expect([result.codes, names(result)]).toEqual([[], expected]);
  });

  test.each([
    ['name: { like: "json" }', 'error unknown-value'],
    ['name: { not: yaml/a }', 'warning unknown-value'],
    ['size: { min: 2ms }', 'error invalid-figure'],
    ['size: { min: 500 }', 'error empty-figure'],
    ['size: { least: 5 }', 'error unknown-key'],
  ])('%s is reported', (where, expected) => {
    const [{ severity, code, line }] = study(csv, `${BARS}, where: { ${where} }`).diagnostics;
    expect([`${severity} ${code}`, line]).toEqual([expected, 5]);
  });

  test('says when a range drops the slow rounds of a scenario', () => {
    expect(study(rounds({ a: [1, 2, 90], b: [3, 4] }), `${BARS}, where: { time_ms: { max: 50 } }`).codes).toEqual([
      'rounds-left-out',
    ]);
  });

  test('a pattern is no regular expression', () => {
    expect([
      isLike('a.b', 'a.b'),
      isLike('axb', 'a.b'),
      isLike('', '*'),
      isLike('abcbd', 'a*b?'),
      isLike('a'.repeat(300), `${'*a'.repeat(40)}b`),
    ]).toEqual([true, false, true, true, false]);
  });
});

describe('sort, top and pick', () => {
  const csv = rounds({ mid: [4], gap: [''], fast: [2], slow: [10] });

  test('put the best first, with ratios and ranks', () => {
    const result = study(csv, `${BARS}, sort: best, columns: [rank, name, time_ms, ratio]`);
    expect(cells(result)).toEqual([
      ['1', 'fast', '2', '1.00×'],
      ['2', 'mid', '4', '2.00×'],
      ['3', 'slow', '10', '5.00×'],
      ['', 'gap', 'not measured', ''],
    ]);
    expect(figureTables(result.figure)[0].table.rows.map(({ styles }) => !!styles[2]?.isBest)).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(names(study(csv, `${BARS}, sort: worst`))).toEqual(['slow', 'mid', 'fast', 'gap']);
    expect(study(rounds({ a: [1], b: [2] }, 'thing'), 'x: name, y: thing, sort: best').codes).toEqual(['no-direction']);
  });

  test('what top leaves out is counted, and still counts', () => {
    const result = study(
      rounds({ mid: [4], fast: [2], slow: [10] }),
      `${BARS}, sort: worst, top: 2`,
      `${claims('of="mid" is="best"')} <Rank of="fast" />`,
    );
    expect([names(result), verdicts(result), result.quotes]).toEqual([['slow', 'mid'], ['broken'], ['1st of 3']]);
    expect(notes(result)).toContain('1 more is left out');
    expect(figureCsv(result.figure)).toContain('fast,2');
  });

  test('pick takes the scenario with the best median, not the best round, and names it', () => {
    const settings = 'name,mode,time_ms\na,x,1\na,x,9\na,x,8\na,y,5\na,y,6\na,y,4\nb,x,7\n';
    expect(study(settings, BARS).codes).toEqual(['mixed-scenarios']);
    const result = study(settings, `${BARS}, pick: best`);
    expect(result.json.points[0]).toMatchObject({ value: 5, n: 3, picked: { mode: 'y' } });
    expect(cells(result).map((row) => row.slice(0, 3))).toEqual([
      ['a', 'y', '5'],
      ['b', 'x', '7'],
    ]);
  });

  test('a table keeps its row names, whatever its columns', () => {
    expect(cells(study(rounds({ a: [1], b: [2] }), `${BARS}, columns: [time_ms]`))).toEqual([
      ['a', '1'],
      ['b', '2'],
    ]);
  });
});

describe('a front', () => {
  const csv = `algo,setting,recall,qps\n${['a,s1,0.8,900', 'a,s2,0.85,400', 'a,s3,0.9,500', 'a,s4,0.99,100', 'b,s1,0.92,300', 'b,s2,0.95,200', 'c,s1,0.5,5000'].join('\n')}\n`;
  const FRONT = 'kind: line, x: recall, y: qps, series: algo, frontier: true';
  const yaml = { 'data/d.yaml': 'columns: { recall: { better: higher } }' };

  test.each([FRONT, `${FRONT}, point: setting`])('marks the beaten points: %s', (figure) => {
    const result = study(csv, figure, '', yaml);
    expect(result.json.points.filter(({ onFront }) => !onFront)).toMatchObject([
      { series: 'a', x: 's2', position: 0.85 },
    ]);
    expect(result.glance[0]).toContain('c, a and b share the front');
  });

  test('is read at an operating point', () => {
    const quotes =
      '<Value series="a" atX="0.9" exact /> <Ratio series="b" toSeries="a" atX="0.95" /> <Rank series="b" atX="0.9" />';
    const result = study(
      csv,
      FRONT,
      `${claims('series="a" atX="0.9" is="best"', 'series="a" atX="0.91" is="best"', 'series="c" atX="0.9" is="best"')}\n\n${quotes}`,
      yaml,
    );
    expect(result.quotes).toEqual(['500 QPS', '2.0×', '2nd of 2']);
    expect(verdicts(result)).toEqual(['holds', 'broken', 'unmeasured']);
    expect(study(csv, 'x: setting, series: algo, y: qps', '<Value series="a" atX="1" />').codes).toEqual([
      'invalid-reference',
    ]);
  });

  test('does not take in another dataset unremarked', () => {
    const mixed = 'algo,setting,dataset,recall,qps\na,s1,big,0.8,900\na,s2,big,0.9,500\na,s3,tiny,0.95,9000\n';
    expect(study(mixed, FRONT, '', yaml).diagnostics).toMatchObject([
      { code: 'confounded', message: expect.stringContaining('"dataset"') },
    ]);
    expect(study(mixed, `${FRONT}, where: { dataset: big }`, '', yaml).codes).toEqual([]);
  });
});

describe('facets', () => {
  const csv = suite({ a: [1, 40, 5], b: [2, 10, null] });
  const PANELS = 'x: system, y: time_ms, facet: test';

  test('give each value a panel and a table, sorted by itself', () => {
    const result = study(csv, `${PANELS}, sort: best`);
    expect(result.json.points.map(({ facet, x }) => `${facet} ${x}`)).toEqual(['t1 a', 't1 b', 't2 b', 't2 a', 't3 a']);
    expect(result.json.comparisons).toMatchObject([
      { facet: 't1', of: 'b', ratio: 2 },
      { facet: 't2', of: 'a', ratio: 4 },
    ]);
    expect(chartOf(result)).toMatchObject({
      kind: 'panels',
      scales: 'shared',
      panels: [{ title: 't1' }, { title: 't2' }, { title: 't3' }],
    });
    expect(figureCsv(result.figure)).toBe('test,system,time_ms\nt1,a,1\nt1,b,2\nt2,b,10\nt2,a,40\nt3,a,5\n');
  });

  test('shared scales have one unit', () => {
    const titles = (scales) =>
      chartOf(
        study(suite({ a: [0.002, 30] }, 'time_s'), `x: system, y: time_s, facet: test, scales: ${scales}`),
      ).panels.map(({ value }) => value.title);
    expect([new Set(titles('shared')).size, titles('free')]).toEqual([1, ['Time (ms)', 'Time (s)']]);
  });

  test('a claim without a facet is about every panel, and a number must name one', () => {
    const result = study(
      csv,
      PANELS,
      claims(
        'of="a" to="b" is="better" facet="t1"',
        'of="a" to="b" is="better"',
        'of="a" to="b" is="better" facet="t3"',
        'of="b" facet="t2" toFacet="t1" is="higher"',
      ),
    );
    expect(verdicts(result)).toEqual(['holds', 'broken', 'unmeasured', 'holds']);
    expect(study(csv, PANELS, '<Value of="a" />').diagnostics[0].fix).toBe('Add facet="t1".');
    expect(study(csv, PANELS, '<Value of="a" facet="t9" />').codes).toEqual(['unknown-facet']);
  });

  test('suit a ranking and a latency figure too', () => {
    const grouped = 'group,system,test,time_ms\ng,a,t1,1\ng,b,t1,3\nh,a,t1,8\nh,b,t1,2\n';
    const { json } = study(grouped, 'kind: ranking, x: system, over: test, y: time_ms, facet: group');
    expect(json.points.map(({ facet, x, value }) => `${facet} ${x} ${value.toFixed(1)}`)).toEqual([
      'g a 1.0',
      'g b 3.0',
      'h b 1.0',
      'h a 4.0',
    ]);
    const requests = study(
      'zone,total_us\neast,1\neast,3\nwest,7\n',
      'kind: latency, total: total_us, facet: zone',
      '<Value of="total" facet="west" exact />',
    );
    expect(requests.quotes).toEqual(['7 µs']);
  });
});

describe('series against each other', () => {
  const csv = suite({
    flat: [
      [10, 11],
      [20, 21],
      [40, 41],
    ],
    tree: [
      [5, 6],
      [10, 11],
      [50, 51],
    ],
    list: [
      [30, 31],
      [60, 61],
      [90, 91],
    ],
  });
  const LINES = 'x: test, y: time_ms, series: system, baselineSeries: flat';

  test('best is within a series unless it is asked across them, and the work says which', () => {
    const result = study(
      csv,
      LINES,
      claims(
        'of="t2" series="tree" is="best"',
        'of="t2" series="tree" is="best" across="series"',
        'series="tree" is="best" across="series"',
        'series="tree" is="top" value="2" across="series"',
      ),
    );
    expect(verdicts(result)).toEqual(['broken', 'holds', 'broken', 'holds']);
    const [within, across] = [...result.evaluation.claims.values()].map((claim) => JSON.stringify(claimWork(claim)));
    expect(within).toContain('against the other points of tree');
    expect(across).toContain('against the other series at t2');
  });

  test('an overall ratio can be claimed', () => {
    // The cube root of 5.5/10.5 × 10.5/20.5 × 50.5/40.5 is 0.694.
    const result = study(
      csv,
      LINES,
      `${claims('series="tree" overall is="better" by="1.2x"', 'series="tree" overall is="better" by="1.5x"', 'series="tree" overall is="best"', 'series="list" toSeries="tree" overall is="worse"')} <Overall series="tree" />`,
    );
    expect([verdicts(result), result.quotes]).toEqual([['holds', 'broken', 'holds', 'holds'], ['0.69×']]);
  });

  test('an overall ratio over part of the points does not plainly hold', () => {
    const result = study(
      suite({
        flat: [
          [10, 11],
          [20, 21],
        ],
        tree: [[5, 6], null],
      }),
      LINES,
      claims('series="tree" overall is="better"'),
    );
    expect(verdicts(result)).toEqual(['unclear']);
  });
});

describe('axes and emphasis', () => {
  test('dates get a time axis, in their order', () => {
    const result = study('day,time_ms\n2026-03-01,2\n2026-01-01,1\n', 'kind: line, x: day, y: time_ms');
    expect([names(result), chartOf(result).x.scale]).toEqual([['2026-01-01', '2026-03-01'], 'time']);
    expect(chartOf(result).series[0].data[0].x).toBe(Date.UTC(2026, 0, 1));
  });

  test('an x axis can be logarithmic and ranged, if its points are numbers', () => {
    const csv = 'size_kib,time_ms\n1,1\n2,2\n4,3\n';
    expect(
      chartOf(study(csv, 'kind: line, x: size_kib, y: time_ms, xScale: log, xRange: [2048B, auto]')).x,
    ).toMatchObject({ scale: 'log', range: [2, null] });
    expect(study(csv, 'kind: line, x: size_kib, y: time_ms, xRange: [4, 1]').codes).toEqual(['invalid-figure']);
    expect(study(rounds({ a: [1], b: [2] }), `kind: line, ${BARS}, xScale: log`).codes).toEqual(['invalid-figure']);
  });

  test('highlight mutes the rest', () => {
    const result = study(rounds({ a: [1], b: [2] }), `${BARS}, highlight: b`);
    expect(chartOf(result).series[0].data.map(({ emphasis }) => emphasis)).toEqual(['muted', 'accent']);
    expect(study(rounds({ a: [1] }), `${BARS}, highlight: c`).codes).toEqual(['unknown-point']);
  });
});

describe('keys', () => {
  test('one of another kind is a warning, unless it is a default', () => {
    const csv = rounds({ a: [1], b: [2] });
    const result = study(csv, `${BARS}, segments: [nope]`);
    expect([valuesByName(result), result.diagnostics]).toMatchObject([
      { a: 1, b: 2 },
      [{ severity: 'warning', code: 'unused-key', line: 5, fix: expect.stringContaining('kind: latency') }],
    ]);
    const page = studyOf(BARS).replace('figures:', 'defaults: { percentiles: [50] }\nfigures:');
    expect(judged({ 'data/d.csv': csv, 'content/studies/a.mdx': page }).codes).toEqual([]);
  });

  test('an error that another study causes names its figure', () => {
    const { diagnostics } = study('name,pass,time_ms\na,1,5\na,2,6\n', BARS, '', {
      'content/studies/b.mdx': studyOf('x: pass, y: time_ms'),
    });
    expect(diagnostics).toMatchObject([
      {
        file: 'content/studies/a.mdx',
        code: 'mixed-scenarios',
        message: expect.stringContaining('"f" (content/studies/b.mdx:5)'),
      },
    ]);
  });

  test('too many bars suggest the kind that fits', () => {
    const many = suite(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`s${index}`, Array(20).fill(1)])));
    expect(study(many, 'x: test, series: system, y: time_ms').diagnostics).toMatchObject([
      { code: 'too-many-points', fix: expect.stringContaining('kind: ranking') },
    ]);
  });
});
