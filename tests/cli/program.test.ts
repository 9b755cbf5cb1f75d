import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readText, repository, tempFolder } from '../support/hub.ts';

describe('the program', () => {
  test('prints its version', async () => {
    const { version } = JSON.parse(readText(repository, 'package.json'));
    expect(await runCli(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  });

  test('shows an example and --hub in the help of every command', async () => {
    const { stdout } = await runCli(['--help']);
    const names = [...(stdout.split('Commands:')[1]?.split('\n\n')[0] ?? '').matchAll(/^ {2}(\w+)/gm)].map(
      ([, name]) => name ?? '',
    );
    expect(names).toEqual(expect.arrayContaining(['check', 'build', 'dev', 'preview']));
    for (const name of names.filter((candidate) => candidate !== 'help')) {
      const help = await runCli([name, '--help']);
      expect(help.status).toBe(0);
      expect(help.stdout).toMatch(new RegExp(`Examples?:\n.*perfhub ${name}`, 's'));
      expect(help.stdout).toContain('--hub');
    }
  });

  test.each([
    [['biuld'], 'Did you mean build?'],
    [['check', '--strcit'], 'Did you mean --strict?'],
    [['check', 'perf'], '--hub'],
    [['build', '--out'], 'argument missing'],
    [['dev', '--port', 'http'], 'from 0 to 65535'],
    [['check', '--hub', 'no such folder'], 'There is no folder'],
    [[], 'Usage: perfhub'],
  ])('ends with status 2 on %j', async (args, message) => {
    const { status, stdout, stderr } = await runCli(args, { cwd: tempFolder() });
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
  });
});
