import { expect, test } from 'vitest';
import { holm } from '../../src/stats/holm.ts';
import { oracle } from './support.ts';

test.each(oracle<{ p: number[] }, { holm: number[] }>('p-adjust'))('$id', ({ input, expected }) => {
  expect(holm(Object.freeze(input.p))).toEqual(expected.holm.map((p) => expect.closeTo(p, 12)));
});
