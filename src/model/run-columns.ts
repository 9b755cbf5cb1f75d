import { columnKey } from '../base/text.ts';
import type { DatasetSpec } from './schemas/dataset.ts';

/** What a table of many runs can say of each, and the column that says it unless the dataset names another. */
const DEFAULT_COLUMNS = {
  date: 'date',
  commit: 'commit',
  subject: 'commit_subject',
  url: 'commit_url',
  host: 'host',
  cpu: 'run_cpu',
  recipe: 'recipe',
  tool: 'run_tool',
};

export type RunFact = keyof typeof DEFAULT_COLUMNS;
export const RUN_FACTS = Object.keys(DEFAULT_COLUMNS) as RunFact[];

/** The column for each fact. A default gives way to a key or a parameter of the same name. */
export function runColumnsOf({ runs, key, parameters = [] }: DatasetSpec): Partial<Record<RunFact, string>> {
  const taken = [key ?? '', ...parameters].map(columnKey);
  const defaultOf = (fact: RunFact): string | undefined =>
    taken.includes(DEFAULT_COLUMNS[fact]) ? undefined : DEFAULT_COLUMNS[fact];
  return Object.fromEntries(RUN_FACTS.map((fact) => [fact, runs?.[fact] ?? defaultOf(fact)]));
}
