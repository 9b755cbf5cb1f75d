import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2000;

/** Every process of an execution inherits this variable. It holds the name of the execution's temporary folder. */
export const EXECUTION_VARIABLE = 'PERFHUB_EXECUTION';
export const EXECUTION_PREFIX = 'perfhub-run-';

interface Process {
  pid: number;
  parent: number;
  group: number;
}

function statusLines(): string[] {
  if (process.platform !== 'linux') {
    return spawnSync('ps', ['-A', '-o', 'pid=,state=,ppid=,pgid='], { encoding: 'utf8' }).stdout?.split('\n') ?? [];
  }
  // Small containers have no `ps`.
  return readdirSync('/proc').flatMap((entry) => {
    try {
      return /^\d+$/.test(entry) ? readFileSync(`/proc/${entry}/stat`, 'utf8').replace(/\(.*\)/s, '') : [];
    } catch {
      // It has just ended.
      return [];
    }
  });
}

const livingProcesses = (): Process[] =>
  statusLines().flatMap((line) => {
    const [pid, state, parent, group] = line.trim().split(/\s+/);
    return !state || state.startsWith('Z') ? [] : { pid: Number(pid), parent: Number(parent), group: Number(group) };
  });

/** The living processes in `groups`. Adds to those each group that one of their descendants has started. */
function membersOf(groups: Set<number>): Process[] {
  const all = livingProcesses();
  for (;;) {
    const members = all.filter(({ group }) => groups.has(group));
    const pids = new Set(members.map(({ pid }) => pid));
    const strays = all.filter(({ pid, parent, group }) => pids.has(parent) && group === pid && !groups.has(group));
    if (strays.length === 0) return members;
    for (const { group } of strays) groups.add(group);
  }
}

/** The groups of an execution's processes, wherever they have gone. Only Linux tells. */
export const groupsOfExecution = (execution: string): number[] =>
  livingProcesses().flatMap(({ pid, group }) => {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, 'latin1').split('\0');
      return variables.includes(`${EXECUTION_VARIABLE}=${execution}`) ? group : [];
    } catch {
      // It has just ended, or is another user's.
      return [];
    }
  });

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    // Nothing is left of it.
    return false;
  }
}

/** Ends a process that leads its own group, and all that it started: politely, then by force. */
export async function endProcessTree(leader: number, hasExited: boolean): Promise<void> {
  if (process.platform === 'win32') {
    if (!hasExited) spawnSync('taskkill', ['/pid', String(leader), '/t', '/f']);
    return;
  }
  if (!signalGroup(leader, 0)) return;
  const groups = new Set([leader]);
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    membersOf(groups);
    for (const group of groups) signalGroup(group, signal);
    const deadline = performance.now() + GRACE_MS;
    while (membersOf(groups).length > 0 && performance.now() < deadline) await sleep(20);
  }
}
