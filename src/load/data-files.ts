import { remember } from '../base/collections.ts';
import { type Diagnostic, error, warning } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { listFiles } from './files.ts';

export interface RunFiles {
  table?: string;
  yaml?: string;
  /** A workbook, which counts only where it has not been saved as a table too. */
  workbook?: string;
}

export interface DatasetFiles {
  yaml?: string;
  runs: Map<string, RunFiles>;
}

const ROLES: [keyof RunFiles, RegExp][] = [
  ['table', /^(?:csv|tsv|jsonl|ndjson)$/i],
  ['yaml', /^ya?ml$/i],
  ['workbook', /^(?:xlsx?|xlsm|ods|numbers)$/i],
];

/** Sorts the files under `data/` into datasets and runs. */
export function findDataFiles(root: string, diagnostics: Diagnostic[]): Map<string, DatasetFiles> {
  const datasets = new Map<string, DatasetFiles>();
  for (const file of listFiles(root, 'data', diagnostics)) {
    const [, path = '', extension = ''] = /^data\/(.+)\.([^./]+)$/s.exec(file.normalize('NFC')) ?? [];
    const role = ROLES.find(([, pattern]) => pattern.test(extension))?.[0];
    const [name = '', runId, ...deeper] = path.split('/');
    if (!role) continue;
    if (deeper.length > 0) {
      const fix = `Move it to data/${name}/ to make it a run, or out of data/.`;
      diagnostics.push(warning('unused-file', { file, line: 1 }, 'This file lies too deep to be read.', fix));
      continue;
    }
    const dataset = remember(datasets, name, (): DatasetFiles => ({ runs: new Map() }));
    const describesDataset = runId === undefined && role === 'yaml';
    const owner: RunFiles = describesDataset ? dataset : remember(dataset.runs, runId ?? 'main', () => ({}));
    const twin = owner[role];
    if (twin && role !== 'workbook') {
      const message = `This file and ${twin} stand for the same thing.`;
      diagnostics.push(error('duplicate-name', { file, line: 1 }, message, 'Rename or remove one of them.'));
    }
    owner[role] ??= file;
  }

  for (const { runs } of datasets.values()) {
    for (const [id, { table, workbook, yaml }] of runs) {
      if (table || workbook || !yaml) continue;
      runs.delete(id);
      const message = `This describes a run ${quote(id)} that has no data file.`;
      diagnostics.push(warning('unused-file', { file: yaml, line: 1 }, message, suggest(id, [...runs.keys()], 'runs')));
    }
  }
  return datasets;
}
