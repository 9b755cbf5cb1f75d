import { describe, expect, test } from 'vitest';
import { rounds, study } from '../engine/support.ts';
import { corpus, judgedProse } from './hub.ts';

const times = (body: string, points: Record<string, number[]> = { flat: [10], tree: [20] }) =>
  study(rounds(points), 'x: name, y: time_ms', body);

describe('claim-words', () => {
  test('says what the words say, and what the data shows', () => {
    const { diagnostics } = times('<Claim of="flat" is="better" to="tree">Tree is faster than flat</Claim>');
    expect(diagnostics).toMatchObject([
      {
        code: 'claim-words',
        severity: 'warning',
        line: 8,
        message:
          'The words "Tree is faster than flat" say that tree is lower than flat in time, but tree is 20 ms and flat is 10 ms (2.0×).',
      },
    ]);
  });

  test.each([
    ['Tree is <Ratio of="tree" to="flat" /> faster.', ['claim-words']],
    ['Flat is <Ratio of="tree" to="flat" /> faster.', []],
    ['Flat is <Ratio of="flat" to="tree" /> faster.', ['claim-words']],
    ['Tree is <Ratio of="tree" to="flat" /> slower.', []],
    ['Tree is <Speedup of="tree" to="flat" /> faster.', ['claim-words']],
    ['Tree is <Speedup of="tree" to="flat" /> as fast.', []],
    ['Tree gives a <Ratio of="tree" to="flat" /> speedup.', ['claim-words']],
    ['Tree is <Change of="tree" to="flat" /> faster.', ['claim-words']],
    ['Tree has <Change of="tree" to="flat" /> throughput.', ['claim-words']],
    ['Flat is the old one. It takes <Ratio of="flat" to="tree" /> as long.', []],
    ['Tree is <Claim of="flat" is="better" to="tree">slower</Claim>.', []],
    ['Tree is <Claim of="flat" is="better" to="tree">faster</Claim> than flat.', ['claim-words']],
    ['<Claim of="flat" is="better" to="tree">Flat wins. Tree is faster</Claim>', ['claim-words']],
    ['<Claim of="flat" is="better" to="tree" words="unchecked">Tree is <Ratio of="tree" /> faster</Claim>', []],
    ['<Claim of="tree" is="better" to="flat">Tree is faster</Claim>', ['claim-broken']],
    ['Tree is faster than flat, says prose that is no claim.', []],
  ])('%s', (body, codes) => expect(times(body).codes).toEqual(codes));
});

describe('a margin', () => {
  const verdictOf = (props: string, points?: Record<string, number[]>) => {
    const { claims, codes } = times(`<Claim ${props}>so</Claim>`, points);
    return claims[0]?.verdict ?? codes.join();
  };

  test.each([
    ['about="2x"', 'holds'],
    ['about="2.2x"', 'holds'],
    ['about="2.3x"', 'broken'],
    ['about="1.85x"', 'holds'],
    ['about="1.8x"', 'broken'],
    ['about="95%"', 'holds'],
    ['about="5%"', 'broken'],
    ['about="11ms"', 'holds'],
    ['atMost="100%"', 'holds'],
    ['atMost="99%"', 'broken'],
    ['by="1.5x" atMost="15ms"', 'holds'],
    ['by="3x" atMost="4x"', 'broken'],
    ['by="1.5x" about="2x"', 'invalid-claim'],
    ['atMost="lots"', 'invalid-claim'],
  ])('of 20 ms against 10 ms, with %s: %s', (props, verdict) => {
    expect(verdictOf(`of="tree" is="worse" to="flat" ${props}`)).toBe(verdict);
  });

  test('is a ceiling on the direction claimed, and unclear where the rounds reach it', () => {
    const props = 'of="b" is="worse" to="a" atMost="50%"';
    expect(verdictOf(props, { a: [10], b: [9] })).toBe('broken');
    expect(verdictOf(props, { a: [10, 10.1, 9.9], b: [14, 13, 16] })).toBe('unclear');
    expect(verdictOf(props, { a: [10, 10.1, 9.9], b: [13, 12.9, 13.1] })).toBe('holds');
  });

  test('of a winner is its lead over the runner-up', () => {
    const points = { a: [10], b: [100], c: [20] };
    expect(verdictOf('of="a" is="best" about="2x"', points)).toBe('holds');
    expect(verdictOf('of="a" is="best" atMost="1.5x"', points)).toBe('broken');
  });

  test('that is broken names its range', () => {
    expect(times('<Claim of="tree" is="worse" about="3x">so</Claim>').diagnostics[0].message).toContain(
      'tree must be about 3× (2.7× to 3.3×) higher than flat, but tree is 20 ms and flat is 10 ms (2.0×)',
    );
  });

  test.each([
    ['by="5%"', 'Tree costs only 5% more', ['claim-words', 'typed-number']],
    ['by="100%"', 'Tree costs 100% more', ['typed-number']],
    ['by="5%"', 'Tree costs at least 5% more', []],
    ['by="5%"', 'Tree costs well over **5%** more', []],
    ['by="5%"', 'Tree costs no less than 5% more', []],
    ['by="1.5x"', 'Tree is slower by 1.5× or more', []],
    ['by="5%"', 'The cost is not over 5%', ['typed-number']],
    ['about="2x"', 'Tree takes ~2× as long', []],
    ['atMost="150%"', 'Tree costs at most 150% more', []],
    ['atMost="150%"', 'Tree costs only 150% more', []],
    ['atMost="100%"', 'Tree costs 100% more', ['typed-number']],
  ])('%s exempts a typed number only in words that say so: %s', (props, words, codes) => {
    expect(times(`<Claim of="tree" is="worse" ${props}>${words}</Claim>`).codes.sort()).toEqual(codes);
  });
});

