import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { copyOfFixture } from '../support/hub.ts';
import { describeInBrowser } from './browser.ts';

const TYPED = '<img src=x onerror=alert(1)> & a|b';
const PAGE = `# Odd text\n\nA zebra writes \`${TYPED}\` here.\n\n| Name | Size |\n|---|--:|\n| \`a\\|b\` <b>\\<c\\></b> max_size | 1 |\n`;
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const clipboard = (page: Page): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
const background = (page: Page): Promise<string> =>
  page.evaluate(() => getComputedStyle(document.body).backgroundColor);

async function search(page: Page, key: string, term: string): Promise<void> {
  await page.keyboard.press(key);
  await page.getByRole('searchbox').fill(term);
  await page
    .getByRole('status')
    .filter({ hasText: /found|could not/ })
    .waitFor();
}

describeInBrowser(
  'the controls',
  () => copyOfFixture('site/showcase', { 'content/odd.md': PAGE }),
  (hub) => {
    test('search loads on first use, and goes to its result by keyboard', async () => {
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

    test('search shows an excerpt as text', async () => {
      const page = await hub.open('');
      await search(page, '/', 'zebra');
      expect(await page.locator('dialog li p').innerText()).toContain(TYPED);
      expect(await page.locator('dialog mark').innerText()).toBe('zebra');
    });

    test('search says so where there is no index', async () => {
      const page = await hub.open('');
      await page.route('**/pagefind/**', (request) => request.fulfill({ status: 404 }));
      await search(page, '/', 'runtime');
      expect(await page.getByRole('status').innerText()).toContain('made when the site is built');
      expect(hub.takeProblems()).toEqual([expect.stringContaining('404')]);
    });

    test('the chosen theme holds on the next page before any script file runs', async () => {
      const page = await hub.open('', { colorScheme: 'light' });
      const light = await background(page);
      await page.getByRole('button', { name: 'Switch between light and dark' }).press('Enter');
      const dark = await background(page);
      expect(dark).not.toBe(light);
      await page.route('**/*.js', (request) => request.fulfill({ contentType: 'text/javascript', body: '' }));
      await page.goto(`${hub.url}method/`);
      expect(await background(page)).toBe(dark);
    });

    test('a command copies as typed, and a table as Markdown', async () => {
      const page = await hub.open('studies/runtimes/', CLIPBOARD);
      await page.getByRole('button', { name: 'Copy', exact: true }).press('Enter');
      await page.getByText('Copied').waitFor();
      expect(await clipboard(page)).toBe('make bench STUDY=runtimes');

      await page.goto(`${hub.url}odd/`);
      await page.getByRole('button', { name: 'Copy as Markdown' }).press('Enter');
      await page.getByText('Copied').waitFor();
      expect(await clipboard(page)).toBe('| Name | Size |\n| --- | --: |\n| a\\|b \\<c> max_size | 1 |\n');
    });

    test('a dataset sorts by value whatever the unit, with what was not measured last either way', async () => {
      const page = await hub.open('data/levels/');
      const orders = [];
      for (const way of ['ascending', 'descending']) {
        await page.getByRole('button', { name: /^Sort by time/i }).press('Enter');
        await page.locator(`[aria-sort=${way}]`).waitFor();
        orders.push(await page.locator('.rows td:first-child').allInnerTexts());
      }
      expect(orders).toEqual([
        ['balanced', 'fast', 'small', 'best'],
        ['small', 'fast', 'balanced', 'best'],
      ]);
    });

    test('the first Tab offers to skip the navigation', async () => {
      const page = await hub.open('studies/runtimes/');
      for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
      expect(await page.locator('main :focus').innerText()).toBe('Overview');
    });

    test('the table of contents follows the reader', async () => {
      const page = await hub.open('studies/runtimes/');
      await page.getByRole('navigation', { name: 'On this page' }).getByRole('link', { name: 'Slow upstream' }).click();
      await expect.poll(() => page.locator('.contents [aria-current]').allInnerTexts()).toEqual(['Slow upstream']);
    });
  },
);
