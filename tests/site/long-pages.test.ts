import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { planExport } from '../../src/export/plan.ts';
import { loadHub } from '../../src/load/hub.ts';
import { keysOf, orderOf } from '../../src/site/client/sort/order.ts';
import { smallHub } from '../support/small-hub.ts';
import { deadLinks, planned } from './planned.ts';
import { BENCHMARKS, suiteHub } from './suite-hub.ts';

const studyWith = (body: string, figure = '{ x: runtime, y: rate_qps }'): string =>
  smallHub({
    'data/results.csv': 'runtime,rate_qps\nsync,100\nsplit_io,200\npoll,150\nring,120\n',
    'content/studies/runtimes.mdx': `---\n{ title: Runtimes, data: results, figures: { rate: ${figure} } }\n---\n\n${body}\n`,
  });

describe('160 bars with long names', () => {
  const root = suiteHub();
  const site = planned(root);

  test('answer with who leads, and fold their glance', async () => {
    const page = await site.page('studies/bars/');
    expect(page.texts('.answer')).toEqual(['library-a v1.34 (reflection) has the lowest time at every point.']);
    expect(page.all('.glance > ul > li').length).toBeLessThan(4);
    expect(page.all('.glance li')).toHaveLength(25);
  });

  test('keep whole names and all sentences in Markdown', () => {
    const markdown = planExport(evaluate(loadHub(root))).files.get('studies/bars.md')();
    expect(markdown.replaceAll('\\', '')).toContain(`| ${BENCHMARKS[7]} |`);
    expect(markdown.match(/^- /gm).length).toBeGreaterThanOrEqual(25);
    expect(markdown).not.toMatch(/<span|<wbr/);
  });
});

test("a claim's work has an item for each comparison", async () => {
  const page = await planned(studyWith('<Claim of="split_io" is="best">split_io wins</Claim>')).page(
    'studies/runtimes/',
  );
  expect(page.texts('.checks li .measured').sort()).toEqual(
    ['poll is 150', 'ring is 120', 'sync is 100'].map((other) => expect.stringContaining(other)),
  );
});

test.each([
  ['<Claim of="split_io" is="best">it is the fastest</Claim>', 'split_io: it is the fastest'],
  ['<Claim of="split_io" is="best">split_io is the fastest</Claim>', 'split_io is the fastest'],
  ['<Claim of="split_io" is="best">perfhub finds a clear winner</Claim>', 'perfhub finds a clear winner'],
  ['<Claim of="sync" is="worst">The default is the slowest</Claim>', 'The default is the slowest'],
])('away from its sentence, %s has a subject', async (claim, words) => {
  const page = await planned(studyWith(claim)).page('claims/');
  expect(page.texts('.claims li > a:first-child')).toEqual([`${words} (single measurements)`]);
});

test('in a list, a claim names its figure if the study has several', async () => {
  const site = planned(suiteHub());
  expect((await site.page('claims/')).texts('.claims .origin')).toEqual([
    (await site.page('studies/ranking/')).texts('h3')[0],
  ]);
});

test("a figure's table names its rows, whatever columns it lists", async () => {
  const site = planned(studyWith('', '{ x: runtime, y: rate_qps, columns: [rate_qps] }'));
  expect((await site.page('studies/runtimes/')).texts('.figure td:first-child')).toEqual([
    'sync',
    'split_io',
    'poll',
    'ring',
  ]);
});

test('downloads are named after their study', async () => {
  const page = await planned(smallHub()).page('studies/runtimes/');
  expect(page.values('.actions a', 'download')).toEqual(['runtimes-rate.csv', 'runtimes-rate.svg']);
});

test('an index of over 200 entries is paged, and every link arrives', async () => {
  const site = planned(studyWith('<Claim of="split_io" is="better" to="sync">split_io wins</Claim>\n\n'.repeat(205)));
  const pages = await Promise.all(['claims/', 'claims/page~2/'].map(site.page));
  expect(pages.map((page) => page.all('.claims li').length)).toEqual([200, 5]);
  expect(pages.map((page) => page.values('.pager a', 'href'))).toEqual([['/claims/page~2/'], ['/claims/']]);
  expect(await deadLinks(site, '/')).toEqual([]);
});

test.each([
  ['teal', true],
  ['rgb(11 107 203)', true],
  ['oklch(0.5 0.1 250)', true],
  ['tael', false],
  ['rgb(1 2)', false],
])('the accent %s is a colour: %s', async (accent, isColour) => {
  const root = smallHub({ 'content/hub.yaml': `title: Hub\naccent: ${accent}\n` });
  const reported = evaluate(loadHub(root)).diagnostics.filter(({ code }) => code === 'invalid-accent');
  expect(reported).toHaveLength(isColour ? 0 : 1);
  expect((await planned(root).page('')).html.includes(accent)).toBe(isColour);
});

test.each([
  [true, ['960 µs', '1.2 ms', '2 s', 'not measured']],
  [true, ['−5', '< 0.001', '0.04', '1,215', '~39k', '3.2M×']],
  [false, ['1.7× slower', '3.1× faster', '1,215× slower']],
  [false, ['v1.9.0', 'v1.10.0']],
  [false, ['1.9.0', '1.10.0']],
  [false, ['2026-01-12', '2026-02-01', '']],
])('a column sorts by what its cells mean: %s %j', (isNumeric, sorted) => {
  const cells = sorted.toReversed();
  expect(orderOf(keysOf(cells, isNumeric), 1).map((position) => cells[position])).toEqual(sorted);
});
