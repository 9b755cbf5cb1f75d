import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import Slugger from 'github-slugger';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { type RunResult, runCli } from '../support/cli.ts';
import { copyOfFixture, listFiles, readText, snapshotOf, tempFolder, tempHub, writeFiles } from '../support/hub.ts';
import { smallHub } from '../support/small-hub.ts';
import { nodesIn, parseGfm, parseMdx, wordsOf } from './dialects.ts';

const exportTo = (out: string, hub: string): Promise<RunResult> => runCli(['export', '--hub', hub, '--out', out]);

const bodyOf = (page: string): string => page.replace(/^---\n.*?\n---\n/s, '');

function idsIn(text: string): string[] {
  const slugger = new Slugger();
  const headings = nodesIn(parseGfm(text)).filter(({ type }) => type === 'heading');
  const explicit = [...text.matchAll(/<a id="([^"]+)"/g)].map(([, id = '']) => id);
  return [...headings.map((heading) => slugger.slug(wordsOf(heading))), ...explicit];
}

describe.each(['example-hub', 'site/showcase', 'export/awkward'])('the export of %s', (fixture) => {
  const out = tempFolder();
  let pages: [file: string, text: string][];
  beforeAll(async () => {
    expect(await exportTo(out, copyOfFixture(fixture))).toMatchObject({ status: 0 });
    pages = listFiles(out).flatMap((file) => (file.endsWith('.md') ? [[file, bodyOf(readText(out, file))]] : []));
  });

  test('reads as MDX with no code and no components', () => {
    const nodes = pages.flatMap(([, text]) => nodesIn(parseMdx(text)));
    expect(nodes.filter(({ type }) => /Expression|Esm/.test(type))).toEqual([]);
    expect(nodes.filter((node) => 'name' in node && !/^[a-z]+$/.test(node.name ?? ''))).toEqual([]);
  });

  test('has relative links that all lead to a file and an anchor, and no file that nothing links to', () => {
    const reached = new Set(['index.md', '.perfhub-build.json']);
    for (const [file, text] of pages) {
      for (const node of nodesIn(parseGfm(text))) {
        if ((node.type !== 'link' && node.type !== 'image') || /^(?:https?|mailto):/.test(node.url)) continue;
        const [path = '', id] = node.url.split('#').map(decodeURIComponent);
        const target = path === '' ? file : posix.join(posix.dirname(file), path);
        expect(path).not.toMatch(/^\//);
        if (id !== undefined) expect(idsIn(bodyOf(readText(out, target))), `${file}: ${node.url}`).toContain(id);
        reached.add(target);
      }
    }
    expect([...reached].sort()).toEqual(listFiles(out));
  });
});

describe('an awkward hub', () => {
  const [hub, out] = [copyOfFixture('export/awkward'), tempFolder()];
  let result: RunResult;
  beforeAll(async () => {
    result = await exportTo(out, hub);
  });

  test('keeps numbers, verdicts and caveats', () => {
    const study = wordsOf(parseGfm(readText(out, 'studies/codecs.md')));
    expect(study).toContain('Tree wins (single measurements) (tree lost 40% of its requests), at ~5 ms (40% of');
    expect(study).toContain('Holds: Tree wins');
    expect(readText(out, 'studies/codecs.md')).toContain('| [tree](../scenarios/codecs/b.md) (40% lost) | 5 |');
    expect(readText(out, 'index.md')).toContain('Tree **wins** (single measurements) (tree lost 40%');
    expect(readText(out, 'studies/codecs/time.csv')).toMatch(/^b,tree,5\b/m);
    expect(readText(out, 'studies/codecs/time.svg')).toContain('prefers-color-scheme:dark');
  });

  test('has the sections of the site', () => {
    const headings = parseGfm(bodyOf(readText(out, 'studies/codecs.md'))).children.filter(
      (node) => node.type === 'heading' && node.depth === 2,
    );
    expect(headings.map(wordsOf)).toEqual([
      'What we varied',
      'Evidence',
      'At a glance',
      'Footnotes',
      'Member scenarios',
      'Related guides',
      'How the claims were checked',
    ]);
  });

  test('has the pages of scenarios and datasets, and links to them', () => {
    expect(readText(out, 'guides/choose.md')).toContain(
      '[a scenario](../scenarios/codecs/a.md), [the data](../data/codecs.md), the claims,',
    );
    expect(readText(out, 'scenarios/codecs/b.md')).toContain('## Results');
    expect(readText(out, 'data/codecs.md')).toContain('## Published run');
  });

  test('runs none of its code, and warns of each thing that is lost', () => {
    expect(result.status).toBe(0);
    expect([...result.stderr.matchAll(/(\w+\.mdx?:\d+): warning ([\w-]+)/g)].map((found) => found.slice(1))).toEqual([
      ['choose.mdx:6', 'export-link-dropped'],
      ['method.md:10', 'export-content-dropped'],
      ['codecs.mdx:13', 'export-content-dropped'],
      ['codecs.mdx:15', 'export-content-dropped'],
    ]);
    expect(readText(out, 'studies/codecs.md')).toContain('Inside the gauge.');
  });

  test('gives the same bytes again, and clears out what an earlier export left', async () => {
    const again = tempFolder();
    await exportTo(again, copyOfFixture('example-hub'));
    await exportTo(again, hub);
    expect(snapshotOf(again)).toEqual(snapshotOf(out));
  });
});

test('a page has front matter only where Docusaurus needs it', async () => {
  const hub = smallHub({
    'content/4-threads.md': '---\ntitle: Four\n---\n',
    'content/generic.md': '---\ntitle: "C# List<T>"\n---\n',
  });
  const out = tempFolder();
  await exportTo(out, hub);
  const keysOf = (file: string) => parse(/^---\n(.*?)---\n/s.exec(readText(out, file))?.[1] ?? '');
  expect(keysOf('guides/listeners.md')).toBeNull();
  expect(keysOf('4-threads.md')).toEqual({ parse_number_prefixes: false });
  expect(keysOf('generic.md')).toEqual({ title: 'C# List<\u2060T>', sidebar_label: 'C# List<T>' });
  expect(keysOf('studies/runtimes.md')).toEqual({ mdx: { format: 'md' } });
});

test('a broken claim stops the export', async () => {
  const hub = tempHub({
    'data/a.csv': 'name,time_ms\nx,1\ny,2\n',
    'content/studies/a.mdx':
      '---\ntitle: A\ndata: a\nfigures:\n  t: { x: name, y: time_ms }\n---\n\n<Claim of="y" is="best">y wins</Claim>.\n',
  });
  const result = await exportTo(join(hub, 'out'), hub);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('claim-broken') });
  expect(existsSync(join(hub, 'out'))).toBe(false);
});

test('a folder that holds anything else is refused and left alone', async () => {
  const out = writeFiles(tempFolder(), { 'index.md': '# Our docs\n' });
  expect(await exportTo(out, copyOfFixture('example-hub'))).toMatchObject({ status: 2 });
  expect(listFiles(out)).toEqual(['index.md']);
  expect(readText(out, 'index.md')).toBe('# Our docs\n');
});
