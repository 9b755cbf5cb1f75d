import { spawn } from 'node:child_process';
import { packageFile } from '../../site/package-files.ts';

// The pipe closes however perfhub ends. A shell waits for that, since it costs the benchmark nothing and survives
// the killing of every Node process. Only the last line counts.
const SCRIPT = `while read -r line; do last=$line; done
[ -z "$last" ] || exec "$WATCHDOG_NODE" "$WATCHDOG_REAPER" $last`;

/** Ends the current execution if perfhub is killed outright. */
export interface Watchdog {
  /** Call before the command starts, and again once its process id is known. */
  watch(execution: string, pid?: number): void;
  /** Call once nothing of the execution is left. */
  release(): void;
}

/** Runs `work` with a watchdog. Windows has none: there, Node ends the process that it started. */
export async function withWatchdog<T>(work: (watchdog: Watchdog) => Promise<T>): Promise<T> {
  const env = { ...process.env, WATCHDOG_NODE: process.execPath, WATCHDOG_REAPER: packageFile('lib/reaper.js') };
  const shell =
    process.platform === 'win32'
      ? null
      : spawn('/bin/sh', ['-c', SCRIPT], { detached: true, stdio: ['pipe', 'ignore', 'ignore'], env });
  // A system without a shell can still measure.
  for (const part of [shell, shell?.stdin]) part?.on('error', () => {});
  const tell = (line: string): void => void shell?.stdin.write(`${line}\n`);
  try {
    return await work({ watch: (execution, pid) => tell(`${execution} ${pid ?? ''}`), release: () => tell('') });
  } finally {
    shell?.stdin.end();
  }
}
