import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import { Branch, git } from './branch.ts';
import { flagsFor, type Job } from './job.ts';
import { perfhub } from './perfhub.ts';

const ATTEMPTS = 20;

/** The branch that runs are recorded on. Throws where this job must record none. */
export function branchToRecord({ input, github, pullRequest, results }: Job): string {
  if (pullRequest) throw new UsageError("A pull request's results do not belong in the history.", 'Use mode: compare.');
  if (input('data') === undefined)
    throw new UsageError('The input "data" is missing.', 'Name the dataset to record in.');
  if (results.length === 0) throw new UsageError('The input "results" is missing.', "Name the benchmark's output.");
  const name = input('branch') ?? /^refs\/heads\/(.+)/.exec(github('REF'))?.[1];
  if (name === undefined) throw new UsageError('This job runs on no branch.', 'Name one with the input "branch".');
  return name;
}

/** The commit that was measured. Its date orders the runs, whichever job finishes first. */
function commitFlags(job: Job): string[] {
  const { isFine, text } = git(job, '.', ['log', '-1', '--no-show-signature', '--format=%H%n%cI%n%s']);
  const [commit = job.github('SHA'), date, subject] = isFine ? text.split('\n') : [];
  const url = `${job.github('SERVER_URL')}/${job.github('REPOSITORY')}/commit/${commit}`;
  const isOfCommit = job.github('EVENT_NAME') === 'push';
  return Object.entries({ commit, url, subject, date: isOfCommit ? date : undefined }).flatMap(([name, value]) =>
    value ? `--${name}=${value}` : [],
  );
}

/**
 * Adds the results to the history, and pushes that. A job that loses a race starts again from the winner's commit,
 * so nothing is ever merged or forced.
 */
export async function record(job: Job, first: Branch, scratch: string): Promise<void> {
  const flags = [`--host=${job.host}`, ...flagsFor(job, 'data', 'format'), ...commitFlags(job)];
  for (let attempt = 1, branch = first; attempt <= ATTEMPTS; attempt++) {
    mkdirSync(branch.hub, { recursive: true });
    const { isFine } = perfhub(['import', `--hub=${branch.hub}`, ...flags, '--', ...job.results]);
    if (!isFine) throw new Failure('The results could not be imported, so no run was recorded.', "See the job's log.");
    if (branch.push(`Record ${job.input('data')} at ${job.github('SHA').slice(0, 7)} [skip ci]`)) return;
    await sleep(Math.random() * 500 * attempt);
    branch = new Branch(job, first.name, scratch);
  }
  throw new Failure(`Other jobs pushed to ${quote(first.name)} first, ${ATTEMPTS} times.`, 'Run this job again.');
}
