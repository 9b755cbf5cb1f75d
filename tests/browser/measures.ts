import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import type { ServedHub } from './browser.ts';

export const unfold = (page: Page): Promise<void> =>
  page.locator('details').evaluateAll((all) => {
    for (const details of all) details.setAttribute('open', '');
  });

/** What axe finds, with its best practices and WCAG 2.2 too. */
export async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const results: axe.AxeResults = await page.evaluate(
    'axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })',
  );
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${page.url()} ${id}: ${html}`));
}

/** The pages that scroll sideways at this width, and the chart texts that are tiny or cut off. */
export async function misfits(hub: ServedHub, width: number, routes = hub.routes): Promise<string[]> {
  const page = await hub.open('', { viewport: { width, height: 740 } });
  const found: string[] = [];
  for (const route of routes) {
    await page.goto(hub.url + route);
    await unfold(page);
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) found.push(`${route} scrolls`);
    const unreadable = await page.locator('.ph-chart text').evaluateAll((texts) =>
      texts
        .filter((text) => {
          const box = text.getBoundingClientRect();
          const frame = text.closest('figure, li')?.getBoundingClientRect();
          return box.width > 0 && frame && (box.height < 11 || box.left < frame.left || box.right > frame.right);
        })
        .map((text) => text.textContent),
    );
    found.push(...unreadable.map((text) => `${route} hides ${text}`));
  }
  return found;
}

/** The gzipped size of everything that each study's page asks for, heaviest first. */
export async function studyWeights(hub: ServedHub): Promise<{ route: string; bytes: number }[]> {
  const page = await hub.open('');
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  const weights = [];
  for (const route of hub.routes.filter((route) => /^studies\/./.test(route))) {
    addresses.length = 0;
    await page.goto(hub.url + route);
    await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
    addresses.push(await page.locator('[rel=icon]').evaluate((icon: HTMLLinkElement) => icon.href));
    let bytes = 0;
    for (const address of new Set(addresses)) bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
    weights.push({ route, bytes });
  }
  return weights.sort((a, b) => b.bytes - a.bytes);
}
