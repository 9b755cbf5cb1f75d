import { delimiter, dirname } from 'node:path';
import { expect } from 'vitest';
import { type RunOptions, runNode } from '../support/cli.ts';

export const ownNode = dirname(process.execPath);

export const optionsFor = (bin: string, cwd: string, program: string): RunOptions => ({
  cwd,
  program,
  env: {
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    ASTRO_TELEMETRY_DISABLED: '1',
    DOCUSAURUS_NO_PERSISTENT_CACHE: 'true',
    NO_UPDATE_NOTIFIER: '1',
    npm_config_audit: 'false',
  },
});

/** Runs a command with the Node in `bin`, and returns what it printed. It must succeed. */
export async function run(bin: string, cwd: string, [program = '', ...args]: string[]): Promise<string> {
  const { status, stdout, stderr } = await runNode(args, optionsFor(bin, cwd, program));
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
