import Papa from 'papaparse';
import type { Delimiter } from './grid.ts';
import { guard } from './guard.ts';
import { summaryWordOf } from './summary-words.ts';

// Without quotes these would read as another separator, a comment, a merge marker, a code fence or JSON.
const MISLEADING = /[;|\t]|^(?:[#<>{[`~]|\/\/|sep=)/i;

function cellOf(value: string | number | null): string {
  if (typeof value === 'string') return guard(value);
  return value === null || Number.isNaN(value) ? '' : String(value);
}

function linesOf(
  rows: (string | number | null)[][],
  needsQuotes: (cell: string) => boolean,
  delimiter: Delimiter,
): string {
  const cells = rows.map((row) => row.map(cellOf));
  // Unlike `+`, `join` gives one flat string, and not a chain of cells that takes ten times the memory.
  return rows.length === 0
    ? ''
    : [Papa.unparse(cells, { delimiter, newline: '\n', quotes: needsQuotes }), '\n'].join('');
}

/** Rows of data, each with its line end. */
export const writeRows = (rows: (string | number | null)[][], delimiter: Delimiter): string =>
  linesOf(rows, (cell) => MISLEADING.test(cell) || summaryWordOf(cell) !== null, delimiter);

/** A CSV that is safe to open in a spreadsheet, and that `readTable` reads back as the same table. */
export const writeCsv = (header: string[], rows: (string | number | null)[][], delimiter: Delimiter = ','): string =>
  linesOf([header], (cell) => MISLEADING.test(cell), delimiter) + writeRows(rows, delimiter);
