import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, repository, snapshotOf, tempFolder, tempHub } from '../support/hub.ts';

/** Where each file's pointer for editors leads. */
const schemasIn = (hub: string): string[] =>
  listFiles(hub).flatMap((file) => {
    const pointer = /^# yaml-language-server: \$schema=(.+)$/m.exec(readText(hub, file))?.[1];
    return pointer ? join(hub, dirname(file), pointer) : [];
  });

describe('perfhub init', () => {
  test('writes a hub that passes a strict check and builds, and says what it wrote', async () => {
    const cwd = tempFolder();
    const hub = join(cwd, 'my perf');
    const { status, stdout } = await runCli(['init', 'my perf'], { cwd });
    expect(status).toBe(0);
    for (const file of listFiles(hub)) expect(stdout).toContain(join('my perf', file));
    expect(stdout).toContain("perfhub dev --hub 'my perf'");
    expect(readText(hub, '.gitignore')).toContain('/dist/');
    expect(schemasIn(hub).map(existsSync)).toEqual([true, true, true, true, true]);

    expect(await runCli(['check', '--strict'], { cwd: hub })).toMatchObject({ status: 0 });
    expect(await runCli(['build'], { cwd: hub })).toMatchObject({ status: 0 });
  });

  test('points editors at the installed package, where there is one', async () => {
    const project = tempFolder();
    const installed = join(project, 'node_modules/perfhub/lib/schemas');
    cpSync(join(repository, 'lib/schemas'), installed, { recursive: true });
    await runCli(['init', '--hub', 'docs/perf'], { cwd: project });
    const schemas = schemasIn(join(project, 'docs/perf'));
    expect(schemas.filter(existsSync).map(dirname)).toEqual(Array(5).fill(installed));
  });

  test("leaves a repository's own files as they are", async () => {
    const cwd = tempHub({ '.gitignore': 'target\n', 'README.md': '# Ours\n', 'bench/ours.js': '' });
    const before = snapshotOf(cwd);
    const result = await runCli(['init'], { cwd });
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('Add /dist/ to .gitignore') });
    expect(snapshotOf(cwd)).toMatchObject(before);
  });

  test.each(['content/hub.yaml', 'data/codecs.yaml'])('writes nothing where %s is in the way', async (file) => {
    const cwd = tempHub({ [file]: 'title: Ours\n' });
    const before = snapshotOf(cwd);
    expect(await runCli(['init'], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining('already') });
    expect(snapshotOf(cwd)).toEqual(before);
  });

  test.each([[['a', '--hub', 'b']], [['--format', 'wrk']], [['--from', 'a', '--format', 'wkr']]])(
    'is called wrongly with %j',
    async (args) => {
      const cwd = tempFolder();
      expect(await runCli(['init', ...args], { cwd })).toMatchObject({ status: 2 });
      expect(listFiles(cwd)).toEqual([]);
    },
  );
});

describe('perfhub init --github-pages', () => {
  const WORKFLOW = '.github/workflows/perfhub-pages.yml';

  test.each([
    { lock: 'package-lock.json', project: '.', hub: 'tools/my perf' },
    { lock: 'tools/package-lock.json', project: 'tools', hub: 'my perf' },
  ])('builds a hub in a subfolder from the project of $lock', async ({ lock, project, hub }) => {
    const top = tempHub({ '.git/HEAD': '', [lock]: '{ "packages": { "node_modules/perfhub": {} } }' });
    mkdirSync(join(top, 'tools'), { recursive: true });
    const { stdout } = await runCli(['init', 'my perf', '--github-pages'], { cwd: join(top, 'tools') });
    expect(stdout).not.toContain('needs perfhub');
    const job = parse(readText(top, WORKFLOW)).jobs.publish;
    const build = job.steps.find((step: { run?: string }) => step.run?.includes('perfhub'));
    expect(job.defaults.run['working-directory']).toBe(project);
    expect(build.env.HUB).toBe(hub);
    expect(build.run).toMatch(/^npx --no-install perfhub build .*--site "\$ORIGIN" --base "\$BASE_PATH\/"/);
  });

  test('adds only the workflow to a hub that exists, and says that perfhub must be installed', async () => {
    const cwd = tempHub({ 'content/hub.yaml': 'title: Ours\n' });
    const result = await runCli(['init', '--github-pages'], { cwd });
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('needs perfhub') });
    expect(listFiles(cwd)).toEqual([WORKFLOW, 'content/hub.yaml']);
  });
});
