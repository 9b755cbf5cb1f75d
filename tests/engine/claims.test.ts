import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { claimMark, claimWork } from '../../src/wording/claim.ts';
import { rounds, study, verdictOf } from './support.ts';

describe('on single measurements', () => {
  const points = { a: [100], b: [110], c: [200] };
  test.each([
    ['of="b" is="higher" to="a"', 'holds'],
    ['of="b" is="higher" by="10%"', 'holds'],
    ['of="b" is="higher" by="10.1%"', 'broken'],
    ['of="a" is="lower" to="b" by="10%"', 'broken'],
    ['of="a" is="lower" to="c" by="2x"', 'holds'],
    ['of="a" is="better" to="c" by="2.1x"', 'broken'],
    ['of="c" is="worse" by="100ms"', 'holds'],
    ['is="higher"', 'holds'],
    ['is="higher" to="b"', 'broken'],
    ['of="b" is="similar"', 'broken'],
    ['of="b" is="similar" within="10%"', 'holds'],
    ['of="a" is="best"', 'holds'],
    ['of="a" is="best" by="20%"', 'broken'],
    ['of="c" is="worst"', 'holds'],
    ['of="b" is="highest"', 'broken'],
    ['of="a" is="lowest"', 'holds'],
    ['is="rising"', 'holds'],
    ['is="rising" by="1.5x"', 'broken'],
    ['is="falling"', 'broken'],
    ['is="flat" within="100%"', 'holds'],
    ['is="flat"', 'broken'],
    ['of="c" is="above" value="199"', 'holds'],
    ['of="c" is="above" value="0.2s"', 'broken'],
    ['is="below" value="201000us"', 'holds'],
    ['is="below" value="150ms"', 'broken'],
  ])('%s: %s', (props, verdict) => {
    expect(verdictOf(points, props)).toBe(`${verdict} unknown`);
  });

  test.each(['is="higher" of="b"', 'is="best" of="a"', 'is="rising"', 'is="falling"'])('a tie breaks %s', (props) => {
    expect(verdictOf({ a: [5], b: [5] }, props)).toBe('broken unknown');
  });

  test('the claim is marked as resting on them', () => {
    const { evaluation } = study(rounds(points), 'x: name, y: time_ms', '<Claim is="rising">up</Claim>');
    expect([...evaluation.claims.values()].map(claimMark)).toEqual(['single measurements']);
  });
});

describe('noise', () => {
  const higher = 'of="b" is="higher" to="a"';
  test.each([
    ['ranges apart', { a: [10, 11, 12], b: [13, 14, 15] }, higher, 'holds clear'],
    ['ranges that touch', { a: [10, 11, 13], b: [13, 14, 15] }, higher, 'unclear unclear'],
    ['a range on one side only', { a: [10], b: [13, 14, 15] }, higher, 'holds unknown'],
    ['four against four, apart', { a: [101, 102, 103, 104], b: [111, 112, 113, 114] }, higher, 'holds clear'],
    ['four against four, one swap', { a: [101, 102, 103, 112], b: [111, 113, 114, 115] }, higher, 'unclear unclear'],
    [
      'a test that overrules overlapping ranges',
      { a: [1, 3, 2, 5, 4, 7, 6, 20], b: [12, 11, 14, 13, 16, 15, 17, 10] },
      higher,
      'holds clear',
    ],
    [
      'a margin inside the noise',
      { a: [100, 102, 98, 101], b: [150, 155, 149, 154] },
      `${higher} by="1.5x"`,
      'unclear unclear',
    ],
    ['a margin clear of it', { a: [100, 102, 98, 101], b: [150, 155, 149, 154] }, `${higher} by="1.4x"`, 'holds clear'],
    ['broken beyond noise', { a: [13, 14, 15], b: [10, 11, 12] }, higher, 'broken clear'],
    ['broken within noise', { a: [10, 14, 15], b: [10, 13, 16] }, higher, 'broken unclear'],
    ['similar and steady', { a: [99, 100, 101], b: [100, 101, 102] }, 'of="b" is="similar"', 'holds clear'],
    ['similar but wide', { a: [80, 100, 120], b: [100, 101, 102] }, 'of="b" is="similar"', 'unclear unclear'],
    ['a limit inside the range', { a: [9, 11, 12] }, 'is="above" value="10"', 'unclear unclear'],
    ['a limit outside it', { a: [9, 11, 12] }, 'is="above" value="8"', 'holds clear'],
  ])('%s', (_, points, props, expected) => {
    expect(verdictOf(points, props)).toBe(expected);
  });

  test('an unclear claim warns, unless it is tentative; the mark stays', () => {
    const body = '<Claim of="b" is="higher">up</Claim>\n<Claim of="b" is="higher" tentative>up</Claim>';
    const { diagnostics, evaluation } = study(
      rounds({ a: [10, 11, 14], b: [13, 14, 15] }),
      'x: name, y: time_ms',
      body,
    );
    expect(diagnostics).toMatchObject([{ code: 'claim-unclear', severity: 'warning', line: 8 }]);
    expect([...evaluation.claims.values()].map(claimMark)).toEqual(['unclear: within noise', 'unclear: within noise']);
  });

  test('a claim shows its values, its test and its rows', () => {
    const csv = rounds({ a: [101, 102, 103, 104], b: [111, 112, 113, 114] });
    const [claim] = study(
      csv,
      'x: name, y: time_ms',
      '<Claim of="b" is="worse">slower</Claim>',
    ).evaluation.claims.values();
    const { checks, remarks, table, rows } = claimWork(claim);
    expect([checks[0].measured, checks[0].outcome, ...remarks].join(' ')).toMatch(
      /112\.5 ms.*102\.5 ms.*Mann-Whitney.*p = 0\.029.*takes 6 rounds/,
    );
    expect(table.rows[0].cells).toContain('111.0, 112.0, 113.0, 114.0');
    expect(rows[0].lines).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  });
});

