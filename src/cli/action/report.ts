import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { HISTORY } from '../../analysis/rerun/history-window.ts';
import type { Outcome } from '../../analysis/rerun/outcome.ts';
import { OUTCOME_WORDS } from '../../wording/rerun/summary.ts';
import { headingFor, paragraph } from '../compare/markdown.ts';
import { flagsFor, type Job } from './job.ts';
import { perfhub } from './perfhub.ts';

export interface Report {
  outcome: Outcome;
  markdown: string;
}

const MAX_LOG_LINES = 10;

export const plainReport = (outcome: Outcome, ...lines: string[]): Report => ({
  outcome,
  markdown: [headingFor(OUTCOME_WORDS[outcome].words), ...lines.map(paragraph)].join('\n\n'),
});

/** A dataset is a folder or a file of its name. */
function hasRuns(hub: string, name = ''): boolean {
  const data = join(hub, 'data');
  return existsSync(data) && readdirSync(data).some((entry) => [entry, parse(entry).name, ''].includes(name));
}

function compared(job: Job, hub: string): Report {
  if (job.results.length === 0) return plainReport('failed', 'The input "results" names no file.');
  const absent = job.results.find((file) => !existsSync(file));
  if (absent !== undefined) return plainReport('failed', `The benchmark left no file ${absent}. See the job's log.`);
  const data = job.input('data');
  if (!hasRuns(hub, data))
    return plainReport('inconclusive', `No run${data ? ` of ${data}` : ''} has been recorded in ${job.hub} yet.`);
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
  return plainReport('failed', ...stderr.split('\n').filter(Boolean).slice(0, MAX_LOG_LINES));
}

/** The results against the hub. Whatever has gone wrong, there is a report. */
export function reportOn(job: Job, hub: string): Report {
  const report = compared(job, hub);
  if (!job.followsFailure) return report;
  const warned = plainReport('failed', 'An earlier step of this job failed, so these results may be incomplete.');
  return { ...warned, markdown: report.markdown.replace(/^.*/, () => warned.markdown) };
}
