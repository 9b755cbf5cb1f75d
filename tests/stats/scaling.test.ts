import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitScaling, predictScaling, type ScalingModel } from '../../src/stats/scaling.ts';
import { expectNear, oracle, SEEDED } from './support.ts';

const FIELDS = ['alpha', 'beta', 'gamma', 'rss', 'peakN', 'peakX', 'limitX'] as const;
type Expected = Partial<Record<(typeof FIELDS)[number], number | null>>;
const WORKERS = [1, 2, 4, 8];

const cases = oracle<{ model: ScalingModel; n: number[]; x: number[] }, Expected>('scaling');
test.each(cases)('$id, in any unit', ({ input, expected }) => {
  for (const unit of [1, 1e-12, 1e9]) {
    const x = input.x.map((value) => value * unit);
    const fit = fitScaling(input.model, input.n, x);
    const scale = { alpha: 1, beta: 1, peakN: 1, gamma: unit, peakX: unit, limitX: unit, rss: unit ** 2 };
    for (const field of FIELDS) {
      const value = expected[field];
      if (value !== undefined) expectNear(fit?.[field], value && value * scale[field], 1e-5);
    }
  }
});

test('it recovers the parameters of an exact curve, zeros exactly', () => {
  const loads = fc.constantFrom(WORKERS, [0.5, 1, 2, 3, 4], [16, 4, 64, 4, 32], [1, 10, 100, 1000, 10_000]);
  const share = fc.oneof(
    fc.constant(0),
    fc.integer({ min: 1, max: 900 }).map((parts) => parts / 1000),
  );
  const recovers = fc.property(loads, share, share, (n, alpha, bend) => {
    const beta = (4 * bend) / Math.max(...n) ** 2;
    const law = (load: number): number => (70 * load) / (1 + alpha * (load - 1) + beta * load * (load - 1));
    const fit = fitScaling('usl', n, n.map(law)) ?? expect.unreachable();
    expectNear(fit.alpha, alpha, 1e-4);
    expectNear(fit.beta, beta, 1e-4);
    expectNear(predictScaling(fit, 7), law(7), 1e-4);
  });
  fc.assert(recovers, SEEDED);
});

test('superlinear data gets the least-squares line through zero', () => {
  const fit = fitScaling('usl', WORKERS, [5, 11, 25, 60]);
  expect(fit).toMatchObject({ alpha: 0, beta: 0, peakN: null, peakX: null, limitX: null });
  expectNear(fit?.gamma, 607 / 85);
  expectNear(fit?.rSquared, 1 - (4371 - 607 ** 2 / 85) / (4371 - 101 ** 2 / 4));
});

test.each(['usl', 'amdahl'] as const)('flat data is wholly serial under %s', (model) => {
  expect(fitScaling(model, WORKERS, [7, 7, 7, 7])).toMatchObject({ alpha: 1, beta: 0, rSquared: 1, limitX: 7 });
});

test('data that only falls has no peak', () => {
  const falling = WORKERS.map((n) => (10 * n) / (1 + 2 * (n - 1) + 0.5 * n * (n - 1)));
  const fit = fitScaling('usl', WORKERS, falling);
  expect(fit).toMatchObject({ peakN: null, peakX: null, limitX: null });
  expectNear(fit?.alpha, 2, 1e-6);
});

test('falling data far from one worker still gets a finite fit', () => {
  const fit = fitScaling('usl', [10, 20, 40, 80], [100, 45, 20, 9]) ?? expect.unreachable();
  expectNear(predictScaling(fit, 20), 45, 0.1);
});

test('too few distinct loads, or an input that is not positive, gives no fit', () => {
  expect(fitScaling('usl', [1, 2, 2, 1], [1, 2, 2, 1])).toBeNull();
  expect(fitScaling('amdahl', [1, 2], [3, 4])?.alpha).toBeCloseTo(0.5);
  expect(fitScaling('amdahl', [0, 1, 2], [1, 2, 3])).toBeNull();
  expect(fitScaling('amdahl', [1, 2, 3], [1, 0, 3])).toBeNull();
  expect(fitScaling('amdahl', [1, 2, 3], [1, Number.NaN, 3])).toBeNull();
});
