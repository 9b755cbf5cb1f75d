import Papa from 'papaparse';
import { error, Problem } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { trimCell } from './cells.ts';
import { type Chunk, countLineEnds } from './decode.ts';
import type { Delimiter } from './grid.ts';
import { MAX_ROW_LENGTH, rowTooLong } from './limits.ts';

/** One line of a CSV, or several where a quoted cell holds line breaks. */
export interface CsvRecord {
  /** Trimmed. */
  cells: string[];
  /** As in the file, quotes and all. */
  raw: string;
  line: number;
}

export const isComment = (raw: string): boolean => /^ *(?:#|\/\/)/.test(raw);

/** Blank, bare separators or dashes, a code fence, or a rule such as Markdown's `|---|---|`. */
export const isFiller = ({ cells, raw }: CsvRecord): boolean =>
  cells.every((cell) => cell === '' || cell === '-') ||
  /^(?:```|~~~)[\w ]*$/.test(raw) ||
  /^[\s,;|+:]*[-=_]{3}[\s,;|+:=_-]*$/.test(raw);

/** The cells of one record. Unlike papaparse alone, this allows a space before a quote: `a, "b, c"`. */
export function splitRecord(raw: string, delimiter: Delimiter): string[] {
  if (!raw.includes('"')) return raw.split(delimiter).map(trimCell);
  // The bound keeps a cell with millions of quotes from exhausting the stack.
  const tight = raw.replace(new RegExp(`(^|[${delimiter}]) *((?:"[^"]*"){1,10000})`, 'g'), '$1$2');
  return (Papa.parse<string[]>(tight, { delimiter, newline: '\n' }).data[0] ?? []).map(trimCell);
}

function badQuote(file: string, { raw, line }: CsvRecord, quoteAt: number): Problem {
  const cell = raw.slice(quoteAt, quoteAt + 40).split('\n')[0] ?? '';
  return new Problem(
    error(
      'unclosed-quote',
      { file, line: line + countLineEnds(raw, 0, quoteAt) },
      `The cell that starts ${quote(cell)} opens a quote, and does not close it where the cell ends.`,
      'Close the quote at the end of the cell. Inside a quoted cell, write a quote twice: "a ""b"" c".',
    ),
  );
}

/** Calls `visit` with each record. Throws a Problem at a quote that is not closed, since all after it is in doubt. */
export function readRecords(
  chunks: Iterable<Chunk>,
  delimiter: Delimiter,
  file: string,
  visit: (record: CsvRecord) => void,
): void {
  let pending = '';
  let line = 0;
  let unclosed: Problem | null = null;

  /** Reads whole lines, and returns how far it came: a quoted cell may go on in the next chunk. */
  function parse(text: string): number {
    const hasQuotes = text.includes('"');
    let start = 0;
    unclosed = null;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>): void => {
      if (start >= text.length) return;
      const end = text[meta.cursor - 1] === '\n' ? meta.cursor - 1 : meta.cursor;
      const raw = text.slice(start, end);
      const cells =
        hasQuotes && raw.includes(' "') && data.some((cell) => /^ +"/.test(cell))
          ? splitRecord(raw, delimiter)
          : data.map(trimCell);
      const record = { cells, raw, line };
      const [fault] = errors;
      if (fault) {
        // Papaparse gives the offset in `text` of the character after the opening quote.
        unclosed = badQuote(file, record, Math.max(0, (fault.index ?? 0) - 1 - start));
        // A quote that is only missing may yet close in the next chunk.
        if (fault.code !== 'MissingQuotes') throw unclosed;
        return;
      }
      visit(record);
      line += hasQuotes ? 1 + countLineEnds(raw) : 1;
      start = meta.cursor;
    };
    Papa.parse<string[]>(text, { delimiter, newline: '\n', fastMode: false, step });
    return start;
  }

  let retryAt = 0;
  for (const chunk of chunks) {
    line ||= chunk.line;
    pending += chunk.text;
    if (pending.length < retryAt) continue;
    pending = pending.slice(parse(pending.slice(0, pending.lastIndexOf('\n') + 1)));
    if (pending.length > MAX_ROW_LENGTH) throw unclosed ?? new Problem(rowTooLong({ file, line }));
    // Waiting for twice as much keeps a very long record from being parsed again with every chunk.
    retryAt = Math.min(pending.length * 2, MAX_ROW_LENGTH + 1);
  }
  if (pending !== '') parse(pending.endsWith('\n') ? pending : `${pending}\n`);
  if (unclosed) throw unclosed;
}
