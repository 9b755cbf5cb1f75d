import type { DatasetView } from '../analysis/data/dataset-view.ts';
import { formulasOf } from '../analysis/data/formula/formulas.ts';
import { lostShare } from '../analysis/data/loss.ts';
import { columnStyle, titleWithUnit } from '../analysis/display.ts';
import { attempt } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { declaredColumn, type Run } from '../model/dataset.ts';
import { pointNote } from './caveats.ts';
import { type TextTable, textColumn } from './table.ts';

/** What each column of the published run is. */
export function columnsTable(data: DatasetView): TextTable {
  const parameters = new Set(data.parameters().map(columnKey));
  const measures = new Set(data.measures().map(({ name }) => name));
  const rows = data.published.columns.map((column) => {
    const { name, kind } = column;
    const { description, formula } = declaredColumn(data.dataset.spec, name) ?? {};
    const { label, unit, better } = data.metric(name);
    const isMeasure = measures.has(name);
    let role = kind === 'number' ? 'Describes the rounds' : 'Note';
    if (isMeasure || kind === 'empty') role = 'Measure';
    if (parameters.has(columnKey(name))) role = 'Parameter';
    if (column === data.published.failed?.column) role = 'Marks failures';
    if (data.isKey(name)) role = 'Key';
    return [name, label, role, unit ?? '', (isMeasure && better) || '', formula ?? '', description ?? ''];
  });
  const isFilled = (_: unknown, index: number): boolean => rows.some((row) => row[index] !== '');
  return {
    columns: ['Column', 'Label', 'Role', 'Unit', 'Better', 'Formula', 'Meaning'].filter(isFilled).map(textColumn),
    rows: rows.map((row) => ({ cells: row.filter(isFilled) })),
  };
}

/** The first rows of a run, in its file's order or in `order`, with the dataset's formulas beside them. */
export function runTable(data: DatasetView, run: Run, mostRows: number, order?: number[]): TextTable {
  const view = data.of(run);
  const rows = Array.from({ length: Math.min(run.table.rowCount, mostRows) }, (_, row) => row);
  const formulas = formulasOf(data.dataset.spec);
  const columns = view.columns.map((column) => {
    const { name, kind } = column;
    const metric = data.metric(name);
    const values = formulas.has(columnKey(name)) ? attempt([], () => view.values(metric)) : null;
    if (!values) return { title: name, numeric: kind === 'number', cellAt: (row: number) => column.label(row) };
    const style = columnStyle(metric, rows.map((row) => values[row] as number).filter(Number.isFinite));
    const cellAt = (row: number): string => (Number.isNaN(values[row]) ? '' : style.text(values[row] as number));
    return { title: titleWithUnit(name, style.unit), numeric: true, cellAt };
  });
  const key = data.key === null ? null : view.column(data.key, null);
  return {
    columns: columns.map(({ title, numeric }) => ({ title, numeric })),
    nameColumn: key ? Math.max(view.columns.indexOf(key), 0) : 0,
    rows: (order?.slice(0, mostRows) ?? rows).map((row) => ({
      cells: columns.map(({ cellAt }) => cellAt(row)),
      scenario: key?.label(row) || null,
      note: view.failed?.has(row) ? 'failed' : pointNote({ loss: attempt([], () => lostShare(view, [row])) }),
    })),
  };
}
