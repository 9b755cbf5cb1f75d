import { columnKey } from '../../src/base/text.ts';
import { readTable } from '../../src/tables/read.ts';
import type { Column, ReadOptions, ReadResult, Table } from '../../src/tables/table.ts';

export const read = (content: string | Uint8Array, options: Partial<ReadOptions> = {}): ReadResult =>
  readTable(typeof content === 'string' ? new TextEncoder().encode(content) : content, { file: 'a.csv', ...options });

export function tableIn({ table, diagnostics }: ReadResult): Table {
  if (!table) throw new Error(`No table: ${JSON.stringify(diagnostics)}`);
  return table;
}

export function columnIn(result: ReadResult, name: string): Column {
  const { columns } = tableIn(result);
  const column = columns.find((candidate) => columnKey(candidate.name) === columnKey(name));
  if (!column) throw new Error(`No column ${name} among ${columns.map((other) => other.name).join(' | ')}`);
  return column;
}

export const labelsOf = (column: Column): string[] => Array.from(column.values, (_, row) => column.label(row));

/** Each diagnostic as `severity code line`. */
export const briefly = (diagnostics: ReadResult['diagnostics'] | Column['problems']): string[] =>
  diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`);

/** The header, then each row's labels. */
export function cellsIn(result: ReadResult): string[][] {
  const { columns, rowCount } = tableIn(result);
  const rows = Array.from({ length: rowCount }, (_, row) => columns.map((column) => column.label(row)));
  return [columns.map(({ name }) => name), ...rows];
}
