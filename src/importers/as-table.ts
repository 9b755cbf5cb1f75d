import { attempt, type Diagnostic } from '../base/diagnostics.ts';
import { tableFromRows } from '../tables/from-rows.ts';
import { readTable } from '../tables/read.ts';
import type { ReadResult } from '../tables/table.ts';
import { detect } from './detect.ts';
import { type ImportOptions, importResults } from './import.ts';
import type { Imported, Meta } from './imported.ts';

export interface AnyResults extends ReadResult {
  /** Null when it could not be told. */
  format: string | null;
  meta: Meta;
  /** The rows behind `table`, with their parameters and units. Null for a plain table that was read as it is. */
  imported: Imported | null;
}

/** A file in any of the formats, as a table. Each row keeps the line of the file that it comes from. */
export function readAnyResults(bytes: Uint8Array, options: ImportOptions): AnyResults {
  const failures: Diagnostic[] = [];
  const detected = attempt(failures, () => detect(bytes, options.file, options.format));
  if (!detected) return { table: null, diagnostics: failures, format: null, meta: {}, imported: null };
  const { format, tool } = detected;
  if (!tool && !options.set?.size) return { ...readTable(bytes, options), format, meta: {}, imported: null };

  const { imported, diagnostics } = importResults(bytes, { ...options, format });
  if (!imported) return { table: null, diagnostics, format, meta: {}, imported };
  const cells = imported.rows.map((row) => row.map((cell) => String(cell ?? '')));
  const read = tableFromRows(imported.header, cells, {
    file: options.file,
    // The numbers are in their plain form by now, whatever the dataset's own files use.
    decimal: '.',
    declaredUnit: (column) => imported.columns.get(column)?.unit ?? options.declaredUnit?.(column),
  });
  const { meta } = imported;
  const table = read.table && { ...read.table, lineOf: (row: number) => imported.lines?.[row] ?? 1 };
  return { table, diagnostics: [...diagnostics, ...read.diagnostics], format, meta, imported };
}
