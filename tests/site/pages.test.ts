import { describe, expect, test } from 'vitest';
import { copyOfFixture, tempHub } from '../support/hub.ts';
import { smallHub } from '../support/small-hub.ts';
import { deadLinks, planned } from './planned.ts';

const root = copyOfFixture('site/showcase');
const site = planned(root);

describe('a study', () => {
  test('reads in the order of the design', async () => {
    const page = await site.page('studies/runtimes/');
    expect(page.texts('article > :is(h1, .lead)')).toEqual(['Sync vs split_io', 'Which runtime answers more queries?']);
    expect(page.texts('.disclaimer')[0]).toMatch(/ See the method\.$/);
    expect(page.values('.lead + .answer + .disclaimer a', 'href')).toEqual(['/method/']);
    const headings = [
      'When this matters',
      'What we varied',
      'Evidence',
      'Fast upstream',
      'Slow upstream',
      'At a glance',
    ];
    headings.push('Takeaway', 'What to do', 'Member scenarios', 'Related guides', 'How the claims were checked');
    expect(page.texts('article :is(h2, h3)')).toEqual(headings);
    expect(page.texts('.contents > div a')).toEqual(headings);
    expect(page.texts('pre')).toEqual(['make bench STUDY=runtimes']);
  });

  test('puts a body without <Evidence /> after the evidence, and the command after that', async () => {
    const page = await site.page('studies/metrics/');
    expect(page.texts('article :is(h2, pre)').slice(0, 5)).toEqual([
      'What we varied',
      'Evidence',
      'At a glance',
      'Takeaway',
      'make bench STUDY=metrics',
    ]);
  });

  test('without a body gets a takeaway from its data', async () => {
    const page = await site.page('studies/levels/');
    expect(page.texts('section:has(#takeaway) p').join(' ')).toContain('balanced');
  });

  test('has its downloads beside it', async () => {
    const page = await site.page('studies/runtimes/');
    expect(page.values('.actions a', 'href').slice(0, 2)).toEqual([
      '/studies/runtimes/fast.csv',
      '/studies/runtimes/fast.svg',
    ]);
    expect(await site.text('studies/runtimes/fast.csv')).toContain('sync-fast');
    expect(await site.text('studies/runtimes/fast.svg')).toContain('<title>Fast upstream</title>');
    expect(JSON.parse(await site.text('studies/runtimes/report.json')).studies).toMatchObject([{ id: 'runtimes' }]);
  });
});

describe('a claim', () => {
  test('that holds adds no word to its sentence, and a loss is spelt out', async () => {
    const page = await site.page('studies/runtimes/');
    const [sentence] = page.texts('p:has(#wins)');
    expect(sentence).toMatch(/^split_io answers more queries: about 1\.8× \(~1\d\dk against ~77k\)\. Behind/);
    expect(sentence).toContain('~6 QPS (98% of requests lost)');
  });

  test('that is unclear says so in words, wherever it is quoted', async () => {
    for (const route of ['studies/metrics/', '', 'studies/', 'claims/'])
      expect((await site.page(route)).texts('article')[0]).toContain(
        'Metrics may cost a little throughput (unclear: within noise)',
      );
  });

  test('leads to its test, its record and the lines of its data', async () => {
    const page = await site.page('studies/runtimes/');
    const [link] = page.values('#wins + a', 'href');
    const [work] = page.texts(`details > ${link}`);
    // Five rounds a side that do not overlap: p = 2 / C(10, 5).
    expect(work).toContain('0.0079');
    expect(work).toContain('2 of 2 comparable runs');
    expect(work).toContain('lines 2–11 of data/proxy/2026-03-03.csv');
    expect(page.values(`${link} .credit a`, 'href')[0]).toBe('/data/proxy/#line-2-column-5');
    expect((await site.page('data/proxy/')).texts('#line-2 td')).toContain('76726.98');
    expect(page.values(`${link} a[download]`, 'href')).toEqual([
      '/data/proxy/2026-03-03.csv',
      '/studies/runtimes/fast.csv',
    ]);
  });
});

describe('the indexes', () => {
  test('lead with the findings by topic, each with a chart, and the goals', async () => {
    const page = await site.page('');
    expect(page.texts('.findings a')).toEqual([
      'Sync vs split_io',
      'More workers',
      'Where the tail lives',
      'Compression levels',
      'The cost of metrics',
    ]);
    expect(page.all('.findings svg[role=img]')).toHaveLength(5);
    expect(page.texts('.goals a')).toEqual(['Answer more queries']);
  });

  test('show index.mdx with the findings once, wherever it puts them', async () => {
    for (const body of ['Welcome.', 'Welcome.\n\n<Findings />']) {
      const page = await planned(smallHub({ 'content/index.mdx': `# Our hub\n\n${body}\n` })).page('');
      expect(page.texts('h1, article > p')).toEqual(['Our hub', 'Welcome.']);
      expect(page.all('.findings')).toHaveLength(1);
    }
  });

  test('list each decision with the state of its claims', async () => {
    const page = await site.page('decisions/');
    expect(page.texts('.decision-head p')).toEqual(['Decision preliminary', 'Poll for completions?', 'No']);
    expect(page.texts('.claims li')).toEqual([expect.stringMatching(/^The device owns the tail.* Holds$/)]);
  });

  test('all exist in a hub that has only a page', async () => {
    const empty = planned(tempHub({ 'content/index.md': 'Soon.' }));
    for (const route of ['studies/', 'guides/', 'scenarios/', 'data/', 'claims/', 'decisions/'])
      expect((await empty.page(route)).all('.empty')).toHaveLength(1);
    expect(await deadLinks(empty, '/')).toEqual([]);
  });
});

