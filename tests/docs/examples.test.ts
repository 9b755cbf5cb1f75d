import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, repository, tempFolder, writeFiles } from '../support/hub.ts';

// A block with title="path" is a file, and a `console` block is commands with their output. A page runs in one folder.

const pages = ['README.md', ...listFiles(join(repository, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [page, fromMarkdown(readText(repository, page)).children.filter(({ type }) => type === 'code')])
  .filter(([, blocks]) => blocks.some(({ lang }) => lang === 'console') && blocks.some(({ meta }) => meta));

test('the manual has examples', () => {
  expect(pages.length).toBeGreaterThan(2);
});

test.each(pages)('the examples in %s give the output shown', async (_, blocks) => {
  const cwd = tempFolder();
  for (const { lang, meta, value } of blocks) {
    const file = /title="([^"]+)"/.exec(meta ?? '')?.[1];
    if (file) writeFiles(cwd, { [file]: `${value}\n` });
    if (lang !== 'console') continue;
    for (const example of value.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = example.split('\n');
      const [program, ...args] = command.split(' ');
      expect(program).toBe('perfhub');
      const { stdout, stderr } = await runCli(args, { cwd });
      expect(`${stderr}${stdout}`.trim(), command).toBe(shown.join('\n').trim());
    }
  }
});
