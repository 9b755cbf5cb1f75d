import { describe, expect, test } from 'vitest';
import { figureNotes, generatedTakeaway } from '../../src/kinds/present.ts';
import { claimCaveat, quoteCaveat } from '../../src/wording/caveats.ts';
import { rounds, study } from './support.ts';

const glance = (points) => study(rounds(points, 'rate_qps'), 'x: name, y: rate_qps').glance.join(' ');

describe('at a glance', () => {
  test.each([
    [{ sync: [76269.9], split_io: [138744.2] }, 'split_io is about 1.8× sync (~139k vs ~76k).'],
    [{ a: [100], b: [149] }, 'b is about 49% higher than a (~149 QPS vs ~100 QPS).'],
    [{ a: [100], b: [93] }, 'b is about 7% lower than a (~93 QPS vs ~100 QPS).'],
    [{ a: [5.2], b: [4.9] }, 'b is about 6% lower than a (~4.9 QPS vs ~5.2 QPS).'],
    [{ a: [100], b: [100.2] }, 'b is less than 1% higher than a (~100 QPS vs ~100 QPS).'],
    [{ a: [39080], b: [5.67] }, 'b is more than 99% lower than a (~6 QPS vs ~39k).'],
    [{ a: [5], b: [5] }, 'b and a both measured ~5 QPS.'],
    [{ a: [5], b: [0] }, 'b is zero where a is not (0 QPS vs ~5 QPS).'],
    [{ a: [0], b: [3] }, 'From a to b the value goes from 0 to 3 QPS. There is no ratio from zero.'],
    [{ a: [-2], b: [3] }, 'From a to b the value goes from -2 QPS to 3 QPS. There is no ratio across signs.'],
    [{ a: [-2], b: [-4] }, 'b is further below zero than a (≈ -4 QPS vs ≈ -2 QPS).'],
    [{ a: [5], b: ['-'] }, 'b was not measured, so there is nothing to compare.'],
    [{ a: [5] }, 'a is ~5 QPS; there is no second point to set against it.'],
    [{ a: ['n/a'], b: ['n/a'] }, 'Nothing was measured, so there is nothing to compare.'],
  ])('%j', (points, sentence) => {
    expect(glance(points)).toBe(sentence);
  });

  test('a difference within noise is worded as such', () => {
    expect(glance({ a: [10, 20, 30], b: [25, 40, 41] })).toMatch(
      /ranges overlap, so the difference is within noise\.$/,
    );
    expect(glance({ a: [1, 4, 5, 8], b: [2, 3, 6, 7] })).toBe(
      'b and a both have a median of ~4.5 QPS: any difference is within noise.',
    );
  });

  test('numbers are named with their column', () => {
    expect(study('threads,t_ms\n1,10\n4,40\n', 'x: threads, y: t_ms').glance).toEqual([
      '4 threads is about 4.0× that of 1 thread (~40 ms vs ~10 ms).',
    ]);
  });
});

test('numbers in prose come from unrounded values', () => {
  const body = '<Ratio of="b" /> <Change of="a" to="b" /> <Speedup of="a" to="b" /> <Value of="b" exact /> <Trend />';
  expect(study(rounds({ a: [2.855], b: [11.44] }), 'x: name, y: time_ms', body).quotes).toEqual([
    '4.0×',
    '75% lower',
    '4.0×',
    '11.4 ms',
    '~3 ms → ~11 ms',
  ]);
});

test('a number that the data lacks is an error', () => {
  const body = '<Value of="b" />\n<Ratio of="c" />\n<Speedup of="a" to="c" />';
  expect(study(rounds({ a: [0], b: [''], c: [2] }), 'x: name, y: time_ms', body).codes).toEqual([
    'unmeasured-value',
    'no-ratio',
    'no-ratio',
    'time-not-positive',
  ]);
});

