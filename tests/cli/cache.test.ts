import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { type Files, readText, snapshotOf, tempFolder, tempHub, writeFiles } from '../support/hub.ts';
import { smallHub } from '../support/small-hub.ts';

const SEED = Number(process.env.PERFHUB_SEED ?? 1);
const REPORT = /Reused (\d+) of (\d+) files/;

async function build(cwd: string, env?: Record<string, string>, ...args: string[]) {
  const { status, stderr } = await runCli(['build', ...args], { cwd, ...(env && { env }) });
  expect(status, stderr).toBe(0);
  return { reused: Number(REPORT.exec(stderr)?.[1]), stderr };
}

async function expectAsCold(cwd: string, why = '', ...args: string[]) {
  const cold = join(tempFolder(), 'site');
  await build(cwd, undefined, '--no-cache', '--out', cold, ...args);
  expect(snapshotOf(join(cwd, 'dist')), why).toEqual(snapshotOf(cold));
}

// Invented data, in which `fast` always wins.
const rounds = (random: () => number) =>
  `scenario_id,rate_qps,time_ms\n${['slow', 'fast']
    .flatMap((name, at) => [1, 2, 3, 4].map(() => `${name},${Math.round(100 + at * 200 + random() * 60)},${3 - at}\n`))
    .join('')}`;

const study = (name: string, data: string) => `---
title: Study ${name}
topic: Topic ${data}
question: Is it <Ratio figure="a/rate" of="fast" to="slow" />?
data: ${data}
figures:
  rate: { x: scenario_id, y: rate_qps, title: Rate }
  time: { x: scenario_id, y: time_ms }
---

<Claim id="wins" figure="rate" of="fast" is="better" to="slow">fast wins</Claim>. Words.
`;

