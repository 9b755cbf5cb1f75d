import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeInBrowser } from './browser.ts';
import { controlsHub } from './controls-hub.ts';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const clipboard = (page: Page): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
const background = (page: Page): Promise<string> =>
  page.evaluate(() => getComputedStyle(document.body).backgroundColor);

describeInBrowser('the controls', controlsHub, (hub) => {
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
});
