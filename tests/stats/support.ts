import { readFileSync } from 'node:fs';
import { randomNormal } from 'd3-random';
import fc from 'fast-check';
import { expect } from 'vitest';
import { seededRandom } from '../../src/stats/random.ts';

/** Reference values from R and SciPy; the README beside them has the definitions. */
export function oracle<Input, Expected>(topic: string): { id: string; input: Input; expected: Expected }[] {
  return JSON.parse(readFileSync(new URL(`../fixtures/oracles/${topic}.json`, import.meta.url), 'utf8')).cases;
}

/** Within a relative tolerance. Zero and null must be met exactly. */
export function expectNear(actual: number | null | undefined, expected: number | null, tolerance = 1e-9): void {
  if (expected === null || expected === 0) expect(actual).toBe(expected);
  else expect(Math.abs((actual ?? Number.NaN) / expected - 1), `${actual} for ${expected}`).toBeLessThan(tolerance);
}

export const SEEDED = { seed: 1, numRuns: 100 };

export function sample(minLength: number, maxLength: number, largest: number): fc.Arbitrary<number[]> {
  return fc.array(fc.integer({ min: 1, max: largest }), { minLength, maxLength, size: 'max' });
}

export function series(length: number, value: (index: number) => number): number[] {
  return Array.from({ length }, (_, index) => value(index));
}

export function generators(seed: number): { uniform: () => number; normal: () => number } {
  const uniform = seededRandom(seed);
  return { uniform, normal: randomNormal.source(uniform)() };
}

/** The share of trials in which the event happens. */
export function rate(trials: number, event: () => boolean): number {
  return series(trials, () => Number(event())).filter(Boolean).length / trials;
}
