import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { columnKey, listOf, quote } from '../../base/text.ts';
import type { Dataset } from '../../model/dataset.ts';
import { sliceTable } from '../../tables/slice.ts';
import type { Column, Table } from '../../tables/table.ts';

export type KnownRuns = Pick<Dataset, 'spec'> & Partial<Pick<Dataset, 'published' | 'runs'>>;

const columnIn = (table: Table | undefined, name: string): Column | undefined =>
  table?.columns.find((column) => columnKey(column.name) === columnKey(name));

/** The rows of each run that a table names, as a figure's download does. A column `run` often just counts rounds. */
function runsIn(table: Table, { spec, published, runs = [] }: KnownRuns): Map<string, number[]> {
  const declared = spec.runs && columnIn(table, spec.runs.by);
  const column = declared ?? (columnIn(published?.table, 'run') ? undefined : columnIn(table, 'run'));
  if (!column) return new Map();
  const rows = groupBy(Array(table.rowCount).keys(), (row) => column.label(row));
  return declared || runs.some(({ id }) => rows.has(id) && !/^\d{1,3}$/.test(id)) ? rows : new Map();
}

/** One run of a table that may hold several: the last that the dataset lacks, else the published one, else the last. */
export function oneRunOf(table: Table, dataset: KnownRuns, diagnostics: Diagnostic[]): Table {
  const runs = runsIn(table, dataset);
  if (runs.size < 2) return table;
  const names = [...runs.keys()];
  const name =
    names.findLast((one) => !dataset.runs?.some(({ id }) => id === one)) ??
    names.find((one) => one === dataset.published?.id) ??
    (names.at(-1) as string);
  diagnostics.push(
    warning(
      'several-runs',
      { file: table.file, line: table.headerLine },
      `This file holds ${runs.size} runs (${listOf(names, 4)}), and only ${quote(name)} is compared.`,
      'To compare another, keep only its rows.',
    ),
  );
  return sliceTable(table, runs.get(name) ?? []);
}
