import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeInBrowser } from './browser.ts';
import { controlsHub, TYPED } from './controls-hub.ts';

async function search(page: Page, key: string, term: string): Promise<void> {
  await page.keyboard.press(key);
  await page.getByRole('searchbox').fill(term);
  await page
    .getByRole('status')
    .filter({ hasText: /found|could not/ })
    .waitFor();
}

const answered = (page: Page, hasText: string): Promise<void> => page.getByRole('status').filter({ hasText }).waitFor();

describeInBrowser('the search', controlsHub, (hub) => {
  test('loads on first use, and goes to its result by keyboard', async () => {
    const page = await hub.open('studies/tail/');
    const loaded = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await loaded()).not.toMatch(/pagefind|search/);
    await search(page, '/', 'reuse_port');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.waitForURL(`${hub.url}guides/runtime-tuning/#choose-the-runtime`);

    await search(page, 'Control+k', 'split_io');
    expect(await page.locator('dialog li').first().innerText()).toMatch(/^Sync vs split_io\s+Study/);
    await page.keyboard.press('Escape');
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test('shows an excerpt as text', async () => {
    const page = await hub.open('');
    await search(page, '/', 'zebra');
    expect(await page.locator('dialog li p').innerText()).toContain(TYPED);
    expect(await page.locator('dialog mark').innerText()).toBe('zebra');
  });

  test('says so where there is no index', async () => {
    const page = await hub.open('');
    await page.route('**/pagefind/**', (request) => request.fulfill({ status: 404 }));
    await search(page, '/', 'runtime');
    expect(await page.getByRole('status').innerText()).toContain('made when the site is built');
    expect(hub.takeProblems()).toEqual([expect.stringContaining('404')]);
  });

  test.each(['search-*.js', 'pagefind.js', 'pagefind-entry.json', '*.pf_index', '*.pf_fragment'])(
    'works without a reload after %s has failed to load',
    async (file) => {
      const page = await hub.open('');
      await page.context().route(`**/${file}*`, (request) => request.fulfill({ status: 503 }));
      await page.keyboard.type('/zebra');
      await page.getByText(/could not (?:be )?load|No pages found for “zebra/i).waitFor();
      await page.context().unrouteAll();
      await page.keyboard.press('Escape');
      await page.keyboard.type('/zebra');
      await answered(page, '1 page found for “zebra”');
      hub.takeProblems();
    },
  );

  test('says so when the connection is lost, in place of finding nothing', async () => {
    const page = await hub.open('');
    await search(page, '/', 'zebra');
    await page.context().setOffline(true);
    await page.getByRole('searchbox').fill('attribution');
    await answered(page, 'could not be loaded');
    hub.takeProblems();
  });

  test('keeps the letters typed while its code loads, and those typed after ArrowDown', async () => {
    const page = await hub.open('');
    const script = new Promise<() => void>((resolve) =>
      page.route('**/search-*.js', (request) => resolve(() => request.continue())),
    );
    await page.keyboard.type('/zeb');
    (await script)();
    await answered(page, '“zeb”');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.type('ra');
    await answered(page, '1 page found for “zebra”');
  });

  test('does not take "At" for "attribution"', async () => {
    const page = await hub.open('');
    await search(page, '/', 'attribution');
    expect(await page.getByRole('status').innerText()).toBe('No pages found for “attribution”.');
  });

  test('lists a study before its scenarios and its dataset', async () => {
    const page = await hub.open('');
    await search(page, '/', 'Quagga');
    expect((await page.locator('dialog .badge').allInnerTexts()).indexOf('Study')).toBe(0);
    expect(await page.getByRole('status').innerText()).toMatch(/^11 pages/);
  });

  test('leads to the section, and keeps the cells of a table apart', async () => {
    const page = await hub.open('');
    await search(page, '/', 'walrus');
    expect(await page.locator('dialog li a').getAttribute('href')).toMatch(/\/settings\/#limits$/);
    expect(await page.locator('dialog li p').innerText()).toContain('Default · walrus · forty');
  });
});
