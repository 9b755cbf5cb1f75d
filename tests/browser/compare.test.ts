import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { type Diagnostic, formatDiagnostic } from '../../src/base/diagnostics.ts';
import { forReaders } from '../../src/site/client/compare/advice.ts';
import { toolOutput } from '../compare/support.ts';
import { runCli } from '../support/cli.ts';
import { copyOfFixture, readText, repository, tempHub } from '../support/hub.ts';
import { describeInBrowser, NARROW, WIDE } from './browser.ts';
import { violations } from './measures.ts';

const STUDY = 'studies/runtimes/';
const SWAPPED = 'scenario_id,rate_qps\nsync-fast,9000\nsplit-fast,3000\n';

const showcase = (): string =>
  copyOfFixture('site/showcase', {
    'data/http.csv': 'scenario_id,throughput_per_s\nhome,100\nsearch,50\n',
    'content/studies/web/http.mdx':
      '---\ntitle: HTTP\ndata: http\nfigures: { f: { x: scenario_id, y: throughput_per_s } }\n---\n\n<Claim of="home" is="above" value="10">It keeps up</Claim>.\n',
  });

const fileOf = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const status = (page: Page) => page.locator('.compare').getByRole('status');
const answered = (page: Page, hasText: string | RegExp) => status(page).filter({ hasText }).waitFor();
const choose = (page: Page, name: string, text: string) =>
  page.getByLabel('Compare with your run').setInputFiles(fileOf(name, text));

describeInBrowser('comparing with your run', showcase, (hub) => {
  test('judges a file chosen by keyboard, loads on demand and sends nothing', async () => {
    const page = await hub.open(STUDY);
    const requests: string[] = [];
    page.on('request', (request) => requests.push(`${request.method()} ${request.url().replace(hub.url, '')}`));
    // Playwright asks the page to report choosers, and does not wait for its answer. A key travels by another queue and
    // can overtake that request. Focusing goes by the same queue, so it must come between the two.
    const chooser = page.waitForEvent('filechooser');
    await page.getByLabel('Compare with your run').focus();
    await page.keyboard.press('Space');
    await (await chooser).setFiles(fileOf('mine.csv', SWAPPED));
    await answered(page, 'Of 2 claims: 1 broken and 1 skipped.');

    const box = page.locator('.compare');
    expect(await box.getByRole('row').nth(1).innerText()).toMatch(
      /^Broken\s+1\.8×\s+0\.33×\s+split_io answers more queries/,
    );
    expect(await box.getByRole('img').textContent()).toMatch(/Published.*Yours.*~9k/);
    expect(requests.filter((request) => !/^GET (?:assets\/perfhub\/[\w-]+\.js|favicon\.svg)$/.test(request))).toEqual([
      `GET ${STUDY}study.json`,
      'GET data/proxy/2026-03-03.csv',
    ]);

    await box.getByRole('button', { name: 'Clear' }).press('Enter');
    expect(await box.getByRole('table').count()).toBe(0);
    expect(await page.evaluate(() => document.activeElement?.getAttribute('type'))).toBe('file');
  });

  test('takes a dropped file of raw requests', async () => {
    const page = await hub.open('studies/tail/');
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'mine.csv'));
        return transfer;
      },
      readText(repository, 'tests/fixtures/site/showcase/data/requests.csv'),
    );
    await page.dispatchEvent('h1', 'drop', { dataTransfer });
    await answered(page, 'The claim holds.');
  });

  test("asks which scenario a tool's output measures", async () => {
    const page = await hub.open('studies/web/http/');
    await choose(page, 'out.txt', toolOutput('wrk/ordinary.txt'));
    await page.getByLabel('out.txt measures').selectOption('home');
    await answered(page, 'The claim holds.');
  });

  test.each([
    ['a stray word', 'scenario_id,rate_qps\nsync-fast,1\nsplit-fast,<b>2</b>\nsync-slow,3\n'],
    ['other scenarios', 'scenario_id,rate_qps\nunknown,1\n'],
    ['a web page', '<!doctype html><title>Not found</title>'],
  ])(
    'a file with %s gets the message of the command with advice for readers, in place of the last result',
    async (_, text) => {
      const args = ['compare', 'bad.csv', '--study', 'runtimes', '--json', '--hub', showcase()];
      const { stdout } = await runCli(args, { cwd: tempHub({ 'bad.csv': text }) });
      const diagnostics: Diagnostic[] = JSON.parse(stdout).diagnostics;
      const page = await hub.open(STUDY);
      await choose(page, 'mine.csv', SWAPPED);
      await answered(page, 'broken');
      await choose(page, 'bad.csv', text);
      await answered(page, 'could not be compared');
      expect(await page.locator('.compare pre').allTextContents()).toEqual(
        diagnostics.map((one) => formatDiagnostic(forReaders(one, one.code === 'nothing-matched'))),
      );
      expect(await page.locator('.compare').innerText()).not.toMatch(/--[a-z]|yaml/i);
      expect(await page.locator('.compare table').count()).toBe(0);
    },
  );

  test('says so when the study cannot be loaded, and tries again', async () => {
    const page = await hub.open(STUDY);
    await page.route('**/study.json', (route) => route.abort(), { times: 1 });
    await choose(page, 'mine.csv', SWAPPED);
    await answered(page, 'could not be loaded');
    hub.takeProblems();
    await choose(page, 'mine.csv', SWAPPED);
    await answered(page, 'broken');
  });

  test('is hidden without JavaScript', async () => {
    const box = (await hub.open(STUDY, { javaScriptEnabled: false })).locator('.compare');
    expect([await box.count(), await box.isVisible()]).toEqual([1, false]);
  });

  test.each([
    ['light', WIDE],
    ['dark', NARROW],
  ] as const)('its results fit, with no axe violation, in the %s theme', async (colorScheme, viewport) => {
    const page = await hub.open(STUDY, { colorScheme, viewport });
    await choose(page, 'mine.csv', SWAPPED);
    await answered(page, 'broken');
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
  });
});
