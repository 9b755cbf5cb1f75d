import { type Diagnostic, error, Problem, warning } from '../base/diagnostics.ts';
import { labelKey, listOf, quote } from '../base/text.ts';
import { type Cell, DEFAULT_KEY, type Imported, indexOfColumn } from './imported.ts';
import { freeName } from './names.ts';

function withParameter(imported: Imported, name: string, cellOf: (row: Cell[]) => Cell): Imported {
  const { header, rows, parameters, key = DEFAULT_KEY } = imported;
  const isKey = indexOfColumn([key], name) === 0;
  // After the key and the parameters that lead the header.
  const at = isKey ? 0 : header.findIndex((column) => indexOfColumn([key, ...parameters], column) < 0);
  const insert = <T>(cells: T[], cell: T): T[] => cells.toSpliced(at < 0 ? cells.length : at, 0, cell);
  return {
    ...imported,
    header: insert(header, name),
    rows: rows.map((row) => insert(row, cellOf(row))),
    parameters: isKey ? parameters : [...parameters, name],
  };
}

/** Gives every row `value` in the column `name`, unless that would make one scenario of several. */
export function setColumn(
  imported: Imported,
  [name, value]: [string, string],
  file: string,
  diagnostics: Diagnostic[],
): Imported {
  const { header, parameters, key = DEFAULT_KEY } = imported;
  const at = indexOfColumn(header, name);
  const column = header[at];
  if (column === undefined) return withParameter(imported, name, () => value);

  const place = { file, line: 1 };
  const isKey = at === indexOfColumn(header, key);
  const present = [...new Set(imported.rows.map((row) => labelKey(String(row[at] ?? ''))))].filter(Boolean);
  const listed = listOf(present.map(quote), 4);
  let kept = imported;
  if (present.length > 1 && isKey) {
    kept = withParameter(imported, freeName('benchmark', header), (row) => row[at] ?? null);
  } else if (present.length > 1) {
    const message = `--set would overwrite the column ${quote(column)}, which holds ${listed}.`;
    throw new Problem(error('import-set-conflict', place, message, 'Set a column of another name.'));
  } else if (!isKey && present.some((cell) => cell !== labelKey(value))) {
    const message = `--set replaces ${listed} with ${quote(value)} in the column ${quote(column)}.`;
    diagnostics.push(warning('import-set-replaces', place, message, 'To keep both, set a column of another name.'));
  }
  const target = kept.header.indexOf(column);
  return {
    ...kept,
    rows: kept.rows.map((row) => row.with(target, value)),
    parameters: isKey || parameters.includes(column) ? kept.parameters : [...kept.parameters, column],
  };
}
