import { type Browser, type BrowserContext, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterEach, describe } from 'vitest';
import { programNamed, skipWithout } from './programs.ts';

// The headless shell is the same engine without the windows, and opens a page for a third of the work.
const PROGRAMS = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];
const MISSING = 'Chromium was not found. Put it on PATH, or name it in PERFHUB_CHROMIUM.';

const DISABLED_FEATURES = [
  // The whole browser draws its own toolbar as web pages, for every window, which doubles the cost of a test.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton',
  // These make ready for pages that never come, and build a new frame for each that does.
  'SpareRendererForSitePerProcess,RenderDocument',
  // This list replaces Playwright's, so it repeats what the tests rely on.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,PaintHolding,Translate',
];

const ARGUMENTS = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--disable-quic',
  `--disable-features=${DISABLED_FEATURES.join()}`,
  // A test's page is gone before optimised code could pay for itself.
  '--js-flags=--no-opt --no-maglev --min-semi-space-size=32',
];

const executablePath = process.env.PERFHUB_CHROMIUM || programNamed(...PROGRAMS);

/** One for all the test files of a worker. It ends with the worker. */
let browser: Promise<Browser> | undefined;

/** A new profile, which is closed after the test. */
export async function newContext(options?: BrowserContextOptions): Promise<BrowserContext> {
  // Vitest ends a worker with SIGTERM, which Playwright would swallow.
  browser ??= chromium.launch({ executablePath, args: ARGUMENTS, handleSIGTERM: false });
  return (await browser).newContext(options);
}

export async function closeContexts(): Promise<void> {
  await Promise.all((await browser)?.contexts().map((context) => context.close()) ?? []);
}

/** Without Chromium the suite is skipped, unless PERFHUB_REQUIRE_BROWSER=1. */
export function describeWithChromium(name: string, suite: () => void): void {
  if (executablePath) {
    describe(name, () => {
      afterEach(closeContexts);
      suite();
    });
    return;
  }
  skipWithout(name, MISSING);
}
