import fc from 'fast-check';
import { select, selectAll } from 'hast-util-select';
import { toString as textOf } from 'hast-util-to-string';
import { describe, expect, test } from 'vitest';
import { figure, HIDDEN, lacksCmark, region, rendered, synced, syncIn } from './support.ts';

const SPEEDUP = '<Speedup of="ours" to="grep" />';
const AWKWARD = [
  '<!-- /perfhub -->',
  '<!-- perfhub: <Value /> -->',
  'a|b',
  'a\\|b',
  'rg -n (?-u)\\wAh',
  '*fast* __proto__',
  '[a](b) ![c]',
  '&amp; <b>',
  '`code`',
  '~a~ ~~b~~',
  '$1 or $2',
  'C:\\dir\\',
  'http://example.com/a_b*',
];
const punctuation = fc
  .string({ unit: fc.constantFrom(...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~aé '), minLength: 1, maxLength: 8 })
  .map((text) => `a${text.replace(/ +/g, ' ')}z`);
const LABELS = [...new Set([...AWKWARD, ...fc.sample(punctuation, { seed: 1, numRuns: 150 })])];
const csvOf = (labels) =>
  `tool,time_s\n${labels.map((label, at) => `"${label.replaceAll('"', '""')}",${at + 1}\n`).join('')}`;
const texts = (selector, page) => selectAll(selector, page).map(textOf);

describe.skipIf(lacksCmark)('in cmark-gfm', () => {
  test('any label stays text in its cell, and ends no region', async () => {
    const { text, root, found } = await synced(figure('show="table"'), { 'results.csv': csvOf(LABELS) });
    expect(found).toEqual([]);
    expect(texts('td:first-child', rendered(text))).toEqual(LABELS);
    expect(await syncIn(root)).toMatchObject({ found: [], stale: [] });
  });

  test('any command stays code, with no escape showing', async () => {
    const { text, root } = await synced(figure('show="table" dataset="{ columns: { tool: { code: true } } }"'), {
      'results.csv': csvOf(LABELS),
    });
    expect(texts('td:first-child code', rendered(text))).toEqual(LABELS);
    expect(await syncIn(root)).toMatchObject({ found: [], stale: [] });
  });

  test("a badge's label ends no region, in Markdown or in HTML", async () => {
    const badge = region('<Badge of="ours" label="&lt;!-&#45; /perfhub -&#45;&gt; [a]" />');
    const { text, root } = await synced(`${HIDDEN}${badge}\n\nAnd ${badge}`);
    const described = selectAll('img', rendered(text)).map(({ properties }) => properties.alt.split(':')[0]);
    expect(described).toEqual(['<!-- /perfhub --> [a]', '<!-- /perfhub --> [a]']);
    expect(await syncIn(root)).toMatchObject({ found: [], stale: [] });
  });

  test.each([
    ['a list item', `1. a\n\n   ${figure().replace('\n', '\n   ')}\n2. b`, 'ol > li:first-child'],
    ['a quote', `> ${figure().replace('\n', '\n> ')}`, 'blockquote'],
    ['HTML', `<details>\n    ${figure()}\n</details>`, 'details'],
    ['one line', figure().replace('\n', ''), ':root'],
  ])('a figure is a chart and a table within %s', async (_, readme, around) => {
    const { text, root } = await synced(readme);
    const within = around === ':root' ? rendered(text) : select(around, rendered(text));
    expect(select('img', within).properties.src).toBe('perfhub/speed.svg');
    expect(texts('td:first-child', within)).toEqual(['grep', 'ours', 'ag']);
    expect((await syncIn(root)).stale).toEqual([]);
  });

  test.each([
    ['p', `It is **${region(SPEEDUP)}** as fast.`, 'It is 12.0× as fast.'],
    ['p', `It is\n<span></span>${region(SPEEDUP)} as *fast*.`, 'It is\n12.0× as fast.'],
    ['h2', `## ${region(SPEEDUP)} as fast`, '12.0× as fast'],
    ['td', `| a |\n|---|\n| ${region(SPEEDUP)} |`, '12.0×'],
    ['li', `- ${region(SPEEDUP)} as fast`, '12.0× as fast'],
    ['p', `<p align="center">${region(SPEEDUP)}</p>`, '12.0×'],
    ['p', `So ${region('<Value of="ours" />')} and ${region('<Value of="ag" />')}.`, 'So ~2 s and ~5 s.'],
  ])('a number reads as part of its <%s> in %j', async (tag, line, expected) => {
    const { text, found } = await synced(HIDDEN + line);
    expect(found).toEqual([]);
    expect(
      texts(tag, rendered(text)).map((words) =>
        words
          .trim()
          .replaceAll('\u00a0', ' ')
          .replace(/(\d)\.0 s/g, '$1 s'),
      ),
    ).toEqual([expected]);
  });
});

test.each([
  ['kind="line" x="size" series="tool" y="time_s"', true],
  ['kind="distribution" x="tool" y="time_s" where="{ size: 1 }"', true],
  ['kind="latency" series="tool" total="time_s" where="{ size: 1 }"', true],
  ['kind="ranking" x="tool" over="size" y="time_s"', true],
  ['kind="matrix" x="tool" series="size" y="time_s"', false],
])('<Figure %s> works in a region', async (props, hasChart) => {
  const rows = [1, 2, 4].flatMap((size) =>
    [1, 2, 3, 4].map((round) => `a,${size},${size + round / 10}\nb,${size},${3 * size + round / 10}\n`),
  );
  const { text, found } = await synced(region(`<Figure id="f" data="results.csv" ${props} />`), {
    'results.csv': `tool,size,time_s\n${rows.join('')}`,
  });
  expect(found).toEqual([]);
  expect(text).toMatch(/\n\| -+/);
  expect(text.includes('](perfhub/f.svg)')).toBe(hasChart);
  expect(text).not.toMatch(/download|Shading/i);
});

test('columns line up, with wide characters too, and plain names have no escapes', async () => {
  const { text } = await synced(figure('show="table" columns="[tool, time_s]"'), {
    'results.csv': csvOf(['検索', 'C# (a_b) {x} \\w']),
  });
  expect(
    text
      .split('\n')
      .slice(4, 6)
      .map((line) => line.split('|')[1]),
  ).toEqual([' 検索            ', ' C# (a_b) {x} \\w ']);
});
