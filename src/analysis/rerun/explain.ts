import { unique } from '../../base/collections.ts';
import { type Diagnostic, error, isError, type Place, warning } from '../../base/diagnostics.ts';
import { formatFactor, formatP, formatPercent } from '../../base/format.ts';
import { nearest } from '../../base/suggest.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import type { Judged } from '../claims/claim.ts';
import { claimDiagnostic, decisionDiagnostic, noiseReason } from '../claims/explain.ts';
import { changeText } from '../compare.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { roughTexts } from '../display.ts';
import type { Decision } from '../evaluation.ts';
import { type Change, isRegression, OBVIOUS_FACTOR, type Pair } from './changes.ts';
import { type Conclusions, hasEmptyPoint, isRefuted } from './conclusions.ts';
import type { Fault } from './faults.ts';
import { RUNS_FOR_HISTORY } from './history-window.ts';
import type { Regressions } from './regressions.ts';
import { type NamedScenario, spelledOut } from './scenarios.ts';

export const asWarning = (diagnostic: Diagnostic): Diagnostic =>
  isError(diagnostic) ? { ...diagnostic, severity: 'warning' } : diagnostic;

const topOf = ({ table }: Run): Place => ({ file: table.file, line: table.headerLine });

/** What a claim's verdict on another run means. Only a refuted claim is an error. */
export function verdictDiagnostic(claim: Judged): Diagnostic | null {
  // What a run lacks is named once, and not at every claim. One that holds needs no new words for another run.
  const isSkipped = claim.verdict === 'unmeasured' && !hasEmptyPoint(claim);
  const diagnostic = isSkipped || claim.verdict === 'holds' ? null : claimDiagnostic(claim);
  if (diagnostic && claim.verdict === 'unmeasured') {
    return asWarning({ ...diagnostic, fix: 'Find why the run has no value there, and measure again.' });
  }
  if (!diagnostic || claim.verdict !== 'broken') return diagnostic;
  if (isRefuted(claim)) {
    return { ...diagnostic, fix: 'Find what changed. If this run is right, publish it and rewrite the claim.' };
  }
  const check = claim.checks.find(({ verdict }) => verdict === 'broken');
  const message = `${diagnostic.message} That could be noise${check ? `: ${noiseReason(check)}` : ''}.`;
  return asWarning({ ...diagnostic, message, fix: 'Measure more rounds to settle it.' });
}

/** The decisions that rest on a claim which the run refutes. */
export function decisionErrors(decisions: Decision[], conclusions: Conclusions): Diagnostic[] {
  const refuted = new Map(conclusions.claims.flatMap(({ now }) => (isRefuted(now) ? [[now.use, now]] : [])));
  return decisions.flatMap((decision) => {
    const claims = decision.claims.flatMap((claim) => {
      const now = refuted.get(claim.use);
      return now ? { ...claim, ...now } : [];
    });
    const found = claims.length > 0 ? decisionDiagnostic({ ...decision, claims, verdict: 'broken' }, true) : null;
    return found ? { ...found, fix: 'Find what changed. If this run is right, publish it and decide again.' } : [];
  });
}

export const measureLabel = ({ metric, percentile, rule }: Pair): string =>
  percentile === null ? metric.label : `${metric.label} at p${percentile}${rule ? ` (${rule})` : ''}`;

export const valueTexts = ({ metric, before, now }: Change): string[] =>
  roughTexts([before, now].map((sample) => ({ metric, sample })));

/** `25% higher`, `3.1×`, `up from zero`. */
export function changeWords({ ratio, before, now }: Change): string {
  const [from, to] = [before.value ?? 0, now.value ?? 0];
  if (ratio === null) return `${to > from ? 'up' : 'down'} ${from === 0 ? 'from' : 'through'} zero`;
  return ratio >= 2 && from > 0 ? formatFactor(ratio) : changeText(ratio, Math.sign(from));
}

/** What follows a scenario's name. */
export function faultWords(fault: Fault): string {
  if (fault.kind === 'errors') return `has ${countOf(fault.count, 'error')}, and had none`;
  if (fault.kind === 'loss') {
    const before = fault.before === null ? '' : `, against ${formatPercent(fault.before)} before`;
    return `loses ${formatPercent(fault.now)} of its requests${before}`;
  }
  const { failed, rounds } = fault;
  return failed === rounds ? 'failed, or gave no value' : `failed, or gave no value, in ${failed} of ${rounds} rows`;
}

/** What a change is confirmed by, or fails to be. */
export function evidenceWords({ basis, isConfirmed, p, runs, before, now }: Change): string {
  if (basis === 'test') return formatP(p ?? 1);
  if (basis === 'range') return isConfirmed ? 'ranges lie apart' : 'ranges overlap';
  if (basis === 'history') return `${isConfirmed ? 'outside' : 'within'} the noise of ${runs} runs`;
  if (!isConfirmed) return 'too few rounds';
  return `${before.range && now.range ? 'most rounds lie apart, and' : 'noise unknown, but'} ${OBVIOUS_FACTOR}× or more`;
}