describe('a claim with no words', () => {
  test.each([
    ['of="a" is="better" to="b"', 'a does better than b in time (~10 ms against ~20 ms, 50% lower)'],
    ['of="b" is="higher" to="a"', 'b is higher than a in time (~20 ms against ~10 ms, a ratio of 2.0×)'],
    ['is="worse" to="a"', 'b and c do worse than a in time (2 comparisons, with ratios of 2.0× to 2.1×)'],
    ['of="c" is="similar" to="b"', 'c is within 5% of b in time (~21 ms against ~20 ms, 5% higher)'],
    ['of="a" is="best"', 'a does best in time (~10 ms against ~20 ms for b, which is next)'],
    ['of="c" is="highest"', 'c has the highest time (~21 ms against ~20 ms for b, which is next)'],
    ['is="rising"', 'From a to c, time rises at every step (~10 ms → ~20 ms → ~21 ms)'],
    ['is="flat" within="3x"', 'At every point, time is within 3× of that at a (~10 ms to ~21 ms)'],
    ['of="b" is="below" value="25ms"', 'b is below 25 ms in time (~20 ms)'],
    ['of="b" is="better" to="a"', 'b does better than a in time'],
  ])('%s', (props, text) => {
    expect(times(`<Claim ${props} />`, { a: [10], b: [20], c: [21] }).claims[0].text).toBe(text);
  });

  test('writes a sentence that passes claim-words, for every claim of the corpus', () => {
    const props = [...new Set(corpus('development.txt').map((line) => line.props))];
    const { claims } = judgedProse(props.map((own) => `<Claim ${own} />`));
    const { codes } = judgedProse(props.map((own, index) => `<Claim ${own}>${claims[index].text}</Claim>`));
    expect(claims.length).toBeGreaterThan(100);
    expect(codes).not.toContain('claim-words');
  });
});

describe("a claim's own sentence", () => {
  const rows = ['oak', 'elm'].flatMap((engine, slow) =>
    ['hot', 'cold'].flatMap((cache) => ['big', 'tiny'].map((size) => `${engine},${cache},${size},${10 + 10 * slow}`)),
  );
  const csv = `engine,cache,size,time_ms\n${rows.join('\n')}\n`;

  test.each([
    ['facet="big"', 'oak (big) does better than elm (big) in time'],
    ['series="hot"', 'hot on oak does better than hot on elm in time'],
    ['', 'oak does better than elm in time'],
  ])('keeps the condition %s', (props, words) => {
    const figure = 'x: engine, series: cache, facet: size, y: time_ms';
    const [{ text }] = study(csv, figure, `<Claim of="oak" is="better" to="elm" ${props} />`).claims;
    expect(text.replace(/ \(\d.*/, '')).toBe(words);
  });
});

describe('on scores, fronts and panels', () => {
  const tests = ['t1', 't2', 't3', 't4', 't5', 't6', 't7'];
  const csv = `engine,test,ops_per_s\n${tests.flatMap((name, index) => [`oak,${name},${400 + index}`, `elm,${name},${200 + index}`, `fir,${name},${100 + index}`]).join('\n')}\n`;
  const RANKING = 'kind: ranking, x: engine, over: test, y: ops_per_s';
  const SERIES = 'x: test, series: engine, y: ops_per_s, baselineSeries: fir';

  test.each([
    [RANKING, 'of="oak" is="best"', 'Oak is the fastest', 'Elm is the fastest'],
    [RANKING, 'of="oak" is="better" to="elm"', 'Oak has twice the throughput of elm', 'Oak is slower than elm'],
    [RANKING, 'of="elm" is="top" value="2"', 'Elm is one of the two fastest', 'Elm is the fastest'],
    [RANKING, 'of="elm" is="top" value="2"', 'Elm is one of the two that run fastest', 'Elm runs fastest'],
    [SERIES, 'series="oak" is="better" overall', 'Oak is four times as fast as fir', 'Fir is faster than oak overall'],
    [SERIES, 'series="oak" is="best" across="series"', 'Oak wins every test and is the fastest', 'Elm is the fastest'],
    ['kind: matrix, x: engine, series: test, y: ops_per_s', 'of="oak" series="t1" is="best"', 'Oak wins', 'Fir wins'],
    ['x: engine, facet: test, y: ops_per_s', 'of="oak" facet="t2" is="better" to="fir"', 'Oak leads', 'Fir leads'],
  ])('%s: %s', (figure, props, truth, lie) => {
    const read = (words: string) => study(csv, figure, `<Claim ${props}>${words}</Claim>`);
    const own = read('').claims[0].text;
    expect([truth, own, lie].map((words) => read(words).codes.filter((code) => code !== 'typed-number'))).toEqual([
      [],
      [],
      ['claim-words'],
    ]);
  });
});
