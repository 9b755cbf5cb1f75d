import { type Change, isRegression } from '../analysis/rerun/changes.ts';
import { faultWords } from '../analysis/rerun/explain.ts';
import type { Fault } from '../analysis/rerun/faults.ts';
import { HISTORY } from '../analysis/rerun/history-window.ts';
import { type Outcome, outcomeOf } from '../analysis/rerun/outcome.ts';
import { groupBy } from '../base/collections.ts';
import type { RunComparison } from './compare-run.ts';
import { type Report, reportOf } from './report.ts';

export interface ChangeReport {
  scenario: string;
  metric: string;
  /** This run's value over the baseline's; null from zero or across signs. */
  ratio: number | null;
  /** After Holm's correction; null with too few rounds for a test. */
  p: number | null;
  rawP: number | null;
  value: number | null;
  baseline: number | null;
  /** Where rows are requests, the percentile that was compared. */
  percentile: number | null;
  basis: Change['basis'];
  /** Against a history: how many earlier runs have it, and the smallest worsening that would be noticed, as a factor. */
  runs: number | null;
  detectable: number | null;
}

export interface CompareReport extends Report {
  outcome: Outcome;
  data: string | null;
  run: string | null;
  against: string | null;
  regressions: ChangeReport[];
  improvements: ChangeReport[];
  /** Past the threshold, but not clear of noise. */
  unconfirmed: (ChangeReport & { way: Change['way'] })[];
  failing: { scenario: string; kind: Fault['kind']; message: string }[];
  skipped: string[];
  added: string[];
  /** Against a history: every comparison, and how many times slower than usual the typical benchmark was. */
  benchmarks: ChangeReport[];
  machine: { factor: number; usual: boolean } | null;
}

const changeReport = ({
  match,
  metric,
  ratio,
  p,
  rawP,
  now,
  before,
  percentile,
  basis,
  runs,
  detectable,
}: Change): ChangeReport => ({
  scenario: match.name,
  metric: metric.name,
  ratio,
  p,
  rawP,
  value: now.value,
  baseline: before.value,
  percentile,
  basis,
  runs,
  detectable,
});

/** What `perfhub compare --json` prints: the report of `check` for what was judged again, and the changes. */
export function compareReport({ evaluation, diagnostics, findings }: RunComparison): CompareReport {
  const { figures = [], claims = [] } = findings?.conclusions ?? {};
  const {
    changes = [],
    matches = [],
    skipped = [],
    added = [],
    against,
    history,
    machine,
  } = findings?.regressions ?? {};
  const drawn = groupBy(figures, ({ now }) => now.study.id);
  const report = reportOf({
    ...evaluation,
    diagnostics,
    claims: new Map(
      claims.flatMap(({ now }) => {
        const published = evaluation.claims.get(now.use);
        return published ? [[now.use, { ...published, ...now }]] : [];
      }),
    ),
    studies: new Map(
      [...evaluation.studies].flatMap(([id, result]) => {
        const own = drawn.get(id);
        return own ? [[id, { ...result, figures: own.map(({ now }) => now) }]] : [];
      }),
    ),
  });
  return {
    ...report,
    outcome: outcomeOf(findings, diagnostics),
    data: findings?.data ?? null,
    run: findings?.run.id ?? null,
    against: history ? HISTORY : (against?.id ?? null),
    regressions: changes.filter(isRegression).map(changeReport),
    improvements: changes.filter(({ way, isConfirmed }) => way === 'better' && isConfirmed).map(changeReport),
    unconfirmed: changes.flatMap((change) =>
      change.way && !change.isConfirmed ? { ...changeReport(change), way: change.way } : [],
    ),
    failing: matches.flatMap(({ name, fault }) =>
      fault ? { scenario: name, kind: fault.kind, message: faultWords(fault) } : [],
    ),
    skipped: skipped.map(({ name }) => name),
    added: added.map(({ name }) => name),
    benchmarks: history ? changes.map(changeReport) : [],
    machine: machine ? { factor: Math.exp(machine.shift), usual: machine.isUsual } : null,
  };
}
