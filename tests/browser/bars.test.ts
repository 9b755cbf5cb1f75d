import { expect, test } from 'vitest';
import { hostileHub } from '../site/hostile-hub.ts';
import { copyOfFixture } from '../support/hub.ts';
import { describeInBrowser, NARROW, WIDE } from './browser.ts';
import { misfits, studyWeights, unfold, violations } from './measures.ts';

const KINDS_OF_PAGE = [
  '',
  'method/',
  'studies/',
  'studies/runtimes/',
  'studies/metrics/',
  'studies/tail/',
  'guides/',
  'guides/runtime-tuning/',
  'scenarios/',
  'scenarios/proxy/sync-fast/',
  'data/',
  'data/proxy/',
  'claims/',
  'decisions/',
  '404.html',
];

describeInBrowser(
  'the bars that every page meets',
  () => copyOfFixture('site/showcase'),
  (hub) => {
    test.each([
      ['light', WIDE],
      ['dark', NARROW],
    ] as const)('no axe violation in the %s theme', async (colorScheme, viewport) => {
      const page = await hub.open('', { colorScheme, viewport });
      const found: string[] = [];
      for (const route of KINDS_OF_PAGE) {
        await page.goto(hub.url + route);
        await unfold(page);
        found.push(...(await violations(page)));
      }
      await page.keyboard.press('/');
      await page.getByRole('searchbox').fill('runtime');
      await page.locator('dialog li').first().waitFor();
      expect([...found, ...(await violations(page))]).toEqual([]);
    });

    test('no sideways scroll at 360 px, and no chart text that is tiny or cut off', async () => {
      expect(await misfits(hub, NARROW.width)).toEqual([]);
    });

    test('an eight-column table fits at 1280 px, with its numbers on the right', async () => {
      const table = (await hub.open('studies/runtimes/')).locator('.figure table').last();
      expect(await table.locator('th').count()).toBe(8);
      expect(
        await table.evaluate((node) => node.scrollWidth - (node.parentElement?.clientWidth ?? 0)),
      ).toBeLessThanOrEqual(0);
      const style = await table
        .locator('td')
        .nth(2)
        .evaluate((cell) => {
          const { textAlign, fontVariantNumeric } = getComputedStyle(cell);
          return [textAlign, fontVariantNumeric];
        });
      expect(style).toEqual(['right', 'tabular-nums']);
    });

    test.each([WIDE, NARROW])('nothing moves at $width px when the script arrives late', async (viewport) => {
      const page = await hub.open('', { viewport });
      const layout = () =>
        page
          .locator('header > *, main :is(h1, h2, p, td, th, pre, footer)')
          .evaluateAll((nodes) => nodes.map((node) => JSON.stringify(node.getBoundingClientRect())));
      for (const route of ['studies/runtimes/', 'data/proxy/', 'guides/runtime-tuning/']) {
        await page.route('**/main-*.js', (request) => request.fulfill({ contentType: 'text/javascript', body: '' }), {
          times: 1,
        });
        await page.goto(hub.url + route);
        const before = await layout();
        await page.reload();
        await page
          .locator(route.startsWith('data') ? '.sort' : '.copy')
          .first()
          .waitFor();
        expect(await layout(), route).toEqual(before);
      }
    });

    test("a study's first load is at most 18 kB gzipped, everything counted", async () => {
      const [heaviest] = await studyWeights(hub);
      expect(heaviest?.bytes, heaviest?.route).toBeLessThanOrEqual(18_000);
    });

    test('without JavaScript a reader gets from the menu to a claim, its work and its rows', async () => {
      const page = await hub.open('', { javaScriptEnabled: false, viewport: NARROW });
      expect(await page.getByRole('button').count()).toBe(1);
      await page.getByRole('button', { name: 'Menu' }).click();
      await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: 'Sync vs split_io' }).click();
      await page.getByRole('img', { name: 'Fast upstream' }).waitFor();
      expect(await page.locator('p:has(#wins)').innerText()).toContain('about 1.8×');
      await page
        .getByRole('link', { name: /^Holds/ })
        .first()
        .click();
      const work = page.locator('details[open]');
      await work.getByRole('table').waitFor();
      const download = page.waitForEvent('download');
      await work.getByRole('link', { name: 'data/proxy/2026-03-03.csv' }).click();
      expect((await download).suggestedFilename()).toBe('2026-03-03.csv');
    });

    test('on paper the page is light, and has its evidence but no controls', async () => {
      const page = await hub.open('studies/runtimes/', { colorScheme: 'dark' });
      await page.emulateMedia({ media: 'print' });
      expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(255, 255, 255)');
      expect(await page.locator(':is(nav, button):visible').count()).toBe(0);
      expect(await page.locator('.figure table:visible').count()).toBe(2);
    });
  },
);

describeInBrowser('a hub with awkward names and a pale accent', hostileHub, (hub) => {
  test.each([NARROW.width, 900])('fits %i px', async (width) => {
    expect(await misfits(hub, width)).toEqual([]);
  });

  test.each(['light', 'dark'] as const)('has no axe violation on its study in the %s theme', async (colorScheme) => {
    const study = hub.routes.find((route) => /^studies\/./.test(route)) ?? 'no study';
    expect(await violations(await hub.open(study, { colorScheme }))).toEqual([]);
  });
});
