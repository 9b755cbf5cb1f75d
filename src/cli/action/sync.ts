import { existsSync } from 'node:fs';
import { README } from '../../load/synced/files.ts';
import { paragraph } from '../compare/markdown.ts';
import { hubToRead } from './branch.ts';
import { flagsFor, type Job, linesOf } from './job.ts';
import { logLines, perfhub } from './perfhub.ts';
import type { Report } from './report.ts';

/** Runs `sync --check`, which annotates each stale region and broken claim on its line. */
export function checkSynced(job: Job, scratch: string): Report {
  const isOnBranch = job.input('branch') !== undefined;
  // A README that declares its own figures needs no hub.
  const hasHub = isOnBranch || job.input('hub') !== undefined || existsSync(job.hub);
  const named = linesOf(job.input('files'));
  // A hub on another branch cannot list the files of this checkout.
  const files = named.length === 0 && isOnBranch ? [README] : named;
  const flags = [`--hub=${hasHub ? hubToRead(job, scratch) : '.'}`, ...flagsFor(job, 'assets')];
  const { isFine, stdout, stderr } = perfhub(['sync', '--check', ...flags, '--', ...files]);
  process.stdout.write(stdout);
  const outcome = isFine ? 'passed' : 'failed';
  const lines = logLines(stdout + stderr).map(paragraph);
  return { outcome, markdown: [`## perfhub sync ${outcome}`, ...lines].join('\n\n') };
}
