import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { XYChart } from '../../src/charts/chart.ts';
import { chartJsConfig } from '../../src/charts/chartjs.ts';
import { legendItemsOf, without } from '../../src/charts/legend.ts';
import { THEMES } from '../../src/charts/palette.ts';
import { inlineChart } from '../../src/charts/svg/render.ts';
import { timeTicks } from '../../src/charts/time.ts';
import { band, bandsOf, COMPOSED, dayOf, panelsOf, timelines } from './composed.ts';
import { at, barsOf, lineOf, lines, series, times } from './examples.ts';
import { drawn, type Element, example, labelled, numberOf, select, stretchesIn, textsOf } from './parse.ts';

/** The plot's own lines, without the legend's. */
const plotted = (elements: Element[]): Element[] =>
  select(elements, 'path', 'ph-c-line').filter(({ attributes }) => !attributes.d?.includes('H'));

test('the marks of all bands stand on one scale', () => {
  const elements = drawn(
    bandsOf([
      band('a', 30, [{ type: 'bar', x: [20, 40], look: 'box' }]),
      band('b', 70, [
        { type: 'rule', from: [0, 0], to: [100, 0] },
        { type: 'dot', points: [[70, 0]] },
      ]),
    ]),
  );
  const [box] = select(elements, 'rect', 'ph-c-box');
  expect([numberOf(box, 'x'), numberOf(box, 'width')]).toEqual([20, 20]);
  expect(numberOf(select(elements, 'circle')[0], 'cx')).toBe(70);
});

describe('a front', () => {
  const x = { title: 'Recall', scale: 'linear', ticks: 'auto' } as const;
  const points = [at(0.9, 50), at(0.5, 100), at(0.7, 20, { beaten: true }), at(1, 10)];
  const front = lines([series(points, 'a'), series([at(0.4, 5)], 'b', 1)], { kind: 'scatter', frontier: true, x });
  const ranged: XYChart = { ...front, x: { ...x, range: [0.6, 1] } };

  test('joins its points in the order of x, and leaves the beaten ones faint', () => {
    const elements = drawn(front);
    const xs = stretchesIn(plotted(elements)[0])
      .flat()
      .map(([across]) => across);
    expect(xs).toHaveLength(3);
    expect(xs).toEqual(xs.toSorted((a, b) => a - b));
    expect(select(elements, 'circle', 'ph-c-faint').filter(({ classes }) => classes.includes('ph-t0'))).toHaveLength(1);
    const { datasets } = chartJsConfig(front, THEMES.light).data;
    expect(datasets[0]?.data).toMatchObject([{ x: 0.5 }, { x: 0.9 }, { x: 1 }]);
    expect(datasets[2]).toMatchObject({ data: [{ x: 0.7 }], showLine: false });
  });

  test('is cut at the range of x, and says what lies outside', () => {
    const elements = drawn(ranged);
    expect(stretchesIn(plotted(elements)[0])[0]?.[0]?.[0]).toBe(0);
    expect(textsOf(elements)).toContain('Outside the range of Recall: 2 points below 0.6. That is all of b.');
    expect(chartJsConfig(ranged, THEMES.light).options?.scales?.x).toMatchObject({ min: 0.6, max: 1 });
  });
});

test('what is highlighted has the accent colour, and is drawn over the rest', () => {
  const colours = plotted(drawn(example(COMPOSED, 'ranged fronts'))).map(({ classes }) => classes.at(-1));
  expect(colours).toEqual(['ph-c-muted', 'ph-c-accent']);
});

test.each([
  [dayOf(0), dayOf(1200), '2025, 2026, 2027, 2028'],
  [dayOf(0), dayOf(100), 'Jan 2025, Feb 2025, Mar 2025, Apr 2025'],
  [dayOf(-1), dayOf(2), '31 Dec 2024, 1 Jan 2025, 2 Jan, 3 Jan'],
  [dayOf(0.5), dayOf(1.25), '1 Jan 2025 12:00, 18:00, 2 Jan, 06:00'],
  [dayOf(3), dayOf(3), '4 Jan 2025'],
])('a time axis from %d to %d reads %s', (low, high, expected) => {
  expect(
    timeTicks(low, high, 3)
      .map(([, text]) => text)
      .join(', '),
  ).toBe(expected);
});

describe('panels', () => {
  const two = [barsOf([10, 25]), barsOf([1000, 50])];
  const lengths = (elements: Element[]): number[] =>
    select(elements, 'rect', 'ph-c-bar').map((bar) => numberOf(bar, 'width'));

  test('on a shared scale give a value the same length in each', () => {
    const elements = drawn(panelsOf(two));
    expect(lengths(elements)).toEqual([1, 2.5, 100, 5]);
    const [, first, second] = select(elements, 'svg')
      .slice(1)
      .map((plot) => numberOf(plot, 'width'));
    expect(first).toBe(second);
    expect(textsOf(elements).filter((text) => text.includes('Achieved QPS'))).toHaveLength(1);
  });

  test('on free scales each fill theirs, and say so', () => {
    const elements = drawn(panelsOf(two, 'free'));
    expect(lengths(elements)).toEqual([40, 100, 100, 5]);
    expect(textsOf(elements)).toContain('Each panel has its own scale.');
  });

  test('name their own units where those differ', () => {
    const panels = ['ms', 's'].map((unit) => lineOf([1, 2], { value: { title: `Time (${unit})`, scale: 'linear' } }));
    expect(textsOf(drawn(panelsOf(panels, 'free'))).join()).toMatch(/Time \(ms\).*Time \(s\)/);
  });

  test('have one legend, which hides a series in all', () => {
    const chart = example(COMPOSED, 'line panels');
    expect(textsOf(drawn(chart)).filter((text) => text === 'flat')).toHaveLength(1);
    expect(legendItemsOf(without(chart, ['flat']) ?? chart).map(({ name }) => name)).toEqual(['tree']);
  });
});

describe('timelines', () => {
  const [panel] = timelines(1, 1).panels;
  const withPanel = (runs: number, own: object) => timelines(0, runs, { panels: panel ? [{ ...panel, ...own }] : [] });

  test('keep the one spike and the one dip among thousands of runs', () => {
    const values = times(5000, (run) => (run === 1234 ? 100 : run === 4321 ? 0 : 50));
    const ys = stretchesIn(plotted(drawn(withPanel(5000, { series: [{ name: null, colour: 0, values }] })))[0])
      .flat()
      .map(([, y]) => y);
    expect(ys.length).toBeLessThan(500);
    expect([Math.min(...ys), Math.max(...ys)]).toEqual([0, 140]);
  });

  test('link their steps, but only to the web', () => {
    const rules = ['https://example.com/a', 'javascript:alert(1)'].map((href, run) => ({
      role: 'step',
      x: dayOf(run),
      label: 'up',
      href,
    }));
    const html = inlineChart(withPanel(3, { rules }), 'a');
    expect(html.match(/<a [^>]*>[^<]*/g)).toEqual(['<a href="https://example.com/a">(1) up']);
    expect(labelled(drawn(withPanel(3, { rules })), '(2) up')).toBeDefined();
  });

  test('take under 250 bytes each, gzipped, for 1,000 noisy runs', () => {
    expect(gzipSync(inlineChart(timelines(200, 1000), 'a')).length).toBeLessThan(200 * 250);
  });
});
