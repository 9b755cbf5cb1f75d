import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type RunOptions, runCli, runNode } from '../support/cli.ts';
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

// PERFHUB_NEWER_NODE names the bin folder of a Node 24, on which npm picks Astro 7.
const newerNode = process.env.PERFHUB_NEWER_NODE;
const ownNode = dirname(process.execPath);
const lines = [
  { bin: ownNode, astro: process.version.startsWith('v20.') ? 5 : 7 },
  ...(newerNode ? [{ bin: newerNode, astro: 7 }] : []),
];

const optionsFor = (bin: string, cwd: string, program: string): RunOptions => ({
  cwd,
  program,
  env: { PATH: `${bin}${delimiter}${process.env.PATH}`, ASTRO_TELEMETRY_DISABLED: '1', npm_config_audit: 'false' },
});

/** Runs a command with the Node in `bin`, and returns what it printed. It must succeed. */
async function run(bin: string, cwd: string, [program = '', ...args]: string[]): Promise<string> {
  const { status, stdout, stderr } = await runNode(args, optionsFor(bin, cwd, program));
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const newProject = (): string => tempHub({ 'package.json': '{ "type": "module", "private": true }' });

/** The words of every page under a folder. */
const textsOf = (site: string): Record<string, string> =>
  Object.fromEntries(
    listFiles(site)
      .filter((path) => path.endsWith('.html'))
      .map((path) => [
        path,
        readText(site, path)
          .replace(/<(script|style)\b.*?<\/\1>|<[^>]*>/gs, '')
          .replace(/\s+/g, ' ')
          .trim(),
      ]),
  );

/** The same hub's words, as this checkout builds them. */
async function expectedTexts(hub: string): Promise<Record<string, string>> {
  const out = tempFolder();
  expect(await runCli(['build', '--hub', hub, '--out', out])).toMatchObject({ status: 0 });
  return textsOf(out);
}

const config = (imports: string, integrations: string): Files => ({
  'astro.config.mjs': `import perfhub from 'perfhub';\n${imports}\nexport default { integrations: [${integrations}] };\n`,
});

let tarball: string;

beforeAll(async () => {
  const folder = tempFolder();
  await run(ownNode, repository, ['npm', 'pack', '--pack-destination', folder]);
  tarball = join(folder, listFiles(folder)[0] ?? '');
});

test('the package installs from a git address', async () => {
  const project = newProject();
  await run(ownNode, project, ['npm', 'install', `git+${pathToFileURL(repository)}`]);
  expect(await run(ownNode, project, ['npx', '--no', 'perfhub', 'build', '--hub', smallHub()])).toContain('Wrote');
});

describe.each(lines)('the tarball, where npm picks Astro $astro', ({ bin, astro }) => {
  let project: string;
  const npx = (...args: string[]) => run(bin, project, ['npx', '--no', '--', ...args]);

  beforeAll(async () => {
    project = newProject();
    await run(bin, project, ['npm', 'install', tarball]);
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

  test('has a typed API', async () => {
    writeFiles(project, {
      'api.ts': `import perfhub, { checkHub, loadHub, type Report } from 'perfhub';
        const report: Report = checkHub(loadHub(${JSON.stringify(smallHub())}));
        console.log(perfhub({ prefix: 'perf' }).name, report.claims[0]?.verdict);
        // @ts-expect-error: with types that had decayed to any, this would pass.
        report.claims[0]?.nothing;`,
    });
    const tsc = join(repository, 'node_modules/typescript/bin/tsc');
    await run(bin, project, ['node', tsc, '--strict', '--skipLibCheck', '--module', 'nodenext', 'api.ts']);
    expect(await run(bin, project, ['node', 'api.js'])).toBe('perfhub holds\n');
  });

  test.each([
    [
      'the starter',
      async () => {
        const hub = join(tempFolder(), 'my hub');
        await npx('perfhub', 'init', hub);
        return hub;
      },
    ],
    ['the example hub', async () => copyOfFixture('example-hub')],
    ['a hub with a code page', async () => smallHub(CODE_PAGE)],
  ])('builds %s with the same text on every page, by the command and by the integration', async (_, makeHub) => {
    const hub = await makeHub();
    const expected = await expectedTexts(hub);
    expect(Object.keys(expected).length).toBeGreaterThan(3);
    await npx('perfhub', 'build', '--hub', hub);
    expect(textsOf(join(hub, 'dist'))).toEqual(expected);

    writeFiles(project, config('', `perfhub({ hub: ${JSON.stringify(hub)} })`));
    await npx('astro', 'build');
    expect(textsOf(join(project, 'dist'))).toEqual(expected);
  });

  test('takes a README and a CSV to a checked chart, table and sentence', async () => {
    const folder = tempHub({ 'README.md': '# Ours\n', 'results.csv': 'tool,time_s\nours,1\ngrep,9\n' });
    const perfhub = (...args: string[]) =>
      run(bin, folder, ['node', join(project, 'node_modules/.bin/perfhub'), ...args]);
    await perfhub('init', '--readme', '--from', 'results.csv');
    expect(await perfhub('sync', '--check')).toBe('Up to date: 4 regions and 1 claim.\n');
  });

  test('places the errors of a code page', async () => {
    const hub = smallHub({ 'content/bad.mdx': '# Bad\n\nexport const sizes = [];\n\nIt is {sizes[0].bytes} long.\n' });
    const { stderr } = await runNode(
      [join(project, 'node_modules/.bin/perfhub'), 'build'],
      optionsFor(bin, hub, 'node'),
    );
    expect(stderr).toMatch(/^content\/bad\.mdx:5: error page-code-failed/);
  });

  test('serves a hub with perfhub dev, and follows its changes', async () => {
    const hub = smallHub(CODE_PAGE);
    const args = [join(project, 'node_modules/.bin/perfhub'), 'dev', '--port', '0'];
    const { url, stop } = await startServer(args, optionsFor(bin, hub, 'node'));
    onTestFinished(stop);
    for (const [rate, ratio] of [
      ['200', '2.0×'],
      ['300', '3.0×'],
    ] as const) {
      writeFiles(hub, { 'data/results.csv': RESULTS.replace('200', rate) });
      for (const path of ['studies/runtimes/', 'guides/own/']) {
        await expect.poll(async () => (await get(`${url}${path}`)).text, { timeout: 60_000 }).toContain(ratio);
      }
    }
  });

  test("joins a Starlight site, before or after it, and leaves the site's pages and search alone", async () => {
    await run(bin, project, ['npm', 'install', `@astrojs/starlight@${astro === 5 ? '0.37' : 'latest'}`]);
    writeFiles(join(project, 'hub'), { ...SMALL_HUB, ...CODE_PAGE });
    writeFiles(project, {
      'src/content.config.ts': `import { defineCollection } from 'astro:content';
        import { docsLoader } from '@astrojs/starlight/loaders';
        import { docsSchema } from '@astrojs/starlight/schema';
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
      'src/content/docs/index.mdx': '---\ntitle: Manual\n---\n\n```js\nconst host = true;\n```\n',
    });
    const [starlight, hub] = ["starlight({ title: 'Docs' })", "perfhub({ hub: 'hub', prefix: 'perf' })"];
    const build = async (...integrations: string[]) => {
      writeFiles(project, config("import starlight from '@astrojs/starlight';", integrations.join(', ')));
      await npx('astro', 'build');
      const { languages } = JSON.parse(readText(project, 'dist/pagefind/pagefind-entry.json'));
      return { page: readText(project, 'dist/index.html'), searchable: languages.en.page_count };
    };

    const alone = await build(starlight);
    for (const order of [
      [starlight, hub],
      [hub, starlight],
    ]) {
      expect(await build(...order)).toEqual(alone);
      const guide = readText(project, 'dist/perf/guides/own/index.html');
      expect(guide).toMatch(/OWN CODE: .*2\.0×/s);
      expect(guide).not.toContain('--sl-');
      expect(existsSync(join(project, 'dist/perf/pagefind/pagefind.js'))).toBe(true);
    }
  });
});
