import { attempt, type Diagnostic, warning } from '../../base/diagnostics.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import { differencesBetween } from '../../model/dataset.ts';
import { judge } from '../claims/judge.ts';
import type { Claim, ClaimRecord, Dispute } from '../evaluation.ts';
import type { Figure } from '../figure.ts';
import { figureOn, isPinned } from '../figures/build.ts';

/** Judging every claim on years of nightly runs would slow each check and tell a reader no more. */
const MAX_RUNS = 100;
const MIN_RUNS = 10;
/** A large figure is judged on fewer runs, so that a record reads about this many rows at most. */
const MAX_ROWS = 20_000;

function windowOf({ points }: Figure): number {
  const rows = points.reduce((sum, point) => sum + point.rows.length, 0);
  return Math.max(MIN_RUNS, Math.min(MAX_RUNS, Math.floor(MAX_ROWS / rows)));
}

/** The same claim, judged on the published run and on the latest runs that have its host and recipe. */
export function claimRecord({ figure, use, verdict: own }: Omit<Claim, 'page'>): ClaimRecord {
  const { runs, published } = figure.dataset;
  if (isPinned(figure)) return { verdicts: [], unmeasured: 0, incomparable: 0, isRecent: false };
  const comparable = runs.filter(({ meta }) => differencesBetween(meta, published.meta).length === 0);
  const recent = comparable.slice(-windowOf(figure));
  const judged = recent.includes(published) ? recent : [published, ...recent.slice(1)];
  const verdicts = judged.flatMap((run, index) => {
    const verdict = run === figure.runs[0] ? own : attempt([], () => judge(use, figureOn(figure, run)).verdict);
    return verdict === null || verdict === 'unmeasured'
      ? []
      : { run, verdict, isLater: index > judged.indexOf(published) };
  });
  return {
    verdicts,
    unmeasured: judged.length - verdicts.length,
    incomparable: runs.length - comparable.length,
    isRecent: comparable.length > judged.length,
  };
}

/** What a claim's record holds against it, though the published run bears it out; null if nothing. */
export function disputeOf({ verdicts }: ClaimRecord): Dispute | null {
  const broken = verdicts.filter(({ verdict }) => verdict === 'broken');
  const later = verdicts.filter(({ isLater }) => isLater);
  const reversed = broken.filter(({ isLater }) => isLater).map(({ run }) => run);
  // One odd run that newer ones overrule is left to the record.
  if (later.at(-1)?.verdict === 'broken' || 2 * reversed.length > later.length)
    return { kind: 'reversed', against: reversed, among: later.length };
  return 2 * broken.length > verdicts.length
    ? { kind: 'minority', against: broken.map(({ run }) => run), among: verdicts.length }
    : null;
}

/** A dispute as a warning, unless the claim accepts doubt. Later runs that reverse it are more than doubt. */
export function disputeDiagnostic({ dispute, text, use, figure: { dataset } }: Omit<Claim, 'page'>): Diagnostic | null {
  if (!dispute) return null;
  const { kind, against, among } = dispute;
  const names = listOf(against.map(({ id }) => id).reverse(), 3);
  const lead = `The claim ${quote(text)} is true of the published run, ${dataset.published.id}, but`;
  if (use.props.withinNoise || (use.props.tentative && kind === 'minority')) return null;
  if (kind === 'reversed') {
    return warning(
      'newer-runs-reverse',
      use.place,
      `${lead} not of ${against.length} of ${countOf(among, 'later run')}: ${names}.`,
      `Publish a later run in ${dataset.source.file} and rewrite the claim. If it is about that run alone, pin its figure with "runs".`,
    );
  }
  return warning(
    'claim-minority',
    use.place,
    `${lead} not of ${against.length} of ${countOf(among, 'comparable run')}: ${names}.`,
    'Measure again, or add "tentative" to accept the doubt. If what is measured has changed since, give the later runs another "recipe".',
  );
}
