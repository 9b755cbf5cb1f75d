import { expect, test } from 'vitest';
import { hostileHub, LABELS, TAG } from './hostile-hub.ts';
import { deadLinks, planned } from './planned.ts';

const site = planned(hostileHub(), { base: '/perf/', origin: 'https://example.com' });

test('no label becomes markup on any page', async () => {
  const pages = await site.pages();
  expect(pages.size).toBeGreaterThan(LABELS.length + 7);
  for (const [path, page] of pages) {
    expect(page.all('x-bad, [onclick]'), path).toEqual([]);
    expect(page.html, path).not.toContain('<!--');
    expect(page.texts('.brand'), path).toEqual([TAG]);
  }
});

test('labels are shown as typed', async () => {
  const pages = [...(await site.pages())];
  const study = pages.find(([path]) => /^studies\/.+\//.test(path))?.[1];
  expect(study?.texts('.figure td:first-child')).toEqual(LABELS);
  expect(study?.texts('h1, .lead, h3, .decision-answer, .callout-title')).toEqual(Array(5).fill(TAG));
  const metadata = pages.flatMap(([, page]) => page.texts('script[type="application/ld+json"]'));
  expect(metadata.map((json) => JSON.parse(json).name)).toEqual([TAG]);
});

test('each name has a page of its own at a safe address, also on a disk that ignores case', async () => {
  const paths = [...site.files.keys()];
  expect(paths.filter((path) => /^scenarios\/.+\/.+\//.test(path))).toHaveLength(LABELS.length);
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  expect(paths.filter((path) => !/^(?:\w[\w.-]*\/)*\w[\w.-]*$/.test(path))).toEqual([]);
  expect(await deadLinks(site, '/perf/')).toEqual([]);
});
