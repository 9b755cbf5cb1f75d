import { attempt } from '../../base/diagnostics.ts';
import { differencesBetween } from '../../model/dataset.ts';
import { judge } from '../claims/judge.ts';
import type { Claim, ClaimRecord } from '../evaluation.ts';
import { figureOn, isPinned } from '../figures/build.ts';

/** Judging every claim on years of nightly runs would slow each build and tell a reader no more. */
const MAX_RUNS = 100;

/** The same claim, judged on each run that has the published run's host and recipe. */
export function claimRecord({ figure, use }: Claim): ClaimRecord {
  const { runs, published } = figure.dataset;
  if (isPinned(figure)) return { verdicts: [], unmeasured: 0, incomparable: 0, isRecent: false };
  const comparable = runs.filter(({ meta }) => differencesBetween(meta, published.meta).length === 0);
  const verdicts = comparable.slice(-MAX_RUNS).flatMap((run) => {
    const verdict = attempt([], () => judge(use, figureOn(figure, run)).verdict);
    return verdict === null || verdict === 'unmeasured' ? [] : { run, verdict };
  });
  const unmeasured = Math.min(comparable.length, MAX_RUNS) - verdicts.length;
  return {
    verdicts,
    unmeasured,
    incomparable: runs.length - comparable.length,
    isRecent: comparable.length > MAX_RUNS,
  };
}
