import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import { columnKey } from '../../base/text.ts';
import { readAnyResults } from '../../importers/as-table.ts';
import { type ImportOptions, importResults } from '../../importers/import.ts';
import { type Imported, mergeImported } from '../../importers/imported.ts';
import { mixedFiles } from '../../importers/mixed-files.ts';
import { type Dataset, type Run, readOptionsOf } from '../../model/dataset.ts';
import { tableFromRows } from '../../tables/from-rows.ts';
import type { Table } from '../../tables/table.ts';

export interface InputFile {
  /** The name for messages. A tool that names no benchmark gets its scenario from it. */
  file: string;
  bytes: Uint8Array;
  /** Columns to give each of its rows. */
  set?: ImportOptions['set'];
}

export interface ReadRunOptions extends Pick<ImportOptions, 'format' | 'set' | 'namedAfter'> {
  /** The labels that figures name, as `columnKey` gives them, so that a row called "total" stays. */
  namedLabels?: readonly string[];
}

type Read = { table: Table | null; imported: Imported | null; diagnostics: Diagnostic[] };

/** Several files as one table. A row's line is that of its own file. */
function readTogether(inputs: InputFile[], options: Omit<ImportOptions, 'file'>): Read {
  const results = inputs.map(({ bytes, ...own }) => importResults(bytes, { ...options, ...own }));
  const diagnostics = results.flatMap((result) => result.diagnostics);
  if (diagnostics.some(isError)) return { table: null, imported: null, diagnostics };
  const parts = results.flatMap((result) => result.imported ?? []);
  diagnostics.push(...mixedFiles(new Map(parts.map((part, index) => [inputs[index]?.file ?? '', part]))));
  const imported = mergeImported(parts);
  const read = tableFromRows(
    imported.header,
    imported.rows.map((row) => row.map((cell) => String(cell ?? ''))),
    {
      file: inputs.map(({ file }) => file).join(' + '),
      decimal: '.',
      declaredUnit: (column) => imported.columns.get(column)?.unit ?? options.declaredUnit?.(column),
    },
  );
  const lines = parts.flatMap((part) => part.rows.map((_, row) => part.lines?.[row] ?? 1));
  const table = read.table && { ...read.table, lineOf: (row: number) => lines[row] ?? 1 };
  return { table, imported, diagnostics: [...diagnostics, ...read.diagnostics] };
}

/** Tables or tools' outputs, read as one run of a dataset. Null after an error, which goes to `diagnostics`. */
export function readRun(
  { spec }: Pick<Dataset, 'spec'>,
  inputs: InputFile[],
  { namedLabels = [], ...given }: ReadRunOptions,
  diagnostics: Diagnostic[],
): Run | null {
  const options: Omit<ImportOptions, 'file'> = {
    ...given,
    key: spec.key,
    parameters: spec.parameters,
    ...readOptionsOf(spec),
    keepRow: (label) => namedLabels.includes(columnKey(label)),
  };
  const [only] = inputs.length === 1 ? inputs : [];
  const read = only ? readAnyResults(only.bytes, { ...options, ...only }) : readTogether(inputs, options);
  const { table, imported } = read;
  diagnostics.push(...read.diagnostics);
  if (!table || read.diagnostics.some(isError)) return null;
  // A plain table's parameters are a guess that the dataset makes better.
  const isPlain = !imported || /^(?:csv|jsonl)(?:, (?:csv|jsonl))?$/.test(imported.format);
  return {
    id: table.file,
    meta: { ...imported?.meta, notes: [] },
    table,
    parameters: isPlain ? [] : imported.parameters,
    loss: imported?.loss ?? { lost: 'lost', of: 'sent' },
  };
}
