import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { repository } from './hub.ts';

/** The compiled command: `npm test` compiles it first, and `npm run compile` does so alone. */
export const bin = join(repository, 'bin/perfhub.js');

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** In place of the Node that runs the tests. */
  program?: string;
}

export interface RunResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

// What Vitest and CI set would change how the command and Vite behave.
const OF_THE_RUNNER =
  /^(?:GITHUB_|VITEST|npm_(?!config_registry)|(?:NODE_ENV|NODE_PATH|TEST|MODE|DEV|PROD|SSR|BASE_URL|FORCE_COLOR|NO_COLOR)$)/;

export function startNode(
  args: string[],
  { cwd, env, program = process.execPath }: RunOptions = {},
): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !OF_THE_RUNNER.test(name));
  return spawn(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
}

export async function runNode(args: string[], options?: RunOptions): Promise<RunResult> {
  const child = startNode(args, options);
  child.stdin.end();
  const result = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      result[name] += text;
    });
  }
  const [status] = await once(child, 'close');
  return { status, ...result };
}

/** Runs `perfhub` with these arguments, to its end. */
export const runCli = (args: string[], options?: RunOptions): Promise<RunResult> => runNode([bin, ...args], options);
