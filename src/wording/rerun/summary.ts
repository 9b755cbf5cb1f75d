import type { Findings } from '../../analysis/rerun/judge-run.ts';
import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { claimsTable, conclusionsAnswer, ratiosTable } from './conclusions.ts';
import { regressionsSection } from './regressions.ts';
import { fitted, type Section } from './section.ts';

const MAX_ROWS = 40;

/** Warnings that read best as a note under the regressions, and those that a table's row says already. */
const AS_NOTE = ['incomparable-runs', 'too-few-rounds', 'scenarios-skipped'];
const AS_ROW = ['claim-broken', 'claim-unclear', 'regression', 'scenario-failing'];

export const isInSections = (diagnostic: Diagnostic): boolean =>
  !isError(diagnostic) && [...AS_NOTE, ...AS_ROW].includes(diagnostic.code);

export const comparisonTitle = ({ run, data, published }: Findings): string =>
  `${run.id} as a run of ${data} (published: ${published.id})`;

/** The two questions about a run, each with its answer. */
export function comparisonSections({ conclusions, regressions, run }: Findings, diagnostics: Diagnostic[]): Section[] {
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
  ];
  return sections.map((section) => {
    const { tables, notes } = fitted(section.tables, MAX_ROWS);
    return { ...section, tables, notes: [...section.notes, ...notes] };
  });
}
