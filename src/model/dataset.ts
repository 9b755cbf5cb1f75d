import type { Table } from '../tables/table.ts';
import type { DatasetSpec, RunMeta } from './schemas/dataset.ts';
import type { Source } from './source.ts';

export interface Run {
  id: string;
  /** Its date, if any, is in ISO form. */
  meta: RunMeta;
  table: Table;
}

export interface Dataset {
  name: string;
  route: string;
  spec: DatasetSpec;
  /** Its YAML file, whether or not that exists. */
  source: Source;
  /** Oldest first: by date, else by name. */
  runs: Run[];
  published: Run;
}

/** What is known to differ between two runs, so that their absolute values do not compare. */
export const differencesBetween = (a: RunMeta, b: RunMeta): ('host' | 'recipe')[] =>
  (['host', 'recipe'] as const).filter((key) => a[key] !== undefined && b[key] !== undefined && a[key] !== b[key]);
