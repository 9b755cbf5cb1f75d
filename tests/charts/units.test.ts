import { expect, test } from 'vitest';
import { chartsOf } from '../../src/kinds/present.ts';
import { rounds, study } from '../engine/support.ts';
import { drawn, select, textsOf } from './parse.ts';

function chartOf(points, column: string, keys = '', yaml?: string) {
  const { figure } = study(
    rounds(points, column),
    `x: name, y: ${column}${keys}`,
    '',
    yaml ? { 'data/d.yaml': yaml } : {},
  );
  return drawn(chartsOf(figure, [figure])[0]);
}

test.each([
  ['time_ms', { a: [2172.5, 2400, 2523.4] }, ['Time (ms)', '~2400 ms 2173–2523']],
  ['time_s', { a: [0.51, 0.516, 0.86], b: [2] }, ['Time (s)', '~0.52 s 0.51–0.86', '~2 s']],
  ['time_ms', { a: [9.51, 9.62, 9.77], b: [20] }, ['Time (ms)', '~9.6 ms 9.51–9.77', '~20 ms']],
  ['time_ns', { a: [4.0e7, 4.1e7, 4.3e7], b: [33_754] }, ['Time (ms)', '~41 ms 40–43', '~0.034 ms']],
  ['rate_qps', { a: [67_095.7, 76_270, 76_380.6] }, ['~76k 67.1k–76.4k']],
  ['gain_pct', { a: [-14, -12, -9] }, ['≈ -12% -14 to -9']],
])('a value, its range and its axis share one unit: %s', (column, points, expected) => {
  const texts = textsOf(chartOf(points, column)).map((text) => text.replace(/ by name.*/, ''));
  expect(texts).toEqual(expect.arrayContaining(expected));
});

test('on a log axis that no one unit suits, ticks and values each name theirs', () => {
  const texts = textsOf(chartOf({ a: [34, 35, 36], b: [4e7] }, 'time_ns', ', scale: log'));
  expect(texts).toEqual(expect.arrayContaining(['~35 ns 34–36', '~40 ms', '100 ns', '1 ms']));
});

test('declared decimals are honoured', () => {
  const texts = textsOf(chartOf({ a: [2.8, 2.887, 2.9] }, 'ratio', '', 'columns:\n  ratio: { decimals: 3 }\n'));
  expect(texts).toContain('2.887 2.800–2.900');
});

test('one series of many bars has one colour', () => {
  const bars = select(chartOf({ a: [1], b: [2], c: [3], d: [4], e: [5] }, 'time_ms'), 'rect', 'ph-c-bar');
  expect(bars.map(({ attributes }) => attributes.class)).toEqual(Array(5).fill('ph-c-bar ph-t0'));
});
