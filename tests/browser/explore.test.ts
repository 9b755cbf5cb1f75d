import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { hostileHub, LABELS, TAG } from '../site/hostile-hub.ts';
import { everyKindHub } from '../support/every-kind.ts';
import { tempHub } from '../support/hub.ts';
import { describeInBrowser, NARROW, WIDE } from './browser.ts';
import { violations } from './measures.ts';

// Invented data, with medians that can be divided by eye.
const QUEUES = `queue,workers,rate_qps,latency_ms,sent,lost,spare_ms
ring,1,90,12,100,0,
ring,1,100,10,100,0,
ring,1,110,8,100,0,
list,1,390,39,100,40,
list,1,400,40,100,40,
list,1,410,41,100,40,
heap,1,95,5,100,0,
heap,1,105,5,100,0,
heap,1,115,5,100,0,
ring,2,190,11,100,0,
ring,4,340,12,100,0,
ring,8,560,14,100,0,
list,2,570,44,100,0,
`;
const requests = Array.from({ length: 400 }, (_, n) => `${n % 2 ? 'poll' : 'wait'},${n + 1},10,${n + 11}\n`);

const queuesHub = (): string =>
  tempHub({
    'data/queues.csv': QUEUES,
    'data/requests.csv': `mode,disk_us,reply_us,total_us\n${requests.join('')}`,
    'content/guides/tuning.mdx': '---\ntitle: Tuning\n---\n\n<Figure figure="queues/bars" />\n',
    'content/studies/panels.mdx':
      '---\ntitle: Panels\ndata: queues\nfigures:\n  each: { x: queue, y: rate_qps, facet: workers }\n---\n',
    'content/studies/queues.mdx': `---
title: Queues
data: queues
figures:
  bars: { title: One worker, x: queue, y: rate_qps, where: { workers: 1 } }
  lines: { kind: line, x: workers, y: rate_qps, series: queue }
  law: { x: workers, y: rate_qps, where: { queue: ring }, fit: amdahl }
  cloud: { kind: scatter, x: rate_qps, y: latency_ms, point: workers, series: queue }
  wide: { x: workers, y: [sent, lost], where: { queue: list }, baselineSeries: sent }
  path: { data: requests, kind: latency, segments: [disk_us, reply_us], total: total_us, series: mode }
---
`,
  });

const STUDY = 'studies/queues/';
const FIGURES = ['bars', 'lines', 'law', 'cloud', 'wide', 'path'];

const queryOf = (page: Page): Promise<string> => page.evaluate(() => location.search);
const sentences = (page: Page): Promise<string[]> => page.locator('.explore li').allInnerTexts();
const picture = (page: Page): Promise<string> =>
  page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const chosen = (menu: Locator): Promise<string> => menu.locator(':checked').innerText();
const tip = (page: Page): Promise<string[]> => page.locator('.explore-tip p').allInnerTexts();

