import { type Diagnostic, error } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';
import { isComment } from '../../tables/csv-records.ts';
import { isNumeric } from '../../tables/spelling.ts';
import type { Table } from '../../tables/table.ts';

const SAMPLE_LINES = 200;
const LEVEL = '(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)';

/** How programs begin the lines that they print. No separator may come first, since that would be a cell. */
const LOG_LINE = new RegExp(
  [
    String.raw`^[^,;\t|"]{0,40}\d\d:\d\d:\d\d(?:[.,]\d+)?\S{0,6} +[^\s,;|]`,
    String.raw`^[^,;\t|"]{0,40}\b${LEVEL}\b[\]: ]`,
    String.raw`^\[[^\],]+\] +\S`,
    String.raw`^[^,;\t|"]{1,60}(?::| =)\s+\S`,
    String.raw`^[\w.]+=[^\s,;|]+[ ,;]+[\w.]+=`,
  ].join('|'),
);

const shapeOf = (cell: string): string => cell.replace(/\d[\d.]*/g, '0');

/** Whether the line that was taken for the header is only the first of many like it. */
function isHeaderARow({ columns, rowCount }: Table): boolean {
  const rows = Array.from({ length: Math.min(rowCount, SAMPLE_LINES) }, (_, row) => row);
  const isLike = (row: number): boolean =>
    columns.every((column) => shapeOf(column.label(row)) === shapeOf(column.name));
  if (rows.filter(isLike).length * 2 >= rows.length) return true;
  // A sweep has several numbers for names, as in `algorithm,1,2,4`. One number, or fractions, are a first result.
  const numeric = columns.filter(({ kind }) => kind === 'number');
  const isResult = (name: string): boolean => numeric.length === 1 || /\.\d.*\p{L}/u.test(name);
  return (
    numeric.length > 0 && numeric.every(({ name }) => isNumeric(name)) && numeric.some(({ name }) => isResult(name))
  );
}

/** Whether the columns are those of a logger's records: a level and a message. */
function holdsLogRecords({ columns }: Table): boolean {
  const named = (names: RegExp) => columns.find(({ name }) => names.test(columnKey(name)));
  const level = named(/^(?:log\.?)?(?:level(?:name)?|severity|lvl)$/)?.label(0) ?? '';
  return named(/^(?:fields\.)?(?:msg|message)$/) !== undefined && new RegExp(`^(?:${LEVEL}|[1-6]0)$`, 'i').test(level);
}

/** Whether text that gives no table of numbers is lined up for a terminal, as a tool's report is. */
function isConsoleReport(lines: string[], table: Table | null, file: string): boolean {
  const isTable = table?.columns.some(({ kind }) => kind === 'number') && table.rowCount * 2 >= lines.length - 1;
  if (isTable || /\.[ct]sv$/i.test(file)) return false;
  const isLinedUp = (line: string): boolean => /[^\s,;|] {3,}[^\s,;|]|[─│]|^ +[^,;]*$/.test(line.slice(0, 200));
  return lines.filter((line) => isLinedUp(line) || LOG_LINE.test(line.slice(0, 200))).length * 2 > lines.length;
}

/** The error for text that is a log, though it may split into the `table` given. Null for a real table. */
export function findLog(text: string, table: Table | null, file: string, format: string): Diagnostic | null {
  const lines = text.slice(0, 100_000).split('\n', SAMPLE_LINES);
  const filled = lines.filter((line) => line.trim() !== '' && !isComment(line));
  const isLogLine = (line: string): boolean => format === 'csv' && LOG_LINE.test(line.trim().slice(0, 200));
  const header = (table ? lines[table.headerLine - 1] : filled[0]) ?? '';
  // Names such as `GET: /home` may begin every row of a table, but not its header.
  const hasHeader = /[,;\t|]/.test(header) && !isLogLine(header) && !/[.!…]$|^[^,]* [^,]* [^,]*, /.test(header.trim());
  const isMostlyLog = filled.filter(isLogLine).length * (table ? 2 : 3) > filled.length && !hasHeader;
  // As in `Starting the benchmark, please wait`.
  const isSentence =
    /^\p{Lu}\p{Ll}+(?:ing|ed) .*, \p{Ll}+ /u.test(header.slice(0, 200)) &&
    !/\.[ct]sv$/i.test(file) &&
    !/[(_]/.test(header);
  const place = { file, line: table?.headerLine ?? 1 };
  const otherwise = `If it is a table all the same, add --format ${format}.`;
  if (isMostlyLog || isSentence || (table && holdsLogRecords(table))) {
    const message = 'This is a log, and not the output of a tool that perfhub reads.';
    const fix = `Have the benchmark write CSV or JSON, or see whether it failed. ${otherwise}`;
    return error('not-a-table', place, message, fix);
  }
  if (format === 'csv' && isConsoleReport(filled, table, file)) {
    const message =
      'This text is lined up with spaces for a terminal, and is not the output of a tool that perfhub reads.';
    return error(
      'not-a-table',
      place,
      message,
      `Have the benchmark write CSV or JSON, or put commas between the columns. ${otherwise}`,
    );
  }
  if (!table || format !== 'csv' || !isHeaderARow(table)) return null;
  const message = `${quote(header)} is like the lines below it, so this is a log or a table without a header.`;
  return error('no-header', place, message, `Add a first row that names each column. ${otherwise}`);
}
