import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { withScratch } from '../../site/build/scratch.ts';
import { paragraph } from '../compare/markdown.ts';
import { Branch, hubToRead } from './branch.ts';
import { writeComment } from './comment.ts';
import { addToSummary, annotateJob, type Job, readJob, setOutput } from './job.ts';
import { perfhub } from './perfhub.ts';
import { branchToRecord, record } from './record.ts';
import { plainReport, type Report, reportOn } from './report.ts';
import { checkSynced } from './sync.ts';

const newFolder = (): string => mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'perfhub-'));

function publish(job: Job, { outcome, markdown }: Report): void {
  const file = join(newFolder(), 'report.md');
  writeFileSync(file, `${markdown}\n`);
  addToSummary(job, markdown);
  setOutput(job, 'outcome', outcome);
  setOutput(job, 'report', file);
}

async function comment(job: Job, { markdown }: Report): Promise<void> {
  const { pullRequest } = job;
  if (!pullRequest || job.input('comment') === 'false') return;
  const inSummary = "The report is in the job's summary.";
  if (pullRequest.isFromFork && job.github('EVENT_NAME') !== 'pull_request_target') {
    return annotateJob('notice', `A fork's token cannot comment. ${inSummary}`);
  }
  const measured = paragraph(`Measured at ${pullRequest.commit.slice(0, 7)}.`);
  const reason = await writeComment(job, pullRequest.number, `${markdown}\n\n${measured}`);
  if (reason === null) return;
  annotateJob(
    'warning',
    `No comment was written: ${reason}. It takes "permissions: pull-requests: write". ${inSummary}`,
  );
}

async function compare(job: Job, scratch: string): Promise<boolean> {
  let report: Report;
  try {
    report = reportOn(job, hubToRead(job, scratch), scratch);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    report = plainReport('failed', thrown.message, thrown.fix);
  }
  publish(job, report);
  await comment(job, report);
  if (report.outcome === 'failed') annotateJob('error', "The comparison failed. The job's summary says why.");
  if (report.outcome === 'inconclusive') annotateJob('warning', "Not all could be judged. The job's summary says why.");
  return report.outcome !== 'failed';
}

/** A regression is recorded like any run, and is reported without failing the job: it has been merged already. */
async function compareAndRecord(job: Job, scratch: string): Promise<boolean> {
  const branch = new Branch(job, branchToRecord(job), scratch);
  const input = (name: string): string | undefined => (name === 'fail-on' ? 'none' : job.input(name));
  publish(job, reportOn({ ...job, input }, branch.hub, scratch));
  if (job.followsFailure) throw new Failure('An earlier step failed, so no run was recorded.', 'Mend the benchmark.');
  await record(job, branch, scratch);
  return true;
}

function buildPages(job: Job, scratch: string): boolean {
  const out = join(newFolder(), 'site');
  const origin = job.input('origin');
  const address = [...(origin ? [`--site=${origin}`] : []), `--base=${job.input('base-path') ?? ''}/`];
  const { isFine, stdout } = perfhub(['build', `--hub=${hubToRead(job, scratch)}`, `--out=${out}`, ...address]);
  process.stdout.write(stdout);
  if (isFine) setOutput(job, 'site', out);
  return isFine;
}

function sync(job: Job, scratch: string): boolean {
  const report = checkSynced(job, scratch);
  publish(job, report);
  return report.outcome === 'passed';
}

async function main(): Promise<boolean> {
  const job = readJob(process.env);
  const run = { compare, record: compareAndRecord, pages: buildPages, sync }[job.mode];
  return withScratch(newFolder(), async (scratch) => run(job, scratch));
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (thrown) {
  if (!(thrown instanceof Failure)) throw thrown;
  annotateJob('error', `${thrown.message} ${thrown.fix}`);
  process.exitCode = 1;
}
