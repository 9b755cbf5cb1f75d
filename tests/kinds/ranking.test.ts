import { describe, expect, test } from 'vitest';
import { judge } from '../../src/analysis/claims/judge.ts';
import { figureOn, figureWith } from '../../src/analysis/figures/build.ts';
import { figureCsv } from '../../src/kinds/present.ts';
import { judged, study, studyOf } from '../engine/support.ts';
import { cells, claims, names, notes, suite, valuesByName, verdicts } from './support.ts';

const RANKING = 'kind: ranking, x: system, over: test, y: time_ms';
const near = (value) => expect.closeTo(value, 9);

// The scores and p-values of this suite are SciPy's gmean and wilcoxon.
const EIGHT = suite({
  c: [9, 50, 28, 95, 47, 130, 69, 201],
  a: [10, 20, 30, 40, 50, 60, 70, 80],
  b: [12, 25, 39, 54, 70, 87, 105, 124],
});

describe('a ranking', () => {
  test('scores each system by the geometric mean of its ratios to the best, best first', () => {
    const { json, codes } = study(EIGHT, RANKING);
    expect(codes).toEqual([]);
    expect(json.points).toMatchObject([
      {
        x: 'a',
        value: near(1.0318230519189695),
        rank: 1,
        tests: 8,
        wins: 4,
        worst: { test: 't1', ratio: near(10 / 9) },
      },
      { x: 'b', value: near(1.4138103220847809), rank: 2, tests: 8, wins: 0, worst: { test: 't8', ratio: near(1.55) } },
      { x: 'c', value: near(1.5441437372947726), rank: 3, tests: 8, wins: 4 },
    ]);
    expect(json.comparisons).toMatchObject([
      { of: 'b', to: 'a', p: 0.0078125, noise: 'clear' },
      { of: 'c', to: 'a', p: 0.3125, noise: 'unclear' },
    ]);
    expect(json.leads[1]).toEqual({ of: 'b', to: 'c', tests: 8, wins: 4, noise: 'unclear', p: 0.3828125 });
  });

  test('turns a rate over, and takes a column for each test', () => {
    const rates = study(suite({ a: [100, 10], b: [25, 20] }, 'rate_qps'), RANKING.replace('time_ms', 'rate_qps'));
    expect(valuesByName(rates)).toEqual({ a: near(Math.SQRT2), b: near(2) });
    const wide = study('system,load_s,rate_qps\na,1,10\nb,4,20\n', 'kind: ranking, x: system, y: [load_s, rate_qps]');
    expect(valuesByName(wide)).toEqual({ a: near(Math.SQRT2), b: near(2) });
  });

  test('judges claims test by test, with their margins', () => {
    const result = study(
      EIGHT,
      RANKING,
      claims(
        'of="a" is="better" to="b"',
        'of="a" is="better" to="b" by="1.32x"',
        'of="a" is="better" to="c"',
        'of="a" is="best"',
        'of="b" is="best"',
        'of="a" is="top" value="2"',
        'of="c" is="top" value="2"',
        'of="a" is="similar" to="b" within="2x"',
      ),
    );
    expect(verdicts(result)).toEqual(['holds', 'unclear', 'unclear', 'unclear', 'broken', 'holds', 'broken', 'holds']);
  });

  test('is unclear where the tests that two share contradict their scores', () => {
    // b is the slower on all six shared tests, but only a has the hard ones.
    const csv = suite({
      a: [10, 10, 10, 10, 10, 10, 900, 900],
      b: [11, 12, 13, 14, 15, 16],
      c: [99, 99, 99, 99, 99, 99, 1, 1],
    });
    const result = study(csv, `${RANKING}, missing: skip`, claims('of="b" is="better" to="a"'));
    expect([names(result)[0], ...verdicts(result)]).toEqual(['b', 'unclear']);
  });

  test('gives ranks in words, shared on a tie', () => {
    expect(
      study(EIGHT, RANKING, '<Rank of="c" /> <Value of="b" /> <Value of="a" metric="wins" exact />').quotes,
    ).toEqual(['3rd of 3', '~1.4', '4']);
    expect(
      study(suite({ a: [1, 2], b: [2, 1], c: [5, 5] }), RANKING, '<Rank of="b" /> <Rank of="c" />').quotes,
    ).toEqual(['joint 1st of 3', '3rd of 3']);
  });

  test('names the test that decides first place', () => {
    const { json, glance } = study(suite({ a: [2, 2, 1], b: [1, 1, 16] }), RANKING);
    expect(json.upsets).toEqual([{ test: 't3', first: 'b' }]);
    expect(glance).toContain('Without the test t3, b would be first.');
  });

  test('counts a hidden system towards the best, and keeps it in the download', () => {
    const result = study(suite({ a: [2, 8], b: [4, 16], old: [1, 1] }), `${RANKING}, hide: [old]`, '<Rank of="b" />');
    expect([valuesByName(result), result.quotes]).toEqual([{ a: near(4), b: near(8) }, ['2nd of 2']]);
    expect(figureCsv(result.figure)).toContain('old,t2,1,,\n');
    expect(study(EIGHT, `${RANKING}, hide: [nope]`).codes).toEqual(['unknown-point']);
  });

  test('refuses what a score cannot give', () => {
    const codesOf = (body) => study(EIGHT, RANKING, body).codes;
    expect(codesOf('<Value of="a" metric="time_ms" />')).toEqual(['invalid-reference']);
    expect(codesOf(claims('is="rising"'))).toEqual(['invalid-claim']);
    expect(codesOf(claims('of="a" is="top" value="3"'))).toEqual(['invalid-claim']);
    expect(study(EIGHT, 'kind: ranking, x: system, y: time_ms').codes).toEqual(['invalid-figure']);
  });
});

