import type { DatasetView } from '../analysis/data/dataset-view.ts';
import { lossOf } from '../analysis/data/loss.ts';
import { attempt } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { declaredColumn, type Run } from '../model/dataset.ts';
import { lossNote } from './caveats.ts';
import { type TextTable, textColumn } from './table.ts';

/** What each column of the published run is. */
export function columnsTable(data: DatasetView): TextTable {
  const parameters = new Set(data.parameters().map(columnKey));
  const measures = new Set(data.measures().map(({ name }) => name));
  const rows = data.published.columns.map(({ name, kind }) => {
    const { label, unit, better } = data.metric(name);
    const isMeasure = measures.has(name);
    let role = kind === 'number' ? 'Describes the rounds' : 'Note';
    if (isMeasure || kind === 'empty') role = 'Measure';
    if (parameters.has(columnKey(name))) role = 'Parameter';
    if (data.isKey(name)) role = 'Key';
    return [
      name,
      label,
      role,
      unit ?? '',
      (isMeasure && better) || '',
      declaredColumn(data.dataset.spec, name)?.description ?? '',
    ];
  });
  const isFilled = (_: unknown, index: number): boolean => rows.some((row) => row[index] !== '');
  return {
    columns: ['Column', 'Label', 'Role', 'Unit', 'Better', 'Meaning'].filter(isFilled).map(textColumn),
    rows: rows.map((row) => ({ cells: row.filter(isFilled) })),
  };
}

/** The first rows of a run, as its file has them. */
export function runTable(data: DatasetView, run: Run, mostRows: number): TextTable {
  const view = data.of(run);
  const { columns } = view;
  const { rowCount } = run.table;
  const key = data.key === null ? null : view.column(data.key, null);
  return {
    columns: columns.map(({ name, kind }) => ({ title: name, numeric: kind === 'number' })),
    rows: Array.from({ length: Math.min(rowCount, mostRows) }, (_, row) => ({
      cells: columns.map((column) => column.label(row)),
      scenario: key?.label(row) || null,
      note: lossNote({ loss: attempt([], () => lossOf(data, view, [row])?.share) ?? null }),
    })),
  };
}
