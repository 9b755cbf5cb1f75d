import { expect, test } from 'vitest';
import type { StackChart } from '../../src/charts/chart.ts';
import { legendItemsOf, without } from '../../src/charts/legend.ts';
import { datum, lineOf } from './examples.ts';

const fitted = lineOf([], {
  series: ['a', 'b'].map((name, colour) => ({ name, colour, data: [datum('1', 1, { x: 1 })] })),
  curves: [0, 1].map((colour) => ({ role: 'fit', label: 'USL fit', colour, points: [] })),
});

test('curves of one name share a switch', () => {
  expect(legendItemsOf(fitted).map(({ name }) => name)).toEqual(['a', 'b', 'USL fit']);
  expect(without(fitted, ['USL fit'])).toMatchObject({ series: [{}, {}], curves: [] });
});

test('a series takes its curves with it, the others keep their colours, and a note says so', () => {
  const rest = without(fitted, ['a', 'nobody']);
  expect(rest).toMatchObject({ series: [{ name: 'b', colour: 1 }], curves: [{ colour: 1 }] });
  expect(rest?.notes.at(-1)).toBe('Not shown: a.');
  expect(without(fitted, ['a', 'b'])).toBeNull();
});

test("a stack's values stay with their parts", () => {
  const stack: StackChart = {
    kind: 'stack',
    title: '',
    description: '',
    notes: [],
    value: { title: '', scale: 'linear' },
    parts: ['disk', 'reply'].map((name, colour) => ({ name, colour })),
    bars: [{ label: 'Tail', text: '3', parts: [1, 2].map((value) => ({ value, text: '' })) }],
  };
  expect(without(stack, ['disk'])).toMatchObject({ parts: [{ name: 'reply' }], bars: [{ parts: [{ value: 2 }] }] });
});
