import { unique, uniqueBy } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { columnKey } from '../../base/text.ts';
import { unitOf } from '../../base/units.ts';
import { type Difference, declaredColumn, differencesBetween, type Run } from '../../model/dataset.ts';
import type { MachineShift } from '../../stats/control-limits.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { RunView } from '../data/run-view.ts';
import type { Figure } from '../figure.ts';
import { matchingRows } from '../figures/other-run.ts';
import { changesOverHistory } from './against-history.ts';
import { type Change, changesIn, type Pair, roundsNeeded } from './changes.ts';
import { type HistoryWindow, recentScenarios } from './history-window.ts';
import { type Match, matchScenarios } from './matches.ts';
import { holdsRequests, measuresOf } from './measures.ts';
import { type NamedScenario, scenariosIn } from './scenarios.ts';
import type { Threshold } from './threshold.ts';

/** A run against a baseline, in absolute terms. */
export interface Regressions {
  /** Against a history, its latest run. */
  against: Run;
  history: HistoryWindow | null;
  machine: MachineShift | null;
  threshold: Threshold;
  differences: Difference[];
  areRequests: boolean;
  matches: Match[];
  /** Whether any scenario has a value in both runs, other than a count of its requests or its failures. */
  hasOverlap: boolean;
  /** One for each scenario and metric that has a direction, and a value in both runs. */
  changes: Change[];
  roundsNeeded: number;
  /** The scenarios that only the baseline has, and those that only the run has. */
  skipped: NamedScenario[];
  added: NamedScenario[];
  /** The values that the run lacks, of scenarios that it has. */
  gaps: Pair[];
  /** The metrics that the run has no value for, and those of which nothing says which way is better. */
  lacking: string[];
  undirected: string[];
  /** The metrics that are left out as side figures. */
  givenOnce: string[];
  /** The columns that look set, though their rows count as rounds of one scenario. */
  pooled: string[];
}

/** The values that single scenarios have lost. A column that is absent altogether was more likely not asked for. */
export const lostValues = ({ gaps, lacking }: Regressions): Pair[] =>
  gaps.filter(({ metric }) => !lacking.includes(metric.name));

export interface RegressionOptions {
  against: Run | HistoryWindow;
  threshold: Threshold;
  /** Every figure on the dataset. */
  figures: Figure[];
  /** Narrows the scenarios to the ones that these figures show. */
  only: Figure[] | null;
}

export function shownIn(figures: Figure[], scenarios: NamedScenario[], areRequests: boolean): NamedScenario[] {
  const groups = figures.flatMap(({ data, layout }) =>
    layout.series.flatMap(({ groups }) => groups.map((group) => ({ data, group }))),
  );
  const rowsIn = (view: RunView): Set<number> =>
    new Set(groups.flatMap(({ data, group }) => matchingRows(data, group, view, areRequests)));
  const shown = new Map(unique(scenarios.map(({ view }) => view)).map((view) => [view, rowsIn(view)]));
  return scenarios.filter(({ view, rows }) => rows.some((row) => shown.get(view)?.has(row)));
}

/** Values that a tool gives once for all of a scenario's rounds, such as a mean CPU time, and that no figure shows. */
function sideFigures(pairs: Pair[], figures: Figure[]): Set<Pair> {
  const shown = new Set(figures.flatMap(({ points }) => points.map(({ metric }) => columnKey(metric.name))));
  const hasRounds = ({ before, now }: Pair): boolean => before.rounds.length > 1 && now.rounds.length > 1;
  const repeated = new Set(pairs.filter(hasRounds).map(({ match }) => match));
  const isOnce = ({ before, now }: Pair): boolean => before.rounds.length === 1 && now.rounds.length === 1;
  return new Set(
    pairs.filter((pair) => repeated.has(pair.match) && isOnce(pair) && !shown.has(columnKey(pair.metric.name))),
  );
}

/** A measurement seldom repeats a few values, and the very same ones in another run. */
function looksSet({ metric, before, now }: Pair): boolean {
  if (metric.better) return false;
  const [earlier, later] = [new Set(before.rounds), new Set(now.rounds)];
  const repeats = earlier.size > 1 && earlier.size <= before.rounds.length / 2;
  return repeats && later.size === earlier.size && [...later].every((value) => earlier.has(value));
}

export function regressionsOf(
  data: DatasetView,
  run: Run,
  { against: baseline, threshold, figures, only }: RegressionOptions,
  diagnostics: Diagnostic[],
): Regressions {
  const [history, against] = 'latest' in baseline ? [baseline, baseline.latest] : [null, baseline];
  const view = data.of(run);
  const areRequests = holdsRequests(figures);
  const all = history
    ? recentScenarios(data, history, view, areRequests)
    : scenariosIn(data, data.of(against), areRequests);
  const holders = unique([data.of(against), ...all.map((scenario) => scenario.view)]);
  // A column that cannot be read is reported once, and not for each scenario.
  const measures = uniqueBy(
    holders.flatMap((holder) => measuresOf(data, holder, figures)),
    ({ metric, percentile, rule }) => `${percentile} ${rule} ${metric.name} ${unitOf(metric.unit ?? '').dimension}`,
  ).filter(({ metric }) =>
    attempt(metric.better ? diagnostics : [], () => [...holders, view].map((one) => one.values(metric))),
  );
  const scenarios = only ? shownIn(only, all, areRequests) : all;
  const { matches, pairs, gaps, skipped } = matchScenarios(data, scenarios, view, measures, diagnostics);
  const directed = pairs.filter(({ metric }) => metric.better);
  const aside = sideFigures(directed, figures);
  const judged = directed.filter((pair) => !aside.has(pair));
  const { changes, machine } = history
    ? changesOverHistory(data, judged, history, threshold)
    : { changes: changesIn(judged, threshold), machine: null };
  const matched = new Set(matches.flatMap(({ rows }) => rows.slice(0, 1)));
  const compared = new Set(pairs.map(({ metric }) => metric.name));
  const telling = measures.some(({ metric }) => metric.better) ? changes : pairs;
  const lacking = gaps.filter(({ metric }) => metric.better && !compared.has(metric.name));
  const isUndeclared = (name: string): boolean => declaredColumn(data.dataset.spec, name)?.better === undefined;
  return {
    against,
    history,
    machine,
    threshold,
    differences: differencesBetween(run.meta, against.meta),
    areRequests,
    matches,
    hasOverlap: telling.some(({ match: { fault } }) => fault?.kind !== 'failed' || fault.failed < fault.rounds),
    changes,
    roundsNeeded: roundsNeeded(changes.length),
    skipped,
    added: scenariosIn(data, view, areRequests).filter(
      ({ rows }) => (!only || matches.length === 0) && !rows.some((row) => matched.has(row)),
    ),
    gaps: gaps.filter(({ metric, match }) => metric.better && !match.fault),
    lacking: unique(lacking.map(({ metric }) => metric.name)),
    undirected: unique(pairs.flatMap(({ metric }) => (metric.better ? [] : metric.name))).filter(isUndeclared),
    pooled: data.dataset.spec.parameters
      ? []
      : unique(pairs.filter(looksSet).map(({ metric }) => metric.name)).filter(isUndeclared),
    givenOnce: unique([...aside].map(({ metric }) => metric.name)),
  };
}
