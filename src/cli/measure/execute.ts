import type { ChildProcess } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
// On Windows, it finds npm and other batch files, and quotes their arguments so that they stay data.
import spawn from 'cross-spawn';
import { quote } from '../../base/text.ts';
import { MAX_FILE_BYTES } from '../../tables/limits.ts';
import { filledIn, OUTPUT } from './placeholders.ts';
import type { Job, Plan } from './plan.ts';
import { EXECUTION_PREFIX, EXECUTION_VARIABLE, endProcessTree } from './process-tree.ts';
import type { Watchdog } from './watchdog.ts';

const SHOWN_LINES = 15;

export interface Fault {
  kind: 'interrupted' | 'timeout' | 'unstarted' | 'failed';
  /** The end of a sentence about the command. */
  what: string;
}

export interface Execution {
  seconds: number;
  /** Its results file if it wrote one, else its standard output. */
  output: Uint8Array;
  fault: Fault | null;
  /** After a fault, the last lines that it printed. */
  lastLines: string[];
}

export interface Supervision {
  interruption: AbortSignal;
  watchdog: Watchdog;
}

export interface ExecuteOptions extends Supervision {
  /** Discards standard output. */
  isTimed: boolean;
}

const INTERRUPTED: Fault = { kind: 'interrupted', what: 'was interrupted' };

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

const contentOf = (path: string): Buffer =>
  existsSync(path) && sizeOf(path) <= MAX_FILE_BYTES ? readFileSync(path) : Buffer.alloc(0);

function unstarted(program: string, { code, message }: NodeJS.ErrnoException): Fault {
  const why =
    code === 'ENOENT' ? 'was not found' : code === 'EACCES' ? 'is not executable' : `was refused (${code ?? message})`;
  return { kind: 'unstarted', what: `could not start: ${quote(program)} ${why}` };
}

/** Runs the program to its end, and leaves nothing of it running. */
async function supervise(
  [program = '', ...args]: string[],
  plan: Plan,
  logs: [out: string | null, err: string],
  execution: string,
  { interruption, watchdog }: Supervision,
): Promise<Pick<Execution, 'seconds' | 'fault'>> {
  // Files and not pipes: nothing here competes with the command, and it can open /dev/stdout.
  const outputs = logs.map((path) => (path === null ? 'ignore' : openSync(path, 'a')));
  const finished = new AbortController();
  const timers: NodeJS.Timeout[] = [];
  let child: ChildProcess | undefined;
  const env = { ...process.env, [EXECUTION_VARIABLE]: execution };
  watchdog.watch(execution);
  const start = performance.now();
  try {
    const fault = await new Promise<Fault | null>((resolve, reject) => {
      // In a group of its own, Ctrl-C reaches perfhub alone, which can then end the whole group.
      child = spawn(program, args, {
        cwd: plan.dataset.root,
        env,
        stdio: ['ignore', ...outputs],
        detached: process.platform !== 'win32',
      });
      watchdog.watch(execution, child.pid);
      child.on('error', reject).on('exit', (status, signal) => {
        resolve(
          status === 0
            ? null
            : { kind: 'failed', what: signal ? `was ended by ${signal}` : `exited with status ${status}` },
        );
      });
      interruption.addEventListener('abort', () => resolve(INTERRUPTED), { signal: finished.signal });
      const stopFlood = (): void => {
        if (!logs.some((path) => path !== null && sizeOf(path) > MAX_FILE_BYTES)) return;
        resolve({ kind: 'failed', what: `printed more than ${MAX_FILE_BYTES / 1e6} MB` });
      };
      timers.push(
        setTimeout(() => resolve({ kind: 'timeout', what: `timed out after ${plan.measure.timeout}` }), plan.timeoutMs),
        setInterval(stopFlood, 1000),
      );
    }).catch((thrown) => unstarted(program, thrown));
    return { seconds: (performance.now() - start) / 1000, fault };
  } finally {
    finished.abort();
    for (const timer of timers) clearTimeout(timer);
    for (const output of outputs) if (output !== 'ignore') closeSync(output);
    if (child?.pid !== undefined) await endProcessTree(child.pid, child.exitCode !== null);
    watchdog.release();
  }
}

/** Executes a job's command once, in the hub's folder and with no shell. */
export async function execute(plan: Plan, job: Job, { isTimed, ...supervision }: ExecuteOptions): Promise<Execution> {
  const folder = mkdtempSync(join(tmpdir(), EXECUTION_PREFIX));
  const [results, out, err] = [join(folder, 'results'), join(folder, 'stdout'), join(folder, 'stderr')];
  try {
    const command = filledIn(
      plan.measure.command,
      new Map([...job.shared, ...(job.shared.has(OUTPUT) ? [] : [[OUTPUT, results] as const])]),
    );
    const { seconds, fault } = await supervise(
      command,
      plan,
      [isTimed ? null : out, err],
      basename(folder),
      supervision,
    );
    const said = fault
      ? contentOf(sizeOf(err) > 0 ? err : out)
          .subarray(-4000)
          .toString()
          .trimEnd()
      : '';
    const output = contentOf(existsSync(results) ? results : out);
    return { seconds, fault, output, lastLines: said === '' ? [] : said.split(/\r?\n/).slice(-SHOWN_LINES) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
