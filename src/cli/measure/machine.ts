import { spawnSync } from 'node:child_process';
import { cpus, hostname } from 'node:os';
import type { Meta } from '../../importers/imported.ts';

function git(root: string, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : '';
}

/** Now, in local time with its offset, so that the day is the one in the run's name. */
function localTime(): string {
  const now = new Date();
  const offset = -now.getTimezoneOffset();
  const clock = (ms: number): string => new Date(ms).toISOString();
  const zone = offset === 0 ? 'Z' : `${offset > 0 ? '+' : '-'}${clock(Math.abs(offset) * 60_000).slice(11, 16)}`;
  return clock(now.getTime() + offset * 60_000).slice(0, 19) + zone;
}

export interface Circumstances {
  meta: Meta;
  /** Whether tracked files, other than the hub's data and pages, differ from the commit. */
  isModified: boolean;
}

export function circumstances(root: string, host = hostname()): Circumstances {
  const cpu = cpus()[0]?.model.replace(/\s+/g, ' ').trim();
  const commit = git(root, 'rev-parse', '--verify', 'HEAD');
  return {
    meta: { date: localTime(), host, ...(cpu && { cpu }), ...(commit && { commit }) },
    isModified: commit !== '' && git(root, 'status', '--porcelain', '-uno', '--', ':/', ':!data', ':!content') !== '',
  };
}
