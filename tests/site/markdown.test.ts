import { describe, expect, test } from 'vitest';
import type { Files } from '../support/hub.ts';
import { smallHub } from '../support/small-hub.ts';
import { planned } from './planned.ts';

const RATIO = '<Ratio figure="runtimes/rate" of="split_io" to="sync" />';
const CLAIM = '<Claim figure="runtimes/rate" of="split_io" is="best">';
const MARK = '(single measurements)';

const siteWith = (name: string, body: string, files: Files = {}) =>
  planned(smallHub({ [`content/${name}`]: `---\ntitle: Page\n---\n\n${body}\n`, ...files }), { base: '/perf/' });
const render = (body: string, name = 'page.mdx', files: Files = {}) => siteWith(name, body, files).page('page/');

describe('components in sentences', () => {
  test.each([
    ['alone', RATIO, ['2.0×']],
    ['on a line between two others', `It is\n${RATIO}\nas fast.\n\nNext.`, ['It is 2.0× as fast.', 'Next.']],
    ['set apart by blank lines', `One.\n\n${RATIO}\n\nTwo.`, ['One.', '2.0×', 'Two.']],
    ['two on a line', `${RATIO} ${RATIO}`, ['2.0× 2.0×']],
    [
      'around lines of their own',
      `${CLAIM}\n  It *wins* by\n  ${RATIO}\n</Claim>\nas seen.`,
      [`It wins by 2.0× ${MARK} as seen.`],
    ],
    ['around a list', `${CLAIM}\n- one\n- two\n</Claim>`, [`one two ${MARK}`]],
  ])('read as one paragraph: %s', async (_, body, paragraphs) => {
    expect((await render(body)).texts('article > p')).toEqual(paragraphs);
  });

  test('join their lines in a list and in a callout too', async () => {
    const page = await render(`- It is\n  ${RATIO}\n  as fast.\n\n<Callout type="tip">\nAbout\n${RATIO}\n</Callout>`);
    expect(page.texts('article li, .callout p')).toEqual(['It is 2.0× as fast.', 'Tip', 'About 2.0×']);
  });

  test('give way to a box in the middle of a line', async () => {
    const page = await render('Before <Callout>inside</Callout> between <div>block</div> after');
    expect(page.texts('article > :is(p, div)')).toEqual(['Before', 'Noteinside', 'between', 'block', 'after']);
  });

  test('add no link inside a link, and keep their numbers in the contents', async () => {
    const page = await render(`## Gain of ${RATIO}\n\n[${CLAIM}wins</Claim>](/studies/)`);
    expect(page.texts('article > p > *')).toEqual([`wins ${MARK}`]);
    expect(page.texts('.contents > div a')[0]).toBe('Gain of 2.0×');
  });
});

describe('Markdown', () => {
  test('has tables, tasks and footnotes', async () => {
    const page = await render(
      '| A | B |\n|---|--:|\n| a | 1 |\n\n- [x] done\n\nText[^n]\n\n[^n]: The note.',
      'page.md',
    );
    expect(page.values('.table td', 'style')).toEqual([undefined, 'text-align:right;']);
    expect(page.values('input', 'checked')).toEqual([true]);
    expect(page.texts(`${page.values('sup a', 'href')[0]}`)[0]).toContain('The note.');
  });

  test('resolves links, images, definitions and attributes under the base', async () => {
    const body = `[a](studies/runtimes.mdx#evidence) [b][ref] ![c](<my café.png>) <a href="/guides/">d</a> <img src="./my café.png" alt="e" width={8} />

[ref]: ./guides/listeners.md`;
    const site = siteWith('page.mdx', body, { 'content/my café.png': 'image', 'content/private.txt': 'unlinked' });
    const page = await site.page('page/');
    expect(page.values('article a', 'href')).toEqual([
      '/perf/studies/runtimes/#evidence',
      '/perf/guides/listeners/',
      '/perf/guides/',
    ]);
    expect(page.values('article img', 'src')).toEqual(Array(2).fill('/perf/files/my%20caf%C3%A9.png'));
    expect([...site.files.keys()].filter((path) => path.startsWith('files/'))).toEqual(['files/my café.png']);
  });

  test('keeps room for an image of known size', async () => {
    const files = {
      'content/a.svg': '<svg width="30" height="20"/>',
      'content/b.svg': '<svg viewBox="0 0 3 2"/>',
      'content/c.png': 'damaged',
    };
    const page = await render('![a](a.svg) ![b](b.svg) ![c](c.png)', 'page.md', files);
    expect(page.values('article img', 'height')).toEqual([20, undefined, undefined]);
  });

  test('keeps HTML in .md, without letting a stray tag close the layout', async () => {
    const page = await render(
      '</article></main>\n\n<p class="x" style="color: red">A &amp; B</p>\n\n<style>a > b {}</style>\n\n```js\n1\n```',
      'page.md',
    );
    expect(page.texts('article > :is(.x, style, .code)')).toEqual(['A & B', 'a > b {}', '1']);
  });

  test('keeps HTML in .mdx, with no paragraph where none may stand', async () => {
    const page = await render('<details open>\n<summary>Why</summary>\n\nBecause.\n</details>\n\n<p>\nOne\n</p>');
    expect(page.texts('details[open] > summary, details[open] > p, article > p')).toEqual(['Why', 'Because.', 'One']);
  });

  test('does not repeat a title that is also the first heading', async () => {
    expect((await render('# Page\n\nText.')).values('h1', 'id')).toEqual(['page']);
  });

  test('colours known languages for both themes, and shows the rest as typed', async () => {
    const page = await render('```YML\nkey: "<b>"\n```\n\n```constructor\n<b>x</b>\n```');
    expect(page.texts('pre')).toEqual(['key: "<b>"', '<b>x</b>']);
    expect(page.values('pre span', 'style')[0]).toMatch(/^color:light-dark\(#\w{6},#\w{6}\)$/);
    expect(page.all('pre:has(span)')).toHaveLength(1);
  });
});

test('a page with code leaves only its own parts to the compiler', async () => {
  const body = `import Box from './Box.astro';\n\n> <Box size={1 +\n> 2} label='say "a"' wide>\n>   Gain: ${RATIO}, {Math.PI}.\n>\n>   <b slot="end">End</b>\n> </Box>`;
  const site = siteWith('page.mdx', body, { 'content/Box.astro': '<slot />' });
  expect(site.files.has('page/index.html')).toBe(false);
  const parts = await site.codePages[0]?.parts();
  const html = (index: number): string => `<Fragment set:html={props.html[${index}]} />`;
  expect(parts?.mdx).toBe(
    `import Box from './Box.astro';\n\n<Fragment>\n<Box size={1 +\n2} label="say &#34;a&#34;" wide>\n${html(0)}\n{Math.PI}\n${html(1)}\n<b slot="end">\n${html(2)}\n</b>\n</Box>\n</Fragment>\n`,
  );
  expect(parts?.html).toEqual(['<p>Gain: <span class="quote">2.0×</span>, ', '.</p>', 'End']);
});
