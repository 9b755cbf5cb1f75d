import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { describe, expect, test } from 'vitest';
import { dataTable } from '../../src/document/parts/table.ts';
import { bullets, element, paragraph, strong } from '../../src/export/elements.ts';
import { markdownOf } from '../../src/export/markdown.ts';
import { print } from '../../src/export/printer.ts';
import { textColumn } from '../../src/wording/table.ts';
import { DIALECTS, nodesIn, wordsOf } from './dialects.ts';

const LABELS = [
  'a|b',
  '<5 ms',
  '</script>',
  '{level}',
  '$1 or $2',
  '*fast* __proto__',
  '~a~ (~1k vs ~2k)',
  '[Proxy](x) ![a]',
  '&amp; &#60;',
  'C:\\dir\\',
  '# C#',
  '1. first',
  '- item',
  'import x from "y"',
  '`code`',
  'http://example.com/a_b*',
  ':::note',
];

const pageWith = (label: string): string =>
  markdownOf(
    element('div', [
      element('h2', label),
      paragraph(label),
      paragraph('a ', strong(label), ' b'),
      bullets([label]),
      print(dataTable({ columns: [textColumn('x')], rows: [{ cells: [label] }] }), {}),
      paragraph(element('img', null, { src: 'a.svg', alt: label })),
    ]),
  );

const MARKUP: Nodes['type'][] = ['emphasis', 'delete', 'inlineCode', 'code', 'blockquote', 'mdxTextExpression'];

describe.each(DIALECTS)('in %s', (_name, parse) => {
  function expectText(label: string): void {
    const tree = parse(pageWith(label));
    expect(tree.children.map(wordsOf)).toEqual([label, label, `a ${label} b`, label, `x${label}`, label]);
    expect(nodesIn(tree).filter(({ type }) => MARKUP.includes(type))).toEqual([]);
  }

  test.each(LABELS)('the label %s stays text', expectText);

  test('so does any run of punctuation', () => {
    const label = fc
      .string({ unit: fc.constantFrom(...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~a1é '), minLength: 1, maxLength: 8 })
      .map((text) => text.replace(/ +/g, ' ').trim())
      .filter(Boolean);
    fc.assert(fc.property(label, expectText), { seed: 1, numRuns: 300 });
  });
});

test('a backslash stands only where Python-Markdown removes it', () => {
  const escaped = [...LABELS.map(pageWith).join('').matchAll(/\\(.)/g)].map(([, character]) => character);
  expect(escaped.length).toBeGreaterThan(0);
  expect(escaped.filter((character) => !'\\`*_{}[]()>#+-.!'.includes(character ?? ''))).toEqual([]);
});

test('a heading has no backslash, which MkDocs would garble in its navigation', () => {
  expect(markdownOf(element('div', element('h1', 'C# {x}')))).toBe('# C&#35; &#123;x&#125;\n');
});

test('no bare dollar is left for a mathematics plugin, and ordinary names stay readable', () => {
  expect(pageWith('$1 or $2')).not.toContain('$');
  expect(markdownOf(element('div', paragraph('split_io: ~139k (~76k), 1.8×')))).toBe('split_io: ~139k (~76k), 1.8×\n');
});
