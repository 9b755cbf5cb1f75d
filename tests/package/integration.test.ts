import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli, runLoaded } from '../support/cli.ts';
import { type Files, listFiles, readText, snapshotOf, writeFiles } from '../support/hub.ts';
import { get, startServer } from '../support/server.ts';
import { CODE_PAGE, RESULTS, SMALL_HUB, SWAPPED } from '../support/small-hub.ts';
import { astro, astroBuild, env, inHub, PREFIXED, project } from './host.ts';

const HOME: Files = { 'src/pages/index.astro': '<h1>Host</h1><style is:global>h1 { color: tomato }</style>' };

/** Quicker, where only the error matters. */
const failedBuild = (cwd: string) => runLoaded(join(import.meta.dirname, 'astro-build.js'), [], cwd);

describe('the Astro integration', () => {
  test('alone, builds what the command builds, and keeps it when a claim breaks', async () => {
    const cwd = project('integrations: [perfhub()]', { ...SMALL_HUB, ...CODE_PAGE, 'public/a.txt': 'Plain' });
    expect(await astroBuild(cwd)).toMatchObject({ status: 0 });
    const fromAstro = snapshotOf(join(cwd, 'dist'));

    writeFiles(cwd, { 'data/results.csv': SWAPPED });
    const { status, output } = await astroBuild(cwd);
    expect(status).toBe(1);
    expect(output).toContain('content/studies/runtimes.mdx:8: error claim-broken');
    expect(output).not.toMatch(/^\s+at /m);
    expect(snapshotOf(join(cwd, 'dist'))).toEqual(fromAstro);

    writeFiles(cwd, { 'data/results.csv': RESULTS });
    expect(await runCli(['build'], { cwd })).toMatchObject({ status: 0 });
    expect(snapshotOf(join(cwd, 'dist'))).toEqual(fromAstro);
  });

  test("keeps to its prefix, and follows the host's settings", async () => {
    const settings = `${PREFIXED}, base: '/docs', site: 'https://example.com', outDir: 'www', trailingSlash: 'never', build: { format: 'file' }`;
    const cwd = project(settings, { ...HOME, ...inHub({ ...SMALL_HUB, ...CODE_PAGE }) });
    expect(await astroBuild(cwd)).toMatchObject({ status: 0 });

    expect(listFiles(join(cwd, 'www')).filter((path) => !/^(?:perf|_astro)\//.test(path))).toEqual(['index.html']);
    expect(readText(cwd, 'www/index.html')).not.toMatch(/perfhub|badge/);
    const guide = readText(cwd, 'www/perf/guides/own.html');
    expect(guide).toContain('OWN CODE');
    expect(guide).toContain('<link rel="canonical" href="https://example.com/docs/perf/guides/own"');
    expect(guide).toContain('href="/docs/perf/studies/runtimes"');
    expect(guide).toContain('<meta name="perfhub-base" content="/docs/perf/"');
    expect(guide).not.toMatch(/tomato|data-pagefind-body|href="\/docs\/[^"]*\/"/);
    expect(readText(cwd, 'www/perf/studies/runtimes/rate.csv')).toContain('split_io');
  });

  const dynamicPage = (path: string): Files => ({
    'src/pages/[...slug].astro': `---\nexport const getStaticPaths = () => [{ params: { slug: '${path}' } }];\n---\nMine`,
  });

  test.each([
    ['a page', { 'src/pages/perf/studies/index.astro': 'Mine' }, 'perf/studies/'],
    ['a public file', { 'public/perf/favicon.svg': 'Mine' }, 'perf/favicon.svg'],
    ['a generated page', dynamicPage('perf/studies'), 'perf/studies/'],
    [
      "a generated page at a code page's address",
      { ...dynamicPage('perf/guides/own'), ...inHub(CODE_PAGE) },
      'perf/guides/own/',
    ],
  ])("fails rather than replace %s of the host's", async (_, files, path) => {
    const { status, stderr } = await failedBuild(project(PREFIXED, { ...inHub(SMALL_HUB), ...files }));
    expect(status).toBe(1);
    expect(stderr).toContain(`both have /${path}`);
  });

  test('names a mistyped option', async () => {
    const { output } = await astroBuild(project("integrations: [perfhub({ prefx: 'perf' })]", SMALL_HUB));
    expect(output).toContain('Did you mean "prefix"?');
  });

  test("in astro dev, serves the hub beside the host's pages, which its errors leave alone", async () => {
    const cwd = project(`${PREFIXED}, trailingSlash: 'never'`, { ...HOME, ...inHub({ ...SMALL_HUB, ...CODE_PAGE }) });
    const { url, stop } = await startServer([astro, 'dev', '--host', '127.0.0.1', '--port', '0'], { cwd, env });
    onTestFinished(stop);
    expect((await get(`${url}perf/studies/runtimes`)).text).toContain('2.0×');
    expect((await get(`${url}perf/guides/own`)).text).toContain('OWN CODE');

    writeFiles(cwd, { 'hub/data/results.csv': SWAPPED });
    await expect.poll(async () => (await get(`${url}perf`)).text, { timeout: 60_000 }).toContain('claim-broken');
    expect(await get(url)).toMatchObject({ status: 200, text: expect.stringContaining('Host') });
  });
});
