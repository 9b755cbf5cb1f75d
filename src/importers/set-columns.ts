import { type Diagnostic, error, Problem, warning } from '../base/diagnostics.ts';
import { labelKey, listOf, quote } from '../base/text.ts';
import { DEFAULT_KEY, type Imported, indexOfColumn, mapDetails } from './imported.ts';
import { freeName } from './names.ts';

/** Adds the key in front, or a parameter after those that lead the header. */
function withNewColumn(imported: Imported, name: string, value: string): Imported {
  const { header, rows, parameters, key = DEFAULT_KEY } = imported;
  const isKey = indexOfColumn([key], name) === 0;
  const at = isKey ? 0 : header.findIndex((column) => indexOfColumn([key, ...parameters], column) < 0);
  const insert = <T>(cells: T[], cell: T): T[] => cells.toSpliced(at < 0 ? cells.length : at, 0, cell);
  return {
    ...imported,
    header: insert(header, name),
    rows: rows.map((row) => insert(row, value)),
    parameters: isKey ? parameters : [...parameters, name],
  };
}

/** Keeps the file's own names in a column, where they still tell its benchmarks apart. */
function withNamesKept(imported: Imported, at: number): Imported {
  const name = freeName('benchmark', imported.header);
  return {
    ...imported,
    header: [...imported.header, name],
    rows: imported.rows.map((row) => [...row, row[at] ?? null]),
    settings: [...(imported.settings ?? []), name],
  };
}

function withValue(
  imported: Imported,
  [name, value]: [string, string],
  file: string,
  diagnostics: Diagnostic[],
): Imported {
  const { header, parameters, key = DEFAULT_KEY } = imported;
  const at = indexOfColumn(header, name);
  const column = header[at];
  if (column === undefined) return withNewColumn(imported, name, value);

  const present = [...new Set(imported.rows.map((row) => labelKey(String(row[at] ?? ''))))].filter(Boolean);
  const differs = present.some((cell) => cell !== labelKey(value.trim()));
  const overwritten = (kept: Imported): Imported => ({ ...kept, rows: kept.rows.map((row) => row.with(at, value)) });
  if (at === indexOfColumn(header, key)) return overwritten(differs ? withNamesKept(imported, at) : imported);

  const place = { file, line: 1 };
  const listed = listOf(present.map(quote), 4);
  if (present.length > 1) {
    const message = `--set would overwrite the column ${quote(column)}, which holds ${listed}.`;
    throw new Problem(error('import-set-conflict', place, message, 'Set a column of another name.'));
  }
  if (differs) {
    const message = `--set replaces ${listed} with ${quote(value)} in the column ${quote(column)}.`;
    diagnostics.push(warning('import-set-replaces', place, message, 'To keep both, set a column of another name.'));
  }
  return overwritten({ ...imported, parameters: [...new Set([...parameters, column])] });
}

/** Gives every row a value in a column, unless that would make one scenario of several. */
export const setColumn = (
  imported: Imported,
  pair: [string, string],
  file: string,
  diagnostics: Diagnostic[],
): Imported => mapDetails(withValue(imported, pair, file, diagnostics), (detail) => withValue(detail, pair, file, []));
