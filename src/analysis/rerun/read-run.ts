import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { columnKey } from '../../base/text.ts';
import { readAnyResults, tableOfImported } from '../../importers/as-table.ts';
import type { ImportOptions } from '../../importers/import.ts';
import { type Imported, isPlainTable, mergeImported } from '../../importers/imported.ts';
import { type InputFile, importSeveral } from '../../importers/several.ts';
import { importOptionsOf, type Run } from '../../model/dataset.ts';
import type { Table } from '../../tables/table.ts';
import { type KnownRuns, oneRunOf } from './one-run.ts';

export type { InputFile };

export interface ReadRunOptions extends Pick<ImportOptions, 'format' | 'rows' | 'table' | 'set' | 'namedAfter'> {
  /** The labels that figures name, as `columnKey` gives them, so that a row called "total" stays. */
  namedLabels?: readonly string[];
}

type Read = { table: Table | null; imported: Imported | null; diagnostics: Diagnostic[] };

/** Several files as one table. A row's line is that of its own file. */
export function readTogether(inputs: InputFile[], options: Omit<ImportOptions, 'file'>): Read {
  const { parts, diagnostics } = importSeveral(inputs, options);
  if (diagnostics.some(isError)) return { table: null, imported: null, diagnostics };
  const lines = [...parts.values()].flatMap((part) => part.rows.map((_, row) => part.lines?.[row] ?? 1));
  const imported = { ...mergeImported([...parts.values()]), lines };
  const read = tableOfImported(imported, { ...options, file: inputs.map(({ file }) => file).join(' + ') });
  return { table: read.table, imported, diagnostics: [...diagnostics, ...read.diagnostics] };
}

/** Tables or tools' outputs, read as one run of a dataset. Null after an error, which goes to `diagnostics`. */
export function readRun(
  dataset: KnownRuns,
  inputs: InputFile[],
  { namedLabels = [], ...given }: ReadRunOptions,
  diagnostics: Diagnostic[],
): Run | null {
  const { spec, published } = dataset;
  const options: Omit<ImportOptions, 'file'> = {
    ...given,
    ...importOptionsOf(spec, published?.table),
    keepRow: (label) => namedLabels.includes(columnKey(label)),
  };
  const [only] = inputs.length === 1 ? inputs : [];
  const read = only ? readAnyResults(only.bytes, { ...options, ...only }) : readTogether(inputs, options);
  const { table, imported } = read;
  diagnostics.push(...read.diagnostics);
  if (!table || read.diagnostics.some(isError)) return null;
  // A plain table's parameters are a guess that the dataset makes better.
  const isPlain = !imported || isPlainTable(imported);
  return {
    id: table.file,
    meta: { ...imported?.meta, notes: [] },
    table: oneRunOf(table, dataset, diagnostics),
    parameters: isPlain ? [] : imported.parameters,
    loss: imported?.loss ?? { lost: 'lost', of: 'sent' },
    failed: imported?.reading?.failed,
  };
}
