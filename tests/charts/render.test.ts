import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Chart } from '../../src/charts/chart.ts';
import { chartJsConfig } from '../../src/charts/chartjs.ts';
import { THEMES } from '../../src/charts/palette.ts';
import { inlineChart, miniChart, standaloneChart } from '../../src/charts/svg/render.ts';
import { COMPOSED } from './composed.ts';
import { bars, barsOf, datum, EXAMPLES, HOSTILE, lineOf, lines, series, stack } from './examples.ts';
import { drawn, example, parse, select, textsOf } from './parse.ts';

const asXml = (html: string): string => html.replace(' hidden>', '>').replaceAll('<br>', '<br/>');
const drawings = (chart: Chart): string[] => [inlineChart(chart, 'a'), miniChart(chart, 'a'), standaloneChart(chart)];

function expectSound(chart: Chart): void {
  for (const markup of drawings(chart)) {
    expect(markup).not.toMatch(/NaN|Infinity|undefined|(width|height)="-/);
    const elements = parse(asXml(markup));
    expect(select(elements, 'script')).toEqual([]);
    const places = elements.flatMap(({ attributes }) =>
      Object.values(attributes).filter((value) => /^\S+%$/.test(value)),
    );
    expect(places.map(Number.parseFloat).filter((place) => place < -1 || place > 106)).toEqual([]);
  }
}

test.each(Object.entries({ ...EXAMPLES, ...COMPOSED }))(
  '%s: well formed, inside the plot, and the same every time',
  (_, chart) => {
    const before = structuredClone(chart);
    expectSound(chart);
    expect(drawings(before)).toEqual(drawings(chart));
    expect(chart).toEqual(before);
  },
);

test('any numbers and any labels draw', () => {
  const number = fc.oneof(fc.integer({ min: -3, max: 9 }), fc.double({ min: -1e300, max: 1e300, noNaN: true }));
  const label = fc.string({ unit: 'binary', maxLength: 40 });
  const data = fc.array(
    fc
      .tuple(label, number, fc.option(number), fc.array(number, { maxLength: 3 }), fc.option(label))
      .map(([name, x, value, rounds, note]) =>
        datum(name, value, {
          x,
          rounds,
          note,
          spread: rounds.length ? { low: Math.min(...rounds), high: Math.max(...rounds), text: name } : null,
        }),
      ),
    { maxLength: 6 },
  );
  const scales = fc.constantFrom('linear' as const, 'log' as const);
  fc.assert(
    fc.property(fc.array(data, { maxLength: 3 }), scales, scales, fc.boolean(), (lists, scale, xScale, isSet) => {
      const all = lists.map((list, colour) => series(list, list[0]?.label, colour));
      const value = { title: 'y', scale };
      const x = { title: 'x', scale: xScale, ticks: isSet ? 'data' : 'auto' } as const;
      const parts = lists.map((list): [string, number[]] => [
        'bar',
        [0, 1].map((i) => Math.round(list[i]?.x ?? 0) % 1e9),
      ]);
      for (const chart of [bars(all, { value }), lines(all, { value, x }), stack(['a', 'b'], parts)]) {
        expectSound(chart);
        expect(chartJsConfig(chart, THEMES.light).data.datasets).toHaveLength(chart.kind === 'stack' ? 2 : all.length);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a value that is no number is a gap', () => {
  for (const chart of [barsOf([1, Number.NaN, 1 / 0]), lineOf([1, Number.NaN, 1 / 0])]) {
    expectSound(chart);
    expect(textsOf(drawn(chart)).filter((text) => text === 'not measured')).toHaveLength(2);
  }
});

test('labels read back as typed, with a stand-in for what XML cannot hold', () => {
  const labels = ['</script>', '"&amp;\' ]]>', '=1+1', '__proto__', '同期 🚀'];
  const texts = textsOf(drawn(bars([series([...labels, 'a\u0000\ud800b'].map((label) => datum(label, 1)))])));
  expect(texts).toEqual(expect.arrayContaining([...labels, 'a\ufffd\ufffdb']));
});

test('each drawing has a name and a description', () => {
  const chart = example(EXAMPLES, 'two bars');
  const elements = parse(asXml(inlineChart(chart, 'a')));
  const about = select(elements, 'span')[0];
  expect(about?.text).toBe('Queries answered each second.');
  const name = { role: 'img', 'aria-label': 'Fast upstream', 'aria-describedby': about?.attributes.id };
  expect(select(elements, 'svg').map(({ attributes }) => attributes)).toMatchObject([name, name]);
  expect(drawn(chart).slice(1, 3)).toMatchObject([
    { name: 'title', text: 'Fast upstream' },
    { name: 'desc', text: 'Queries answered each second.' },
  ]);
});

test('ids are unique on a page, and every reference finds one', () => {
  const chart = example(EXAMPLES, 'stack');
  const page = ['C', 'C++', 'C#', 'C-mini', ...HOSTILE]
    .map((id) => inlineChart(chart, id) + miniChart(chart, id))
    .join('');
  const ids = [...page.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining([...page.matchAll(/url\(#([^)]*)\)/g)].map(([, id]) => id)));
});

test('the two charts of a study take under 3 kB gzipped', () => {
  const page = ['bars with a loss and a gap', 'scaling'].map((name) => inlineChart(example(EXAMPLES, name), name));
  expect(gzipSync(page.join('')).length).toBeLessThan(3000);
});
