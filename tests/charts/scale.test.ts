import { expect, test } from 'vitest';
import { roundScale } from '../../src/charts/scale.ts';

const ticksOf = (values: number[], scale: 'linear' | 'log'): string =>
  roundScale(values, { title: 'y', scale }, 5, true)
    .ticks.map(({ text }) => text)
    .join(' ');

test.each([
  [[138_745], '0 20k 40k 60k 80k 100k 120k 140k'],
  [[0.48], '0 0.1 0.2 0.3 0.4 0.5'],
  [[2400], '0 500 1000 1500 2000 2500'],
  [[2.4e6], '0 500k 1M 1.5M 2M 2.5M'],
  [[4e-9], '0 1e-9 2e-9 3e-9 4e-9'],
  [[-20, 30], '-20 -10 0 10 20 30'],
])('linear ticks for %j', (values, expected) => expect(ticksOf(values, 'linear')).toBe(expected));

test.each([
  [[12, 75], '10 20 50 100'],
  [[5], '2 5 10'],
  [[1e-9, 1e12], '1e-9 1e-6 0.001 1 1k 1M 1G 1T'],
  [[0, 1, 1000], '≤ 0 1 10 100 1k'],
])('log ticks for %j', (values, expected) => expect(ticksOf(values, 'log')).toBe(expected));
