import { groupBy, remember } from '../../base/collections.ts';
import { type Difference, differencesAmong, differencesBetween, type Run } from '../../model/dataset.ts';
import type { RunMeta } from '../../model/schemas/dataset.ts';

/** The runs of one host and recipe, which can be compared with each other. */
export interface Setup {
  /** What tells it from the others where they take turns, as the jobs of a matrix do. Null where one follows another. */
  name: string | null;
  indexes: number[];
}

interface Setups {
  all: Setup[];
  /** By a run's index. */
  ofRun: Setup[];
  /** Where one setup gives way to the next, by the index of the first run after the change. */
  breaks: Map<number, Difference[]>;
}

/** Going back to an earlier setup once or twice, as from a borrowed machine, is not yet taking turns. */
const MAX_RETURNS = 2;

function findSetups(runs: readonly Run[]): Setups {
  const breaks = new Map<number, Difference[]>();
  let known: RunMeta = { notes: [] };
  // A run that does not say is taken to be like the one before, and the first ones like the first that says.
  for (const key of ['host', 'recipe'] as const) known[key] = runs.find(({ meta }) => meta[key])?.meta[key];
  const metas = runs.map(({ meta }, index) => {
    const differences = differencesBetween(known, meta);
    if (differences.length > 0) breaks.set(index, differences);
    known = { notes: [], host: meta.host ?? known.host, recipe: meta.recipe ?? known.recipe };
    return { index, meta: known };
  });
  const groups = [...groupBy(metas, ({ meta }) => JSON.stringify([meta.host, meta.recipe])).values()];
  const alternate = breaks.size + 1 - groups.length > MAX_RETURNS;
  const telling = differencesAmong(runs);
  const all = groups.map((group) => ({
    name: alternate ? telling.map((key) => group[0]?.meta[key]).join(', ') : null,
    indexes: group.map(({ index }) => index),
  }));
  const ofRun = new Array<Setup>(runs.length);
  for (const setup of all) for (const index of setup.indexes) ofRun[index] = setup;
  return { all, ofRun, breaks };
}

const knownSetups = new WeakMap<readonly Run[], Setups>();

export const setupsIn = (runs: readonly Run[]): Setups => remember(knownSetups, runs, () => findSetups(runs));

/** Whether runs of several hosts or recipes alternate, so that each needs a line of its own. */
export const takeTurns = (runs: readonly Run[]): boolean => setupsIn(runs).all.some(({ name }) => name !== null);