async function downloaded(page: Page, name: string): Promise<{ name: string; bytes: Buffer }> {
  const waiting = page.waitForEvent('download');
  await page.getByRole('button', { name }).click();
  const download = await waiting;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

describeInBrowser('exploring a figure', queuesHub, (hub) => {
  async function explored(query: string, options = {}): Promise<Page> {
    const page = await hub.open(`${STUDY}?explore=${query}`, options);
    await page.locator('canvas').first().waitFor();
    return page;
  }

  test('nothing of it is fetched until asked for, and without JavaScript there is no button', async () => {
    const page = await hub.open(STUDY);
    const fetched = () => page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const parts = /panel|engine|\.csv|\.json/;
    await page.getByRole('button', { name: 'Copy as Markdown' }).first().waitFor();
    expect((await fetched()).filter((name) => parts.test(name))).toEqual([]);
    await page.getByRole('button', { name: 'Explore' }).first().click();
    await page.locator('canvas').waitFor();
    expect((await fetched()).join()).toMatch(parts);
    const plain = await hub.open(STUDY, { javaScriptEnabled: false });
    expect(await plain.getByRole('button', { name: 'Explore' }).count()).toBe(0);
  });

  test('the ratios follow the baseline and the metric, with their noise and losses', async () => {
    const page = await explored('bars');
    expect(await page.getByLabel('Metric').locator('option').allInnerTexts()).toEqual([
      'Rate',
      'Latency',
      'Sent',
      'Lost',
    ]);
    expect(await sentences(page)).toEqual([
      expect.stringMatching(/^list is about 4\.0× ring/),
      expect.stringMatching(/^heap is about 5% higher than ring.*within noise/),
      expect.stringMatching(/list lost 40%/),
    ]);
    await page.getByLabel('Baseline').selectOption({ label: 'list' });
    expect((await sentences(page))[0]).toMatch(/^ring is about 75% lower than list/);
    await page.getByLabel('Metric').selectOption({ label: 'Latency' });
    expect((await sentences(page))[1]).toMatch(/^heap is about 88% lower than list \(~5 ms vs ~40 ms\)/);
    expect(await queryOf(page)).toBe('?explore=bars&metric=latency_ms&baseline=list');

    const table = page.locator('.figure').first().getByRole('table');
    expect(await table.locator('th').nth(1).innerText()).toBe('Latency (ms)');
    expect(String((await downloaded(page, 'Download CSV')).bytes)).toMatch(/^list,40,39,41/m);
    await page.getByRole('button', { name: 'Reset' }).click();
    expect(await queryOf(page)).toBe('?explore=bars');
    expect(await table.locator('th').nth(1).innerText()).toBe('Rate (QPS)');
  });

  test('a series can be the baseline, and can be switched off', async () => {
    const page = await explored('lines');
    await page.getByLabel('Baseline').selectOption({ label: 'ring' });
    expect((await sentences(page)).join()).toMatch(/list.* is about 3\.0× ring.*~570 QPS vs ~190 QPS/);
    const before = await picture(page);
    await page.getByRole('checkbox', { name: 'ring' }).uncheck();
    await page.getByText('Not shown: ring.').waitFor();
    expect(await picture(page)).not.toBe(before);
    for (const name of ['list', 'heap']) await page.getByRole('checkbox', { name }).uncheck();
    await page.getByText('Every series is switched off.').waitFor();
  });

  test('a copied link brings back the same picture', async () => {
    const page = await explored('lines', { permissions: ['clipboard-read', 'clipboard-write'] });
    const linear = await picture(page);
    await page.getByLabel('Log scale').check();
    expect(await picture(page)).not.toBe(linear);
    await page.getByLabel('Metric').selectOption({ label: 'Latency' });
    await page.getByRole('checkbox', { name: 'heap' }).uncheck();
    await page.getByRole('button', { name: 'Copy link' }).click();
    await page.getByText('Copied').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    expect(link).toBe(`${hub.url}${STUDY}?explore=lines&metric=latency_ms&scale=log&hide=heap`);
    const again = await explored(link.replace(/.*explore=/, ''));
    expect(await picture(again)).toBe(await picture(page));
    expect((await again.locator('canvas').boundingBox())?.y).toBeLessThan(WIDE.height / 2);
  });

  test('with two figures open, each has its own menus and ids', async () => {
    const page = await explored('bars&explore=lines');
    await page.locator('.explore').nth(1).getByLabel('Metric').selectOption({ label: 'Latency' });
    expect(await queryOf(page)).toBe('?explore=bars&explore=lines&metric=latency_ms');
    const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id));
    expect(ids).toEqual([...new Set(ids)]);
  });

  test("a bad state is ignored, and others' keys are kept", async () => {
    const bad = 'metric=queue&baseline=__proto__&scale=cubic&hide=nobody&baselineSeries=%E0';
    const page = await hub.open(`${STUDY}?from=mail&explore=nothing&scale=log&explore=bars&${bad}`);
    await page.locator('canvas').waitFor();
    expect([await chosen(page.getByLabel('Metric')), await chosen(page.getByLabel('Baseline'))]).toEqual([
      'Rate',
      'ring',
    ]);
    expect(await queryOf(page)).toBe('?from=mail&explore=bars');
  });

  test('the panel and the heading follow Back and Forward', async () => {
    const page = await hub.open(STUDY);
    const heading = page.locator('figcaption h3').first();
    await page.evaluate(() => location.assign('#figure-bars'));
    await page.getByRole('button', { name: 'Explore' }).first().click();
    await page.getByLabel('Metric').selectOption({ label: 'Latency' });
    expect(await heading.innerText()).toMatch(/^Latency by queue/);
    await page.goBack();
    await page.locator('.explore').waitFor({ state: 'detached' });
    expect([await queryOf(page), await heading.innerText()]).toEqual(['', 'One worker']);
    await page.reload();
    await page.goForward();
    expect(await chosen(page.getByLabel('Metric'))).toBe('Latency');
  });

  test('all of it works by keyboard, on a guide too', async () => {
    const page = await hub.open('guides/tuning/');
    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole('button', { name: 'Explore' }).press('Enter');
    await page.locator('.explore:focus').waitFor();
    await press('Tab', 'Tab', 'End', 'Tab', 'Space');
    expect(await queryOf(page)).toBe('?explore=queues/bars&baseline=heap&scale=log');
    await press('Tab', 'Tab', 'Tab', 'ArrowDown');
    expect(await tip(page)).toEqual([
      'list',
      expect.stringMatching(/^400(\.0)? QPS \(40% lost\)$/),
      expect.stringMatching(/^range 390(\.0)?–410/),
      '3 rounds: 390, 400, 410',
      expect.stringMatching(/^list is about 3\.8× heap/),
    ]);
    await press('Escape');
    expect(await tip(page)).toEqual([]);
    await press('Shift+Tab', 'Enter');
    expect(await page.locator(':focus').innerText()).toBe('Explore');
    expect(await page.getByRole('img', { name: 'One worker' }).count()).toBe(1);
    expect(await queryOf(page)).toBe('');
  });

  test('a pointer or a finger finds the bar of its row', async () => {
    const page = await explored('bars', { hasTouch: true });
    await page.locator('canvas').hover({ position: { x: 500, y: 30 } });
    expect((await tip(page))[0]).toBe('ring');
    await page.locator('canvas').tap({ position: { x: 500, y: 130 } });
    expect((await tip(page))[0]).toBe('heap');
  });

  test('panels are drawn as SVG again, with tooltips and a picture', async () => {
    const page = await hub.open('studies/panels/?explore=each');
    await page.locator('.explore .ph-panels rect').nth(3).hover();
    expect((await tip(page)).slice(0, 2)).toEqual(['ring (2 workers)', '190 QPS']);
    await page.locator('.explore-plot').press('ArrowRight');
    expect((await tip(page)).slice(0, 2)).toEqual(['list (2 workers)', '570 QPS']);
    expect(await violations(page)).toEqual([]);
    expect((await downloaded(page, 'Download PNG')).bytes.readUInt32BE(16)).toBe(1600);
  });

  test('the chart follows the theme button and the system', async () => {
    const page = await explored('bars', { colorScheme: 'light' });
    const corner = () =>
      page
        .locator('canvas')
        .evaluate((canvas: HTMLCanvasElement) => canvas.getContext('2d')?.getImageData(1, 1, 1, 1).data[0]);
    expect(await corner()).toBe(255);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(corner).toBeLessThan(50);
    await page.locator('.theme-button').click();
    await expect.poll(corner).toBe(255);
  });

  test('the PNG is as wide from a phone as from a desk', async () => {
    const { name, bytes } = await downloaded(await explored('bars', { viewport: NARROW }), 'Download PNG');
    expect([name, bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16)]).toEqual(['queues-bars.png', 'PNG', 1600]);
  });

  test('it shows that it is loading, says so if that fails, and can try again', async () => {
    const page = await hub.open(STUDY);
    const button = page.locator('[data-explore=bars]');
    const asked = new Promise<{ abort(): Promise<void> }>((found) =>
      page.route('**/queues/*.csv', found, { times: 1 }),
    );
    await button.click();
    const request = await asked;
    expect(await button.innerText()).toBe('Loading…');
    await request.abort();
    expect(await page.getByRole('alert').innerText()).toContain('could not be loaded');
    expect(await page.getByRole('img', { name: 'One worker' }).count()).toBe(1);
    expect(hub.takeProblems()).toEqual([expect.stringContaining('Failed to load')]);
    await button.click();
    await page.locator('canvas').waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test.each([
    ['light', WIDE, '&metric=latency_ms'],
    ['dark', NARROW, '&scale=log'],
  ] as const)(
    'every kind of figure has tips and meets the bars in the %s theme',
    async (colorScheme, viewport, state) => {
      const page = await explored(FIGURES.map((name) => name + state).join('&explore='), { colorScheme, viewport });
      await expect.poll(() => page.locator('.explore').count()).toBe(FIGURES.length);
      for (const plot of await page.getByRole('application').all()) {
        await plot.press('End');
        expect((await tip(page))[1]).toMatch(/^\d/);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      }
      await page.evaluate(() => scrollTo(0, 0));
      expect(await violations(page)).toEqual([]);
    },
  );

  test("a scatter's tip has both of its measurements, and up and down change series", async () => {
    const page = await explored('cloud');
    for (const key of ['Home', 'ArrowDown']) await page.getByRole('application').press(key);
    expect((await tip(page)).slice(0, 2)).toEqual(['list at 1 worker (rate 400 QPS)', '40 ms (40% lost)']);
  });

  test("a latency figure's modes can be compared", async () => {
    // Even requests wait and odd ones poll, so the 199th of each 200 took 407 and 408 µs.
    const page = await explored('path&baselineSeries=wait');
    expect((await sentences(page)).at(-1)).toMatch(/\(poll\) at p99 is less than 1% higher.*408 µs vs ~407 µs/);
  });
});