/** `Time, from ~1 ms in main to ~2 ms (2.0×; ranges lie apart)`. */
function changeClause(change: Change): string {
  const [before, now] = valueTexts(change);
  const where = change.basis === 'history' ? 'in recent runs' : `in ${change.match.scenario.view.run.id}`;
  const corrected = change.basis === 'test' ? " after Holm's correction" : '';
  return `${measureLabel(change)}, from ${before} ${where} to ${now} (${changeWords(change)}; ${evidenceWords(change)}${corrected})`;
}

export const unconfirmedErrors = ({ changes }: Regressions): Diagnostic[] =>
  changes
    .filter(({ way, isConfirmed }) => way === 'worse' && !isConfirmed)
    .map((change) => {
      const message = `${quote(change.match.name)} may have regressed in ${changeClause(change)}.`;
      return error('regression-unconfirmed', change.match.place, message, 'Measure again, with more rounds.');
    });

/** The regressions and the faults, as errors. */
export const regressionErrors = ({ changes, matches }: Regressions): Diagnostic[] => [
  ...matches.flatMap(({ name, place, fault }) =>
    fault
      ? error(
          'scenario-failing',
          place,
          `${quote(name)} ${faultWords(fault)}.`,
          'Find the cause before trusting its values: a failure is often quicker than an answer.',
        )
      : [],
  ),
  ...changes.filter(isRegression).map((change) => {
    const message = `${quote(change.match.name)} regressed in ${changeClause(change)}.`;
    return error('regression', change.match.place, message, 'Find what changed. If it is intended, publish this run.');
  }),
];

function tooFewRuns({ changes }: Regressions, place: Place): Diagnostic[] {
  const young = changes.filter(({ basis }) => basis !== 'history');
  if (young.length === 0) return [];
  const most = young.reduce((runs, change) => Math.max(runs, change.runs ?? 0), 0);
  const which =
    young.length === changes.length ? '' : ` for ${listOf(unique(young.map(({ match }) => match.name)), 4)}`;
  const blind = young.some(({ basis }) => basis === 'size')
    ? ` Without rounds or ranges, only a change of ${OBVIOUS_FACTOR}× or more is then found.`
    : '';
  const message = `The history has too few comparable runs${which}: ${most}, where it takes ${RUNS_FOR_HISTORY}. The newest run alone is the baseline.${blind}`;
  return [warning('too-few-runs', place, message, 'Record more runs on this host, with this recipe.')];
}

function tooFewRounds({ changes, roundsNeeded, areRequests }: Regressions, place: Place): Diagnostic[] {
  const short = changes.filter(({ lacksRounds }) => lacksRounds);
  if (short.length === 0) return [];
  if (areRequests) {
    const message =
      'These rows are requests, not rounds: each percentile was measured once, so no change under 2× can be confirmed.';
    const fix = `Repeat the benchmark at least ${roundsNeeded} times, and keep its percentiles in a dataset with one row a round.`;
    return [warning('too-few-rounds', place, message, fix)];
  }
  const fewest = (side: 'before' | 'now'): string => {
    const least = short.reduce((few, change) => Math.min(few, change[side].rounds.length), Number.POSITIVE_INFINITY);
    return least === 0 ? 'only summary rows' : String(least);
  };
  const some = short.length === changes.length ? '' : `${short.length} of `;
  const where = changes.length === 1 ? '' : ` ${some ? 'in' : 'among'} ${some}${changes.length} comparisons`;
  const message = `There are too few rounds to confirm a regression under ${OBVIOUS_FACTOR}×${where}: it takes ${roundsNeeded} a side, where this run has ${fewest('now')} and the baseline ${fewest('before')}.`;
  return [
    warning(
      'too-few-rounds',
      place,
      message,
      `Record ${roundsNeeded} rounds of each scenario in both runs, one a row.`,
    ),
  ];
}

/** What limits the search for regressions. */
export function regressionWarnings(found: Regressions, run: Run): Diagnostic[] {
  const { against, differences } = found;
  const described = differences.map(
    (key) => `${key} (${quote(run.meta[key] ?? '')} against ${quote(against.meta[key] ?? '')})`,
  );
  const message = `This run and ${against.id} differ in ${listOf(described)}, which may explain any change in absolute values.`;
  const fix =
    'Measure a baseline in the same way, and name it with --against. Ratios within a run compare as they are.';
  return [
    ...(differences.length > 0 ? [warning('incomparable-runs', topOf(run), message, fix)] : []),
    ...(found.history ? tooFewRuns : tooFewRounds)(found, topOf(run)),
  ];
}

