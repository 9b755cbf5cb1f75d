import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAll, scratchFolder } from './files.js';

const SAMPLE_MS = 20;

const caches = scratchFolder(false);

/** A folder for perfhub's build cache. A build that is given none gets a new one, and so is cold. */
export const emptyCache = () => mkdtempSync(join(caches, 'cache-'));

/** The sum of the resident high-water marks of a process and its living descendants, in bytes. A wrapper counts as none. */
function treeMemory(pid, isWrapper = false) {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [])
      .reduce((sum, child) => sum + treeMemory(child), isWrapper ? 0 : own);
  } catch {
    // It has just ended, or the system has no /proc.
    return 0;
  }
}

/** Starts a command. `peak()` is its peak memory so far, child processes included, or '' where that is unknown. */
export function start([program, ...args], cwd, cache = emptyCache(), isWrapped = false) {
  const env = { ...process.env, PERFHUB_CACHE_DIR: cache, ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, treeMemory(child.pid, isWrapped));
  }, SAMPLE_MS);
  const closed = once(child, 'close').finally(() => clearInterval(sampler));
  return { child, closed, output: () => output, peak: () => peak || '' };
}

/** Runs a command to its end. A command that does not end as expected is never timed: that throws. */
export async function measure(command, cwd, { status = 0, prints = '', cache, isWrapped } = {}) {
  for (const folder of cache ? [cwd, cache] : [cwd]) readAll(folder);
  const began = performance.now();
  const running = start(command, cwd, cache, isWrapped);
  const [code, signal] = await running.closed;
  const seconds = (performance.now() - began) / 1000;
  if (code !== status || !running.output().includes(prints))
    throw new Error(`${command.join(' ')} ended with ${signal ?? code}:\n${running.output()}`);
  return { seconds, bytes: running.peak(), output: running.output() };
}
