import { readColumnName } from '../base/column-name.ts';
import { isNotMeasured } from './cells.ts';
import type { Column, ReadOptions, ReadResult } from './table.ts';

export function tableFromRows(header: string[], rows: string[][], options: ReadOptions): ReadResult {
  const columns = header.map((name, index): Column => {
    const label = (row: number): string => rows[row]?.[index]?.trim() ?? '';
    const values = Float64Array.from(rows, (_, row) => (isNotMeasured(label(row)) ? Number.NaN : Number(label(row))));
    const isEmpty = rows.every((_, row) => isNotMeasured(label(row)));
    const kind = isEmpty ? 'empty' : values.some(Number.isFinite) ? 'number' : 'text';
    return { name, kind, unit: options.declaredUnit?.(name) ?? readColumnName(name).unit, values, problems: [], label };
  });
  const table = { file: options.file, headerLine: 1, rowCount: rows.length, columns, lineOf: (row: number) => row + 2 };
  return { table, diagnostics: [] };
}
