import { expect, test } from 'vitest';
import { boundedMemo } from '../../src/stats/memo.ts';

test('a full cache forgets the entry least recently used', () => {
  const remembered = boundedMemo<string, number>(2);
  let computed = 0;
  expect([...'abacab'].map((key) => remembered(key, () => ++computed))).toEqual([1, 2, 1, 3, 1, 4]);
});
