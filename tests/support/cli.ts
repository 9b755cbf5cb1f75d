import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { repository } from './hub.ts';

/** The command. Every test run compiles it first. */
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

const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_RUNNER.test(name)));

export function startNode(
  args: string[],
  { cwd, env, program = process.execPath }: RunOptions = {},
): ChildProcessWithoutNullStreams {
  // In a short life, V8's optimiser costs more than it saves.
  const flags = program === process.execPath ? ['--no-opt'] : [];
  return spawn(program, [...flags, ...args], { cwd, env: { ...inherited, ...env } });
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

const END_MARK = '\0end of call ';
const idleRunners: ChildProcess[] = [];

function startRunner(): ChildProcess {
  const script = join(import.meta.dirname, 'command-runner.js');
  const runner = spawn(process.execPath, [script], { env: inherited, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  // It ends when this process does, and must not keep it alive.
  for (const handle of [runner, runner.channel, runner.stdout as Socket, runner.stderr as Socket]) handle?.unref();
  return runner;
}

/** What a runner prints in one call, and the call's status; null if the runner ended instead. */
const outputOf = (stream: Socket): Promise<[text: string, status: number | null]> =>
  new Promise((resolve) => {
    let output = '';
    const finish = (): void => {
      const [text = '', status] = output.split(END_MARK);
      stream.off('data', read).off('end', finish);
      resolve([text, status === undefined ? null : Number(status)]);
    };
    const read = (text: string): void => {
      output += text;
      if (output.endsWith('\n') && output.slice(-32).includes(END_MARK)) finish();
    };
    stream.setEncoding('utf8').on('data', read).on('end', finish);
  });

/** Runs a module as a program, in a process that stays loaded. Calls at the same time get one each. */
export async function runLoaded(entry: string, args: string[], cwd: string): Promise<RunResult> {
  const runner = idleRunners.pop() ?? startRunner();
  runner.send({ entry, args, cwd, endMark: END_MARK });
  const [[stdout, status], [stderr]] = await Promise.all([
    outputOf(runner.stdout as Socket),
    outputOf(runner.stderr as Socket),
  ]);
  if (status !== null) idleRunners.push(runner);
  else if (runner.exitCode === null && runner.signalCode === null) await once(runner, 'exit');
  return { status: status ?? runner.exitCode, stdout, stderr };
}

/** Runs `perfhub` with these arguments, to its end. With any option but `cwd`, it has a new process. */
export function runCli(args: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd = repository, ...others } = options;
  if (Object.keys(others).length > 0) return runNode([bin, ...args], options);
  return runLoaded(join(repository, 'lib/cli.js'), args, cwd);
}
