import type { StudyResult } from '../analysis/evaluation.ts';
import { groupBy, unique } from '../base/collections.ts';
import { listOf } from '../base/text.ts';

/** *What we varied*, from the figures: each column that names points or series, with its values. */
export function derivedVaried({ figures }: StudyResult): string[] {
  const varied = figures.flatMap(({ latency, xTitle, categories, seriesTitle, series }) => [
    ...(latency ? [] : [{ title: xTitle, values: categories }]),
    ...(seriesTitle === null ? [] : [{ title: seriesTitle, values: series.map(({ name }) => name ?? '') }]),
  ]);
  if (varied.length === 0 && figures.length > 0)
    return ['Nothing: one setup, with each request timed segment by segment.'];
  return [...groupBy(varied, ({ title }) => title)].map(
    ([title, same]) => `${title}: ${listOf(unique(same.flatMap(({ values }) => values)), 12)}`,
  );
}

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
