import { runCsv } from '../../src/analysis/download.ts';
import type { Evaluation, StudyResult } from '../../src/analysis/evaluation.ts';
import { remember } from '../../src/base/collections.ts';
import { parseBundle, studyBundle } from '../../src/evaluation/bundle.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { type OpenStudy, openBundle } from '../../src/evaluation/open-bundle.ts';
import { loadHub } from '../../src/load/hub.ts';
import { runFile } from '../../src/model/routes.ts';

const known = new Map<string, Evaluation>();

/** Of a hub that no test changes. */
export const evaluated = (root: string): Evaluation => remember(known, root, () => evaluate(loadHub(root)));

/** A study as a browser has it, from its published files. */
export function opened(
  evaluation: Evaluation,
  result: StudyResult,
  { change = (csv: string) => csv, withHistories = false } = {},
): Promise<OpenStudy> {
  const files = new Map(
    [...evaluation.hub.datasets.values()].flatMap((dataset) =>
      dataset.runs.map((run) => [runFile(dataset, run.id), () => runCsv(run)]),
    ),
  );
  const read = async (route: string) => new TextEncoder().encode(change(files.get(route)?.() ?? ''));
  return openBundle(parseBundle(studyBundle(evaluation, result, withHistories)), read);
}
