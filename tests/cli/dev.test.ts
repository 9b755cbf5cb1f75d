import { readdirSync, rmSync } from 'node:fs';
import { get as httpGet } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bin, runCli } from '../support/cli.ts';
import { type Files, writeFiles } from '../support/hub.ts';
import { get, type RunningServer, startServer } from '../support/server.ts';
import { CODE_PAGE, RESULTS, SWAPPED, smallHub } from '../support/small-hub.ts';

describe('perfhub dev, started on a hub with an error', () => {
  let hub: string;
  let server: RunningServer;
  const change = (files: Files) => writeFiles(hub, files);
  const page = (path: string) => get(new URL(path, server.url));
  const eventually = (path: string) => expect.poll(async () => (await page(path)).text, { timeout: 60_000 });

  beforeAll(async () => {
    hub = smallHub({ 'data/results.csv': SWAPPED });
    server = await startServer([bin, 'dev', '--hub', hub, '--port', '0', '--base', '/team/']);
  });
  afterAll(() => server.stop());

  test('shows it in the browser and the terminal, and recovers', async () => {
    const { status, text } = await page('studies/runtimes/');
    expect(status).toBe(500);
    expect(text).toContain('content/studies/runtimes.mdx:8: error claim-broken');
    expect(text).toContain('/@vite/client');
    await expect.poll(server.output).toContain('claim-broken');
    change({ 'data/results.csv': RESULTS });
    await eventually('studies/runtimes/').toContain('2.0×');
  });

  test('follows changed, new and deleted files', async () => {
    change({ 'data/results.csv': RESULTS.replace('200', '300') });
    await eventually('studies/runtimes/').toContain('3.0×');
    change({ 'content/hub.yaml': 'title: Renamed\n', 'content/new/page.md': 'Fresh words\n', 'public/a.txt': 'Plain' });
    await eventually('new/page/').toMatch(/Renamed.*Fresh words/s);
    await eventually('a.txt').toBe('Plain');
    rmSync(join(hub, 'content/new'), { recursive: true });
    await expect.poll(async () => (await page('new/page/')).status, { timeout: 60_000 }).toBe(404);
  });

  test('serves downloads and the search index', async () => {
    expect(await page('studies/runtimes/rate.csv')).toMatchObject({ status: 200, type: 'text/csv; charset=utf-8' });
    expect(JSON.parse((await page('pagefind/pagefind-entry.json')).text).languages.en.page_count).toBeGreaterThan(1);
  });

  test("keeps the folder's other files to itself", async () => {
    change({ 'content/draft.txt': 'Private words' });
    for (const path of ['content/draft.txt', `/@fs/${hub}/content/draft.txt`]) {
      expect(await (await fetch(new URL(path, server.url))).text()).not.toContain('Private words');
    }
  });

  test('compiles pages with code that are added while it runs, and keeps their numbers fresh', async () => {
    change({ ...CODE_PAGE, 'data/results.csv': RESULTS });
    await eventually('guides/own/').toMatch(/OWN CODE: .*2\.0×/s);
    change({ 'data/results.csv': RESULTS.replace('200', '400') });
    await eventually('guides/own/').toMatch(/OWN CODE: .*4\.0×/s);
    change({ 'content/sum.mdx': 'The sum is {40 + 2}.\n' });
    await eventually('sum/').toContain('The sum is 42.');
    expect(readdirSync(hub).sort()).toEqual(['components', 'content', 'data', 'public']);
  });

  test("tells the terminal when a page's own code fails, and recovers", async () => {
    change({ 'content/sum.mdx': 'Words.\n\nThe sum is {nowhere + 2}.\n' });
    const outputAfterVisit = () => page('sum/').then(server.output);
    await expect.poll(outputAfterVisit, { timeout: 20_000 }).toMatch(/sum\.mdx:3: error page-code-failed: .*nowhere/);
    change({ 'content/sum.mdx': "import Gone from './gone.astro';\n\n<Gone />\n" });
    await expect.poll(outputAfterVisit, { timeout: 20_000 }).toMatch(/sum\.mdx:1: error import-not-found/);
    change({ 'content/sum.mdx': 'The sum is {40 + 3}.\n' });
    await eventually('sum/').toContain('The sum is 43.');
  });

  test("answers only to this machine's names", async () => {
    const status = await new Promise((resolve) =>
      httpGet(server.url, { headers: { host: 'other.example' } }, (response) => resolve(response.resume().statusCode)),
    );
    expect(status).toBe(403);
  });

  test.each(['dev', 'preview'])('keeps its port from %s, which says so plainly', async (command) => {
    const cwd = smallHub();
    await runCli(['build'], { cwd });
    const { port } = new URL(server.url);
    const { status, stderr } = await runCli([command, '--port', port], { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: Port ${port} is in use\\.\n {2}fix: .+\n$`));
  });
});
