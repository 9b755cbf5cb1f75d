import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { listFiles, readText, repository } from '../support/hub.ts';

const pages = ['README.md', ...listFiles(join(repository, 'docs')).map((name) => `docs/${name}`)].filter((page) =>
  page.endsWith('.md'),
);
const proseOf = (page) => readText(repository, page).replace(/^```[\s\S]*?^```/gm, '');

test('the manual lists exactly the diagnostic codes that the source has', () => {
  const source = listFiles(join(repository, 'src'))
    .map((file) => readText(repository, 'src', file))
    .join('\n');
  const raised = [...source.matchAll(/\b(?:error|warning)\(\s*'([a-z-]+)'/g)].map(([, code]) => code);
  const firstCells = readText(repository, 'docs/diagnostics.md')
    .match(/^\| `[^|]+/gm)
    .join('');
  const listed = [...firstCells.matchAll(/`([a-z-]+)`/g)].map(([, code]) => code);
  expect(listed.sort()).toEqual([...new Set(raised)].sort());
});

test.each(pages)('every link in %s leads somewhere', (page) => {
  const links = [
    ...proseOf(page)
      .replace(/`[^`]*`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ];
  const dead = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(repository, target))) return true;
    const slugger = new Slugger();
    return (
      anchor && ![...proseOf(target).matchAll(/^#+ (.+)/gm)].some(([, heading]) => slugger.slug(heading) === anchor)
    );
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

test('the index leads to every page of the manual', () => {
  const index = readText(repository, 'docs/README.md');
  const others = pages.filter((page) => !page.endsWith('README.md'));
  expect(others.filter((page) => !index.includes(`(${page.slice('docs/'.length)})`))).toEqual([]);
});

// GitHub does not show the title of a code block.
test.each(pages.filter((page) => page.includes('/guides/')))(
  '%s names in its prose each file that it shows',
  (page) => {
    const files = [...readText(repository, page).matchAll(/^```\w+ title="([^"]+)"/gm)].map(([, file]) => file);
    expect(files.filter((file) => !proseOf(page).includes(`\`${file}\``))).toEqual([]);
  },
);
