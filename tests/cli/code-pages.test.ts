import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readText, snapshotOf, tempFolder } from '../support/hub.ts';
import { CODE_PAGE, STUDY, smallHub } from '../support/small-hub.ts';

describe('pages with code, in a hub that has no node_modules', () => {
  test('get their components and images, the same wherever the hub lies, and leave no litter', async () => {
    const [first, second] = [smallHub(CODE_PAGE), smallHub(CODE_PAGE)];
    const TMPDIR = tempFolder();
    for (const options of [{ cwd: first, env: { TMPDIR } }, { cwd: second }]) {
      expect(await runCli(['build', '--base', '/team/'], options)).toMatchObject({
        status: 0,
        stderr: '',
      });
    }
    const html = readText(first, 'dist/guides/own/index.html');
    expect(html).toMatch(/<mark class="badge"[^>]*>OWN CODE: .*2\.0×.*<\/mark>\s*\./s);
    expect(html).toMatch(/<style>\.badge.*<\/head>/s);
    expect(html).toContain('<code>import.meta.env.MODE</code>');
    const image = /<img src="\/team\/([^"]+)" alt="A rack"/.exec(html)?.[1];
    expect(existsSync(join(first, 'dist', image ?? 'no image'))).toBe(true);
    expect(snapshotOf(join(second, 'dist'))).toEqual(snapshotOf(join(first, 'dist')));
    expect(readdirSync(first).sort()).toEqual(['components', 'content', 'data', 'dist']);
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('perfhub-'))).toEqual([]);
  });

  test('come out as the same page rendered as data', async () => {
    const body = (word: string): string =>
      `${STUDY}\n<Evidence />\n\n## Advice\n\n- Use *${word}* "threads" -- all of them.\n\n\`\`\`yaml\nthreads:   4\n\`\`\`\n`;
    const pages = [];
    for (const word of ['MORE', "{'more'.toUpperCase()}"]) {
      const cwd = smallHub({ 'content/studies/runtimes.mdx': body(word) });
      expect((await runCli(['build'], { cwd })).status).toBe(0);
      pages.push(readText(cwd, 'dist/studies/runtimes/index.html'));
    }
    expect(pages[0]).toContain('<em>MORE</em>');
    // What code prints is not known ahead, so its page links every style sheet.
    const sheet = /<link rel="stylesheet"[^>]*>/g;
    expect(pages[1].match(sheet)).toEqual(expect.arrayContaining(pages[0].match(sheet)));
    expect(pages[1].replace(sheet, '')).toBe(pages[0].replace(sheet, ''));
  });

  test.each([
    [
      'a missing import',
      { 'content/bad.mdx': "# Bad\n\nimport Gone from './Gone.astro';\n\n<Gone />\n" },
      /^content.bad\.mdx:3: error /,
    ],
    [
      'an expression that throws',
      { 'content/bad.mdx': '# Bad\n\nexport const sizes = [];\n\nIt is {sizes[0].bytes} long.\n' },
      /^content.bad\.mdx:5: error page-code-failed: .*bytes/,
    ],
    [
      'a component that does not compile',
      { 'components/Badge.astro': '---\nconst a = 1;\nconst = 2;\n---\n<b>{a}</b>\n' },
      /^components.Badge\.astro:3: error page-code-failed/,
    ],
  ])('report %s with its file and line', async (_, files, expected) => {
    const cwd = smallHub({ ...CODE_PAGE, ...files });
    const { status, stderr } = await runCli(['build'], { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(expected);
    expect(stderr).not.toMatch(/^\s+at |\.perfhub\.mdx/m);
    expect(readdirSync(cwd).sort()).toEqual(['components', 'content', 'data']);
  });
});
