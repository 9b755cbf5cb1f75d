import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Diagnostic, isError, Problem } from '../../base/diagnostics.ts';
import { Failure } from '../../base/failure.ts';
import type { ImportOptions } from '../../importers/import.ts';
import { telltalePart } from '../../importers/log-text.ts';
import { Loader } from '../../load/cache.ts';
import { findDataFiles, type RunFiles } from '../../load/data-files.ts';
import { readSettings } from '../../load/settings.ts';
import { importOptionsOf, readOptionsOf } from '../../model/dataset.ts';
import { type DatasetSpec, datasetSchema } from '../../model/schemas/dataset.ts';
import type { Source } from '../../model/source.ts';
import { readTable } from '../../tables/read.ts';
import type { Table } from '../../tables/table.ts';
import { checkedName, refuseCaseClash } from './names.ts';

/** What a hub holds of a dataset, which may be nothing yet. */
export interface StoredDataset {
  root: string;
  name: string;
  spec: DatasetSpec;
  /** Its YAML file, whether or not that exists. */
  source: Source;
  runs: Map<string, RunFiles>;
}

/** Throws if a link on the way to `file` leads out of the hub, or to nothing. */
export function refuseOutside(root: string, file: string): void {
  const inside = join(realpathSync(root), sep);
  const parts = file.split('/');
  for (const index of parts.keys()) {
    const part = parts.slice(0, index + 1).join('/');
    const path = join(root, part);
    if (!lstatSync(path, { throwIfNoEntry: false })) return;
    if (existsSync(path) && realpathSync(path).startsWith(inside)) continue;
    throw new Failure(`${part} is a link to something outside the hub.`, 'Replace the link with what it points to.');
  }
}

/** Reads no page and no table. Throws if the name will not do, or the dataset's YAML has a mistake. */
export function storedDataset(root: string, typedName: string): StoredDataset {
  const name = checkedName(typedName, 'dataset');
  for (const file of [`data/${name}`, `data/${name}.yaml`]) refuseOutside(root, file);
  const noticed: Diagnostic[] = [];
  const datasets = findDataFiles(root, noticed);
  refuseCaseClash(name, [...datasets.keys()], 'dataset');
  const { yaml, runs = new Map<string, RunFiles>() } = datasets.get(name) ?? {};
  const loader = new Loader(root);
  const { data: spec, source } = readSettings(loader, datasetSchema, yaml ?? `data/${name}.yaml`, yaml !== undefined);
  const errors = loader.diagnostics.filter(isError);
  if (errors.length > 0) throw new Problem(...errors);
  return { root, name, spec, source, runs };
}

/** The top of the published run, or else of the last: enough to show the dataset's columns. */
function sampleOf({ root, spec, runs }: StoredDataset): Table | null {
  const file = (runs.get(spec.published ?? '') ?? [...runs.values()].at(-1))?.table;
  if (!file) return null;
  return readTable(telltalePart(readFileSync(join(root, file))), { file, ...readOptionsOf(spec), keepRow: () => true })
    .table;
}

const optionsByDataset = new WeakMap<StoredDataset, Omit<ImportOptions, 'file'>>();

/** How to read a file that is bound for this dataset. */
export function importOptions(dataset: StoredDataset): Omit<ImportOptions, 'file'> {
  const options = optionsByDataset.get(dataset) ?? importOptionsOf(dataset.spec, sampleOf(dataset));
  optionsByDataset.set(dataset, options);
  return options;
}
