import { expect, test } from 'vitest';
import { geometricMean } from '../../src/stats/geomean.ts';
import { expectNear, oracle, series } from './support.ts';

test.each(oracle<unknown, { ratios: (number | null)[]; geomean: number }>('geomean'))('$id', ({ expected }) => {
  expectNear(geometricMean(expected.ratios.filter((ratio) => ratio !== null)), expected.geomean);
});

test('a product too large for a double does no harm', () => {
  expectNear(geometricMean(series(1000, () => 1e10)), 1e10);
});

test('no ratios, or one that is not positive, have no mean', () => {
  expect([[], [2, 0], [2, -1]].map(geometricMean)).toEqual([Number.NaN, Number.NaN, Number.NaN]);
});
