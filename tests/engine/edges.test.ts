import { describe, expect, test } from 'vitest';
import type { Figure } from '../../src/analysis/figure.ts';
import { readColumnName } from '../../src/base/column-name.ts';
import { approximate, formatRatio } from '../../src/base/format.ts';
import { chartsOf, figureTables, generatedTakeaway } from '../../src/kinds/present.ts';
import { judged, rounds, study, studyOf, verdictOf } from './support.ts';

const TIME = 'x: name, y: time_ms';
const takeawayOf = ({ evaluation }: ReturnType<typeof study>) =>
  [...evaluation.studies.values()].flatMap(generatedTakeaway).join();

describe('rounding hides nothing that matters', () => {
  test.each([
    [{ a: -5, b: -10 }, '2.0× as far below zero'],
    [{ a: 1e12, b: 1e-9 }, 'over 99.9999% lower'],
    [{ a: 0.15, b: [0.1, 0.2] }, 'unchanged'],
  ])('from %j the change is %s', (values, text) => {
    const points = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value].flat()]));
    const { quotes, glance } = study(rounds(points), TIME, '<Change of="b" />');
    expect(quotes).toEqual([text]);
    expect(glance.join()).not.toMatch(/100%|less than 1%/);
  });

  test('nearly all is not all', () => {
    const body = '<Value of="a" /> <Value of="b" /> <Value of="b" exact />';
    const { quotes } = study(rounds({ a: [99.9], b: [99.99] }, 'hit_pct'), 'x: name, y: hit_pct', body);
    expect(quotes).toEqual(['~99.9%', '~99.99%', '99.99%']);
  });

  test('a whole median does not round the ends of its range', () => {
    const { figure } = study(rounds({ a: [10.5, 12, 13] }), TIME);
    expect(figureTables(figure as Figure)[0]?.table.rows[0]?.cells).toEqual(['a', '12.0', '10.5', '13.0', '3']);
  });

  test('long times and huge ratios stay readable', () => {
    expect([approximate(7_200_000, 'ms'), formatRatio(9.99999e20)]).toEqual(['~7200 s', '1.0e+21×']);
  });

  test.each([
    ['of="b" is="higher" by="2x"', 19.7, '(1.97×)'],
    ['of="b" is="lower" by="2x"', 5.03, '(0.503×)'],
    ['of="b" is="higher" by="10%"', 10.98, '(9.8% higher)'],
    ['of="b" is="similar"', 10.52, '(5.2% higher)'],
    ['of="b" is="above" value="30"', 29.996, 'b is 29.996 ms'],
    ['of="b" is="higher"', 9.998, 'b is 9.998 ms and a is 10.000 ms'],
  ])('a near miss of %s does not read as a hit', (props, b, words) => {
    const { diagnostics } = study(rounds({ a: [10], b: [b] }), TIME, `<Claim ${props}>so</Claim>`);
    expect(diagnostics[0]?.message).toContain(words);
  });
});

describe('series', () => {
  const FIGURE = 'x: input, y: time_ms, series: impl';
  const CSV = 'input,impl,time_ms\nsmall,old,2\nsmall,new,1\nlarge,old,200\n';

  test.each([
    'series="new" toSeries="old" is="better"',
    'series="old" toSeries="new" is="worse"',
    'series="new" is="better"',
  ])('a point that one side lacks leaves %s unmeasured', (props) => {
    const { claims } = study(CSV, `${FIGURE}, baselineSeries: old`, `<Claim ${props}>so</Claim>`);
    expect(claims.map(({ verdict }) => verdict)).toEqual(['unmeasured']);
  });

  test.each([
    [100, 'new has the lowest time at every point.'],
    [300, 'new has the lowest time at small; old at large.'],
    [200, 'new has the lowest time at small. No series clearly leads in time at large.'],
  ])('the takeaway sets like against like (%d)', (value, text) => {
    expect(takeawayOf(study(`${CSV}large,new,${value}\n`, FIGURE))).toBe(`${text} This rests on single measurements.`);
  });

  test('an overall ratio of differences within noise is within noise', () => {
    const csv = 'input,impl,time_ms\na,old,1\na,old,3\na,new,2\na,new,4\n';
    const { evaluation } = study(csv, `${FIGURE}, baselineSeries: old`, '<Overall />');
    expect([...evaluation.quotes.values()].map(({ noise }) => noise)).toEqual(['unclear']);
  });

  test('a run on a faster host wins nothing', () => {
    const result = judged({
      'data/d.yaml': 'published: r1',
      'data/d/r1.csv': rounds({ a: [4] }),
      'data/d/r1.yaml': 'host: slow',
      'data/d/r2.csv': rounds({ a: [2] }),
      'data/d/r2.yaml': 'host: fast',
      'content/studies/a.mdx': studyOf('x: run, y: time_ms'),
    });
    expect(takeawayOf(result)).toBe('r2 is about 50% lower than r1 (~2 ms vs ~4 ms; the runs differ in host).');
  });
});

