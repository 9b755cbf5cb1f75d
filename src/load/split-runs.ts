import { groupBy, unique } from '../base/collections.ts';
import { readDate } from '../base/dates.ts';
import { type Diagnostic, error, type Place, Problem, warning } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { columnKey, listOf, quote } from '../base/text.ts';
import { RUN_FACTS, type RunFact, runColumnsOf } from '../model/run-columns.ts';
import type { DatasetSpec } from '../model/schemas/dataset.ts';
import { sliceTable } from '../tables/slice.ts';
import type { Column, Table } from '../tables/table.ts';

/** One of the runs in a table. */
export interface TableRun {
  id: string;
  facts: Partial<Record<RunFact, string>>;
  table: Table;
}

const columnNamed = ({ columns }: Table, name: string | undefined): Column | undefined =>
  name === undefined ? undefined : columns.find((column) => columnKey(column.name) === columnKey(name));

function isoDate(text: string, place: Place): string {
  // Tools that keep a history often count from 1970, in seconds or milliseconds.
  const since1970 = /^1\d{9}(?:\d{3})?$/.test(text) ? Number(text.padEnd(13, '0')) : null;
  const date = readDate(since1970 === null ? text : new Date(since1970).toISOString());
  if (date && 'iso' in date) return date.iso;
  const message = `The date ${quote(text)} ${date ? `could be ${date.ambiguous.join(' or ')}` : 'cannot be read'}.`;
  throw new Problem(error('invalid-date', place, message, 'Write it as YYYY-MM-DD.'));
}

/** What a run's rows say of it. One row is enough to say it. */
function factOf(fact: RunFact, column: Column, rows: number[], place: Place, diagnostics: Diagnostic[]): string {
  const texts = unique(rows.map((row) => column.label(row))).filter((text) => text !== '');
  if (fact === 'date') return texts.map((text) => isoDate(text, place)).sort()[0] ?? '';
  if (texts.length > 1) {
    const message = `The rows of one run differ in ${quote(column.name)}: ${listOf(texts.map(quote), 3)}.`;
    const fix = `Tell the runs apart in the column of "runs.by", or list ${quote(column.name)} under "parameters".`;
    diagnostics.push(warning('mixed-run', place, message, fix));
  }
  return texts.join(', ');
}

/**
 * The runs in a table, by the dataset's `runs`, in the order of the file. The columns that describe a run leave its
 * table. Null if the table lacks the column of `by`, and so is one run.
 */
export function splitRuns(table: Table, spec: DatasetSpec, diagnostics: Diagnostic[]): TableRun[] | null {
  const by = columnNamed(table, spec.runs?.by);
  if (!by) return null;
  const placeOf = (row = 0): Place => ({ file: table.file, line: table.lineOf(row) });
  const names = runColumnsOf(spec);
  const describing = RUN_FACTS.flatMap((fact) => {
    const column = columnNamed(table, names[fact]);
    return column ? { fact, column } : [];
  });
  const columns = table.columns.filter((column) => column !== by && !describing.some((one) => one.column === column));
  // A parameter that came with later runs must not keep them from matching earlier ones.
  const naming = [...columns.filter(({ kind }) => kind === 'text').map(({ name }) => name), ...(spec.parameters ?? [])];
  const isNaming = ({ name }: Column): boolean => naming.some((other) => columnKey(other) === columnKey(name));

  const groups = groupBy(new Uint32Array(table.rowCount).keys(), (row) => by.label(row));
  const unnamed = groups.get('');
  if (unnamed) {
    const message = `This row has nothing in ${quote(by.name)}, so it belongs to no run.`;
    throw new Problem(error('unnamed-run', placeOf(unnamed[0]), message, "Fill in the run's name, or delete the row."));
  }
  return [...groups].map(([id, rows]) => {
    const own = sliceTable({ ...table, columns }, rows);
    const isBlank = (column: Column): boolean => rows.every((_, row) => column.label(row) === '');
    const facts = describing.map(({ fact, column }) => [
      fact,
      factOf(fact, column, rows, placeOf(rows[0]), diagnostics),
    ]);
    return {
      id,
      facts: Object.fromEntries(facts.filter(([, text]) => text !== '')),
      table: { ...own, columns: own.columns.filter((column) => !(isNaming(column) && isBlank(column))) },
    };
  });
}

/** Reports a column that `runs` names and none of the dataset's tables has. */
export function missingRunColumns(spec: DatasetSpec, header: string[], placeOf: (key: string) => Place): Diagnostic[] {
  return Object.entries(spec.runs ?? {}).flatMap(([key, name]) =>
    name === undefined || header.some((other) => columnKey(other) === columnKey(name))
      ? []
      : error(
          'unknown-column',
          placeOf(key),
          `No table has a column ${quote(name)}.`,
          suggest(name, header, 'columns'),
        ),
  );
}
