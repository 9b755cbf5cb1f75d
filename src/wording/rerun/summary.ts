import type { Findings } from '../../analysis/rerun/judge-run.ts';
import type { Outcome } from '../../analysis/rerun/outcome.ts';
import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { claimsTable, conclusionsAnswer, ratiosTable } from './conclusions.ts';
import { sensitivitySection } from './history.ts';
import { regressionsSection } from './regressions.ts';
import { cutTo, type Mood, type Section } from './section.ts';

const MAX_ROWS = 40;

/** Warnings that read best as a note under the regressions, and those that a table's row says already. */
const AS_NOTE = ['incomparable-runs', 'too-few-rounds', 'too-few-runs', 'scenarios-skipped'];
const AS_ROW = ['claim-broken', 'claim-unclear', 'regression', 'scenario-failing'];

export const isInSections = (diagnostic: Diagnostic): boolean =>
  !isError(diagnostic) && [...AS_NOTE, ...AS_ROW].includes(diagnostic.code);

export const OUTCOME_WORDS: Record<Outcome, { words: string; mood: Mood }> = {
  failed: { words: 'failed', mood: 'bad' },
  regressed: { words: 'regressed, which --fail-on lets through', mood: 'doubtful' },
  inconclusive: { words: 'inconclusive', mood: 'doubtful' },
  passed: { words: 'passed', mood: 'good' },
};

export const comparisonTitle = ({ run, data, published }: Findings): string =>
  `${run.id} as a run of ${data} (published: ${published.id})`;

/** The questions about a run, each with its answer. No table has over `most` rows, and under that bad news is not cut. */
export function comparisonSections(
  { conclusions, regressions, run }: Findings,
  diagnostics: Diagnostic[],
  most = Number.POSITIVE_INFINITY,
): Section[] {
  const changed = regressionsSection(regressions, run);
  const warnings = diagnostics
    .filter(({ code }) => AS_NOTE.includes(code))
    .map(({ code, message }) => (code === 'scenarios-skipped' ? message : `Warning: ${message}`));
  const sections: Section[] = [
    {
      question: 'Do the conclusions hold?',
      ...conclusionsAnswer(conclusions),
      tables: [claimsTable(conclusions.claims, true), ratiosTable(conclusions.figures, true)],
    },
    { ...changed, notes: [...warnings, ...changed.notes] },
    ...sensitivitySection(regressions),
  ];
  return sections.map((section) =>
    cutTo(section, ({ moods }) =>
      section.isReference ? most : Math.min(most, Math.max(MAX_ROWS, moods.lastIndexOf('bad') + 1)),
    ),
  );
}
