import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inlineChart } from '../../src/charts/svg/render.ts';
import { at, EXAMPLES, lineOf, lines, log, series, spread, times } from './examples.ts';
import { drawn, type Element, example, labelled, numberOf, select, stretchesIn, textsOf } from './parse.ts';

/** The plot's own lines come after the legend's. */
const plotted = (elements: Element[]): Element[] =>
  select(elements, 'path', 'ph-c-line').filter(({ attributes }) => !attributes.d?.includes('H'));
const heightOf = (elements: Element[]): number =>
  numberOf(
    select(elements, 'svg').find(({ attributes }) => attributes.preserveAspectRatio),
    'height',
  );
const shares = (elements: Element[], ys: number[]): number[] =>
  ys.map((y) => Number((1 - y / heightOf(elements)).toFixed(2)));

test('points, their line and their whiskers stand at their values', () => {
  const elements = drawn(lines([series([at(1, 25), at(2, 50, spread(40, 75)), at(4, 100)])]));
  const markers = select(elements, 'circle');
  expect(
    shares(
      elements,
      markers.map((marker) => numberOf(marker, 'cy')),
    ),
  ).toEqual([0.25, 0.5, 1]);
  expect(
    shares(
      elements,
      stretchesIn(plotted(elements)[0])
        .flat()
        .map(([, y]) => y),
    ),
  ).toEqual([0.25, 0.5, 1]);
  const [one = 0, two = 0, four = 0] = markers.map((marker) => numberOf(marker, 'cx'));
  expect((four - two) / (two - one)).toBeCloseTo(2, 2);
  expect(numberOf(labelled(elements, '4'), 'x')).toBe(four);

  const index = elements.findIndex(({ attributes }) => attributes.d?.startsWith('M-4 0h8'));
  const top = numberOf(elements[index - 1], 'y');
  const length = Number(/v([\d.]+)/.exec(elements[index]?.attributes.d ?? '')?.[1]);
  expect(shares(elements, [top, top + length])).toEqual([0.75, 0.4]);
});

test('a line is cut at a missing value and at a break, but not at a step', () => {
  const cuts = (...given: Parameters<typeof lineOf>): number[] =>
    stretchesIn(plotted(drawn(lineOf(...given)))[0]).map((stretch) => stretch.length);
  expect(cuts([1, 2, null, 4, 5, 6])).toEqual([2, 3]);
  expect(cuts([1, 2, 3, 4, 5], { rules: [{ role: 'break', x: 3, label: 'host' }] })).toEqual([2, 3]);
  expect(cuts([1, 2, 3, 4, 5], { rules: [{ role: 'break', x: 3.5, label: 'host' }] })).toEqual([3, 2]);
  expect(cuts([1, 2, 3, 4, 5], { rules: [{ role: 'step', x: 3, label: 'up' }] })).toEqual([5]);
});

test('a gap or a loss is said even where no label fits', () => {
  expect(textsOf(drawn(example(EXAMPLES, 'twelve lines')))).toContain('uring at 8: not measured');
  const crowded = lines([series(times(500, (i) => at(i, 10, { note: i === 77 ? '40% lost' : null })))]);
  expect(textsOf(drawn(crowded))).toContain('at 77: 40% lost');
  const unplaced = lines([series([at(1, 5), at(2, 6, { x: null })])]);
  expect(textsOf(drawn(unplaced))).toContain('at 2: Workers not measured');
});

test('the ideal line is clipped, and every curve has its own dash and key', () => {
  const elements = drawn(example(EXAMPLES, 'scaling'));
  const curves = plotted(elements);
  expect(new Set(curves.map(({ attributes }) => attributes['stroke-dasharray'])).size).toBe(3);
  expect(textsOf(elements)).toEqual(expect.arrayContaining(['USL fit', 'Extrapolation', 'Ideal scaling']));
  expect(
    Math.min(
      ...stretchesIn(curves[2])
        .flat()
        .map(([, y]) => y),
    ),
  ).toBeCloseTo(0);
  // Ideal scaling reaches 640k; the best point, at 197k, would sit at 0.31 of that.
  expect(shares(elements, [numberOf(select(elements, 'circle').at(-1), 'cy')])[0]).toBeGreaterThan(0.7);
});

test('each further nine takes the same width on the tail axis', () => {
  const elements = drawn(example(EXAMPLES, 'tail'));
  const [p50 = 0, p90 = 0, p99 = 0, p999 = 0, p9999 = 0] = ['p50', 'p90', 'p99', 'p99.9', 'p99.99'].map((tick) =>
    numberOf(labelled(elements, tick), 'x'),
  );
  expect(p999 - p99).toBeCloseTo(p99 - p90, 1);
  expect(p9999 - p999).toBeCloseTo(p99 - p90, 1);
  expect((p90 - p50) / (p99 - p90)).toBeCloseTo(Math.log10(5), 2);
  expect(new Set(plotted(elements).map(({ attributes }) => attributes['stroke-dasharray'])).size).toBe(5);
});

test('a difference of under 1% does not fill the chart', () => {
  const elements = drawn(lineOf([1000, 1004, 998]));
  const heights = shares(
    elements,
    select(elements, 'circle').map((marker) => numberOf(marker, 'cy')),
  );
  expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.05);
});

test('zero on a log axis is marked off the scale', () => {
  expect(textsOf(drawn(lineOf([1, 0, 100], log)))).toEqual(expect.arrayContaining(['≤ 0', 'off the scale', '0']));
});

test('a long line stays small and keeps its one spike', () => {
  const chart = lineOf(times(20_000, (i) => (i === 12_345 ? 100 : 10 + Math.sin(i))));
  const elements = drawn(chart);
  expect(
    Math.min(
      ...stretchesIn(plotted(elements)[0])
        .flat()
        .map(([, y]) => y),
    ),
  ).toBeCloseTo(0);
  expect(select(elements, 'circle')).toHaveLength(1);
  expect(gzipSync(inlineChart(chart, 'a')).length).toBeLessThan(3000);
});

test('every point of a small scatter is named', () => {
  const names = 'sync split_io uring epoll kqueue threads fibers actors select poll aio green'.split(' ');
  expect(textsOf(drawn(example(EXAMPLES, 'scatter')))).toEqual(expect.arrayContaining(names));
});