test('links between studies, scenarios and guides run both ways', async () => {
  const scenario = await site.page('scenarios/proxy/sync-fast/');
  expect(scenario.texts('section:has(#studies) li a').sort()).toEqual([
    'More workers',
    'Sync vs split_io',
    'The cost of metrics',
  ]);
  expect(scenario.texts('section:has(#guides) li a')).toEqual(['Tuning the runtime']);
  expect(scenario.all('section:has(#history) svg')).not.toEqual([]);
  const guide = await site.page('guides/runtime-tuning/');
  expect(guide.texts('.studies a')).toEqual(['Sync vs split_io', 'More workers']);
  expect(guide.values('figcaption a', 'href')).toEqual(['/studies/workers/#figure-scaling']);
  expect((await site.page('studies/workers/')).texts('.cards a')).toEqual(['Tuning the runtime']);
});

test('a dataset page describes itself to search engines', async () => {
  const page = await planned(root, { base: '/perf/', origin: 'https://example.com' }).page('data/proxy/');
  expect(JSON.parse(page.texts('script[type="application/ld+json"]')[0] ?? '')).toMatchObject({
    '@type': 'Dataset',
    name: 'Proxy benchmarks',
    description: 'Throughput and latency of an invented proxy.',
    license: 'CC0-1.0',
    distribution: [{ contentUrl: 'https://example.com/perf/data/proxy/2026-03-03.csv' }],
  });
  expect(page.texts('section:has(#runs) td:first-child')).toEqual([
    '2026-03-03 Published',
    '2026-03-02',
    '2026-03-01 (other host: not comparable)',
  ]);
});

describe('the whole site', () => {
  test.each(['/', '/team/perf/'])('has no dead link or anchor under %s', async (base) => {
    expect(await deadLinks(planned(root, { base }), base)).toEqual([]);
  });

  test('has one title a page, no id twice, and no paragraph that a block has split', async () => {
    for (const [path, page] of await site.pages()) {
      const ids = page.values('[id]', 'id');
      expect(ids, path).toEqual([...new Set(ids)]);
      expect(page.all('h1'), path).toHaveLength(1);
      expect(page.all('p:empty:not([role=status]), a a'), path).toEqual([]);
    }
  });

  test('is the same bytes in whatever order it is asked for', async () => {
    const again = planned(copyOfFixture('site/showcase'));
    const paths = [...site.files.keys()];
    expect([...again.files.keys()]).toEqual(paths);
    for (const path of paths.reverse()) expect(await again.text(path), path).toBe(await site.text(path));
  });

  test('has a sitemap and canonical addresses only where its origin is known', async () => {
    expect(site.files.has('sitemap.xml')).toBe(false);
    expect((await site.page('')).all('[rel=canonical]')).toEqual([]);
    const known = planned(root, { base: '/perf/', origin: 'https://example.com' });
    expect(await known.text('sitemap.xml')).toContain('<loc>https://example.com/perf/studies/runtimes/</loc>');
    expect((await known.page('method/')).values('[rel=canonical]', 'href')).toEqual([
      'https://example.com/perf/method/',
    ]);
  });

  test("leaves a host's root files alone", () => {
    const files = (embedded: boolean) => planned(root, { origin: 'https://example.com', embedded }).files;
    expect(['404.html', 'robots.txt'].map((path) => [files(false).has(path), files(true).has(path)])).toEqual([
      [true, false],
      [true, false],
    ]);
  });
});

test('hub.yaml sets the looks and the links', async () => {
  const hub = smallHub({
    'content/hub.yaml': `{ title: Acme, logo: my logo.svg, accent: "#a03", css: brand.css, lang: de,
  repository: "https://example.com/acme.git", links: [{ label: All, href: /studies/ }] }`,
    'public/my logo.svg': '<svg/>',
    'public/brand.css': 'h1{}',
  });
  const branded = planned(hub, { base: '/perf/' });
  const page = await branded.page('studies/runtimes/');
  expect(page.texts('title, head style')).toEqual(['Runtimes | Acme', ':root{--ph-brand:#a03}']);
  expect(page.values('html', 'lang')).toEqual(['de']);
  expect(page.values('.brand img', 'src')).toEqual(['/perf/my%20logo.svg']);
  expect(page.values('[rel=stylesheet]', 'href').at(-1)).toBe('/perf/brand.css');
  expect(page.values('header li a', 'href')).toEqual(['/perf/studies/', 'https://example.com/acme.git']);
  expect(page.values('footer a', 'href')[0]).toBe('https://example.com/acme/edit/main/content/studies/runtimes.mdx');
  expect(await deadLinks(branded, '/perf/')).toEqual([]);
});
