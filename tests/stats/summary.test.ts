import { expect, test } from 'vitest';
import { median, medianInterval, ROUNDS_FOR_INTERVAL, sortedCopy } from '../../src/stats/summary.ts';
import { expectNear, oracle, series } from './support.ts';

type Expected = { median: number; interval: [number, number] | null; coverage: number | null };

test.each(oracle<{ values: number[]; level: number }, Expected>('median-interval'))('$id', ({ input, expected }) => {
  const interval = medianInterval(sortedCopy(input.values), input.level);
  expectNear(median(input.values), expected.median);
  expect(interval && [interval.low, interval.high]).toEqual(expected.interval);
  expectNear(interval?.coverage ?? null, expected.coverage);
});

test('sorting is numeric and leaves its input alone', () => {
  const values = Float64Array.of(10, -1, 9);
  expect([...sortedCopy(values)]).toEqual([-1, 9, 10]);
  expect([...values]).toEqual([10, -1, 9]);
});

test('no values have no median, and huge ones do not overflow', () => {
  expect(median([])).toBeNaN();
  expect(median([1.5e308, 1.5e308])).toBe(1.5e308);
});

test('an interval starts at ROUNDS_FOR_INTERVAL', () => {
  const sizes = series(10, (n) => n);
  expect(sizes.find((n) => medianInterval(series(n, (i) => i)))).toBe(ROUNDS_FOR_INTERVAL);
});

test('a level that is met exactly is enough', () => {
  expect(medianInterval([1, 2, 3, 4, 5], 1 - 2 / 32)).toMatchObject({ low: 1, high: 5 });
});

test('a million values give the ranks of scipy.stats.binom', () => {
  const interval = medianInterval(new Float64Array(1e6).map((_, i) => i + 1));
  expect(interval).toMatchObject({ low: 499020, high: 500981 });
  expectNear(interval?.coverage, 0.9501210313476314);
});
