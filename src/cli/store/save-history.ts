import { groupBy } from '../../base/collections.ts';
import type { Imported, Meta } from '../../importers/imported.ts';
import { type HistoryPlan, listedRuns, type NewRun, planHistory, runsNamedIn } from './history-files.ts';
import { withHubLock } from './lock.ts';
import { commitRunId, freeRunId } from './names.ts';
import { type StoredDataset, storedDataset } from './stored-dataset.ts';
import { writeTextFile } from './text-file.ts';

export interface SavedHistory extends HistoryPlan {
  added: number;
  /** The runs that the dataset had already. */
  known: number;
}

/** A commit may be measured twice, so its date is part of what a run is. */
const identityOf = ({ commit, date }: Pick<Meta, 'commit' | 'date'>): string => `${commit} ${date}`;

function plan(dataset: StoredDataset, given: Imported[]): SavedHistory {
  const listed = listedRuns(dataset);
  const stored = groupBy(listed, ({ meta }) => identityOf(meta));
  const ids = new Set(listed.map(({ id }) => id));
  let known = 0;
  const added = given.flatMap((imported): NewRun[] => {
    const named = runsNamedIn(imported, dataset.spec);
    const fresh = named?.filter(({ id }) => !ids.has(id)) ?? (stored.get(identityOf(imported.meta))?.pop() ? [] : null);
    known += (named?.length ?? 1) - (fresh?.length ?? 1);
    if (fresh) return fresh;
    const wanted = commitRunId(imported.meta) ?? imported.meta.date?.slice(0, 10) ?? 'run';
    const id = freeRunId(wanted, [...ids]);
    ids.add(id);
    return [{ id, imported }];
  });
  const nothing = { writes: [], tables: [], described: [], warnings: [] };
  return { ...(added.length > 0 ? planHistory(dataset, listed, added) : nothing), added: added.length, known };
}

/** Adds to a dataset those of these runs that it lacks. Throws as `saveRun` does, with nothing written. */
export const saveHistory = (root: string, data: string, runs: Imported[]): Promise<SavedHistory> =>
  withHubLock(
    root,
    () => plan(storedDataset(root, data), runs),
    ({ writes }) => {
      for (const [file, text] of writes) writeTextFile(root, file, text);
    },
  );
