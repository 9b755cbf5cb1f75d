import { expect, test } from 'vitest';
import { namesOf } from '../../src/charts/names.ts';
import { fittedNames } from '../../src/charts/svg/fitted-names.ts';
import { miniChart } from '../../src/charts/svg/render.ts';
import { bars, datum, lines, series, times, wobble } from './examples.ts';
import { drawn, numberOf, select, textsOf } from './parse.ts';

const OWN = ['Encode', 'Decode', 'RoundTrip', 'Validate', 'Stream'].flatMap((verb) =>
  ['flat_message', 'nested_message', 'string_fields', 'binary_payload', 'sparse_fields'].map(
    (noun) => `${verb}/${noun}`,
  ),
);
const LONG = OWN.map((name) => `BenchmarkCodec${name}/compression=zstd/pool=on-16`);

test.each([
  [LONG, OWN, 'Names in full: BenchmarkCodec…/compression=zstd/pool=on-16'],
  [
    ['curated/01-literal/sherlock-en', 'curated/01-literal/sherlock-ru'],
    ['en', 'ru'],
    'Names in full: curated/01-literal/sherlock-…',
  ],
  [
    ['compression with a level -1', 'compression with a level -19'],
    ['-1', '-19'],
    'Names in full: compression with a level …',
  ],
  [
    ['a rather long benchmark name', 'a rather long benchmark name/fast'],
    ['name', 'name/fast'],
    'Names in full: a rather long benchmark …',
  ],
  [['encode/small', 'encode/large'], ['encode/small', 'encode/large'], ''],
])('what names share is said once: %#', (names, shorts, remark) => {
  const found = namesOf(names);
  expect([names.map(found.short), found.remark]).toEqual([shorts, remark]);
});

test('a name that must be cut keeps what differs, even in its middle', () => {
  const names = [
    'other',
    ...['lz4', 'zstd'].map((codec) => `storage/engine/default/${codec}/warm/cache/enabled/sixteen`),
  ];
  const linesOf = fittedNames(names, 130, 1);
  expect(names.map((name) => linesOf(name)[0]?.markup.match(/other|lz4|zstd/)?.[0])).toEqual(['other', 'lz4', 'zstd']);
});

test('no two names end up alike', () => {
  const names = times(5, (i) => `${'x'.repeat(60)}${i}${'y'.repeat(60)}`);
  const linesOf = fittedNames(names, 100, 1);
  expect(new Set(names.map((name) => linesOf(name)[0]?.markup)).size).toBe(5);
});

test('each point of a crowded scatter has a number beside it, and its name in the key', () => {
  const points = LONG.map((name, i) => datum(name, 50 + 40 * wobble(i + 1), { x: 50 + 40 * wobble(i + 70) }));
  const x = { title: 'Time', scale: 'linear', ticks: 'auto' } as const;
  const elements = drawn(lines([series(points)], { kind: 'scatter', x }));
  expect(textsOf(elements)).toEqual(expect.arrayContaining(OWN));
  const beside = select(elements, 'text', 'ph-c-halo').map(({ text }) => Number(text));
  expect(beside.sort((a, b) => a - b)).toEqual(times(25, (i) => i + 1));
});

test('categories whose names do not fit under a line are all in its key', () => {
  const chart = lines([series(LONG.map((name, i) => datum(name, i)))], {
    x: { title: 'Test', scale: 'category', categories: LONG },
  });
  expect(textsOf(drawn(chart))).toEqual(expect.arrayContaining(OWN));
});

const grouped = bars(
  times(8, (s) =>
    series(
      LONG.slice(0, 20).map((name, i) => datum(name, 10 * (s + 1), { subject: `${s} ${i}` })),
      `library ${s}`,
      s,
    ),
  ),
);

test('160 grouped bars take under 4,000 px, with the scale at the top, at the foot and on the way', () => {
  const elements = drawn(grouped);
  expect(numberOf(elements[0], 'height')).toBeLessThan(4000);
  expect(textsOf(elements).filter((text) => text === '0').length).toBeGreaterThan(4);
});

test('a card shows the bars that its sentence is about', () => {
  const card = miniChart(grouped, 'a', ['7 19', '6 12']);
  for (const words of ['Validate/sparse_fields', 'library 7', 'RoundTrip/string_fields', 'library 6'])
    expect(card).toContain(words);
  expect(card).not.toContain('Encode');
});