describeInBrowser('exploring a suite', everyKindHub, (hub) => {
  test("a reader's ticks change the ranking, the page's claim and the address", async () => {
    const page = await hub.open('studies/suite/?explore=rank&first=ant&second=bee&explore=grid', { viewport: NARROW });
    const sentence = page.locator('p:has(#score)').last();
    await page.getByRole('checkbox', { name: 'scan' }).first().uncheck();
    expect((await sentences(page))[0]).toMatch(/^ant ranks first of 3, with a score of 1\.00 on 2 tests/);
    expect(await sentence.innerText()).toMatch(
      /^bee scores \S*2[.0]* \(with your choices: broken, as bee must be .*2\.8/,
    );
    expect(await queryOf(page)).toBe('?explore=rank&first=ant&second=bee&my.tests.not=scan&explore=grid');
    expect(await page.locator('.explore-pair tbody tr').count()).toBe(2);
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROW.width);
    await page.getByRole('button', { name: 'Reset' }).first().click();
    expect(await sentence.innerText()).not.toContain('your choices');
  });

  test('a history has tips for its runs', async () => {
    const page = await hub.open('studies/runs/?explore=trend');
    await page.getByRole('application').press('Home');
    expect((await tip(page)).slice(0, 3)).toEqual(['parse, arm, c0ffee0', '10 ms', '1 Jan 2026']);
  });
});

describeInBrowser('exploring a figure with awkward names', hostileHub, (hub) => {
  test('labels stay text, fit a phone, and survive the address', async () => {
    const page = await hub.open(hub.routes.find((route) => /^studies\/./.test(route)) ?? '', { viewport: NARROW });
    await page.getByRole('button', { name: 'Explore' }).click();
    await page.getByLabel('Baseline').selectOption({ label: 'a/b?q#x' });
    await page.reload();
    expect(await chosen(page.getByLabel('Baseline'))).toBe('a/b?q#x');
    expect(await page.locator('option').allTextContents()).toEqual(LABELS);
    await page.getByRole('application').press('Home');
    expect((await tip(page))[0]).toBe(TAG);
    expect(await page.locator('x-bad').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROW.width);
  });
});
