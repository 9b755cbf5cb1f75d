import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { KINDS } from '../../src/kinds/registry.ts';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, repository, tempFolder, writeFiles } from '../support/hub.ts';

// A block with title="path" is a file, and a `console` block is commands with their output. A page runs in one folder,
// which starts with each example that the page tells its reader to save: "[a.csv](../examples/a.csv) as `data/a.csv`".

const blocksOf = (page) => fromMarkdown(readText(repository, page)).children.filter(({ type }) => type === 'code');

const savedFiles = (page) =>
  Object.fromEntries(
    [...readText(repository, page).matchAll(/\(\.\.\/(examples\/[^)]+)\)\s+as\s+`([^`]+)`/g)].map(([, from, to]) => [
      to,
      readText(repository, 'docs', from),
    ]),
  );

// What `init` looks for, to tell that the reader has installed perfhub as the manual says.
const INSTALLED = { 'node_modules/.bin/perfhub': '', 'node_modules/perfhub/lib/schemas/hub.json': '' };

const pages = ['README.md', ...listFiles(join(repository, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && blocksOf(page).some(({ lang }) => lang === 'console'),
);

test('the manual has examples', () => {
  expect(pages.length).toBeGreaterThan(2);
});

test.each(pages)('the examples in %s give the output shown', async (page) => {
  const cwd = tempFolder();
  writeFiles(cwd, { ...INSTALLED, ...savedFiles(page) });
  for (const { lang, meta, value } of blocksOf(page)) {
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

test("the README's three ways in run", async () => {
  const cwd = tempFolder();
  writeFiles(cwd, { 'results.csv': 'tool,time_s\ngrep,2.4\nours,0.2\n' });
  const commands = blocksOf('README.md')
    .filter(({ lang }) => lang === 'sh')
    .flatMap(({ value }) => value.match(/(?<=^perfhub )[^#\n]+/gm) ?? []);
  expect(commands).toHaveLength(6);
  for (const command of commands) {
    const args = command.replace('"$(git rev-parse HEAD)"', '9c41e07').trim().split(' ');
    expect(await runCli(args, { cwd }), command).toMatchObject({ status: 0 });
  }
});

// `perfhub sync --check` ties each picture to its marker.
test('the gallery has every kind, and each marker draws the keys that stand above it', () => {
  const entries = [
    ...readText(repository, 'docs/gallery.md').matchAll(/```yaml\n([^`]+)```\s+<!-- perfhub:(.+?)-->/gs),
  ];
  const shown = entries.map(([, yaml]) => parse(yaml));
  const drawn = entries.map(([, , marker]) => {
    const props = [...marker.matchAll(/(\w+)="([^"]*)"/g)].filter(([, key]) => key !== 'id' && key !== 'show');
    return parse(props.map(([, key, value]) => `${key}: ${value.replace(/^examples\/|\.csv$/g, '')}`).join('\n'));
  });
  expect(drawn).toEqual(shown);
  expect(new Set(shown.map(({ kind = 'bar' }) => kind))).toEqual(new Set(Object.keys(KINDS)));
});
