import { unique, uniqueBy } from '../base/collections.ts';
import { readColumnName } from '../base/column-name.ts';
import { withUnit } from '../base/format.ts';
import { columnKey } from '../base/text.ts';
import { declaredColumn, type Run } from '../model/dataset.ts';
import { writeCsv, writeRows } from '../tables/write.ts';
import { LOSS } from './data/loss.ts';
import type { Figure, Point, Sample } from './figure.ts';
import { leavesDoubt } from './figures/other-run.ts';
import { type TableColumn, tableColumn, tableColumns, tablePoints } from './figures/table.ts';

export type CsvCell = string | number | null;

/** A table of unrounded values, by column. */
export type Sheet = { header: string; cells: CsvCell[] }[];

export const csvCellOf = ({ value, placeholder }: Sample): CsvCell => value ?? placeholder;

/** A column's name as the file spells it. */
export function headerOf(figure: Figure, name: string): string {
  const column = figure.runs.map((run) => figure.data.of(run).column(name)).find(Boolean);
  return column && columnKey(column.name) === columnKey(name) ? column.name : name;
}

export function sheetColumn(figure: Figure, column: TableColumn): Sheet[number] {
  const header = headerOf(figure, column.name);
  if ('labels' in column) return { header, cells: column.labels };
  // A unit that only the file's cells gave would be lost with them.
  const { metric } = column;
  const isNamed =
    metric === LOSS || readColumnName(metric.name).unit || declaredColumn(figure.dataset.spec, metric.name)?.unit;
  const cells = column.samples.map((sample) =>
    sample.value !== null && metric.unit && !isNamed ? withUnit(String(sample.value), metric.unit) : csvCellOf(sample),
  );
  return { header, cells };
}

/** A sheet with a row for each of `points`, and the columns that it lacks to be read back as a run of their dataset. */
export function readableSheet(figure: Figure, sheet: Sheet, points: Point[], measured: string[] = []): Sheet {
  const known = new Set([...sheet.map(({ header }) => header), figure.spec.facet ?? ''].map(columnKey));
  const naming = unique(points.flatMap(({ identity }) => identity.map(({ column }) => column)));
  const shown = new Set(naming.filter((name) => known.has(columnKey(name))));
  const isInDoubt = ({ view, identity }: Point): boolean => {
    const shared = identity.filter(({ column }) => shown.has(column));
    return shared.length < identity.length && leavesDoubt(figure.data, view, shared);
  };
  const settings = points.some(isInDoubt) ? naming : [];
  const lacking = uniqueBy([...settings, ...(figure.spec.where?.keys() ?? []), ...measured], columnKey).filter(
    (name) => !known.has(columnKey(name)),
  );
  return [...sheet, ...lacking.map((name) => sheetColumn(figure, tableColumn(figure, name, points)))];
}

/** A panel's table as a download: the key column, then its columns. */
export function tableSheet(figure: Figure): Sheet {
  const sheet = tableColumns(figure, 'download').map((column) => sheetColumn(figure, column));
  return readableSheet(figure, sheet, tablePoints(figure, 'download'));
}

/** Sheets one under another, as CSV. A column that one of them lacks is empty there. */
export function sheetsCsv(sheets: Sheet[]): string {
  const headers = unique(sheets.flatMap((sheet) => sheet.map(({ header }) => header)));
  const rows = sheets.flatMap((sheet) => {
    const columns = sheets.length === 1 ? sheet : headers.map((header) => sheet.find((one) => one.header === header));
    return (sheet[0]?.cells ?? []).map((_, row) => columns.map((column) => column?.cells[row] ?? null));
  });
  return writeCsv(headers, rows);
}

const ROWS_AT_A_TIME = 1000;

/** A whole run as plain CSV, whatever form its file has. */
export function runCsv({ table }: Run): string {
  const { columns, rowCount } = table;
  const header = columns.map(({ name }) => name);
  const parts = [writeCsv(header, [])];
  for (let start = 0; start < rowCount; start += ROWS_AT_A_TIME) {
    const length = Math.min(ROWS_AT_A_TIME, rowCount - start);
    const rows = Array.from({ length }, (_, index) => columns.map((column) => column.label(start + index)));
    parts.push(writeRows(rows, ','));
  }
  return parts.join('');
}

/** A panel's rounds, one a row, under the names of their point. A summary has its median alone. */
export function roundsSheet(figure: Figure): Sheet {
  const { data, layout } = figure;
  const { roles } = layout;
  const rounds = tablePoints(figure, 'download').flatMap((point) =>
    point.rows.length === 0 ? point : point.rows.map((row) => ({ ...point, rows: [row] })),
  );
  const picked = rounds.flatMap((round) => round.picked?.settings.map(({ column }) => column) ?? []);
  const measured = roles.isWide ? figure.series.flatMap(({ name }) => name ?? []) : roles.measured;
  const names = uniqueBy(
    [...(data.key === null ? [] : [data.key]), ...roles.series, ...roles.x, ...picked, ...measured],
    columnKey,
  );
  const sheet = names.map((name) => sheetColumn(figure, tableColumn(figure, name, rounds)));
  return readableSheet(figure, sheet, rounds);
}
