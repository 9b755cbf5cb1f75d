import { describe, expect, onTestFinished, test } from 'vitest';
import { bin, runCli } from '../support/cli.ts';
import { readText } from '../support/hub.ts';
import { get, startServer } from '../support/server.ts';
import { smallHub } from '../support/small-hub.ts';

describe('perfhub preview', () => {
  test('serves the last build under its base, and the 404 page for the rest', async () => {
    const cwd = smallHub();
    await runCli(['build', '--base', '/team/my perf/'], { cwd });
    const { url, stop } = await startServer([bin, 'preview', '--port', '0'], { cwd });
    onTestFinished(stop);

    expect(new URL(url).pathname).toBe('/team/my%20perf/');
    expect((await get(`${url}studies/runtimes/`)).text).toBe(readText(cwd, 'dist/studies/runtimes/index.html'));
    expect((await fetch(new URL('/', url))).url).toBe(url);
    for (const path of ['nowhere/', '/studies/runtimes/', '..%2fdata/results.csv', '%']) {
      expect(await get(new URL(path, url))).toMatchObject({ status: 404, text: readText(cwd, 'dist/404.html') });
    }
  });

  test('follows a later build to its new base', async () => {
    const cwd = smallHub();
    await runCli(['build', '--base', '/old/'], { cwd });
    const { url, output, stop } = await startServer([bin, 'preview', '--port', '0'], { cwd });
    onTestFinished(stop);
    expect((await get(url)).status).toBe(200);

    await runCli(['build', '--base', '/new/'], { cwd });
    const moved = new URL('/new/', url).href;
    expect((await get(`${moved}studies/runtimes/`)).text).toBe(readText(cwd, 'dist/studies/runtimes/index.html'));
    expect((await fetch(new URL('/', url))).url).toBe(moved);
    expect((await get(url)).status).toBe(404);
    await expect.poll(output).toContain(moved);
  });

  test('says so if nothing has been built', async () => {
    const { status, stderr } = await runCli(['preview'], { cwd: smallHub() });
    expect(status).toBe(1);
    expect(stderr).toContain('Run "perfhub build" first');
  });
});
