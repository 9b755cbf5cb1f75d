import type { StudyResult } from '../analysis/evaluation.ts';
import { unique } from '../base/collections.ts';

/** A reader will paste this into a shell. */
export const shellWord = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function remeasureCommands({ study, figures }: StudyResult): string[] {
  const id = shellWord(study.id);
  return unique(
    figures.flatMap(
      ({ dataset: { spec } }) =>
        spec.remeasure?.replaceAll('{study}', () => id) ??
        (spec.measure ? `npx --no-install perfhub run --study ${id}` : []),
    ),
  );
}
