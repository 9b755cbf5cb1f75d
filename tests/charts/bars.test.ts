import { describe, expect, test } from 'vitest';
import { miniChart } from '../../src/charts/svg/render.ts';
import { bars, barsOf, datum, EXAMPLES, log, series, spread, stack, times } from './examples.ts';
import { drawn, type Element, example, labelled, numberOf, select, textsOf } from './parse.ts';

const extents = (rects: Element[]): number[][] => rects.map((bar) => [numberOf(bar, 'x'), numberOf(bar, 'width')]);
const barsIn = (elements: Element[]): number[][] => extents(select(elements, 'rect', 'ph-c-bar'));

describe('bars', () => {
  test('start at zero and are as long as their values, however close those are', () => {
    expect(barsIn(drawn(barsOf([1000, 990, 250])))).toEqual([
      [0, 100],
      [0, 99],
      [0, 25],
    ]);
  });

  test('stand where the ticks say', () => {
    const elements = drawn(barsOf([60_000, 110_000]));
    expect(barsIn(elements)[0]?.[1]).toBe(
      numberOf(
        select(elements, 'text').findLast(({ text }) => text === '60k'),
        'x',
      ),
    );
  });

  test('run left from zero when negative', () => {
    expect(barsIn(drawn(barsOf([-25, 0, 75])))).toEqual([
      [0, 25],
      [25, 0],
      [25, 75],
    ]);
  });

  test('stay visible when tiny', () => {
    expect(barsIn(drawn(barsOf([1e-9, 1e12])))[0]).toEqual([0, 0.3]);
  });

  test('show the range and the rounds on the same scale', () => {
    const elements = drawn(bars([series([datum('a', 150, { ...spread(100, 200), rounds: [200, 100, 150] })])]));
    const ends = (ink: string): number[] =>
      select(elements, 'line', ink)
        .slice(0, 1)
        .flatMap((arm) => [numberOf(arm, 'x1'), numberOf(arm, 'x2')]);
    // Over the bar the whisker has the page's colour, and the rounds lie beneath both.
    expect([ends('ph-c-surface'), ends('ph-c-text')]).toEqual([
      [75, 50],
      [75, 100],
    ]);
    const rounds = select(elements, 'circle', 'ph-c-sample');
    const [bar] = select(elements, 'rect', 'ph-c-bar');
    expect(rounds.map((round) => numberOf(round, 'cx'))).toEqual([50, 75, 100]);
    expect(numberOf(rounds[0], 'cy') - numberOf(rounds[0], 'r')).toBeGreaterThan(
      numberOf(bar, 'y') + numberOf(bar, 'height'),
    );
    expect(barsIn(elements)).toEqual([[0, 75]]);
    expect(textsOf(elements)).toContain('150 100.0–200.0');
  });

  test('print the loss beside the value, the reason for a gap, and which way is better', () => {
    const chart = example(EXAMPLES, 'bars with a loss and a gap');
    const elements = drawn(chart);
    expect(barsIn(elements)).toHaveLength(2);
    expect(textsOf(elements)).toEqual(expect.arrayContaining(['~6 QPS 98% lost 5.1–6.2', 'not measured']));
    expect(textsOf(elements).join()).toContain('higher is better');
    expect(miniChart(chart, 'a')).toContain('98% lost');
  });

  test('name their series, so that colour is not needed', () => {
    const texts = textsOf(drawn(example(EXAMPLES, 'grouped bars')));
    expect(texts.filter((text) => text === 'split_io')).toHaveLength(3);
  });

  test('keep the ends of long labels that differ only there', () => {
    const texts = textsOf(drawn(bars([series(['one', 'two'].map((end) => datum(`${'x'.repeat(300)}/${end}`, 1)))])));
    expect(texts).toEqual(expect.arrayContaining(['one', 'two']));
  });

  test('say how many a card leaves out', () => {
    expect(miniChart(barsOf(times(200, (i) => i)), 'a')).toContain('and 194 more');
  });
});

describe('a log axis', () => {
  test('has dots, equally far apart for equal ratios', () => {
    const elements = drawn(barsOf([1, 10, 100], log));
    expect(barsIn(elements)).toEqual([]);
    expect(select(elements, 'circle').map((dot) => numberOf(dot, 'cx'))).toEqual([0, 50, 100]);
  });

  test('keeps zero and negatives, apart from every value on the scale', () => {
    const elements = drawn(barsOf([0, -2, 1, 100], log));
    expect(textsOf(elements)).toEqual(expect.arrayContaining(['0 off the scale', '-2 off the scale']));
    expect(numberOf(labelled(elements, '≤ 0'), 'x')).toBe(0);
    expect(numberOf(select(elements, 'circle')[0], 'cx')).toBeGreaterThan(10);
  });
});

describe('stacks', () => {
  const partsIn = (elements: Element[]): number[][] =>
    extents(select(elements, 'rect').filter(({ attributes }) => attributes.fill && attributes.width?.endsWith('%')));

  test('lay their parts end to end, all bars on one scale', () => {
    const elements = drawn(
      stack(
        ['send', 'wait'],
        [
          ['typical', [10, 30]],
          ['slow', [50, 150]],
        ],
      ),
    );
    expect(partsIn(elements)).toEqual([
      [0, 5],
      [5, 15],
      [0, 25],
      [25, 75],
    ]);
    expect(textsOf(elements)).toEqual(expect.arrayContaining(['send', 'wait', '10 µs (25%)', '200 µs']));
  });

  test('put a negative part left of zero, over no other', () => {
    expect(partsIn(drawn(stack(['a', 'b', 'c'], [['x', [50, -20, 30]]])))).toEqual([
      [20, 50],
      [0, 20],
      [70, 30],
    ]);
  });
});
