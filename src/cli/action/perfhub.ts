import { spawnSync } from 'node:child_process';
import { packageFile } from '../../site/package-files.ts';

const MAX_LOG_LINES = 30;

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

/** The start of a command's output for a report, without the lines that are meant for the runner. */
export function logLines(output: string): string[] {
  const lines = output.split('\n').flatMap((line) => (line.startsWith('::') ? [] : line.trim() || []));
  return lines.length > MAX_LOG_LINES ? [...lines.slice(0, MAX_LOG_LINES), "The job's log has the rest."] : lines;
}
