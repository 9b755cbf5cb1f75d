import Papa from 'papaparse';
import { guard } from './guard.ts';
import { summaryWordOf } from './summary-words.ts';

// Without quotes these would read as another separator, a comment, a merge marker, a code fence or JSON.
const MISLEADING = /[;|\t]|^(?:[#<>{[`~]|\/\/|sep=)/i;

function cellOf(value: string | number | null): string {
  if (typeof value === 'string') return guard(value);
  return value === null || Number.isNaN(value) ? '' : String(value);
}

function linesOf(rows: (string | number | null)[][], needsQuotes: (cell: string) => boolean): string {
  const cells = rows.map((row) => row.map(cellOf));
  return rows.length === 0 ? '' : `${Papa.unparse(cells, { newline: '\n', quotes: needsQuotes })}\n`;
}

/** A CSV that is safe to open in a spreadsheet, and that `readTable` reads back as the same table. */
export const writeCsv = (header: string[], rows: (string | number | null)[][]): string =>
  linesOf([header], (cell) => MISLEADING.test(cell)) +
  linesOf(rows, (cell) => MISLEADING.test(cell) || summaryWordOf(cell) !== null);
