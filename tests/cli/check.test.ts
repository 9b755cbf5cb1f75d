import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { bin, runCli, runNode, startNode } from '../support/cli.ts';
import { type Files, readText, tempFolder, tempHub, writeFiles } from '../support/hub.ts';
import { SMALL_HUB, STUDY, SWAPPED, smallHub } from '../support/small-hub.ts';

const manyDeadLinks: Files = {
  'content/links.md': Array.from({ length: 2000 }, (_, index) => `[link](/nowhere-${index}/)\n`).join('\n'),
};

describe('perfhub check', () => {
  test('passes a sound hub', async () => {
    expect(await runCli(['check'], { cwd: smallHub() })).toEqual({
      status: 0,
      stdout: 'Checked 1 study and 1 claim: no problems.\n',
      stderr: '',
    });
  });

  test('prints every problem as a compiler would', async () => {
    const cwd = smallHub({ 'data/results.csv': SWAPPED, 'content/about.md': 'See [this](/nowhere/).\n' });
    const { status, stdout, stderr } = await runCli(['check'], { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^content.about\.md:1: error /m);
    expect(stderr).toMatch(
      /^content.studies.runtimes\.mdx:8: error claim-broken: .+\n {2}8 \| <Claim of=.+\n {2}fix: .+/m,
    );
    expect(stdout).toContain('2 errors');
  });

  test('fails on a warning only with --strict', async () => {
    const cwd = smallHub({ 'content/studies/runtimes.mdx': `${STUDY}\nIt is 2.5× faster.\n` });
    expect((await runCli(['check'], { cwd })).status).toBe(0);
    expect((await runCli(['check', '--strict'], { cwd })).status).toBe(1);
  });

  test('takes a path with spaces and backslashes, and names files from the working folder', async () => {
    const cwd = tempFolder();
    writeFiles(join(cwd, 'my docs/perf hub'), { ...SMALL_HUB, 'data/results.csv': SWAPPED });
    const { stderr } = await runCli(['check', '--hub', '.\\my docs\\perf hub'], { cwd });
    expect(stderr).toContain(`${join('my docs/perf hub/content/studies/runtimes.mdx')}:8: `);
  });

  test("lets no control character of a hub's reach the terminal", async () => {
    const cwd = smallHub({ 'content/studies/runtimes.mdx': STUDY.replace('of="split_io"', 'of="\x1b[2J\x07"') });
    const { status, stdout, stderr } = await runCli(['check'], { cwd });
    expect(status).toBe(1);
    expect(stderr).toContain('\\u001b[2J');
    expect(`${stdout}${stderr}`.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('quotes no file outside the hub', async () => {
    const cwd = smallHub();
    symlinkSync(join(tempHub({ 'notes.md': 'Private words\n' }), 'notes.md'), join(cwd, 'content/notes.md'));
    const { stderr } = await runCli(['check'], { cwd });
    expect(stderr).toContain('outside-hub');
    expect(stderr).not.toContain('Private words');
  });

  test('annotates under GitHub Actions, from the workspace, and keeps --json clean', async () => {
    const workspace = tempFolder();
    const cwd = writeFiles(join(workspace, 'a,b'), { ...SMALL_HUB, 'data/results.csv': SWAPPED });
    const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: workspace };
    const { stdout, stderr } = await runCli(['check', '--json'], { cwd, env });
    expect(stderr).toMatch(
      /^::error file=a%2Cb\/content\/studies\/runtimes\.mdx,line=8,title=claim-broken::.+%0A.+\n$/,
    );
    expect(JSON.parse(stdout).claims).toMatchObject([{ line: 8, verdict: 'broken' }]);
  });

  test('sends the whole of a large failing report through a pipe', async () => {
    const { status, stdout } = await runCli(['check', '--json'], { cwd: smallHub(manyDeadLinks) });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toHaveLength(2000);
  });

  test('ends quietly, and with its true status, when the reader leaves', async () => {
    const child = startNode([bin, 'check', '--json'], { cwd: smallHub(manyDeadLinks) });
    child.stdout.once('data', () => child.stdout.destroy());
    const stderr = child.stderr.toArray();
    expect((await once(child, 'close'))[0]).toBe(1);
    expect(await stderr).toEqual([]);
  });

  test('loads no package that only a site needs', async () => {
    async function loadedBy(command: string) {
      const spy = tempHub({
        'hooks.mjs': `import { appendFileSync } from 'node:fs';
          export function load(url, context, next) {
            appendFileSync(new URL('loaded.txt', import.meta.url), url + ' ');
            return next(url, context);
          }`,
        'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
      });
      const cwd = smallHub({ 'content/guides/code.mdx': '---\ntitle: Code\n---\n\n```js\nlet a;\n```\n' });
      await runNode(['--import', pathToFileURL(join(spy, 'register.mjs')).href, bin, command], { cwd });
      return readText(spy, 'loaded.txt');
    }
    const sitePackage = /node_modules\/@?(?:astro|vite|shiki|preact|pagefind)/;
    expect(await loadedBy('build')).toMatch(sitePackage);
    expect(await loadedBy('check')).not.toMatch(sitePackage);
  });
});
