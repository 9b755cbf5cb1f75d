import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bin } from '../support/cli.ts';
import { writeFiles } from '../support/hub.ts';
import { get, type RunningServer, startServer } from '../support/server.ts';
import { CODE_PAGE, RESULTS, STUDY, SWAPPED, smallHub } from '../support/small-hub.ts';
import { describeWithChromium, newContext } from './chromium.ts';

const LONG = '\nA paragraph that makes the page long.\n'.repeat(80);
const ROUTES = [
  ['a page', 'studies/runtimes/'],
  ['a page with code', 'guides/own/'],
];

describeWithChromium('a page that is open under perfhub dev', () => {
  let hub: string;
  let server: RunningServer;

  /** Saves the data, and waits until the server answers with `text`. */
  async function save(results: string, route: string, text: string): Promise<void> {
    writeFiles(hub, { 'data/results.csv': results });
    await expect.poll(async () => (await get(server.url + route)).text, { timeout: 60_000 }).toContain(text);
  }
  const shows = (page: Page, text: string) => page.locator('main').filter({ hasText: text }).waitFor();

  beforeAll(async () => {
    hub = smallHub({
      ...CODE_PAGE,
      'content/studies/runtimes.mdx': STUDY + LONG,
      'content/guides/own.mdx': CODE_PAGE['content/guides/own.mdx'] + LONG,
    });
    server = await startServer([bin, 'dev', '--hub', hub, '--port', '0', '--base', '/team/']);
  });
  afterAll(() => server?.stop());

  test.each(ROUTES)('%s shows a save that came while it was still loading', async (_, route) => {
    await save(RESULTS, route, '2.0×');
    const page = await (await newContext()).newPage();
    // The page has its HTML, and cannot listen to the server until its script arrives.
    await page.route('**/@vite/client', (held) => save(SWAPPED, route, 'claim-broken').then(() => held.continue()), {
      times: 1,
    });
    await page.goto(server.url + route, { waitUntil: 'commit' });
    await shows(page, 'claim-broken');
    expect(await page.getByText('Holds', { exact: true }).count()).toBe(0);
  });

  test.each(ROUTES)('%s is where the reader left it, after an error is mended', async (_, route) => {
    await save(RESULTS, route, '2.0×');
    const page = await (await newContext()).newPage();
    await page.goto(server.url + route);
    await page.evaluate(() => scrollTo({ top: 1500, behavior: 'instant' }));
    await save(SWAPPED, route, 'claim-broken');
    await shows(page, 'claim-broken');
    await page.waitForLoadState();
    await save(RESULTS.replace('200', '300'), route, '3.0×');
    await shows(page, '3.0×');
    await page.waitForLoadState();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(1500);
  });
});