describe('claims that make no sense', () => {
  test.each([
    [{ a: [0], b: [3] }, 'of="b" is="higher" by="2x"', 'no-ratio,time-not-positive'],
    [{ a: [-1], b: [3] }, 'of="b" is="higher" by="2x"', 'no-ratio,time-not-positive'],
    [{ a: [1], b: [3] }, 'of="b" is="higher" by="2"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'of="b" is="higher" by="0.5x"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'of="b" is="higher" within="5%"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'of="b" is="above" value="3 QPS"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'of="b" is="above" value="1,500"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'is="best"', 'invalid-claim'],
    [{ a: [1] }, 'of="a" is="best"', 'invalid-claim'],
    [{ a: [1], b: [3] }, 'of="a" is="higher"', 'invalid-reference'],
    [{ a: [1], b: [3] }, 'of="b" is="faster"', 'invalid-value'],
  ])('%j %s: %s', (points, props, code) => {
    expect(verdictOf(points, props)).toBe(code);
  });

  test('"better" needs a direction', () => {
    expect(study('name,score\na,1\nb,2\n', 'x: name, y: score', '<Claim of="b" is="better">b</Claim>').codes).toEqual([
      'no-direction',
    ]);
  });
});

test('a missing value is never zero', () => {
  expect(verdictOf({ a: [5], b: ['n/a'] }, 'of="b" is="lower"')).toBe('unmeasured unknown');
  expect(verdictOf({ a: [5], b: ['[Proxy]'], c: [9] }, 'of="a" is="best"')).toBe('unmeasured unknown');
});

test('a stale claim names its line, its words, the values now and the rows', () => {
  const body = 'Intro.\n\n<Claim of="b" is="better" by="1.5x">b wins by <Speedup of="b" /></Claim>';
  const [problem] = study('name,rate_qps\na,200.5\nb,100.2\n', 'x: name, y: rate_qps', body).diagnostics;
  expect(problem).toMatchObject({ severity: 'error', code: 'claim-broken', file: 'content/studies/a.mdx', line: 10 });
  expect(problem.message).toMatch(
    /"b wins by 0\.5×".*at least 1\.5× higher than a.*b is 100\.2 QPS and a is 200\.5 QPS/,
  );
  expect(problem.fix).toContain('data/d.csv:3');
});

test('a decision fails with the claim that it rests on', () => {
  const body =
    '<Decision question="Switch?" answer="No">\n\n<Claim of="b" is="worse">b is slower</Claim>\n\n</Decision>';
  expect(study(rounds({ a: [1], b: [2] }), 'x: name, y: time_ms', body).codes).toEqual([]);
  expect(study(rounds({ a: [2], b: [1] }), 'x: name, y: time_ms', body).diagnostics).toMatchObject([
    { code: 'decision-broken', line: 8 },
    { code: 'claim-broken', line: 10 },
  ]);
});

test('swapping sides, changing units and shuffling rows change no verdict', () => {
  const side = fc.array(fc.integer({ min: 90, max: 130 }), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(side, side, fc.constantFrom('', 'by="1.1x"'), fc.infiniteStream(fc.nat()), (a, b, margin, draws) => {
      const expected = verdictOf({ a, b }, `of="b" to="a" is="higher" ${margin}`);
      const shuffle = (values) =>
        values
          .map((value) => [draws.next().value, value])
          .sort(([x], [y]) => x - y)
          .map(([, value]) => value);
      expect(verdictOf({ a, b }, `of="a" to="b" is="lower" ${margin}`)).toBe(expected);
      expect(verdictOf({ b: shuffle(b), a: shuffle(a) }, `of="b" to="a" is="higher" ${margin}`)).toBe(expected);
      expect(
        verdictOf(
          { a: a.map((ms) => `${ms / 1000}s`), b: b.map((ms) => `${ms * 1000}us`) },
          `of="b" to="a" is="higher" ${margin}`,
        ),
      ).toBe(expected);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('a claim that names no series is about each of them', () => {
  const csv = (last) => `host,name,time_ms\nh1,a,1\nh1,b,2\nh2,a,3\nh2,b,${last}\n`;
  const verdict = (last) =>
    study(csv(last), 'x: name, y: time_ms, series: host', '<Claim of="b" is="worse">b</Claim>').claims[0].verdict;
  expect([verdict(4), verdict(2)]).toEqual(['holds', 'broken']);
  expect(study(csv(4), 'x: name, y: time_ms, series: host', '<Value of="b" />').codes).toEqual(['invalid-reference']);
});

test('the median of a summary row is no single measurement', () => {
  const body = '<Claim metric="loss" is="below" value="5%">little is lost</Claim>';
  const [claim] = study(
    'name,t_ms,rounds,lost,sent\na,1,5,1,100\n',
    'x: name, y: t_ms',
    body,
  ).evaluation.claims.values();
  expect([claimMark(claim), claim.checks[0].of.sample.n]).toEqual(['no range recorded', 5]);
});

test('prose that speaks of noise does not outlive it', () => {
  const codes = (b) =>
    study(rounds({ a: [10, 11, 14], b }), 'x: name, y: time_ms', '<Claim of="b" is="higher" withinNoise>up</Claim>')
      .codes;
  expect([codes([13, 14, 15]), codes([15, 16, 17])]).toEqual([[], ['claim-not-noise']]);
});