describe('gaps in a ranking', () => {
  // Ratios: a has 1, 2, 1; b has 4, 1 and a gap; c has 2, 8, 4.
  const GAPS = suite({ a: [1, 2, 1], b: [4, 1, null], c: [2, 8, 4] });

  test('need a rule, and the error names them', () => {
    expect(study(GAPS, RANKING).diagnostics).toMatchObject([
      { code: 'missing-results', line: 5, message: expect.stringContaining('b has no result for t3') },
    ]);
  });

  test.each([
    ['common', { a: 2 ** (1 / 2), b: 2, c: 4 }, [2, 2, 2]],
    ['skip', { a: 2 ** (1 / 3), b: 2, c: 4 }, [3, 2, 3]],
    ['penalty', { a: 2 ** (1 / 3), b: 32 ** (1 / 3), c: 4 }, [3, 3, 3]],
  ])('are scored by the rule %s', (rule, scores, tests) => {
    const result = study(GAPS, `${RANKING}, missing: ${rule}`);
    expect(valuesByName(result)).toEqual({ a: near(scores.a), b: near(scores.b), c: near(scores.c) });
    expect(result.json.points.map((point) => point.tests)).toEqual(tests);
    expect(notes(result)).toContain('1 result is missing: b has no result for t3.');
  });

  test('include a failure that was recorded as no time at all', () => {
    const csv = 'system,test,time_ms,err\na,t1,4,\na,t2,4,\nb,t1,8,\nb,t2,0,timeout\n';
    const failing = (rule) => study(csv, RANKING + rule, '', { 'data/d.yaml': 'failed: err' });
    expect(failing('').diagnostics[0].message).toContain('b failed on t2');
    expect(cells(failing(', missing: penalty')).map((row) => row.slice(0, 5))).toEqual([
      ['1', 'a', '1.00', '2', '2'],
      ['2', 'b', '2.00', '2', '0'],
    ]);
  });

  test('in another run leave the scores unknown, and never make a lone system the winner', () => {
    const verdictOn = (rule, other) => {
      const { evaluation, figure } = judged({
        'data/d.yaml': 'published: one',
        'data/d/one.csv': suite({ a: [1, 1], b: [2, 2] }),
        'data/d/two.csv': suite(other),
        'content/studies/a.mdx': studyOf(RANKING + rule, claims('of="a" is="below" value="1.5"')),
      });
      const run = figure.dataset.runs.find(({ id }) => id === 'two');
      return judge([...evaluation.claims.keys()][0], figureOn(figure, run)).verdict;
    };
    expect(verdictOn('', { a: [4, 4], b: [2, 2] })).toBe('broken');
    expect(verdictOn('', { a: [1, 1], b: [2] })).toBe('unmeasured');
    expect(verdictOn(', missing: penalty', { a: [9, 9] })).toBe('unmeasured');
  });

  test("follow a reader's choices", () => {
    const { figure } = study(GAPS, `${RANKING}, missing: skip`);
    const chosen = figureWith(figure, { without: { systems: ['a'], tests: ['t1'] }, missing: 'common' });
    expect(chosen.points.map(({ x, sample }) => [x, sample.value])).toEqual([
      ['b', 1],
      ['c', near(8)],
    ]);
  });
});
