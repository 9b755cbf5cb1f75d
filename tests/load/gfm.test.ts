import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../src/load/markdown.ts';

const WHOLE_GFM = { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] };
const PIECES = [
  ...['a', 'a.org', ' ', '\n', '\n\n', '*', '~~', '- [x] ', '[^n]', '[', ']', '> '],
  ...['HTTP://', 'https\\://', 'http&colon;//', 'www.', 'ww&#119;.', 'b@', 'b&commat;', 'mailto:'],
  ...['|', '\n-|-\n', '\n:-\n', '\n--:\n', '\n--\n', ':'],
];

test('a text gives the same tree as with all of GitHub’s extensions', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }), (pieces) => {
      const text = pieces.join('');
      expect(parseMarkdown(text)).toEqual(fromMarkdown(text, WHOLE_GFM));
    }),
    { seed: 1, numRuns: 600 },
  );
});
