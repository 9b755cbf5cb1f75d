import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import type { Result } from 'axe-core';
import type { Page } from 'playwright-core';
import type { ServedHub } from './browser.ts';

// These visit many pages, so they use no locator: the first on a page loads all of Playwright's script into it.

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const unfold = (page: Page): Promise<void> =>
  page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.setAttribute('open', '');
  });

/** What axe finds, with its best practices and WCAG 2.2 too. */
export async function violations(page: Page): Promise<string[]> {
  await page.evaluate(`${AXE};`);
  const found: Result[] = await page.evaluate(
    'axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } }).then((all) => all.violations)',
  );
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${page.url()} ${id}: ${html}`));
}

/** The pages that scroll sideways at this width, and the chart texts that are tiny or cut off. */
export async function misfits(hub: ServedHub, width: number, routes = hub.routes): Promise<string[]> {
  const page = await hub.open('', { viewport: { width, height: 740 } });
  const found: string[] = [];
  for (const route of routes) {
    await page.goto(hub.url + route);
    await unfold(page);
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) found.push(`${route} scrolls`);
    const unreadable = await page.evaluate(() =>
      [...document.querySelectorAll('.ph-chart text')]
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
    addresses.push(await page.evaluate(() => document.querySelector('[rel=icon]').href));
    let bytes = 0;
    for (const address of new Set(addresses)) bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
    weights.push({ route, bytes });
  }
  return weights.sort((a, b) => b.bytes - a.bytes);
}
