import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCli, runNode } from '../support/cli.ts';
import {
  copyOfFixture,
  type Files,
  listFiles,
  readText,
  repository,
  tempFolder,
  tempHub,
  writeFiles,
} from '../support/hub.ts';
import { get, startServer } from '../support/server.ts';
import { CODE_PAGE, RESULTS, SMALL_HUB, smallHub } from '../support/small-hub.ts';
import { optionsFor, run } from './commands.ts';
import { inHub, quotingPages, textOf } from './host.ts';

/** The words of every page under a folder. */
const textsOf = (site: string): Record<string, string> =>
  Object.fromEntries(
    listFiles(site)
      .filter((path) => path.endsWith('.html'))
      .map((path) => [path, textOf(readText(site, path))]),
  );

/** The same hub's words, as this checkout builds them. */
async function expectedTexts(hub: string): Promise<Record<string, string>> {
  const out = tempFolder();
  expect(await runCli(['build', '--hub', hub, '--out', out])).toMatchObject({ status: 0 });
  return textsOf(out);
}

const config = (imports: string, integrations: string): Files => ({
  'astro.config.mjs': `import perfhub from 'perfhub';\n${imports}\nexport default { site: 'https://example.com', integrations: [${integrations}] };\n`,
});

/** The tests of the package once npm has installed `source`, with the Node in `bin`. */
export function testInstalled(bin: string, source: () => Promise<string>): void {
  let project: string;
  let astro: 5 | 7;
  const command = (name: string): string => join(project, 'node_modules/.bin', name);
  const perfhub = (cwd: string, ...args: string[]) => run(bin, cwd, ['node', command('perfhub'), ...args]);
  const astroBuild = () => run(bin, project, ['node', command('astro'), 'build']);

  beforeAll(async () => {
    project = tempHub({ 'package.json': '{ "type": "module", "private": true }' });
    astro = (await run(bin, project, ['node', '--version'])).startsWith('v20.') ? 5 : 7;
    await run(bin, project, ['npm', 'install', await source()]);
  });

  test('comes with the Astro that runs on this Node', () => {
    expect(JSON.parse(readText(project, 'node_modules/astro/package.json')).version).toMatch(
      new RegExp(`^${astro}\\.`),
    );
  });

  test("holds compiled code, types and schemas, and nothing of the repository's hub", () => {
    const files = listFiles(join(project, 'node_modules/perfhub')).filter((path) => !path.startsWith('node_modules/'));
    expect(files).toEqual(
      expect.arrayContaining(['LICENSE', 'NOTICE', 'lib/types/index.d.ts', 'lib/schemas/study.json']),
    );
    expect(
      files.filter((path) => !/^(?:bin\/|lib\/|starter\/|LICENSE$|NOTICE$|README\.md$|package\.json$)/.test(path)),
    ).toEqual([]);
    expect(files.filter((path) => /^(?!starter\/).*\.(?:csv|mdx)$/.test(path))).toEqual([]);
  });

  test('has a typed API, and typed components', async () => {
    writeFiles(project, {
      'api.ts': `import perfhub, { checkHub, loadHub, type Report } from 'perfhub';
        const report: Report = checkHub(loadHub(${JSON.stringify(smallHub())}));
        console.log(perfhub({ prefix: 'perf' }).name, report.claims[0]?.verdict);
        // @ts-expect-error: with types that had decayed to any, this would pass.
        report.claims[0]?.nothing;`,
      'props.ts': `import { Claim, Value } from 'perfhub/components';
        Claim({ figure: 'a/b', of: 4, is: 'best', tentative: true, children: 'Words' });
        // @ts-expect-error: no such claim.
        Claim({ figure: 'a/b', is: 'fastest' });
        // @ts-expect-error: no figure.
        Value({ of: 'a' });`,
    });
    const tsc = join(repository, 'node_modules/typescript/bin/tsc');
    await run(bin, project, ['node', tsc, '--strict', '--skipLibCheck', '--module', 'nodenext', 'api.ts', 'props.ts']);
    expect(await run(bin, project, ['node', 'api.js'])).toBe('perfhub holds\n');
  });

  test('starts a hub with npx, and builds it', async () => {
    const hub = join(tempFolder(), 'my hub');
    await run(bin, project, ['npx', '--no', '--', 'perfhub', 'init', hub]);
    expect(await perfhub(hub, 'build')).toContain('Wrote');
  });

  test('builds a hub with the same text on every page, by the command and by the integration', async () => {
    const hub = copyOfFixture('example-hub', { ...SMALL_HUB, ...CODE_PAGE });
    const expected = await expectedTexts(hub);
    expect(expected['guides/own/index.html']).toContain('OWN CODE');
    await perfhub(hub, 'build');
    expect(textsOf(join(hub, 'dist'))).toEqual(expected);

    writeFiles(project, config('', `perfhub({ hub: ${JSON.stringify(hub)} })`));
    await astroBuild();
    expect(textsOf(join(project, 'dist'))).toEqual(expected);
  });

  test('takes a README and a CSV to a checked chart, table and sentence', async () => {
    const folder = tempHub({ 'README.md': '# Ours\n', 'results.csv': 'tool,time_s\nours,1\ngrep,9\n' });
    await perfhub(folder, 'init', '--readme', '--from', 'results.csv');
    expect(await perfhub(folder, 'sync', '--check')).toBe('Up to date: 4 regions and 1 claim.\n');
  });

  test('places the errors of a code page', async () => {
    const hub = smallHub({ 'content/bad.mdx': '# Bad\n\nexport const sizes = [];\n\nIt is {sizes[0].bytes} long.\n' });
    const { stderr } = await runNode([command('perfhub'), 'build'], optionsFor(bin, hub, 'node'));
    expect(stderr).toMatch(/^content\/bad\.mdx:5: error page-code-failed/);
  });

  test('serves a hub with perfhub dev, and follows its changes', async () => {
    const hub = smallHub(CODE_PAGE);
    const args = [command('perfhub'), 'dev', '--port', '0'];
    const { url, stop } = await startServer(args, optionsFor(bin, hub, 'node'));
    onTestFinished(stop);
    for (const [rate, ratio] of [
      ['200', '2.0×'],
      ['300', '3.0×'],
    ] as const) {
      writeFiles(hub, { 'data/results.csv': RESULTS.replace('200', rate) });
      for (const path of ['studies/runtimes/', 'guides/own/']) {
        await expect
          .poll(async () => (await get(`${url}${path}`)).text, { timeout: 300_000, interval: 250 })
          .toContain(ratio);
      }
    }
  });

  test('joins a Starlight site, before or after it, and is quoted in its pages', async () => {
    await run(bin, project, ['npm', 'install', `@astrojs/starlight@${astro === 5 ? '0.37' : '0.43'}`]);
    writeFiles(project, {
      ...inHub({ ...SMALL_HUB, ...CODE_PAGE }),
      ...quotingPages('src/content/docs'),
      'src/content.config.ts': `import { defineCollection } from 'astro:content';
        import { docsLoader } from '@astrojs/starlight/loaders';
        import { docsSchema } from '@astrojs/starlight/schema';
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
      'src/content/docs/index.mdx': '---\ntitle: Manual\n---\n\n```js\nconst host = true;\n```\n',
    });
    const [starlight, hub] = ["starlight({ title: 'Docs' })", "perfhub({ hub: 'hub', prefix: 'perf' })"];
    const built = (path: string): string => readText(project, 'dist', path);

    for (const order of [`${starlight}, ${hub}`, `${hub}, ${starlight}`]) {
      writeFiles(project, config("import starlight from '@astrojs/starlight';", order));
      await astroBuild();
      expect(built('index.html')).toContain('class="expressive-code"');
      expect(built('index.html')).not.toContain('perfhub');
      expect(JSON.parse(built('pagefind/pagefind-entry.json')).languages.en.page_count).toBe(2);
      expect(built('sitemap-0.xml').match(/(?<=<loc>https:\/\/example\.com)[^<]*/g)).toEqual(['/', '/own/', '/prose/']);

      expect(built('perf/guides/own/index.html')).toMatch(/OWN CODE: .*2\.0×/s);
      expect(built('perf/guides/own/index.html')).not.toContain('--sl-');
      expect(existsSync(join(project, 'dist/perf/pagefind/pagefind.js'))).toBe(true);

      expect(textOf(built('own/index.html'))).toContain('split_io is 2.0× as fast');
      expect(built('prose/index.html')).toMatch(
        /sl-markdown-content.*2\.0×.*href="\/perf\/studies\/runtimes\/.*<table/s,
      );
    }

    const page = 'src/content/docs/prose.mdx';
    writeFiles(project, { [page]: readText(project, page).replace('of="split_io" is=', 'of="sync" is=') });
    const { status, stdout, stderr } = await runNode([command('astro'), 'build'], optionsFor(bin, project, 'node'));
    expect(status).toBe(1);
    expect(stdout + stderr).toContain(`${page}:8: error claim-broken`);
  });
}