test('values that read alike crown no winner', () => {
  expect(takeawayOf(study(rounds({ a: [100], b: [100.01] }), TIME))).toMatch(/^No point clearly leads/);
});

test('a point that `where` lists and the published run has lost is a gap', () => {
  const { json, claims } = judged({
    'data/d.yaml': 'published: r2',
    'data/d/r1.csv': 'threads,time_ms\n1,1\n2,2\n4,1\n',
    'data/d/r2.csv': 'threads,time_ms\n1,1\n2,2\n',
    'content/studies/a.mdx': studyOf(
      'x: threads, y: time_ms, where: { threads: [1, 2, 4] }',
      '<Claim is="rising">so</Claim>',
    ),
  });
  expect(json?.points.map(({ value }) => value)).toEqual([1, 2, null]);
  expect(claims[0]?.verdict).toBe('unmeasured');
});

test('rounds that never vary meet a margin exactly', () => {
  expect(verdictOf({ a: [5, 5, 5, 5], b: [10, 10, 10, 10] }, 'of="b" is="higher" by="2x"')).toBe('holds clear');
  expect(verdictOf({ a: [4, 5, 5, 6], b: [9, 10, 10, 11] }, 'of="b" is="higher" by="2x"')).toBe('unclear unclear');
});

test('numbers padded with zeros are no versions', () => {
  const { quotes, glance } = study('r,time_ms\n0.50,4\n0.25,2\n0.125,1\n', 'x: r, y: time_ms', '<Value of="0.5" />');
  expect(quotes).toEqual(['~4 ms']);
  expect(glance[0]).toBe('r = 0.25 is about 2.0× r = 0.125 (~2 ms vs ~1 ms).');
});

test('a loss that is a percentage is not divided again', () => {
  const { figure } = study('name,time_ms,lost_pct,sent\na,1,50,1000\n', TIME, '', {
    'data/d.yaml': 'loss: { lost: lost_pct, of: sent }',
  });
  expect(figure?.points[0]?.loss).toBe(0.5);
});

describe('fits', () => {
  test("Amdahl's law fits a time", () => {
    // 100 s on one thread, a tenth of it serial: 10 + 90 / N.
    const csv = 'threads,time_s\n1,100\n2,55\n4,32.5\n8,21.25\n';
    const { quotes, glance, json, figure } = study(csv, 'x: threads, y: time_s, fit: amdahl', '<Fit show="ceiling" />');
    expect(json?.fits[0]?.alpha).toBeCloseTo(0.1, 6);
    expect(json?.fits[0]?.ceiling).toBeCloseTo(10, 4);
    expect(quotes).toEqual(['~10 s']);
    expect(glance.at(-1)).toContain('a floor of ~10 s');
    const [chart] = chartsOf(figure as Figure, [figure as Figure]);
    const ends = chart && 'curves' in chart ? chart.curves.map(({ points }) => points.at(-1)?.[1].toFixed(2)) : [];
    expect(ends).toEqual(['12.50', '21.25', '17.50']);
  });

  test('a throughput that only falls is not said to have no limit', () => {
    const { glance } = study('threads,a_qps\n1,100\n2,50\n4,25\n8,12.5\n', 'x: threads, y: a_qps, fit: usl');
    expect(glance.at(-1)).toMatch(/gets? worse from the first point on/);
  });
});

