import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ratioInterval } from '../../src/stats/bootstrap.ts';
import { median } from '../../src/stats/summary.ts';
import { expectNear, generators, rate, SEEDED, sample, series } from './support.ts';

test.each([
  [9, 12],
  [10, 10],
  [40, 101],
])('at %d against %d it cuts 2.5%% from each end of a plain bootstrap', (m, n) => {
  const { uniform, normal } = generators(m);
  const [of, to] = [series(m, () => 150 + 15 * normal()), series(n, () => 100 + 10 * normal())];
  const resample = (values: number[]): number[] => values.map(() => values[Math.floor(uniform() * values.length)] ?? 0);
  const ratios = series(10_000, () => median(resample(of)) / median(resample(to)));
  const share = (matches: (ratio: number) => boolean): number => ratios.filter(matches).length / ratios.length;
  const { low, high } = ratioInterval(of, to) ?? expect.unreachable();
  expect(
    Math.max(
      share((ratio) => ratio < low),
      share((ratio) => ratio > high),
    ),
  ).toBeLessThan(0.033);
  expect(
    Math.min(
      share((ratio) => ratio <= low),
      share((ratio) => ratio >= high),
    ),
  ).toBeGreaterThan(0.017);
});

test('row order and unit change nothing, and swapping sides turns it upside down', () => {
  const invariant = fc.property(sample(2, 30, 1000), sample(2, 30, 1000), (of, to) => {
    const { low, high } = ratioInterval(of, to) ?? expect.unreachable();
    const inSeconds = (values: number[]): number[] => values.map((value) => value / 1e9);
    expect(ratioInterval(of.toReversed(), to.toSorted())).toEqual({ low, high });
    expectNear(ratioInterval(inSeconds(of), inSeconds(to))?.low, low, 1e-14);
    expectNear(ratioInterval(to, of)?.low, 1 / high, 1e-14);
    expectNear(ratioInterval(to, of)?.high, 1 / low, 1e-14);
  });
  fc.assert(invariant, SEEDED);
});

test.each([5, 10, 100])('with %d rounds a side it covers the true ratio about 95%% of the time', (n) => {
  const { normal } = generators(n);
  const draw = (centre: number): number[] => series(n, () => centre * Math.exp(0.3 * normal()));
  const coverage = rate(500, () => {
    const { low, high } = ratioInterval(draw(2), draw(1)) ?? expect.unreachable();
    return low <= 2 && high >= 2;
  });
  expect(coverage).toBeGreaterThan(0.92);
  expect(coverage).toBeLessThan(0.99);
});

test('a lower level gives a narrower interval', () => {
  const values = series(30, (i) => 100 + i);
  expect(ratioInterval(values, values, 0.5)?.high).toBeLessThan(ratioInterval(values, values)?.high ?? 0);
});

test.each([
  ['a single value', [1]],
  ['a median of zero', [0, 0, 0, 1]],
  ['a resampled median of zero', [0, 1, 2, 3, 4]],
  ['a resampled median of the other sign', [-1, 1, 2, 3, 4]],
  ['the other sign', [-1, -2, -3]],
])('%s on either side gives no interval', (_, values) => {
  expect([ratioInterval(values, [1, 2, 3]), ratioInterval([1, 2, 3], values)]).toEqual([null, null]);
});

test('two negative sides have a ratio, and one stray zero among many does no harm', () => {
  expect(ratioInterval([-6, -6], [-2, -2])).toEqual({ low: 3, high: 3 });
  expect(ratioInterval([0, ...series(100, () => 6)], [2, 2])).toEqual({ low: 3, high: 3 });
});
