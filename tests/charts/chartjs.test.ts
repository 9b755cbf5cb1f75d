import { BasicPlatform, Chart as ChartJs, registerables } from 'chart.js';
import { expect, test } from 'vitest';
import type { Chart } from '../../src/charts/chart.ts';
import { chartJsConfig, suitsCanvas, tipsOf } from '../../src/charts/chartjs.ts';
import { THEMES } from '../../src/charts/palette.ts';
import { bars, barsOf, datum, EXAMPLES, lineOf, lines, log, series, spread, times } from './examples.ts';
import { example } from './parse.ts';

ChartJs.register(...registerables);

/** Lays a chart out with Chart.js itself, on a canvas that only records what is drawn. */
function laidOut(chart: Chart) {
  const calls: [name: string, ...values: unknown[]][] = [];
  const canvas = { width: 600, height: 400, getContext: () => context };
  const known = { canvas, measureText: (text: string) => ({ width: text.length * 7 }) };
  const context: object = new Proxy(known, {
    get: (target, name) =>
      Reflect.get(target, name) ?? ((...values: unknown[]) => calls.push([String(name), ...values])),
  });
  const config = { ...chartJsConfig(chart, THEMES.light), platform: BasicPlatform };
  return { instance: new ChartJs(canvas as unknown as HTMLCanvasElement, config), calls };
}

test('bars start at zero, and whiskers end at the range', () => {
  const { instance, calls } = laidOut(bars([series([datum('a', 1000, spread(900, 1100)), datum('b', 990)])]));
  const { x } = instance.scales;
  const y = instance.getDatasetMeta(0).data[0]?.y;
  expect(x?.min).toBe(0);
  expect(x?.max).toBeGreaterThanOrEqual(1100);
  expect(calls).toContainEqual(['lineTo', x?.getPixelForValue(900), y]);
  expect(calls).toContainEqual(['lineTo', x?.getPixelForValue(1100), y]);
});

test('a tooltip gives the value, the loss, the range and the rounds', () => {
  const rest = { ...spread(5, 7), n: 3, rounds: [5, 6, 7], note: '98% lost' };
  expect(tipsOf(bars([series([datum('sync', 6, rest)])]))(0, 0)).toMatchObject({
    title: 'sync',
    lines: ['6 (98% lost)', 'range 5.0–7.0', '3 rounds: 5, 6, 7'],
  });
});

test('a log axis has dots, with zero on a tick of its own', () => {
  const { instance } = laidOut(barsOf([0, 1, 1000], log));
  const { x } = instance.scales;
  expect(instance.getDatasetMeta(0).type).toBe('line');
  expect(x?.ticks.map(({ label }) => label).slice(0, 2)).toEqual(['≤ 0', '1']);
  expect(instance.getDatasetMeta(0).data[0]?.x).toBeCloseTo(x?.getPixelForTick(0) ?? -1);
});

test('a line is cut at a gap and at a break', () => {
  const chart = lineOf([1, null, 3, 4, 5], { rules: [{ role: 'break', x: 5, label: 'host changed' }] });
  const { data } = chartJsConfig(chart, THEMES.light).data.datasets[0] ?? {};
  expect(data).toMatchObject([1, null, 3, 4, null, 5].map((y) => ({ y })));
});

test('the ideal line does not stretch the axis', () => {
  expect(laidOut(example(EXAMPLES, 'scaling')).instance.scales.y?.max).toBeLessThan(300_000);
});

test('on a log axis each series has a lane of its own in a row', () => {
  const two = ['a', 'b'].map((name, colour) => ({ name, colour, data: [datum('row', 10)] }));
  const { instance } = laidOut(bars(two, log));
  const [a = 0, b = 0] = [0, 1].map((dataset) => instance.getDatasetMeta(dataset).data[0]?.y);
  expect(b - a).toBeGreaterThan(12);
  expect((a + b) / 2).toBeCloseTo(instance.scales.y?.getPixelForValue(0) ?? -1);
});

test('long names that differ only at their ends can still be told apart', () => {
  const names = ['on', 'off'].map((end) => `${'very_long_name_'.repeat(9)}${end}`);
  const { instance } = laidOut(bars([series(names.map((name) => datum(name, 1)))]));
  expect(instance.scales.y?.ticks.map(({ label }) => label?.at(-1)?.split('_').at(-1))).toEqual(['on', 'off']);
});

const scatterOf = (places: number[], rest = {}, name = 'codec') =>
  lines([series(places.map((x, index) => datum(`${name} ${index}`, 10 + index, { x })))], {
    kind: 'scatter',
    x: { title: 'Recall', scale: 'linear', ticks: 'auto' },
    ...rest,
  });

test("a front's x axis does not reach for zero", () => {
  const { x } = laidOut(scatterOf([0.48, 0.9, 0.99], { frontier: true })).instance.scales;
  expect([x?.min, x?.max]).toEqual([0.4, 1]);
});

test('a chart with more names than a canvas has room for is left to the SVG', () => {
  const places = (count: number) => times(count, (index) => index);
  const byName = (categories: string[]) =>
    lines([series(categories.map((name) => datum(name, 1)))], { x: { title: 'Test', scale: 'category', categories } });
  const long = ['serialize a deeply nested message', 'validate fields that are optional'];
  expect([scatterOf(places(4)), byName(['get', 'put'])].map(suitsCanvas)).toEqual([true, true]);
  expect([scatterOf(places(25)), byName(places(25).map(String)), byName(long)].map(suitsCanvas)).toEqual([
    false,
    false,
    false,
  ]);
});

test("a caption at the right edge ends at its own point, and not at a neighbour's", () => {
  const { instance, calls } = laidOut(scatterOf([10, 100]));
  const [, , left] = calls.find(([name, text]) => name === 'fillText' && text === 'codec 1') ?? [];
  expect(Number(left) + 'codec 1'.length * 7).toBeCloseTo(instance.getDatasetMeta(0).data[1]?.x ?? 0);
});
