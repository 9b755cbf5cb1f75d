import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { bin, runCli } from '../support/cli.ts';
import { listFiles, tempFolder } from '../support/hub.ts';
import { type RunningServer, startServer } from '../support/server.ts';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const MISSING = 'Chromium was not found. Put it on PATH, or name it in PERFHUB_CHROMIUM.';

const executablePath =
  process.env.PERFHUB_CHROMIUM ||
  PROGRAMS.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 360, height: 740 };

export interface ServedHub {
  /** The folder that the site was built into. */
  out: string;
  /** The address of its front page. */
  url: string;
  /** The routes of all its pages. */
  routes: string[];
  /** Opens a route in a new profile. The test fails on a console error or a request to another host. */
  open(route: string, options?: BrowserContextOptions): Promise<Page>;
  /** Takes the console errors so far, for a test that expects some. */
  takeProblems(): string[];
}

/**
 * A suite of tests on one hub, which is built and served once, under a base path. `hub` is filled in before the first
 * test runs. Without Chromium the suite is skipped, unless PERFHUB_REQUIRE_BROWSER=1.
 */
export function describeInBrowser(name: string, makeHub: () => string, suite: (hub: ServedHub) => void): void {
  if (!executablePath) {
    test(name, ({ skip }) => {
      if (process.env.PERFHUB_REQUIRE_BROWSER === '1') throw new Error(MISSING);
      process.stderr.write(`Skipped the browser tests of ${name}. ${MISSING}\n`);
      skip(MISSING);
    });
    return;
  }
  describe(name, () => {
    let browser: Browser;
    let server: RunningServer;
    const problems: string[] = [];

    async function open(route: string, options: BrowserContextOptions = {}): Promise<Page> {
      const page = await (await browser.newContext({ viewport: WIDE, ...options })).newPage();
      page.on('console', (message) => message.type() === 'error' && problems.push(`${page.url()}: ${message.text()}`));
      page.on('pageerror', (error) => problems.push(`${page.url()}: ${error.message}`));
      await page.route(
        (url) => url.origin !== new URL(hub.url).origin,
        (request) => {
          problems.push(`${page.url()} asked another host for ${request.request().url()}`);
          return request.abort();
        },
      );
      await page.goto(hub.url + route);
      return page;
    }
    const hub: ServedHub = { out: '', url: '', routes: [], open, takeProblems: () => problems.splice(0) };

    beforeAll(async () => {
      const out = join(tempFolder(), 'site');
      const where = ['--hub', makeHub(), '--out', out];
      const built = await runCli(['build', ...where, '--base', '/team/perf/']);
      expect(built.status, built.stderr).toBe(0);
      server = await startServer([bin, 'preview', ...where, '--port', '0']);
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
      const routes = listFiles(out).flatMap((path) => (path.endsWith('.html') ? path.replace(/index\.html$/, '') : []));
      Object.assign(hub, { out, url: server.url, routes });
    });
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(hub.takeProblems()).toEqual([]);
    });
    afterAll(() => Promise.all([browser?.close(), server?.stop()]));
    suite(hub);
  });
}
