import { expect, test } from 'vitest';
import {
  approximate,
  decimalsFor,
  fixed,
  formatP,
  formatPercent,
  formatRatio,
  tabular,
} from '../../src/base/format.ts';

test.each([
  [138744.166611, 'QPS', '~139k'],
  [5.672173, 'QPS', '~6 QPS'],
  [26.149, 'ms', '~26 ms'],
  [1.4, 'ms', '~1.4 ms'],
  [0.03, 'µs', '~0.03 µs'],
  [2508.7, 'ms', '~2.5 s'],
  [0.00096, 's', '~960 µs'],
  [999.7, 'QPS', '~1k'],
  [999_700, null, '~1M'],
  [1e12, null, '~1T'],
  [1e-9, null, '~1e-9'],
  [-7700, null, '≈ -7.7k'],
  [40_999_916, 'ns/op', '~41 ms/op'],
  [2560, 'KiB', '~2.5 MiB'],
  [1500, 'W', '~1.5k W'],
  [1_500_000, 'B', '~1.5 MB'],
  [0, 'ms', '0 ms'],
])('prose quotes %d %s as %s', (value, unit, text) => {
  expect(approximate(value, unit)).toBe(text);
});

test('a unit that must stay takes no second prefix', () => {
  expect(approximate(1051.8, 'MB', { keepUnit: true })).toBe('~1050 MB');
});

test('halves round as they read, and nothing rounds to a negative zero', () => {
  expect([fixed(1.005, 2), fixed(2.5, 0), fixed(-2.5, 0), fixed(-0.01, 1)]).toEqual(['1.01', '3', '-3', '0.0']);
});

test('a table keeps the significant digits of small values', () => {
  expect([164.943, 0.03, 0.381, 0.6, 0, 1e-9].map((value) => tabular(value, 1))).toEqual([
    '164.9',
    '0.03',
    '0.38',
    '0.6',
    '0.0',
    '1e-9',
  ]);
  expect(tabular(0.004, 1, true)).toBe('0.004');
});

test('a column takes the fewest decimals that tell its values apart', () => {
  expect(
    [
      [765379, 0],
      [76269.905, 5.67],
      [1.04, 1.01],
    ].map(decimalsFor),
  ).toEqual([0, 1, 2]);
});

test('a ratio or a percentage never hides a difference', () => {
  expect([6889.8, 1.966, 1.04, 1.0004, 0.55, 1].map(formatRatio)).toEqual([
    '6889.8×',
    '2.0×',
    '1.04×',
    '1.0004×',
    '0.55×',
    '1.0×',
  ]);
  expect([0.07, 0.0004, 0.012, 0.9998, 1].map(formatPercent)).toEqual(['7%', '0.04%', '1.2%', '99.98%', '100%']);
  expect([0.0285714, 0.0496, 0.0001].map(formatP)).toEqual(['p = 0.029', 'p = 0.0496', 'p < 0.001']);
});
