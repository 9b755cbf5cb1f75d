import { type Diagnostic, error, type Place, warning } from '../base/diagnostics.ts';
import { countOf, listOf, quote } from '../base/text.ts';
import type { Delimiter } from './grid.ts';

export const emptyFile = (file: string): Diagnostic =>
  error(
    'empty-file',
    { file, line: 1 },
    'The file is empty: it holds no table.',
    'Add a header and a row for each measurement, or delete the file. If a tool wrote it, see whether that failed.',
  );

export function extraCells(place: Place, cells: string[], width: number, delimiter: Delimiter | null): Diagnostic {
  const extra = cells.slice(width).find((cell) => cell !== '');
  const where = extra === undefined ? '' : `: ${quote(extra)} has no column`;
  return error(
    'extra-cells',
    place,
    `This row has ${cells.length} cells, but the header has ${width}${where}.`,
    delimiter === ','
      ? 'Put quotes around a cell that holds a comma, write numbers without one (4250, 1.5), or add the column to the header.'
      : 'Put quotes around a cell that holds the separator, or add the column to the header.',
  );
}

const lacks = (count: number, names: string[]): string =>
  `This row has ${countOf(count, 'cell')}, but the header has ${names.length}: ` +
  `there is none for ${listOf(names.slice(count).filter(Boolean).map(quote), 3)}.`;

export const missingCells = (place: Place, count: number, names: string[]): Diagnostic =>
  error(
    'missing-cells',
    place,
    lacks(count, names),
    'If the file was cut short, export it again or delete the row. Otherwise add a separator for each empty cell.',
  );

export const missingTextCells = (place: Place, count: number, names: string[]): Diagnostic =>
  warning(
    'short-row',
    place,
    `${lacks(count, names)} It is read as empty there.`,
    'Add a separator for each empty cell.',
  );

export const skippedLine = (place: Place, text: string): Diagnostic =>
  warning(
    'skipped-line',
    place,
    `${quote(text)} is not a row of the table, and is left out.`,
    'If it is a note, start it with "# ". If it is a row that was cut short or misplaced, mend it.',
  );

export const commentedRow = (place: Place, text: string): Diagnostic =>
  warning(
    'commented-row',
    place,
    `${quote(text)} looks like a row, but is left out as a comment.`,
    'If it is data, put quotes around its first cell. Otherwise delete the line.',
  );

export const hashRow = (place: Place, label: string): Diagnostic =>
  warning(
    'hash-row',
    place,
    `The row ${quote(label)} starts like a comment, but has a cell for each column and is read as data.`,
    'If it is data, put quotes around its first cell. Otherwise delete the line.',
  );

export const headerChanged = (place: Place, headerLine: number): Diagnostic =>
  error(
    'header-changed',
    place,
    `This looks like a second header, with other columns than the one on line ${headerLine}.`,
    'Keep each table in a file of its own, or give both the same columns.',
  );

export const swallowedRows = (place: Place): Diagnostic =>
  warning(
    'quoted-rows',
    place,
    'A quoted cell starts here and runs over lines that look like rows. They are read as part of that cell.',
    'If they are rows, close the quote on this line.',
  );
