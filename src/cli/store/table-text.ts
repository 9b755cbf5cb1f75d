import type { Cell } from '../../importers/imported.ts';
import { findLayout } from '../../tables/csv-layout.ts';
import { isComment, isFiller, readRecords, splitRecord } from '../../tables/csv-records.ts';
import type { Delimiter } from '../../tables/grid.ts';
import { isJson, TOP_LENGTH } from '../../tables/read.ts';
import type { Table } from '../../tables/table.ts';
import { writeCsv, writeRows } from '../../tables/write.ts';

/** A way to write numbers. Which one a file reads rightly depends on its other cells, and on the dataset's `decimal`. */
export interface Spelling {
  mark: '.' | ',';
  /** Writes `1.234` as `1.2340`, which cannot be a thousand and more. */
  isPadded: boolean;
}

export interface Rows {
  header: string[];
  rows: Cell[][];
  /** For each column. In any other, `1.5` is a name and stays as it is. */
  isNumeric: boolean[];
}

// The writer would guard `0,5` as a name, so a decimal comma goes in afterwards, in place of this noncharacter.
const COMMA = '\ufdd0';

function respelt({ rows, isNumeric }: Rows, { mark, isPadded }: Spelling): Cell[][] {
  if (mark === '.' && !isPadded) return rows;
  const respell = (cell: string): string =>
    cell.replace(/^(-?\d+)\.(\d+)(?![.\d])/, (_, whole: string, fraction: string) => {
      const padding = isPadded && fraction.length === 3 && /^-?[1-9]\d{0,2}$/.test(whole) ? '0' : '';
      return `${whole}${mark === ',' ? COMMA : '.'}${fraction}${padding}`;
    });
  return rows.map((row) => row.map((cell, at) => (cell !== null && isNumeric[at] ? respell(String(cell)) : cell)));
}

const withCommas = (text: string, delimiter: Delimiter): string =>
  text.replace(new RegExp(`'?(-?\\d+)${COMMA}([^\\n${delimiter}]*)`, 'g'), delimiter === ',' ? '"$1,$2"' : '$1,$2');

const jsonLines = ({ header, rows }: Rows): string[] =>
  rows.map(
    (row) => `{${header.map((name, at) => `${JSON.stringify(name)}:${JSON.stringify(row[at] ?? null)}`).join(',')}}`,
  );

/** A whole table, in the format that the file's name promises. */
export function tableText(file: string, table: Rows, spelling: Spelling): string {
  if (/\.(?:jsonl|ndjson)$/i.test(file)) return `${jsonLines(table).join('\n')}\n`;
  const delimiter = /\.tsv$/i.test(file) ? '\t' : spelling.mark === ',' ? ';' : ',';
  return withCommas(writeCsv(table.header, respelt(table, spelling), delimiter), delimiter);
}

function extendedJson(text: string, added: Rows): string {
  const body = text.trimEnd();
  const lines = jsonLines(added);
  return body.endsWith(']')
    ? `${body.slice(0, -1).trimEnd()},\n${lines.join(',\n')}\n]\n`
    : `${body}\n${lines.join('\n')}\n`;
}

/**
 * The text of `table` with rows added at its end, in its own dialect. Its columns lead `added.header`, and any more
 * are added on the right. Nothing that the text holds is changed or moved.
 */
export function extendedText(text: string, table: Table, added: Rows, spelling: Spelling): string {
  const { file, columns } = table;
  const top = text.slice(0, TOP_LENGTH);
  if (isJson(top, file)) return extendedJson(text, added);
  const layout = findLayout(top, file);
  const { header, unitsRow, hasRowNames } = layout;
  // A table of one column has no separator of its own.
  const delimiter = header.cells.length === 1 && /\.csv$/i.test(file) && !text.includes(',') ? ',' : layout.delimiter;
  const newNames = added.header.slice(columns.length);
  const names = [...(hasRowNames ? [''] : []), ...header.cells];

  const lines = text.replace(/\n$/, '').split('\n');
  const rowLines = new Set([unitsRow?.line, ...Array.from({ length: table.rowCount }, (_, row) => table.lineOf(row))]);
  const body = { text: `${lines.slice(header.line - 1).join('\n')}\n`, line: header.line };
  if (newNames.length > 0) {
    readRecords([body], delimiter, file, (record) => {
      const { raw, cells, line } = record;
      const isHeader = raw === header.raw;
      if (!isHeader && !rowLines.has(line) && (isComment(raw) || isFiller(record))) return;
      const last = line + raw.split('\n').length - 2;
      lines[last] += isHeader
        ? delimiter + writeCsv(newNames, [], delimiter).trimEnd()
        : delimiter.repeat(Math.max(0, names.length + newNames.length - cells.length));
    });
  }

  // The reader leaves out a column that is unnamed and empty, or counts the rows.
  const sources = names.map((name, index) =>
    columns.findIndex((column) => column.name === name.normalize('NFC') || column.name === `column_${index + 1}`),
  );
  const lastRow = splitRecord(lines[table.lineOf(table.rowCount - 1) - 1] ?? '', delimiter);
  const countedOn = (position: number, index: number): Cell =>
    lastRow[position] ? Number(lastRow[position]) + index + 1 : null;
  const rows = respelt(added, spelling).map((row, index) => [
    ...sources.map((at, position) => (at < 0 ? countedOn(position, index) : (row[at] ?? null))),
    ...row.slice(columns.length),
  ]);
  return `${lines.join('\n')}\n${withCommas(writeRows(rows, delimiter), delimiter)}`;
}
