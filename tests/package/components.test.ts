import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listFiles, readText, repository, writeFiles } from '../support/hub.ts';
import { get, startServer } from '../support/server.ts';
import { RESULTS, SMALL_HUB, SWAPPED } from '../support/small-hub.ts';
import { astro, astroBuild, env, inHub, project, quotingPages, textOf } from './host.ts';

const host = (options: string, files = {}): string =>
  project(`integrations: [perfhub({ hub: 'hub', ${options} }), (await import('@astrojs/mdx')).default()]`, {
    ...inHub(SMALL_HUB),
    ...quotingPages('src/pages'),
    ...files,
  });

describe('perfhub/components', () => {
  test("quote a hub in the host's pages, without publishing it", async () => {
    const cwd = host('pages: false');
    expect(await astroBuild(cwd)).toMatchObject({ status: 0 });
    const files = listFiles(join(cwd, 'dist')).filter((path) => !path.startsWith('_astro/'));
    expect(files).toEqual(['own/index.html', 'prose/index.html']);

    const [own = '', prose = ''] = files.map((path) => readText(cwd, 'dist', path));
    expect(textOf(own)).toMatch(/sync does ~100 QPS\.\s?split_io does ~200 QPS\./);
    expect(textOf(own)).toContain('split_io is 2.0× as fast');
    expect(own).toContain('<em>split_io</em>');
    expect(textOf(prose)).toMatch(/Write &lt;Ratio of=(?:"|&quot;)a(?:"|&quot;) \/&gt; for 2\.0×/);
    expect(textOf(prose)).toContain('Only ~100 QPS');
    for (const page of [own, prose]) {
      expect(page).toMatch(/<svg.*<table/s);
      expect(page).not.toMatch(/<a |<script|data-perfhub-at/);
    }
  });

  test('have a style sheet with no at-rule inside a style rule, which Astro 7 would refuse', () => {
    const css = readText(repository, 'lib/components/styles.css');
    const open: string[] = [];
    for (const [, prelude = '', brace] of css.matchAll(/([^{}]*)([{}])/g)) {
      if (brace === '}') open.pop();
      else {
        if (prelude.includes('@')) expect(open.filter((outer) => !outer.startsWith('@'))).toEqual([]);
        open.push(prelude.trim());
      }
    }
  });

  test("fail the build with every problem, at the host's files and lines", async () => {
    const typo = `---\nimport * as P from 'perfhub/components';\n---\n<P.Value figure="runtimes/rate" of="snyc" />`;
    const cwd = host('pages: false', {
      'hub/content/studies/runtimes.mdx': String(SMALL_HUB['content/studies/runtimes.mdx']).replace(/<Claim.*/, ''),
      'hub/data/results.csv': SWAPPED,
      'src/components/Typo.astro': typo,
      'src/pages/index.astro': "---\nimport Typo from '../components/Typo.astro';\n---\n<Typo />",
    });
    const { status, output } = await astroBuild(cwd);
    expect(status).toBe(1);
    expect(output).toContain(' src/pages/own.astro:8: error claim-broken');
    expect(output).toContain(' src/pages/prose.mdx:8: error claim-broken');
    expect(output).toMatch(/ src\/components\/Typo\.astro:4: error .*Did you mean "sync"\?/s);
    expect(output).not.toMatch(/^\s+at /m);
  });

  test('link to the published hub, and follow its data in astro dev', async () => {
    const cwd = host("prefix: 'perf'");
    const { url, stop } = await startServer([astro, 'dev', '--host', '127.0.0.1', '--port', '0'], { cwd, env });
    onTestFinished(stop);
    const { text } = await get(`${url}own`);
    expect(textOf(text)).toContain('split_io is 2.0× as fast');
    expect(text).toContain('href="/perf/studies/runtimes/');

    writeFiles(cwd, { 'hub/data/results.csv': RESULTS.replace('200', '300') });
    await expect.poll(async () => textOf((await get(`${url}prose`)).text), { timeout: 60_000 }).toContain('for 3.0×');

    writeFiles(cwd, { 'src/pages/own.astro': readText(cwd, 'src/pages/own.astro').replace('better', 'worse') });
    await expect
      .poll(async () => (await get(`${url}own`)).text, { timeout: 60_000 })
      .toContain('>src/pages/own.astro:8: error claim-broken');
  });
});
