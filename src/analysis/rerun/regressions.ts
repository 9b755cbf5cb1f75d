import { unique } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import { differencesBetween, type Run } from '../../model/dataset.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Figure } from '../figure.ts';
import { matchingRows } from '../figures/other-run.ts';
import { type Change, changesIn, roundsNeeded } from './changes.ts';
import { type Match, matchScenarios } from './matches.ts';
import { holdsRequests, measuresOf } from './measures.ts';
import { type NamedScenario, scenariosIn } from './scenarios.ts';
import type { Threshold } from './threshold.ts';

/** A run against a baseline, in absolute terms. */
export interface Regressions {
  against: Run;
  threshold: Threshold;
  differences: ('host' | 'recipe')[];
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
  /** The metrics that the run has no value for, and those with no better way. */
  lacking: string[];
  undirected: string[];
}

export interface RegressionOptions {
  against: Run;
  threshold: Threshold;
  /** Every figure on the dataset. */
  figures: Figure[];
  /** Narrows the scenarios to the ones that these figures show. */
  only: Figure[] | null;
}

export function shownIn(figures: Figure[], scenarios: NamedScenario[], areRequests: boolean): NamedScenario[] {
  const [first] = scenarios;
  if (!first) return [];
  const shown = new Set(
    figures.flatMap(({ data, layout }) =>
      layout.series.flatMap(({ groups }) =>
        groups.flatMap((group) => matchingRows(data, group, first.view, areRequests)),
      ),
    ),
  );
  return scenarios.filter(({ rows }) => rows.some((row) => shown.has(row)));
}

export function regressionsOf(
  data: DatasetView,
  run: Run,
  { against, threshold, figures, only }: RegressionOptions,
  diagnostics: Diagnostic[],
): Regressions {
  const [view, baseline] = [data.of(run), data.of(against)];
  const areRequests = holdsRequests(figures);
  const all = scenariosIn(data, baseline, areRequests);
  // A column that cannot be read is reported once, and not for each scenario.
  const measures = measuresOf(data, baseline, figures).filter(({ metric }) =>
    attempt(metric.better ? diagnostics : [], () => [baseline.values(metric), view.values(metric)]),
  );
  const scenarios = only ? shownIn(only, all, areRequests) : all;
  const { matches, pairs, skipped } = matchScenarios(data, scenarios, view, measures, diagnostics);
  const changes = changesIn(
    pairs.filter(({ metric }) => metric.better),
    threshold,
  );
  const matched = new Set(matches.flatMap(({ rows }) => rows.slice(0, 1)));
  const compared = new Set(pairs.map(({ metric }) => metric.name));
  const telling = measures.some(({ metric }) => metric.better) ? changes : pairs;
  const lacking = measures.filter(({ metric }) => metric.better && !compared.has(metric.name));
  return {
    against,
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
    lacking: unique(lacking.map(({ metric }) => metric.name)),
    undirected: unique(pairs.flatMap(({ metric }) => (metric.better ? [] : metric.name))),
  };
}
