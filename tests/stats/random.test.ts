import { expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../src/stats/random.ts';
import { series } from './support.ts';

test('a seed fixes the sequence', () => {
  expect(series(5, seededRandom(3))).toEqual(series(5, seededRandom(3)));
  expect(series(5, seededRandom(3))).not.toEqual(series(5, seededRandom(4)));
});

test('over neighbouring seeds, every order is about as likely', () => {
  const items = Object.freeze(['a', 'b', 'c']);
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 600; seed++) {
    const order = shuffled(items, seededRandom(seed)).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([...counts.keys()].sort()).toEqual(['abc', 'acb', 'bac', 'bca', 'cab', 'cba']);
  expect(Math.min(...counts.values())).toBeGreaterThan(70);
});
