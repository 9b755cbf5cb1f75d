import { appendFileSync, readFileSync } from 'node:fs';
import { printable } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';

const MODES = ['auto', 'compare', 'record', 'pages', 'sync'] as const;

interface Event {
  repository?: { default_branch?: string };
  pull_request?: { number: number; head: { sha: string; repo: { full_name: string } | null } };
}

/** What the workflow asks for, and what the runner says of the job. An empty input is an absent one. */
export interface Job {
  mode: Exclude<(typeof MODES)[number], 'auto'>;
  results: string[];
  /** Any other input, by its name in action.yml. */
  input(name: string): string | undefined;
  /** One of the runner's variables, without its `GITHUB_`. */
  github(name: string): string;
  hub: string;
  host: string;
  token: string;
  pullRequest: { number: number; commit: string; isFromFork: boolean } | null;
  /** Whether a step before this one failed, as the benchmark may have. */
  followsFailure: boolean;
}

/** An input that lists files has one on each line. */
export const linesOf = (text = ''): string[] => text.split('\n').flatMap((line) => line.trim() || []);

export function readJob(env: NodeJS.ProcessEnv): Job {
  const input = (name: string): string | undefined =>
    env[`PERFHUB_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() || undefined;
  const github = (name: string): string => env[`GITHUB_${name}`] ?? '';
  const event: Event = github('EVENT_PATH') ? JSON.parse(readFileSync(github('EVENT_PATH'), 'utf8')) : {};
  const asked = MODES.find((mode) => mode === (input('mode') ?? 'auto'));
  if (!asked)
    throw new UsageError(`There is no mode ${quote(input('mode') ?? '')}.`, `Choose from ${MODES.join(', ')}.`);
  const pull = event.pull_request;
  // A scheduled run is on the default branch, though its event may not name it.
  const isOnMain =
    github('EVENT_NAME') === 'schedule' || github('REF') === `refs/heads/${event.repository?.default_branch}`;
  return {
    mode: asked !== 'auto' ? asked : isOnMain && !pull ? 'record' : 'compare',
    results: linesOf(input('results')),
    input,
    github,
    hub: input('hub') ?? 'perf',
    // A hosted runner has a new name in every job, and no two runs would be comparable.
    host: input('host') ?? ['github', env.RUNNER_OS, env.RUNNER_ARCH].filter(Boolean).join('-').toLowerCase(),
    token: input('token') ?? '',
    pullRequest: pull
      ? { number: pull.number, commit: pull.head.sha, isFromFork: pull.head.repo?.full_name !== github('REPOSITORY') }
      : null,
    followsFailure: input('job-status') === 'failure',
  };
}

/** Flags for those of these inputs that are given. Joined by `=`, a value cannot pass for another flag. */
export const flagsFor = ({ input }: Job, ...names: string[]): string[] =>
  names.flatMap((name) => (input(name) === undefined ? [] : `--${name}=${input(name)}`));

export function setOutput({ github }: Job, name: string, value: string): void {
  if (github('OUTPUT')) appendFileSync(github('OUTPUT'), `${name}=${printable(value)}\n`);
}

export function addToSummary({ github }: Job, markdown: string): void {
  if (github('STEP_SUMMARY')) appendFileSync(github('STEP_SUMMARY'), `${markdown}\n\n`);
}

export function annotateJob(level: 'notice' | 'warning' | 'error', message: string): void {
  process.stdout.write(`::${level} title=perfhub::${printable(message).replaceAll('%', '%25')}\n`);
}
