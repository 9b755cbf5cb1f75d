import { expect, test } from 'vitest';
import { tempHub } from '../support/hub.ts';
import { deadLinks, planned } from './planned.ts';

const TAG = '</script></title><x-bad onclick="a">&amp;';
const LABELS = [TAG, '__proto__', 'a/b?q#x', '..', 'C++', 'C#', '<!--perfhub-gap:0-->', '100%', 'x'.repeat(300)];
const text = JSON.stringify(TAG);
const cell = (label: string): string => `"${label.replaceAll('"', '""')}"`;
const prop = `{${text}}`;

const rows = (factor: number): string =>
  `scenario_id,name,time_ms\n${LABELS.map((label, index) => `${cell(label)},${cell(label)},${(index + 1) * factor}\n`).join('')}`;

const site = planned(
  tempHub({
    'content/hub.yaml': `{ title: ${text}, description: ${text}, disclaimer: ${text}, links: [{ label: ${text}, href: / }] }`,
    'data/odd & #1.yaml': `{ title: ${text}, description: ${text}, source: ${text}, license: ${text}, remeasure: ${text},
  published: b, columns: { time_ms: { label: ${text}, description: ${text} } } }`,
    'data/odd & #1/a.csv': rows(1),
    'data/odd & #1/b.csv': rows(2),
    'data/odd & #1/b.yaml': `{ host: ${text}, recipe: ${text}, commit: ${text}, notes: ${text} }`,
    'content/guides/C++ & co.md': `---\n{ title: ${text}, goal: ${text} }\n---\n`,
    'content/studies/50% off.mdx': `---
{ title: ${text}, question: ${text}, topic: ${text}, data: "odd & #1", fixed: ${text},
  figures: { ${text}: { title: ${text}, x: name, y: time_ms } } }
---

<Decision question=${prop} answer=${prop} status=${prop} id=${prop}>
  <Claim of=${prop} is="best" id="a b">${prop} wins</Claim>
</Decision>

<Callout title=${prop}>Text</Callout>
`,
  }),
  { base: '/perf/', origin: 'https://example.com' },
);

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
