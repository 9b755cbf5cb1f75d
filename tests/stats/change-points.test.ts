import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changePoints } from '../../src/stats/change-points.ts';
import { generators, oracle, rate, SEEDED, series } from './support.ts';

function isNear(found: number[], planted: number[]): boolean {
  return found.length === planted.length && planted.every((index, i) => Math.abs(index - (found[i] ?? -9)) <= 2);
}

const cases = oracle<{ values: number[] }, { changePoints: number[] }>('change-points');
test.each(cases)('$id, in any unit and either sign', ({ input, expected }) => {
  for (const unit of [1, 1e-9, 1e12, -1]) {
    const found = changePoints(input.values.map((value) => value * unit));
    expect(found).toSatisfy((indexes: number[]) => isNear(indexes, expected.changePoints));
  }
});

test('noise-free steps are found exactly', () => {
  const levels = fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 200 }), fc.integer({ min: 3, max: 20 })), {
    selector: ([value]) => value,
    minLength: 1,
    maxLength: 6,
  });
  const exact = fc.property(levels, (planted) => {
    const values = planted.flatMap(([value, length]) => series(length, () => value));
    const steps = values.flatMap((value, i) => (i > 0 && value !== values[i - 1] ? [i] : []));
    expect(changePoints(values)).toEqual(steps);
  });
  fc.assert(exact, SEEDED);
});

test.each([
  ['no values', []],
  ['five values', [1, 1, 9, 9, 9]],
  ['a constant', series(50, () => 0.1)],
  ['zeros', series(50, () => 0)],
  ['a rounding error', series(50, (i) => (i < 25 ? 0.3 : 0.1 + 0.2))],
])('there is no step in %s', (_, values) => {
  expect(changePoints(values)).toEqual([]);
});

test.each([1, 2])('a blip of %d is no step, wherever it falls', (length) => {
  const { normal } = generators(length);
  const noisy = series(30, () => 100 + normal());
  for (const steady of [noisy, series(30, () => 100)]) {
    for (let start = 0; start < steady.length; start++) {
      expect(changePoints(steady.map((value, i) => (i >= start && i < start + length ? 150 : value)))).toEqual([]);
    }
  }
});

test('a huge outlier does not hide a small step', () => {
  expect(changePoints([5, 5, 5, 5, 5, 1e6, 5, 5, 5, 5, 6, 6, 6, 6])).toEqual([10]);
});

test('steps are found among 10,000 values whose noise grows with their level', () => {
  const { normal } = generators(1);
  const values = series(10_000, (i) => (i >= 4000 && i < 9990 ? 1000 : 10) * (1 + 0.02 * normal()));
  expect(changePoints(values)).toEqual([4000, 9990]);
});

test.each([
  [30, 30, 3],
  [10, 10, 5],
  [50, 3, 10],
])('with %d values before and %d after, a step of %d deviations is nearly always found', (before, after, size) => {
  const { normal } = generators(before);
  const draw = (): number[] => series(before + after, (i) => 100 + normal() + (i < before ? 0 : size));
  expect(rate(300, () => isNear(changePoints(draw()), [before]))).toBeGreaterThan(0.95);
});

describe.each([10, 100])('false alarms in %d steady values', (n) => {
  const { uniform, normal } = generators(n);
  const noises: [string, number, (index: number) => number][] = [
    ['normal noise', 0.02, () => 100 + 2 * normal()],
    ['skewed noise', 0.04, () => 100 - 5 * Math.log(1 - uniform())],
    ['outliers', 0.02, () => 100 + 2 * normal() + (uniform() < 0.03 ? 40 : 0)],
    ['coarse rounding', 0.04, () => Math.round(100 + normal() / 2)],
    ['noise that grows sixfold', 0.05, (i) => 100 + normal() * (i > 0.7 * n ? 6 : 1)],
  ];
  test.each(noises)('with %s stay under %d', (_, limit, value) => {
    expect(rate(500, () => changePoints(series(n, value)).length > 0)).toBeLessThan(limit);
  });
});

test.each([
  [0.5, 30],
  [0.7, 60],
  [0.7, 200],
  [0.9, 200],
])('noise with a correlation of %d gives false steps in at most a twentieth of series of %d', (correlation, n) => {
  const { normal } = generators(n);
  const wandering = (): number[] => {
    let noise = normal();
    return series(n, () => {
      noise = correlation * noise + Math.sqrt(1 - correlation ** 2) * normal();
      return 100 + 2 * noise;
    });
  };
  expect(rate(200, () => changePoints(wandering()).length > 0)).toBeLessThanOrEqual(0.05);
});
