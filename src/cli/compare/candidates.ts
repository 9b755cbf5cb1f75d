import { unique } from '../../base/collections.ts';
import { UsageError } from '../../base/failure.ts';
import { suggest } from '../../base/suggest.ts';
import { listOf, quote } from '../../base/text.ts';
import { detailDataset } from '../../importers/imported.ts';
import type { Hub } from '../../model/hub.ts';

/** The datasets that `--data` and `--study` leave open, whether or not they could be read. */
export function candidateDatasets(hub: Hub, data: string | undefined, studyId: string | undefined): string[] {
  const all = [...hub.datasets.keys(), ...hub.unreadDatasets];
  if (data !== undefined && !all.includes(data)) {
    throw new UsageError(`There is no dataset ${quote(data)}.`, suggest(data, all, 'datasets'));
  }
  // A tool's histogram and intervals go with its rounds, and are compared only when they are asked for.
  const isDetail = (name: string): boolean => {
    const detail = hub.datasets.get(name)?.spec.detail;
    return !!detail && all.some((other) => detailDataset(other, detail) === name);
  };
  const rounds = (names: string[]): string[] =>
    names.every(isDetail) ? names : names.filter((name) => !isDetail(name));
  const open = data === undefined ? all : [data];
  if (studyId === undefined) return rounds(open);
  const study = hub.studies.get(studyId);
  if (!study)
    throw new UsageError(`There is no study ${quote(studyId)}.`, suggest(studyId, [...hub.studies.keys()], 'studies'));
  const used = unique(study.figures.map((figure) => figure.data));
  const shared = open.filter((name) => used.includes(name));
  // A study that cannot be read has errors of its own, which the comparison reports.
  if (shared.length > 0 || data === undefined || study.unreadFigures.length > 0)
    return rounds(shared.length > 0 ? shared : open);
  throw new UsageError(
    `The study ${quote(studyId)} has no figure on the dataset ${quote(data)}.`,
    `It uses ${listOf(used.map(quote)) || 'none'}. Correct or drop --data.`,
  );
}
