import { expect, test } from 'vitest';
import { detectDrift } from '../../src/stats/drift.ts';
import { expectNear, generators, rate, series } from './support.ts';

test('a trend with a tie has the Theil-Sen slope and the corrected Mann-Kendall p', () => {
  const drift = detectDrift([100, 103, 102, 106, 106, 109, 108, 113, 115, 114]);
  // scipy.stats.theilslopes gives 12/7. S = 38 with variance 124, so p = 2 norm.sf(37 / sqrt(124)).
  expectNear(drift?.change, ((12 / 7) * 9) / 107);
  expectNear(drift?.p, 0.0008915134791795961);
});

test('the change is negative where the values fall, whatever their sign', () => {
  expectNear(detectDrift([105, 103, 101, 99, 97, 95])?.change, -0.1);
  expectNear(detectDrift([-95, -97, -99, -101, -103, -105])?.change, -0.1);
});

test.each([
  ['five rounds', [1, 2, 3, 4, 5]],
  ['a change under 5%', series(20, (i) => 100 + i / 5)],
  ['a constant', series(20, () => 3)],
  ['one slow first round', [200, 100, 101, 99, 100, 101, 99, 100]],
  ['a median of zero', [-3, -2, -1, 0, 1, 2, 3]],
])('no drift is reported for %s', (_, values) => {
  expect(detectDrift(values)).toBeNull();
});

test('a long series gives the planted change', () => {
  const { normal } = generators(1);
  expectNear(detectDrift(series(100_003, (i) => 90 + i / 5000 + 5 * normal()))?.change, 0.2, 0.02);
});

test.each([6, 10, 30])('%d steady rounds raise about 1%% false alarms or fewer', (n) => {
  const { normal } = generators(n);
  expect(rate(2000, () => detectDrift(series(n, () => Math.exp(normal()))) !== null)).toBeLessThan(0.015);
});

test('ten rounds show a 10% drift under 1% noise', () => {
  const { normal } = generators(2);
  expect(rate(500, () => detectDrift(series(10, (i) => 100 + (10 * i) / 9 + normal())) !== null)).toBeGreaterThan(0.98);
});
