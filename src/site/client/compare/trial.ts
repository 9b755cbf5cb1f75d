import type { Figure } from '../../../analysis/figure.ts';
import { isPinned } from '../../../analysis/figures/build.ts';
import { type Findings, judgeRun } from '../../../analysis/rerun/judge-run.ts';
import { holdsRequests } from '../../../analysis/rerun/measures.ts';
import { type InputFile, readRun } from '../../../analysis/rerun/read-run.ts';
import { shownIn } from '../../../analysis/rerun/regressions.ts';
import { scenariosIn } from '../../../analysis/rerun/scenarios.ts';
import { DEFAULT_THRESHOLD } from '../../../analysis/rerun/threshold.ts';
import { groupBy } from '../../../base/collections.ts';
import { type Diagnostic, tidyDiagnostics } from '../../../base/diagnostics.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { labelsNamedIn } from '../../../kinds/specs.ts';

export interface Trial {
  /** One for each of the study's datasets that the files fit. */
  findings: Findings[];
  diagnostics: Diagnostic[];
}

/** A reader's host is another one, so changes in absolute values are no regressions. The rest is in the tables. */
const LEFT_UNSAID = ['regression', 'too-few-rounds', 'incomparable-runs', 'claim-broken', 'claim-unclear'];

const byDataset = ({ figures, borrowed }: OpenStudy): Map<Figure['data'], Figure[]> =>
  groupBy([...figures, ...borrowed], ({ data }) => data);

/** What `perfhub compare --study` finds in these files. */
export function tryFiles(study: OpenStudy, inputs: InputFile[]): Trial {
  const attempts = [...byDataset(study)]
    .filter(([, figures]) => !figures.every(isPinned))
    .map(([data, figures]) => {
      const diagnostics: Diagnostic[] = [];
      const namedLabels = labelsNamedIn(figures.map(({ spec }) => spec));
      const run = readRun(data.dataset, inputs, { namedLabels }, diagnostics);
      const scope = {
        figures,
        claims: study.claims.filter(({ figure }) => figure.data === data),
        quotes: study.quotes,
      };
      const options = { against: data.dataset.published, threshold: DEFAULT_THRESHOLD, failOn: ['claims'] as const };
      return {
        found: run && judgeRun(data, scope, run, { ...options, figures, only: figures }, diagnostics),
        diagnostics,
      };
    });
  const fitting = attempts.filter(({ found }) => found);
  const diagnostics = (fitting.length > 0 ? fitting : attempts).flatMap((one) => one.diagnostics);
  return {
    findings: fitting.flatMap(({ found }) => found ?? []),
    diagnostics: tidyDiagnostics(diagnostics).filter(({ code }) => !LEFT_UNSAID.includes(code)),
  };
}

/** The study's scenarios by name, each with what `--set` would be given to make a file stand for it. */
export const scenarioChoices = (study: OpenStudy): Map<string, Map<string, string>> =>
  new Map(
    [...byDataset(study)].flatMap(([data, figures]) => {
      const areRequests = holdsRequests(figures);
      return shownIn(figures, scenariosIn(data, data.published, areRequests), areRequests).map(({ name, identity }) => [
        name,
        new Map(identity.flatMap(({ column, names: [value] }) => (value ? [[column, value]] : []))),
      ]);
    }),
  );
