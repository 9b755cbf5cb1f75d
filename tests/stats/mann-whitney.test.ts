import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mannWhitney, smallestP } from '../../src/stats/mann-whitney.ts';
import { twoSidedNormalP } from '../../src/stats/normal.ts';
import { expectNear, generators, oracle, rate, SEEDED, sample, series } from './support.ts';

const cases = oracle<{ x: number[]; y: number[]; method: string }, { u: number; p: number }>('mann-whitney');
test.each(cases)('$id', ({ input, expected }) => {
  const { u, p, exact } = mannWhitney(input.x, input.y);
  expect([u, exact]).toEqual([expected.u, input.method === 'exact']);
  expectNear(p, expected.p, 1e-6);
});

/** The definition itself: every split of the pooled values, and every pair in each. */
function enumeratedP(x: number[], y: number[]): number {
  const distance = (a: number[], b: number[]): number =>
    Math.abs(a.flatMap((i) => b.map((j) => Math.sign(i - j))).reduce((total, sign) => total + sign, 0));
  const pooled = [...x, ...y];
  const splits = series(2 ** pooled.length, (mask) => mask)
    .map((mask) => ({ a: pooled.filter((_, i) => (mask >> i) & 1), b: pooled.filter((_, i) => !((mask >> i) & 1)) }))
    .filter(({ a }) => a.length === x.length);
  return splits.filter(({ a, b }) => distance(a, b) >= distance(x, y)).length / splits.length;
}

test('the exact p is that of full enumeration, whatever the ties', () => {
  const agrees = fc.property(sample(1, 6, 6), sample(1, 5, 6), (x, y) => {
    expectNear(mannWhitney(x, y).p, enumeratedP(x, y));
  });
  fc.assert(agrees, SEEDED);
});

test('swapping sides, changing the unit and reordering rows leave p as it is', () => {
  const invariant = fc.property(sample(1, 70, 40), sample(1, 70, 40), (x, y) => {
    const { u, p } = mannWhitney(x, y);
    const inSeconds = (values: number[]): number[] => values.map((value) => value / 1000);
    expect(mannWhitney(y, x)).toMatchObject({ u: x.length * y.length - u, p });
    expect(mannWhitney(inSeconds(x).reverse(), inSeconds(y))).toMatchObject({ u, p });
  });
  fc.assert(invariant, SEEDED);
});

test.each([0, 5, 60])('%d equal values a side give p = 1', (n) => {
  expect(mannWhitney(new Array(n).fill(7), new Array(n).fill(7)).p).toBe(1);
});

test('NaN is refused', () => {
  expect(() => mannWhitney([1, Number.NaN], [2])).toThrow(RangeError);
});

// The exact ones are 2 / C(m + n, m); the others are from scipy.stats.mannwhitneyu.
test.each([
  [3, 3, 0.1, true],
  [4, 5, 2 / 126, true],
  [50, 50, 2 / 1.008913445455642e29, true],
  [4, 100, 0.0007457962473001396, false],
  [200, 200, 4.830856390397399e-67, false],
])('%d against %d with no overlap give the smallest p, %d', (m, n, p, exact) => {
  const result = mannWhitney(
    series(m, (i) => i),
    series(n, (i) => m + i),
  );
  expect(result.exact).toBe(exact);
  expectNear(result.p, p);
  expectNear(smallestP(m, n), p);
});

test.each([
  [0, 1],
  [0.5, 0.6170750774519738],
  [2.49, 0.012774309529886342],
  [2.5, 0.012419330651552265],
  [-5, 5.733031437583866e-7],
  [30, 9.813427854295816e-198],
])('the normal tails at %d are those of scipy.stats.norm', (z, p) => {
  expectNear(twoSidedNormalP(z), p, 1e-12);
});

test('a p too small for a double is still not zero', () => {
  expect(twoSidedNormalP(100)).toBeGreaterThan(0);
});

describe.each([
  ['without ties', (z: number) => Math.exp(z)],
  ['with many ties', (z: number) => Math.round(z)],
])('identical distributions %s', (_, shape) => {
  test.each([
    [5, 5],
    [10, 10],
    [6, 20],
    [60, 60],
  ])('raise about 5%% false alarms or fewer at %d against %d', (m, n) => {
    const { normal } = generators(m + n);
    const draw = (length: number): number[] => series(length, () => shape(normal()));
    const alarms = rate(4000, () => mannWhitney(draw(m), draw(n)).p < 0.05);
    // 5% and three standard errors of the simulation.
    expect(alarms).toBeLessThan(0.0604);
    expect(alarms).toBeGreaterThan(0.005);
  });
});
