import type { Figure } from '../../../analysis/figure.ts';
import { isPinned } from '../../../analysis/figures/build.ts';
import type { Conclusions } from '../../../analysis/rerun/conclusions.ts';
import { judgeRun } from '../../../analysis/rerun/judge-run.ts';
import { type InputFile, readRun } from '../../../analysis/rerun/read-run.ts';
import { DEFAULT_THRESHOLD } from '../../../analysis/rerun/threshold.ts';
import { groupBy, unique } from '../../../base/collections.ts';
import { attempt, type Diagnostic, tidyDiagnostics } from '../../../base/diagnostics.ts';
import { listOf } from '../../../base/text.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { labelsNamedIn } from '../../../kinds/specs.ts';
import { forReaders } from './advice.ts';
import { type Matched, type Unmatched, withMatches } from './matching.ts';
import { conclusionsBehind, figuresBehind } from './own-download.ts';

export interface Trial extends Unmatched {
  /** One for each of the study's datasets that the files fit. */
  conclusions: Conclusions[];
  diagnostics: Diagnostic[];
  /** How to read the result. */
  remark: string;
}

/** A reader's host is another one, so changes in absolute values are no regressions. The rest is in the tables. */
const LEFT_UNSAID = ['regression', 'too-few-rounds', 'incomparable-runs', 'claim-broken', 'claim-unclear'];

function tryDataset(study: OpenStudy, data: Figure['data'], figures: Figure[], inputs: InputFile[], matched: Matched) {
  const diagnostics: Diagnostic[] = [];
  const namedLabels = labelsNamedIn(figures.map(({ spec }) => spec));
  const read = readRun(data.dataset, inputs, { namedLabels }, diagnostics);
  // What keeps a run from being matched keeps it from being judged too, and is reported then.
  const { run = read, unmatched } = (read && attempt([], () => withMatches(data, figures, read, matched))) ?? {};
  const scope = { figures, claims: study.claims.filter(({ figure }) => figure.data === data), quotes: study.quotes };
  const options = { against: data.dataset.published, threshold: DEFAULT_THRESHOLD, failOn: ['claims'] as const };
  const found = run && judgeRun(data, scope, run, { ...options, figures, only: figures }, diagnostics);
  return { conclusions: found?.conclusions, unmatched, diagnostics };
}

/** What `perfhub compare --study` finds in these files. */
export function judgeFiles(study: OpenStudy, inputs: InputFile[], matched: Matched): Trial {
  const attempts = [...groupBy([...study.figures, ...study.borrowed], ({ data }) => data)]
    .filter(([, figures]) => !figures.every(isPinned))
    .map(([data, figures]) => tryDataset(study, data, figures, inputs, matched));
  const fitting = attempts.filter(({ conclusions }) => conclusions);
  const told = fitting.length > 0 ? fitting : attempts;
  const benchmarks = unique(told.flatMap(({ unmatched }) => unmatched?.benchmarks ?? []));
  return {
    conclusions: fitting.flatMap(({ conclusions }) => conclusions ?? []),
    benchmarks,
    scenarios: unique(told.flatMap(({ unmatched }) => unmatched?.scenarios ?? [])),
    diagnostics: tidyDiagnostics(told.flatMap(({ diagnostics }) => diagnostics))
      .filter(({ code }) => !LEFT_UNSAID.includes(code))
      .map((diagnostic) => forReaders(diagnostic, benchmarks.length > 0)),
    remark:
      'Ratios compare across machines. The values themselves compare only on the same host, with the same recipe.',
  };
}

/** The study's own downloads, unchanged, stand for the published measurements. Null if any file is something else. */
export function recogniseFiles(study: OpenStudy, inputs: InputFile[]): Trial | null {
  const behind = inputs.map((input) => figuresBehind(study, input));
  if (behind.length === 0 || behind.some(({ length }) => length === 0)) return null;
  const figures = unique(behind.flat());
  return {
    conclusions: [conclusionsBehind(study, figures)],
    benchmarks: [],
    scenarios: [],
    diagnostics: [],
    remark: `This is the download of ${listOf(figures.map(({ title }) => `“${title}”`))}, unchanged. The published measurements behind it stand in for it, so its verdicts are the published ones.`,
  };
}
