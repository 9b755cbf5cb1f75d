import { type Diagnostic, error, Problem } from '../base/diagnostics.ts';
import { resultOf } from './build.ts';
import { findLayout } from './csv-layout.ts';
import { readRecords } from './csv-records.ts';
import { CsvRows } from './csv-rows.ts';
import { type Chunk, decodeChunks, findMergeMarker } from './decode.ts';
import type { Grid } from './grid.ts';
import { readJson } from './json.ts';
import { fileTooLarge, MAX_FILE_BYTES, refuseTooManyLines } from './limits.ts';
import type { ReadOptions, ReadResult } from './table.ts';

/** How much text the format, the separator and the header are judged by. */
export const TOP_LENGTH = 200_000;

function* checkedChunks(bytes: Uint8Array, file: string, diagnostics: Diagnostic[]): Generator<Chunk> {
  for (const chunk of decodeChunks(bytes, file, diagnostics)) {
    const marker = findMergeMarker(chunk.text, file, chunk.line);
    if (marker) throw new Problem(marker);
    yield chunk;
  }
}

function* joined(first: Chunk, rest: Iterable<Chunk>): Generator<Chunk> {
  yield first;
  yield* rest;
}

/** The content decides, and the extension only where that could be either. */
export function isJson(top: string, file: string): boolean {
  const lines = top.split('\n', 200).map((line) => line.trim());
  const start = lines
    .filter((line) => !/^(?:#|\/\/|```)/.test(line))
    .join('')
    .slice(0, 1000);
  return /^(?:\[\s*)?\{\s*"/.test(start) || /\.(?:jsonl?|ndjson)$/i.test(file);
}

function readGrid(bytes: Uint8Array, file: string, diagnostics: Diagnostic[]): Grid {
  if (bytes.length > MAX_FILE_BYTES) throw new Problem(fileTooLarge(file, bytes.length));
  const chunks = checkedChunks(bytes, file, diagnostics);
  let top = '';
  while (top.length < TOP_LENGTH) {
    const next = chunks.next();
    if (next.done) break;
    top += next.value.text;
  }
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(top)) {
    const fix = 'Save the data as CSV. If you downloaded it, take the raw file and not the page that shows it.';
    throw new Problem(error('not-a-table', { file, line: 1 }, 'This is a web page or XML, not a table.', fix));
  }
  const layout = isJson(top, file) ? null : findLayout(top, file);
  refuseTooManyLines(bytes, file, layout?.header.cells.length ?? 1);
  if (!layout) return readJson(joined({ text: top, line: 1 }, chunks), file);

  const rows = new CsvRows(layout, file);
  // Titles are left unparsed, since a quote in one means nothing.
  const { line } = layout.header;
  const headerAt = top.split('\n', line - 1).reduce((length, title) => length + title.length + 1, 0);
  readRecords(joined({ text: top.slice(headerAt), line }, chunks), layout.delimiter, file, (record) =>
    rows.add(record),
  );
  diagnostics.push(...rows.finish());
  return rows.grid;
}

/** Reads a CSV, TSV or JSON Lines file. What it cannot read for sure is a diagnostic, never a guess or an exception. */
export const readTable = (bytes: Uint8Array, options: ReadOptions): ReadResult =>
  resultOf((diagnostics) => readGrid(bytes, options.file, diagnostics), options);
