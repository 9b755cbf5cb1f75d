import { error, type Place, Problem } from '../base/diagnostics.ts';
import { columnKey, quote } from '../base/text.ts';
import { trimCell } from './cells.ts';
import { type Chunk, countLineEnds } from './decode.ts';
import { Grid, type GridColumn } from './grid.ts';
import { JsonRecordReader } from './json-record.ts';
import { JsonFault } from './json-scanner.ts';
import { MAX_ROW_LENGTH, rowTooLong } from './limits.ts';
import { emptyFile } from './row-problems.ts';

// A comment or a code fence.
export const REMARK = /(?:#|\/\/|```)[^\n]*\n/y;

function invalidJson(place: Place, text: string, start: number, fault: JsonFault): Problem {
  if (text.slice(fault.at).trim() === '') return cutShort(place);
  const found = quote(text.slice(fault.at, fault.at + 30).split('\n')[0] || 'the end of the line');
  const lines = countLineEnds(text, start, fault.at);
  const where = lines > 0 ? `on line ${place.line + lines}` : `at character ${fault.at - start + 1}`;
  return new Problem(
    error(
      'invalid-json',
      place,
      `This record is not valid JSON: ${where} it needs ${fault.message}, but has ${found}.`,
      'Write one object a line, as in {"name": "a", "time_ms": 1.5}. Delete any other lines.',
    ),
  );
}

export const cutShort = (place: Place): Problem =>
  new Problem(
    error(
      'truncated-json',
      place,
      'The file ends before its last record or array does: it was cut short.',
      'Export it again, or delete the unfinished line.',
    ),
  );

/** Adds records to a grid, with a new column for each new key. */
function recordAdder(grid: Grid): (keys: string[], cells: string[], line: number) => void {
  const byKey = new Map<string, GridColumn>();
  // Most records have the keys of the one before, which saves looking them up.
  const lastKeys: string[] = [];
  const lastColumns: GridColumn[] = [];
  const bySpelling = new Map<string, GridColumn>();

  function columnOf(key: string, line: number): GridColumn {
    const column = bySpelling.get(key) ?? byKey.get(columnKey(key)) ?? grid.addColumn(trimCell(key), line);
    if (!bySpelling.has(key)) byKey.set(columnKey(key), column);
    bySpelling.set(key, column);
    return column;
  }

  return (keys, cells, line) => {
    const row = grid.addRow(line);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] ?? '';
      const column = (key === lastKeys[at] && lastColumns[at]) || columnOf(key, line);
      lastKeys[at] = key;
      lastColumns[at] = column;
      if (column.cells.length > row) {
        const first = keys[lastColumns.indexOf(column)] ?? key;
        const message = `This record has the same key twice: ${quote(first)} and ${quote(key)}.`;
        const fix = 'Rename or delete one. Case, and spaces against underscores, do not tell keys apart.';
        throw new Problem(error('duplicate-column', { file: grid.file, line }, message, fix));
      }
      while (column.cells.length < row) column.cells.push('');
      column.cells.push(trimCell(cells[at] ?? ''));
    }
  };
}

/** Reads JSON Lines, or any other run of objects: pretty-printed, or in an array. */
export function readJson(chunks: Iterable<Chunk>, file: string): Grid {
  const grid = new Grid(file, 1, null);
  const addRecord = recordAdder(grid);
  let line = 1;
  let isInArray = false;

  /** Reads whole records, and returns how far it came. */
  function parse(text: string, isLast: boolean): number {
    const reader = new JsonRecordReader(text);
    const isOneLine = !text.includes('\n');
    while (reader.at < text.length) {
      const start = reader.at;
      const char = text.charAt(start);
      if (char !== '{') {
        REMARK.lastIndex = start;
        const isRemark = REMARK.test(text);
        const isBracket: boolean = char === (isInArray ? ']' : '[');
        if (isRemark || isBracket || char === ',' || char <= ' ') {
          if (isBracket) isInArray = !isInArray;
          if (isRemark || char === '\n') line++;
          reader.at = isRemark ? REMARK.lastIndex : start + 1;
          continue;
        }
      }
      try {
        reader.read();
      } catch (fault) {
        if (!(fault instanceof JsonFault)) throw fault;
        if (!isLast && !text.includes('\n', fault.at)) return start;
        throw invalidJson({ file, line }, text, start, fault);
      }
      if (reader.keys.length > 0) addRecord(reader.keys, reader.cells, line);
      if (!isOneLine) line += countLineEnds(text, start, reader.at);
    }
    return text.length;
  }

  let pending = '';
  let retryAt = 0;
  for (const { text } of chunks) {
    pending += text;
    if (pending.length < retryAt) continue;
    pending = pending.slice(parse(pending, false));
    if (pending.length > MAX_ROW_LENGTH) throw new Problem(rowTooLong({ file, line }));
    retryAt = Math.min(pending.length * 2, MAX_ROW_LENGTH + 1);
  }
  parse(`${pending}\n`, true);
  if (isInArray) throw cutShort({ file, line: grid.lines.at(-1) ?? 1 });
  if (grid.lines.length === 0) throw new Problem(emptyFile(file));
  return grid;
}