describe('a numeric setting among the rounds', () => {
  const csv = (column: string, values: number[]) =>
    `name,${column},time_ms\n${['a', 'b'].flatMap((name) => values.map((value) => `${name},${value},${value}\n`)).join('')}`;

  test.each([
    ['payload', [64, 1024], '', ['possible-parameter']],
    ['shards', [1, 2], ', where: { shards: [1, 2] }', ['possible-parameter']],
    ['attempt', [1, 2, 3], '', []],
    ['seed', [7, 42], '', []],
    ['round', [1, 2, 3], ', where: { round: [2, 3] }', []],
  ])('%s', (column, values, where, codes) => {
    expect(study(csv(column, values), TIME + where).codes).toEqual(codes);
  });
});

test('one trend among a hundred points is chance, and alone it is drift', () => {
  const rising = [10, 11, 12, 13, 14, 15];
  const steady = Object.fromEntries(Array.from({ length: 99 }, (_, index) => [`p${index}`, [10, 12, 11, 10, 12, 11]]));
  expect(study(rounds({ rising, ...steady }), TIME).codes).toEqual([]);
  expect(study(rounds({ rising }), TIME).codes).toEqual(['drift']);
});

test('the sum of the segments has a share of the tail', () => {
  const figure = 'kind: latency, segments: [a_ms, b_us], total: total_ms';
  const body = '<Value of="sum" at="tail-share" /> <Value of="sum" at="tail-mean" />';
  expect(study('a_ms,b_us,total_ms\n1,2000,4\n', figure, body).quotes).toEqual(['~75%', '~3 ms']);
});

test.each([
  ['ops_per_ms', null, 'higher'],
  ['Ops / ms', null, 'higher'],
  ['MB / s', 'MB/s', 'higher'],
  ['ops_sec', 'ops/s', 'higher'],
  ['cycles_per_kb', null, null],
  ['wrapper_ms', 'ms', 'lower'],
])('the column %s is in %s, and %s is better', (name, unit, better) => {
  expect(readColumnName(name)).toMatchObject({ unit, better });
});

describe('pages', () => {
  const CSV = rounds({ a: [1], b: [2] });
  const withFrontMatter = (yaml: string) =>
    judged({ 'data/d.csv': CSV, 'content/studies/a.mdx': `---\ntitle: A\ndata: d\n${yaml}\n---\n` });

  test('figures keep their order, and may leave every key to the defaults', () => {
    const { codes, studies } = withFrontMatter(`defaults: { ${TIME} }\nfigures:\n  all:\n  64: {}\n  8: {}`);
    expect(codes).toEqual([]);
    expect(studies[0]?.figures.map(({ id }) => id)).toEqual(['all', '64', '8']);
  });

  test('a note with a colon is pointed at', () => {
    const { diagnostics } = withFrontMatter('notes:\n  - Fine\n  - Note: not fine');
    expect(diagnostics).toMatchObject([{ line: 6, fix: expect.stringContaining('put it in quotes') }]);
  });

  test('a second YAML document is not dropped unsaid, and a closing line is no document', () => {
    const codesOf = (yaml: string) => study(CSV, TIME, '', { 'data/d.yaml': yaml }).codes;
    expect(codesOf('title: D\n---\npublished: other\n')).toEqual(['yaml-syntax']);
    expect(codesOf('---\ntitle: D\n---\n')).toEqual([]);
  });

  test.each([
    ['<Claim of="b" is="slower">so</Claim>', 'Did you mean "worse"?'],
    ['one<br>two', 'as in <br />'],
    ['![chart](chart.png)', 'Link to a page by its file'],
  ])('%s gets a fix that is right', (body, fix) => {
    expect(study(CSV, TIME, body).diagnostics[0]?.fix).toContain(fix);
  });

  test.each([
    ['quotes', `${'> '.repeat(150)}deep`],
    ['tags', `${'<div>'.repeat(3000)}deep${'</div>'.repeat(3000)}`],
  ])('%s nested without end are refused', (_, body) => {
    expect(study(CSV, TIME, body).diagnostics).toMatchObject([{ code: 'too-large', line: 8 }]);
  });
});
