import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { BENCHMARKS, LIBRARIES, MEASURES, suiteHub } from '../site/suite-hub.ts';
import { describeInBrowser, NARROW, WIDE } from './browser.ts';
import { misfits, violations } from './measures.ts';

/** The width of A4 inside its margins. */
const PAPER = { width: 718, height: 1000 };

/** Whether a reader sees an element now: both its ends are on the screen, and nothing covers them. */
const isSeen = (locator: Locator): Promise<boolean> =>
  locator.evaluate((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return [left + 4, right - 4].every((x) => node.contains(document.elementFromPoint(x, (top + bottom) / 2)));
  });

const toTheEnd = (table: Locator): Promise<void> =>
  table.evaluate((node) => {
    node.parentElement.scrollIntoView();
    node.parentElement.scrollTo(1e5, 1e5);
  });

async function sortBy(page: Page, title: string, way: string): Promise<void> {
  await page
    .getByRole('button', { name: `Sort by ${title}`, exact: true })
    .first()
    .click();
  await page.locator(`[aria-sort=${way}]`).waitFor();
}

describeInBrowser('a hub of large results', suiteHub, (hub) => {
  test.each([WIDE, NARROW])('the answer and its verdict are on the first screen at $width px', async (viewport) => {
    const page = await hub.open('studies/ranking/', { viewport });
    expect(await page.locator('.lead + .answer').innerText()).toMatch(/library-a.*Holds$/is);
    expect(await isSeen(page.locator('.answer .badge'))).toBe(true);
  });

  test('160 grouped bars fit a page of 6,000 px, and their table unfolds without a script', async () => {
    const page = await hub.open('studies/bars/', { javaScriptEnabled: false });
    expect((await page.locator('body').boundingBox())?.height).toBeLessThanOrEqual(6000);
    expect(await page.locator('tbody tr:visible').count()).toBe(10);
    await page.getByText('All 160 rows').click();
    expect(await page.locator('tbody tr:visible').count()).toBe(160);
  });

  test('a folded table sorts all its rows, and a third click restores their order', async () => {
    const page = await hub.open('studies/bars/');
    const top = () => page.locator('tbody tr:visible').first().locator('td').allTextContents();
    const published = await top();
    await sortBy(page, 'Time (ns)', 'ascending');
    await sortBy(page, 'Time (ns)', 'descending');
    expect((await top()).slice(0, 3)).toEqual([LIBRARIES[7], BENCHMARKS[19], '3402']);
    await page.getByRole('button', { name: 'Sort by Time (ns)' }).click();
    await expect.poll(top).toEqual(published);
  });

  test('on a phone, long names leave out what they share, and the value is in view', async () => {
    const page = await hub.open('studies/bars/', { viewport: NARROW });
    expect(await page.locator('.table > p').innerText()).toBe(
      'Names in full: BenchmarkCodec…_message/compression=zstd/pool=on-16',
    );
    const cells = page.locator('tbody tr').first().locator('td');
    expect(await cells.nth(1).innerText()).toBe('Serialize/small_flat');
    await cells.first().scrollIntoViewIfNeeded();
    expect(await isSeen(cells.nth(2))).toBe(true);
  });

  test('a large figure is wider than the prose', async () => {
    const page = await hub.open('studies/ranking/');
    const widthOf = async (selector: string) => (await page.locator(selector).boundingBox())?.width ?? 0;
    expect(await widthOf('.figure:has(.matrix)')).toBeGreaterThan(1.2 * (await widthOf('.answer')));
  });

  test.each([
    ['studies/ranking/', 'table:has(th:text-is("Rank"))', LIBRARIES[1]],
    ['studies/ranking/', '.matrix', LIBRARIES[7]],
    ['data/wide/', '.rows', 'setup-59'],
  ])('on a phone, the names stay in view while %s scrolls its %s', async (route, selector, name) => {
    const table = (await hub.open(route, { viewport: NARROW })).locator(selector);
    await toTheEnd(table);
    expect(await isSeen(table.locator('tr > *', { hasText: name }))).toBe(true);
    expect(await isSeen(table.locator('thead th').last())).toBe(true);
  });

  test.each([WIDE, NARROW])(
    'a link to a row shows the value used, its title and its name at $width px',
    async (viewport) => {
      const page = await hub.open('studies/wide/', { viewport });
      await page.locator('.answer a').click();
      await page.locator('.work').getByRole('link', { name: '61', exact: true }).click();
      const value = page.locator('td:target');
      expect(await value.innerText()).toBe('60019.123456');
      for (const seen of [
        value,
        page.locator('.rows th', { hasText: 'measure_20_ms' }),
        page.locator('#line-61 .name'),
      ])
        expect(await isSeen(seen), await seen.innerText()).toBe(true);
    },
  );

  test('sorting a dataset takes in the rows that its page leaves out, or says that it could not', async () => {
    const page = await hub.open('data/requests/');
    const top = () => page.locator('.rows tbody tr').first().locator('td').allInnerTexts();
    await page.route('**/rows.json', (request) => request.fulfill({ status: 503 }), { times: 1 });
    await page.getByRole('button', { name: 'Sort by time' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('was not sorted');
    expect(hub.takeProblems()).toEqual([expect.stringContaining('503')]);
    await sortBy(page, 'time', 'ascending');
    expect(await top()).toEqual(['reused', '700', '3us']);
    await sortBy(page, 'time', 'descending');
    expect(await top()).toEqual(['reused', '900', '2s']);
    expect(await page.locator('.rows tbody tr').count()).toBe(500);
  });

  test('on paper every row and column is there, and no number is split', async () => {
    const page = await hub.open('', { viewport: PAPER });
    await page.emulateMedia({ media: 'print' });
    for (const [route, least] of [
      ['data/wide/', 60 * MEASURES.length],
      ['studies/ranking/', 160],
      ['studies/bars/', 160],
    ] as const) {
      await page.goto(hub.url + route);
      const fits = await page.evaluate(() =>
        [...document.querySelectorAll(':is(.figure, .rows) td.number:not(:empty)')].map((cell) => {
          const text = document.createRange();
          text.selectNodeContents(cell.firstChild);
          const { right, width, height } = text.getBoundingClientRect();
          return width > 0 && width <= cell.clientWidth && right <= innerWidth && height < 20;
        }),
      );
      expect(fits.length, route).toBeGreaterThanOrEqual(least);
      expect(fits, route).not.toContain(false);
    }
  });

  test('a wide logo keeps its shape', async () => {
    const box = await (await hub.open('')).locator('.brand img').boundingBox();
    expect([box?.width, box?.height]).toEqual([140, 28]);
  });

  test('fits 360 px, and has no axe violation', async () => {
    expect(await misfits(hub, NARROW.width, ['', 'studies/bars/', 'studies/ranking/', 'data/wide/'])).toEqual([]);
    expect(await violations(await hub.open('studies/ranking/', { colorScheme: 'dark' }))).toEqual([]);
    expect(await violations(await hub.open('studies/wide/', { viewport: NARROW }))).toEqual([]);
  });
});
