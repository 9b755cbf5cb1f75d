import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type Files, tempHub } from '../support/hub.ts';
import { RESULTS, STUDY } from '../support/small-hub.ts';
import { planned } from './planned.ts';

const many = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));

test.each([
  ['one topic', () => 'All'],
  ['a few topics', (index: number) => `Topic ${index % 3}`],
  ['a topic each', (index: number) => `Topic ${index}`],
])('the navigation of 200 studies in %s stays short, and still shows where the reader is', async (_, topicOf) => {
  const studies = many(200, (index) => [
    `content/studies/s${index}.mdx`,
    STUDY.replace('title: Runtimes', `title: Study ${index}\ntopic: ${topicOf(index)}`),
  ]);
  const site = planned(tempHub({ 'data/results.csv': RESULTS, ...studies }));
  for (const index of [0, 99, 199]) {
    const page = await site.page(`studies/s${index}/`);
    expect(page.all('.sidebar a').length).toBeLessThan(40);
    expect(page.texts('.sidebar [aria-current=page]')).toEqual([`Study ${index}`]);
  }
  expect((await site.page('studies/')).all('.studies li')).toHaveLength(200);
  expect((await site.page('')).all('.findings li').length).toBeLessThan(50);
});

test('a long dataset shows its first rows, says so, and offers them all', async () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `a,${index}\n`).join('');
  const site = planned(tempHub({ 'data/long.csv': `name,time_ms\n${rows}`, 'content/index.md': 'Data.' }));
  const page = await site.page('data/long/');
  expect(page.all('.rows tbody tr')).toHaveLength(500);
  expect(page.texts('.actions span')[0]).toContain('The first 500 of 5000 rows');
  expect((await site.text('data/long/main.csv')).trim().split('\n')).toHaveLength(5001);
});

test('hundreds of runs leave the pages light, and each can be downloaded', async () => {
  const runs = many(400, (index) => [
    `data/results/night-${index}.csv`,
    `scenario_id,runtime,rate_qps\na,sync,${100 + (index % 7)}\nb,split_io,200\n`,
  ]);
  const site = planned(tempHub({ ...runs, 'data/results.yaml': 'published: latest', 'content/studies/a.mdx': STUDY }));
  for (const route of ['studies/a/', 'scenarios/results/a/', 'data/results/'])
    expect(gzipSync((await site.page(route)).html).length, route).toBeLessThan(10_000);
  expect((await site.page('data/results/')).all('section:has(#runs) a[download]')).toHaveLength(400);
});