test('a point that lost over 1% carries that wherever it is quoted', () => {
  const body =
    '<Value of="a" /> <Ratio of="b" /> <Value of="b" /> <Value of="a" metric="loss" /> <Claim of="b" is="better">b</Claim>';
  const {
    evaluation,
    glance: lines,
    quotes,
  } = study('name,rate_qps,lost,sent\na,6,98,100\nb,600,1,100\n', 'x: name, y: rate_qps', body);
  expect([...evaluation.quotes.values()].map(quoteCaveat)).toEqual([
    '98% of requests lost',
    'a lost 98% of its requests',
    null,
    null,
  ]);
  expect([...evaluation.claims.values()].map(claimCaveat)).toEqual(['a lost 98% of its requests']);
  expect([quotes[3], lines[1]]).toEqual(['~98%', expect.stringContaining('a lost 98%')]);
});

test('the generated takeaway names no winner within noise', () => {
  const takeaway = (points) =>
    generatedTakeaway(study(rounds(points), 'x: name, y: time_ms').evaluation.studies.get('a'))[0];
  expect(takeaway({ a: [48], b: [12] })).toBe(
    'b does best, with the lowest time: ~12 ms, against ~48 ms for a. This rests on single measurements.',
  );
  expect(takeaway({ a: [10, 20, 30], b: [15, 21, 40] })).toMatch(/^No point clearly leads.*within noise/);
});

test('an overall ratio is the geometric mean over the points that both sides have', () => {
  const csv = 'case,old_ms,new_ms\nw,100,80\nx,2500,\ny,40,20\nz,8,10\n';
  const {
    json,
    quotes,
    glance: lines,
  } = study(
    csv,
    'x: case, y: [old_ms, new_ms], baselineSeries: old_ms',
    '<Overall /> <Overall as="change" /> <Overall as="speedup" />',
  );
  expect(json.overall).toMatchObject([{ ratio: expect.closeTo(0.793700525984, 9), used: 3, leftOut: ['x'] }]);
  expect(quotes).toEqual(['0.79×', '21% lower', '1.3×']);
  expect(lines[0]).toMatch(/geometric mean over 3 points\. Left out.*: x\.$/);
});

test("Little's law finds a closed loop, once a figure", () => {
  const yaml = { 'data/d.yaml': 'closedLoop: { throughput: rate_qps, latency: avg_ms, window: 2000 }' };
  const notes = (csv) =>
    figureNotes(study(`name,rate_qps,avg_ms\n${csv}`, 'x: name, y: rate_qps', '', yaml).figure).map(({ text }) => text);
  expect(notes('a,76270,26.149\nb,138744,14.39\n')).toEqual([
    expect.stringMatching(/^Closed loop\. On every point.*2000/),
  ]);
  expect(notes('a,76270,3.8\n')).toEqual([]);
});

describe('scaling', () => {
  const fitted = (points, model, body = '') =>
    study(
      `users,rate_per_s\n${Object.entries(points)
        .map((pair) => `${pair}\n`)
        .join('')}`,
      `kind: line, x: users, y: rate_per_s, fit: ${model}`,
      body,
    );
  // Gunther's SPEC SDM91 data; the expected values are SciPy's.
  const SDM91 = { 1: 64.9, 18: 995.9, 36: 1652.4, 72: 1853.2, 108: 1828.9, 144: 1775, 216: 1702.2 };

  test('the peak and the serial fraction can be quoted', () => {
    const { json, quotes } = fitted(
      SDM91,
      'usl',
      '<Fit show="peak" /> <Fit show="serial-fraction" /> <Fit show="peak-value" />',
    );
    expect(json.fits).toMatchObject([{ alpha: expect.closeTo(0.02772848, 5), peak: expect.closeTo(96.51956, 2) }]);
    expect(quotes).toEqual(['~97', '~3%', '~1.9k']);
  });

  test.each([
    [{ 1: 10, 2: 19, 4: 35 }, 'too-few-points'],
    [{ 1: 10, 2: 50, 4: 8, 8: 60, 16: 9 }, 'poor-fit'],
    [{ 1: 10, 2: 25, 4: 60, 8: 130 }, 'poor-fit'],
    [{ 1: 100, 2: 197.99, 4: 387.9, 8: 743.7, 16: 1362.9 }, 'far-peak'],
  ])('%j predicts nothing: %s', (points, doubt) => {
    const { json, codes, glance: lines } = fitted(points, 'usl', '<Fit show="peak" />');
    expect([json.fits[0], codes]).toMatchObject([{ doubt, peak: null }, ['no-prediction']]);
    expect(lines.at(-1)).toMatch(/(nothing|none) is predicted/);
  });
});
