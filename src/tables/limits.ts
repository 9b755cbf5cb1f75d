import { type Diagnostic, error, type Place, Problem } from '../base/diagnostics.ts';

export const MAX_FILE_BYTES = 500_000_000;
export const MAX_ROWS = 5_000_000;
export const MAX_COLUMNS = 1000;
/** Rows times columns. Sparse JSON Lines could otherwise ask for far more memory than the file's size suggests. */
export const MAX_CELLS = 50_000_000;
/** In characters; one row, with any line breaks in its quoted cells. */
export const MAX_ROW_LENGTH = 10_000_000;
export const MAX_JSON_DEPTH = 32;
/** Of a workbook, all sheets together. Its cells are all in memory at once. */
export const MAX_UNPACKED_BYTES = 100_000_000;
export const MAX_SHEET_CELLS = 20_000_000;

/** For a header, titles and comments. */
const LINES_TO_SPARE = 1000;

const grouped = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
const SPLIT_IT = 'Keep a sample of the rows or only the columns that you need, or split it into several datasets.';

export const fileTooLarge = (file: string, bytes: number): Diagnostic =>
  error(
    'file-too-large',
    { file, line: 1 },
    `The file is ${grouped(Math.ceil(bytes / 1e6))} MB, and the limit is ${MAX_FILE_BYTES / 1e6} MB.`,
    SPLIT_IT,
  );

export const workbookTooLarge = (file: string): Diagnostic =>
  error(
    'file-too-large',
    { file, line: 1 },
    `The workbook unpacks to more than ${MAX_UNPACKED_BYTES / 1e6} MB, or its sheets span more than ${grouped(MAX_SHEET_CELLS)} cells, which are the limits.`,
    'Save the sheet that you need as "CSV UTF-8".',
  );

export const tooManyRows = (place: Place): Diagnostic =>
  error('too-many-rows', place, `The file has more than ${grouped(MAX_ROWS)} rows, which is the limit.`, SPLIT_IT);

export const tooManyCells = (place: Place): Diagnostic =>
  error('too-many-cells', place, `The table has more than ${grouped(MAX_CELLS)} cells, which is the limit.`, SPLIT_IT);

export const tooManyColumns = (place: Place): Diagnostic =>
  error(
    'too-many-columns',
    place,
    `The table has more than ${grouped(MAX_COLUMNS)} columns, which is the limit.`,
    'Write one row for each measurement, with a column that names it, or keep only the columns that you need.',
  );

export const rowTooLong = (place: Place): Diagnostic =>
  error(
    'row-too-long',
    place,
    `This row is longer than ${MAX_ROW_LENGTH / 1e6} MB, which is the limit.`,
    'Put each row on a line of its own, and keep logs and other long texts out of the table.',
  );

/** Refuses by a count of lines, before any memory goes into cells. Close to a limit, reading has the last word. */
export function refuseTooManyLines(bytes: Uint8Array, file: string, columns: number): void {
  const most = Math.min(MAX_ROWS, MAX_CELLS / columns);
  if (bytes.length < most * 2) return;
  let line = 1;
  let rows = 0;
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start), line++) {
    // Blank lines are no rows, nor are the indented ones and lone braces of pretty-printed JSON.
    if (end - start > 2 && (bytes[start] ?? 0) > 32) rows++;
    if (rows > most + LINES_TO_SPARE) throw new Problem((most < MAX_ROWS ? tooManyCells : tooManyRows)({ file, line }));
  }
}
