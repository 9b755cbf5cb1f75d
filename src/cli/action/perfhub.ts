import { spawnSync } from 'node:child_process';
import { packageFile } from '../../site/package-files.ts';

export interface Ran {
  isFine: boolean;
  stdout: string;
  stderr: string;
}

/** Runs the command without a shell and without the token, since a hub's pages may hold code. */
export function perfhub(args: string[]): Ran {
  const { PERFHUB_TOKEN: _, ...env } = process.env;
  const { status, stdout, stderr } = spawnSync(process.execPath, [packageFile('bin/perfhub.js'), ...args], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  process.stderr.write(stderr);
  return { isFine: status === 0, stdout, stderr };
}
