import { join } from 'node:path';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { suiteHub } from '../site/suite-hub.ts';
import { tempHub } from '../support/hub.ts';
import { NARROW, serve, WIDE } from './browser.ts';
import { programNamed, skipWithout } from './programs.ts';

// Playwright drives only its own build of Firefox, so these go through Puppeteer.

const executablePath = process.env.PERFHUB_FIREFOX || programNamed('firefox-esr', 'firefox');

function journeys(): void {
  let browser: Browser;
  let page: Page;
  let site: Awaited<ReturnType<typeof serve>>;
  const problems: string[] = [];

  const open = async (route: string, viewport = WIDE) => {
    await page.setViewport(viewport);
    await page.goto(site.url + route);
  };
  const textOf = async (selector: string) =>
    (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
  const shows = (selector: string, text: RegExp) =>
    expect.poll(() => textOf(selector), { timeout: 30_000 }).toMatch(text);
  const click = (selector: string) => page.locator(selector).click();
  const follow = (selector: string) => Promise.all([page.waitForNavigation(), click(selector)]);

  beforeAll(async () => {
    [site, browser] = await Promise.all([
      serve(suiteHub()),
      launch({ browser: 'firefox', executablePath, handleSIGTERM: false, timeout: 120_000 }),
    ]);
    page = await browser.newPage();
    page.on('pageerror', (error) => problems.push(String(error)));
  });
  afterEach(() => expect(problems.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    site?.server.close();
  });

  test('on a phone, from the menu to an answer, its work and the value in the data', async () => {
    await open('', NARROW);
    await click('.menu-button');
    await follow('.sidebar a[href$="/studies/wide/"]');
    await shows('.answer', /The last setup is slower than the first.*Holds/s);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(NARROW.width);
    await click('.answer a');
    await follow('.work[open] a[href*="#line-61"]');
    await shows('td:target', /^60019\.123456$/);
    const isSeen = await page.$eval('td:target', (cell) => {
      const { right, top } = cell.getBoundingClientRect();
      return document.elementFromPoint(right - 4, top + 4) === cell;
    });
    expect(isSeen).toBe(true);
  });

  test('unfolding a table, and sorting a whole dataset', async () => {
    await open('studies/bars/');
    const shown = () => page.$$eval('tbody tr', (rows) => rows.filter((row) => row.checkVisibility()).length);
    expect(await shown()).toBe(10);
    await click('.long summary');
    expect(await shown()).toBe(160);
    await open('data/requests/');
    await click('[aria-label="Sort by time"]');
    await shows('.rows tbody tr', /^reused7003us$/);
  });

  test('searching by keyboard', async () => {
    await open('');
    await page.keyboard.type('/fastest');
    await shows('dialog [role=status]', /found for “fastest”/);
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    expect(page.url()).toContain('/studies/ranking/');
  });

  test('exploring a ranking, whose answer follows the choices', async () => {
    await open('studies/ranking/');
    await click('[data-explore=overall]');
    await click('.explore-list label:nth-of-type(2)');
    await shows('.answer', /with your choices: holds/i);
  });

  test("comparing with the reader's own run", async () => {
    await open('studies/wide/');
    const folder = tempHub({ 'mine.csv': 'scenario_id,measure_20_ms\nsetup-0,9\nsetup-59,3\n' });
    await (await page.$('.compare input')).uploadFile(join(folder, 'mine.csv'));
    await shows('.compare [role=status]', /broken/i);
  });
}

const NAME = "a reader's journeys in Firefox";
if (executablePath) describe(NAME, journeys);
else skipWithout(NAME, 'Firefox was not found. Put it on PATH, or name it in PERFHUB_FIREFOX.');