export function pooledWarning({ dataset }: DatasetView, { pooled }: Regressions, run: Run): Diagnostic[] {
  if (pooled.length === 0) return [];
  const message = `Rows that differ in ${listOf(pooled.map(quote))} count as rounds of one scenario, which can hide a regression.`;
  const fix = `List the columns that were set under "parameters" in ${dataset.source.file}.`;
  return [warning('pooled-rows', topOf(run), message, fix)];
}

export function skippedError({ skipped, against }: Regressions, run: Run): Diagnostic[] {
  if (skipped.length === 0) return [];
  const message = `Skipped ${countOf(skipped.length, 'scenario')} of ${against.id} that this run lacks: ${listOf(skipped.map(({ name }) => name))}.`;
  return [error('scenarios-skipped', topOf(run), message, 'Measure them too, or narrow the comparison with --study.')];
}

export const gapErrors = (gaps: Regressions['gaps']): Diagnostic[] =>
  gaps.map((pair) => {
    const message = `${quote(pair.match.name)} has no value for ${measureLabel(pair)}, and had one.`;
    return error('value-missing', pair.match.place, message, 'Measure it too.');
  });

/** Says how a run misses the baseline: in its scenarios, or else in its columns. */
export function nothingMatched(data: DatasetView, found: Regressions, run: Run): Diagnostic {
  const { against, matches, skipped, added, lacking } = found;
  const baseline = `the run ${quote(against.id)} of the dataset ${quote(data.dataset.name)}`;
  const some = (names: string[]): string => listOf(names.map(quote), 4);
  if (matches.length === 0) {
    const naming = data.key ?? data.parameters()[0] ?? 'COLUMN';
    // Where two names agree, a parameter makes the difference.
    const names = new Set(skipped.map(({ name }) => name));
    const nameOf = added.some(({ name }) => names.has(name)) ? spelledOut : ({ name }: NamedScenario) => name;
    const ours =
      data.of(run).column(naming) || naming === 'COLUMN' ? some(added.map(nameOf)) : `no column ${quote(naming)}`;
    const message = `No scenario here matches ${baseline}. This run has ${ours || 'none'}, and that one has ${some(skipped.map(nameOf)) || 'none'}.`;
    const fix = `Use the dataset's names and parameters. Where a tool names no scenario, ${data.key ? 'name the file after it or ' : ''}add --set ${naming}=NAME.`;
    return error('nothing-matched', topOf(run), message, fix);
  }
  if (matches.every(({ fault }) => fault?.kind === 'failed')) {
    const message = `Every scenario that matches ${baseline} failed, or gave no value: ${some(matches.map(({ name }) => name))}.`;
    return error('nothing-matched', topOf(run), message, 'Fix the failure, and measure again.');
  }
  const message = `No measurement here matches ${baseline}${lacking.length > 0 ? `, which has ${some(lacking)}` : ''}. This run has the columns ${listOf(run.table.columns.map(({ name }) => quote(name)))}.`;
  const fix = `Rename the columns, or say which feeds which with "from" under "columns" in ${data.dataset.source.file}.`;
  return error('nothing-matched', topOf(run), message, fix);
}

/** Warns of each column that a figure draws and the run lacks, though it has the figure's scenarios. */
export function columnWarnings({ figures }: Conclusions, run: Run): Diagnostic[] {
  const points = figures
    .flatMap(({ now }) => (now.kind.restsOn === 'rounds' ? now.points : []))
    .filter(({ rows }) => rows.length > 0);
  const known = run.table.columns.map(({ name }) => name);
  const absent = points.filter(({ view, metric }) => !view.column(metric.name, metric.unit));
  return unique(absent.map(({ metric }) => metric.name)).map((name) => {
    const match = nearest(name, known);
    const fix = `${match === null ? 'Measure it too' : `If ${quote(match)} is meant, rename it`}, or name the column that feeds it with "from" in the dataset's YAML.`;
    return warning(
      'column-skipped',
      topOf(run),
      `This run has no column ${quote(name)}, so the claims on it are skipped.`,
      fix,
    );
  });
}

/** A front with no setting to go by draws each x as a point, where the search for regressions sees rounds. */
export const unnamedPointWarnings = ({ figures }: Conclusions): Diagnostic[] =>
  figures.flatMap(({ published: { spec, dataset, layout } }) => {
    const { namesScenarios, measuredX, x } = layout.roles;
    const isNamedByX = namesScenarios && measuredX !== undefined && x[0] === measuredX;
    if (!isNamedByX || dataset.spec.parameters || layout.series.every(({ groups }) => groups.length < 2)) return [];
    const message = `No known setting tells the points of the figure ${quote(spec.id)} apart. So they are matched by their ${quote(measuredX)} for its claims, and taken as rounds of one scenario in the search for regressions.`;
    const fix = `Name the setting with "point" in the figure, or list the "parameters" in ${dataset.source.file}.`;
    return warning('possible-parameter', spec.source, message, fix);
  });
