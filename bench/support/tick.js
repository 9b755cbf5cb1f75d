import { existsSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { median } from 'd3-array';
import { chromium } from 'playwright-core';
import { perfhubCommand } from './files.js';
import { measure, start } from './measure.js';

const PROGRAMS = ['chromium-headless-shell', 'chrome-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const TICKS = 5;

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found =
    process.env.PERFHUB_CHROMIUM ||
    PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('Chromium was not found. Put it on PATH, or name it in PERFHUB_CHROMIUM.');
  return found;
}

async function addressOf(server) {
  for (;;) {
    const [address] = /http:\/\/\S+/.exec(server.output()) ?? [];
    if (address) return address;
    if (server.child.exitCode !== null) throw new Error(server.output());
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** Runs in the page: the milliseconds from a click until the frame that shows its result has been drawn. */
async function timedClick(box) {
  const summary = () => document.querySelector('.explore-yours')?.textContent;
  const before = summary();
  const began = performance.now();
  box.click();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (summary() === before) throw new Error('The tick changed nothing.');
  return performance.now() - began;
}

/** Opens a hub's only figure in Explore, and ticks off systems and tests in turn. It gives the median tick. */
export async function tick(folder) {
  await measure(perfhubCommand('build'), folder);
  const server = start(perfhubCommand('preview', '--port', '0'), folder);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage();
    await page.goto(`${await addressOf(server)}studies/large/`);
    await page.locator('[data-explore]').click();
    const lists = page.locator('.explore-list');
    await lists.first().waitFor({ timeout: 120_000 });
    const times = [];
    for (let index = 0; index < TICKS; index++) {
      for (const list of await lists.all())
        times.push(
          await list
            .locator('[type=checkbox]')
            .nth(index + 1)
            .evaluate(timedClick),
        );
    }
    return { seconds: median(times) / 1000, bytes: '' };
  } finally {
    await browser?.close();
    server.child.kill();
    rmSync(join(folder, 'dist'), { recursive: true });
  }
}
