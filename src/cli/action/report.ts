import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { HISTORY } from '../../analysis/rerun/history-window.ts';
import type { Outcome } from '../../analysis/rerun/outcome.ts';
import { OUTCOME_WORDS } from '../../wording/rerun/summary.ts';
import { headingFor, paragraph } from '../compare/markdown.ts';
import { flagsFor, type Job } from './job.ts';
import { logLines, perfhub } from './perfhub.ts';

export interface Report {
  outcome: Outcome;
  markdown: string;
}

export const plainReport = (outcome: Outcome, ...lines: string[]): Report => ({
  outcome,
  markdown: [headingFor(OUTCOME_WORDS[outcome].words), ...lines.map(paragraph)].join('\n\n'),
});

/** A dataset is a folder or a file of its name. */
function hasRuns(hub: string, name = ''): boolean {
  const data = join(hub, 'data');
  return existsSync(data) && readdirSync(data).some((entry) => [entry, parse(entry).name, ''].includes(name));
}

function compared(job: Job, hub: string, scratch: string): Report {
  if (job.results.length === 0) return plainReport('failed', 'The input "results" names no file.');
  const absent = job.results.find((file) => !existsSync(file));
  if (absent !== undefined) return plainReport('failed', `The benchmark left no file ${absent}. See the job's log.`);
  const [data, against = HISTORY] = [job.input('data'), job.input('against')];
  if (hasRuns(hub, data)) return comparedIn(job, hub);
  if (against === HISTORY)
    return plainReport('inconclusive', `No run${data ? ` of ${data}` : ''} has been recorded in ${job.hub} yet.`);
  // A baseline that this job measured needs no record: it makes a dataset for the occasion.
  const own = mkdtempSync(join(scratch, 'hub-'));
  const flags = [`--hub=${own}`, `--data=${data ?? 'results'}`, ...flagsFor(job, 'format')];
  const { isFine, stderr } = perfhub(['import', ...flags, '--', against]);
  return isFine ? comparedIn(job, own) : plainReport('failed', ...logLines(stderr));
}

function comparedIn(job: Job, hub: string): Report {
  const { isFine, stdout, stderr } = perfhub([
    'compare',
    '--markdown',
    `--hub=${hub}`,
    `--against=${job.input('against') ?? HISTORY}`,
    `--fail-on=${job.input('fail-on') ?? 'claims,regressions'}`,
    `--host=${job.host}`,
    ...flagsFor(job, 'data', 'format', 'threshold', 'window'),
    '--',
    ...job.results,
  ]);
  const outcomes = Object.keys(OUTCOME_WORDS) as Outcome[];
  const outcome = outcomes.find((one) => stdout.startsWith(headingFor(OUTCOME_WORDS[one].words)));
  if (outcome) return { outcome: isFine ? outcome : 'failed', markdown: stdout.trimEnd() };
  return plainReport('failed', ...logLines(stderr));
}

/** The results against the hub. Whatever has gone wrong, there is a report. */
export function reportOn(job: Job, hub: string, scratch: string): Report {
  const report = compared(job, hub, scratch);
  if (!job.followsFailure) return report;
  const warned = plainReport('failed', 'An earlier step of this job failed, so these results may be incomplete.');
  return { ...warned, markdown: report.markdown.replace(/^.*/, () => warned.markdown) };
}
