import { error, Problem } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { findHeader, findUnitsRow, type SampleRecord } from './csv-header.ts';
import { isComment, isFiller, splitRecord } from './csv-records.ts';
import type { Delimiter } from './grid.ts';
import { MAX_COLUMNS, tooManyColumns } from './limits.ts';
import { emptyFile } from './row-problems.ts';
import { isNumeric } from './spelling.ts';

export interface Layout {
  delimiter: Delimiter;
  header: SampleRecord;
  unitsRow: SampleRecord | undefined;
  /** The titles and comments above the header. */
  preamble: SampleRecord[];
  /** Whether each row starts with a cell that the header leaves out, as R's `write.table` does. */
  hasRowNames: boolean;
}

// Ties go to the earlier: a comma turns up inside cells far more often than the others.
export const DELIMITERS: Delimiter[] = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 60;
export const SEPARATOR_LINE = /^("?)sep=([,;\t|])\1[,;\t| ]*$/i;

/** Where the record that starts on line `start` ends, judged by its quotes. A quote left open ends with its line. */
function lastLineOf(lines: string[], start: number): number {
  const togglesQuote = (line = ''): boolean => line.split('"').length % 2 === 0;
  if (!/(?:^|[,;\t|])"/.test(lines[start] ?? '') || !togglesQuote(lines[start])) return start;
  const length = lines.slice(start + 1, start + 50).findIndex(togglesQuote);
  return /"(?:$|[,;\t|])/.test(lines[start + 1 + length] ?? '') ? start + 1 + length : start;
}

function sampleOf(lines: string[], delimiter: Delimiter): SampleRecord[] {
  const sample: SampleRecord[] = [];
  let followsBlank = false;
  for (let at = 0, rows = 0; at < lines.length && rows < SAMPLE_ROWS; at++) {
    const line = at + 1;
    if (!isComment(lines[at] ?? '')) at = lastLineOf(lines, at);
    const raw = lines.slice(line - 1, at + 1).join('\n');
    // One cell over the limit is enough to refuse the file.
    const cells = splitRecord(raw, delimiter).slice(0, MAX_COLUMNS + 1);
    const isSkipped = isFiller({ cells, raw, line }) || (!raw.startsWith('"') && SEPARATOR_LINE.test(raw));
    if (!isSkipped) {
      const filled = cells.filter(Boolean).length;
      sample.push({ cells, raw, line, filled, hasNumber: cells.some(isNumeric), followsBlank });
      if (!isComment(raw)) rows++;
    }
    followsBlank = isSkipped;
  }
  return sample;
}

/** Rows that are one cell longer than the header may also hold `4,250` or `1,5`, so this asks for more proof. */
function hasRowNames(header: SampleRecord, rows: SampleRecord[], delimiter: Delimiter): boolean {
  const width = header.cells.length;
  if (!rows.every(({ cells }) => cells.length === width + 1) || !rows.some(({ cells }) => cells[width])) return false;
  if ([header, ...rows].every(({ raw }) => raw.startsWith('"'))) return true;
  const maySplit = ({ cells }: SampleRecord): boolean =>
    delimiter === ',' && cells.some((cell, at) => at > 1 && /^-?\d+,\d+$/.test(`${cells[at - 1]},${cell}`));
  return rows.every(({ cells }, index) => cells[0] === String(index + 1)) && !rows.every(maySplit);
}

function layoutOf(lines: string[], delimiter: Delimiter): (Layout & { rows: SampleRecord[]; fit: number }) | null {
  const sample = sampleOf(lines, delimiter);
  const header = findHeader(sample);
  if (!header) return null;
  const rows = sample.filter(({ line, raw }) => line > header.line && !isComment(raw));
  const rowNames = hasRowNames(header, rows, delimiter);
  const width = header.cells.length + Number(rowNames);
  const fitting = rows.filter(({ cells }) => cells.length >= width && !cells.slice(width).some(Boolean)).length;
  const preamble = sample.filter(({ line }) => line < header.line);
  // The wrong separator finds its header among the data, and takes the real one for a title.
  const titles = preamble.filter(({ raw }) => !isComment(raw)).length;
  const share = rows.length === 0 ? 0.25 : fitting / rows.length;
  const doubt = (titles > fitting ? 0.8 : titles / 1000) + (header.hasNumber ? 0.5 + Math.min(titles, 0.6) : 0);
  const fit = width < 2 ? -Infinity : share - doubt;
  return { delimiter, header, unitsRow: findUnitsRow(rows), preamble, hasRowNames: rowNames, rows, fit };
}

/** Finds the separator and the header from the text at the top of a file. */
export function findLayout(top: string, file: string): Layout {
  const lines = top.split('\n');
  const [, quoted, declared] = SEPARATOR_LINE.exec(lines[0] ?? '') ?? [];
  const isDeclared = declared && (!quoted || lines[0]?.endsWith('"'));
  if (isDeclared) lines[0] = '';
  const delimiters = isDeclared ? [declared as Delimiter] : DELIMITERS.filter((mark) => top.includes(mark));
  const layouts = delimiters.flatMap((delimiter) => layoutOf(lines, delimiter) ?? []);
  const [best] = layouts.filter(({ fit }) => fit > -Infinity).sort((a, b) => b.fit - a.fit);

  // A single column may hold `1,5`, so it is split at a separator that it lacks.
  const absent = DELIMITERS.find((mark) => !top.includes(mark)) ?? ',';
  const single = !best || best.header.hasNumber ? layoutOf(lines, absent) : null;
  const isOneColumn =
    single && !single.header.hasNumber && single.rows.every(({ hasNumber, raw }) => hasNumber || !/[,;\t|]/.test(raw));
  const layout = isOneColumn && !/[,;\t|]/.test(single.header.raw) ? single : (best ?? single);
  if (!layout) throw new Problem(emptyFile(file));

  const { header, rows } = layout;
  const place = { file, line: header.line };
  if (header.cells.length > MAX_COLUMNS) throw new Problem(tooManyColumns(place));
  if (header.cells.filter(Boolean).every(isNumeric)) {
    const message = `The first row, ${quote(header.raw)}, holds numbers where the columns' names belong.`;
    throw new Problem(error('no-header', place, message, 'Add a first row that names each column.'));
  }
  const isSpaced = ({ raw, hasNumber }: SampleRecord): boolean =>
    !hasNumber && /\s/.test(raw) && /(?:^|\s)-?\d/.test(raw);
  if (layout === single && /\s/.test(header.cells[0] ?? '') && rows.length > 0 && rows.every(isSpaced)) {
    const message = `No comma, semicolon, tab or bar separates the columns of ${quote(header.raw)}.`;
    const fix = "Separate the cells with commas. If this is a tool's output, read it with `perfhub import`.";
    throw new Problem(error('no-separator', place, message, fix));
  }
  return layout;
}
