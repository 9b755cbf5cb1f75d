import { expect, test } from 'vitest';
import { wilcoxon } from '../../src/stats/wilcoxon.ts';
import { expectNear, oracle } from './support.ts';

test.each(oracle<{ differences: number[] }, { p: number }>('wilcoxon'))(
  'agrees with SciPy on $id',
  ({ input, expected }) => {
    expectNear(wilcoxon(input.differences).p, expected.p);
  },
);

test('leans towards the larger ranks, and finds nothing in no differences', () => {
  expect(wilcoxon([-1, -2, 10, 20]).lean).toBeGreaterThan(0);
  expect(wilcoxon([1, 2, -10, -20]).lean).toBeLessThan(0);
  expect([wilcoxon([]), wilcoxon([0, 0])]).toEqual([
    { p: 1, lean: 0 },
    { p: 1, lean: 0 },
  ]);
});