const image = (width: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="8"/>`;

/** Each of its pages shows something of another file. */
function entangledHub(random: () => number): Files {
  const nights = [1, 2, 3, 4, 5, 6].map((day) => [`data/nightly/2026-01-0${day}.csv`, rounds(random)]);
  return {
    'content/hub.yaml': 'title: Hub\nmanuals: [docs]\n',
    'data/one.csv': rounds(random),
    'data/one.yaml': 'description: The first.\n',
    'data/two.csv': rounds(random),
    'data/nightly.yaml': 'published: latest\n',
    'data/nightly/2026-01-06.yaml': 'host: one\n',
    ...Object.fromEntries(nights),
    'content/studies/a.mdx': study('a', 'one'),
    'content/studies/b.mdx': study('b', 'two'),
    'content/studies/c.mdx': study('c', 'nightly'),
    'content/studies/trend.mdx':
      '---\ntitle: Trend\ndata: nightly\nfigures:\n  all: { kind: history, y: rate_qps }\n---\n',
    'content/guides/g.mdx': `---
title: Guide
description: Advice.
---

<Figure figure="b/rate" />

It gives <Value figure="c/rate" of="fast" />. See [a](../studies/a.mdx) and ![a rack](rack.svg).
`,
    'content/guides/rack.svg': image(8),
    'content/scenarios/one/fast.md': 'About fast.\n',
    'content/free.md': '# Free\n\nWords.\n',
    'docs/README.md': '# Manual\n\n## First\n\n[x](x.md) [y](y.md)\n',
    'docs/x.md': '# X\n\n```js\nlet x;\n```\n',
    'docs/y.md': '# Y\n',
    'public/note.txt': 'One',
  };
}

/** They may come in any order. */
function editsOf(hub: string, random: () => number): Record<string, () => unknown> {
  const write = (path: string, text: string) => () => writeFiles(hub, { [path]: text });
  const replace = (path: string, from: string | RegExp, to: string) => () =>
    writeFiles(hub, { [path]: readText(hub, path).replace(from, to) });
  const remove = (path: string) => () => rmSync(join(hub, path));
  return {
    'the words of a claim': replace('content/studies/a.mdx', 'fast wins', 'fast is better'),
    "a study's title": replace('content/studies/b.mdx', 'Study b', 'Renamed'),
    'a figure that a guide shows': replace('content/studies/b.mdx', 'title: Rate', 'title: Speed'),
    "a guide's description": replace('content/guides/g.mdx', 'Advice', 'Counsel'),
    'what a guide quotes': replace('content/guides/g.mdx', 'c/rate', 'a/time'),
    'data that other questions quote': write('data/one.csv', rounds(random)),
    'data that a guide shows': write('data/two.csv', rounds(random)),
    'an old run': write(
      'data/nightly/2026-01-02.csv',
      rounds(random).replaceAll('fast', 'was').replaceAll('slow', 'fast').replaceAll('was', 'slow'),
    ),
    'a new run': write('data/nightly/2026-01-07.csv', rounds(random)),
    'a run less': remove('data/nightly/2026-01-01.csv'),
    "a run's host": write('data/nightly/2026-01-06.yaml', 'host: two\n'),
    "a dataset's settings": write('data/one.yaml', 'title: First\ncolumns:\n  rate_qps: { label: Answers }\n'),
    'a new study': write('content/studies/d.mdx', study('d', 'one')),
    'a study less': remove('content/studies/trend.mdx'),
    "a scenario's prose less": remove('content/scenarios/one/fast.md'),
    "an image's size": write('content/guides/rack.svg', image(16)),
    "the manual's order": replace('docs/README.md', '[x](x.md) [y](y.md)', '[y](y.md) [x](x.md)'),
    'a public file': write('public/note.txt', 'Two'),
    'a favicon': write('public/favicon.svg', image(32)),
    "the hub's title": replace('content/hub.yaml', 'Hub', 'Lab'),
  };
}

describe('a build with a cache writes what a cold one does', () => {
  test('after each of many edits, in a seeded order', async () => {
    const random = randomLcg(SEED);
    const hub = tempHub(entangledHub(random));
    const edits = Object.entries(editsOf(hub, random)).map(([name, edit]) => ({ name, edit, turn: random() }));
    await build(hub);
    for (const { name, edit } of edits.sort((a, b) => a.turn - b.turn)) {
      const before = snapshotOf(join(hub, 'dist'));
      edit();
      await build(hub);
      expect(snapshotOf(join(hub, 'dist')), name).not.toEqual(before);
      await expectAsCold(hub, name);
    }
    await build(hub, undefined, '--base', '/other/');
    await expectAsCold(hub, 'another base', '--base', '/other/');
  });

  test('on two threads, with an index in parts, and makes only what an edit touches', async () => {
    const pages = Array.from({ length: 400 }, (_, at) => [`content/p${at}.md`, `# Page ${at}\n\nWord${at}.\n`]);
    const hub = tempHub({ ...entangledHub(randomLcg(SEED)), ...Object.fromEntries(pages) });
    const env = { PERFHUB_THREADS: '2', PERFHUB_DEBUG: '1' };
    expect((await build(hub, env)).reused).toBe(0);
    expect(readText(hub, 'dist/pagefind/parts.json')).toBe('["part-2/"]');
    writeFiles(hub, { 'content/p7.md': '# Renamed\n\nOther words.\n' });
    expect((await build(hub, env)).reused).toBeGreaterThan(410);
    await expectAsCold(hub);
  });

  test('after files of the site were changed or removed', async () => {
    const hub = smallHub();
    await build(hub);
    writeFiles(hub, { 'dist/studies/runtimes/index.html': 'Changed' });
    for (const path of ['guides', 'pagefind/fragment']) rmSync(join(hub, 'dist', path), { recursive: true });
    await build(hub);
    await expectAsCold(hub);
  });
});

describe('the cache', () => {
  const withCache = () => ({ PERFHUB_CACHE_DIR: tempFolder(), PERFHUB_DEBUG: '1' });

  test('is ignored once it is damaged, or comes from another program', async () => {
    const [hub, env] = [smallHub(), withCache()];
    await build(hub, env);
    expect((await build(hub, env)).reused).toBeGreaterThan(0);
    for (const file of readdirSync(env.PERFHUB_CACHE_DIR).map((name) => join(env.PERFHUB_CACHE_DIR, name)))
      writeFileSync(
        file,
        readFileSync(file, 'latin1').replaceAll('split_io wins', 'split_io lost').replace('studies/', 'stadies/'),
        'latin1',
      );
    expect((await build(hub, env)).reused).toBe(0);
    await expectAsCold(hub);

    const otherNode = join(tempHub({ 'other.cjs': "process.versions.other = '1';" }), 'other.cjs');
    expect((await build(hub, { ...env, NODE_OPTIONS: `--require "${otherNode}"` })).reused).toBe(0);
  });

  test('is not written with --no-cache, nor where it would be published', async () => {
    const [hub, env] = [smallHub(), withCache()];
    await build(hub, env, '--no-cache');
    expect(readdirSync(env.PERFHUB_CACHE_DIR)).toEqual([]);
    const before = snapshotOf(hub);
    for (const folder of ['dist', 'public']) await build(hub, { PERFHUB_CACHE_DIR: join(hub, folder, 'cache') });
    expect(snapshotOf(hub)).toEqual(before);
  });
});
