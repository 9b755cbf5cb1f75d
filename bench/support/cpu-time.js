import { spawnSync } from 'node:child_process';
import { measure } from './measure.js';

// The shell's `time` counts only the children that were waited for, and Pagefind is not among them.
const PERF = ['perf', 'stat', '--field-separator=,', '--event=task-clock,duration_time', '--'];

export const canCountCpuTime = () => spawnSync(PERF[0], [...PERF.slice(1), 'true']).status === 0;

/** Like `measure`, with `cpuSeconds` on all threads and child processes. No figure includes perf itself. */
export async function measureCpuTime(command, cwd) {
  const { bytes, output } = await measure(['env', 'LC_ALL=C', ...PERF, ...command], cwd, { isWrapped: true });
  const count = (unit, event) => {
    const [, digits] = new RegExp(`^([\\d.]+),${unit},${event}`, 'm').exec(output) ?? [];
    if (!digits) throw new Error(`perf did not count ${event}:\n${output}`);
    return Number(digits);
  };
  return { bytes, seconds: count('ns', 'duration_time') / 1e9, cpuSeconds: count('msec', 'task-clock') / 1e3 };
}
