import { attempt, type Diagnostic } from '../base/diagnostics.ts';
import { tableFromRows } from '../tables/from-rows.ts';
import type { ReadOptions, ReadResult } from '../tables/table.ts';
import { type ImportOptions, importSource, readSource } from './import.ts';
import type { Imported, Meta } from './imported.ts';

export interface AnyResults extends ReadResult {
  /** Null when it could not be told. */
  format: string | null;
  meta: Meta;
  /** The rows behind `table`, with their parameters and units. Null for a plain table that was read as it is. */
  imported: Imported | null;
}

/** Imported rows as a table, each on the line that it comes from. */
export function tableOfImported(imported: Imported, { file, declaredUnit }: ReadOptions): ReadResult {
  const cells = imported.rows.map((row) => row.map((cell) => String(cell ?? '')));
  const { table, diagnostics } = tableFromRows(imported.header, cells, {
    file,
    // The numbers are in their plain form by now, whatever the dataset's own files use.
    decimal: '.',
    declaredUnit: (column) => imported.columns.get(column)?.unit ?? declaredUnit?.(column),
  });
  return { table: table && { ...table, lineOf: (row) => imported.lines?.[row] ?? 1 }, diagnostics };
}

/** A file in any of the formats, as a table. Each row keeps the line of the file that it comes from. */
export function readAnyResults(bytes: Uint8Array, options: ImportOptions): AnyResults {
  const diagnostics: Diagnostic[] = [];
  const source = attempt(diagnostics, () => readSource(bytes, options, diagnostics));
  if (!source) return { table: null, diagnostics, format: null, meta: {}, imported: null };
  const [only] = source.tables.length === 1 && !options.set?.size ? source.tables : [];
  if (only) return { table: only.table, diagnostics, format: only.format, meta: {}, imported: null };

  const imported = importSource(source, options, diagnostics);
  if (!imported) return { table: null, diagnostics, format: source.format, meta: {}, imported };
  const read = tableOfImported(imported, options);
  const { format, meta } = imported;
  return { table: read.table, diagnostics: [...diagnostics, ...read.diagnostics], format, meta, imported };
}
