import fc from 'fast-check';
import { expect, test } from 'vitest';
import { percentileIndex, percentileOfSorted, samplesBeyond } from '../../src/stats/percentile.ts';
import { sortedCopy } from '../../src/stats/summary.ts';
import { oracle, SEEDED } from './support.ts';

// R's type 1 takes rank ceil(np). That is index floor(np), except where np is whole: there it is one lower.
const cases = oracle<{ values: number[]; probabilities: number[] }, { type1: number[] }>('quantiles');
test.each(cases)('$id', ({ input, expected }) => {
  const sorted = sortedCopy(input.values);
  const found = input.probabilities.map((p) => {
    const whole = (sorted.length * Math.round(p * 1000)) % 1000 === 0;
    return whole ? sorted[percentileIndex(sorted.length, p * 100) - 1] : percentileOfSorted(sorted, p * 100);
  });
  expect(found).toEqual(expected.type1);
});

test.each([
  [100, 29, 29, 70],
  [1000, 99.9, 999, 0],
  [10_000, 99.9, 9990, 9],
  [1e6, 99.99, 999_900, 99],
  [1e10, 1e-7, 10, 1e10 - 11],
  [10, 0, 0, 9],
  [10, 100, 9, 0],
  [1, 50, 0, 0],
])('of %d samples, p%d is at index %d with %d beyond', (n, percent, index, beyond) => {
  expect([percentileIndex(n, percent), samplesBeyond(n, percent)]).toEqual([index, beyond]);
});

test('a whole product is never rounded down', () => {
  const whole = fc.property(fc.integer({ min: 1, max: 99_999 }), fc.integer({ min: 1, max: 50 }), (parts, times) => {
    expect(percentileIndex(100_000 * times, parts / 1000)).toBe(parts * times);
  });
  fc.assert(whole, SEEDED);
});

test('no samples have no percentile', () => {
  expect(percentileOfSorted([], 50)).toBeNaN();
  expect(samplesBeyond(0, 50)).toBe(0);
});
