import { remember } from '../base/collections.ts';
import { columnKey } from '../base/text.ts';
import { splitRecord } from './csv-records.ts';

/** Some lines of a file under its header, ready to be read as a table. */
export interface Excerpt {
  bytes: Uint8Array;
  /** The line of the whole file that a line of the excerpt is. */
  lineOf(line: number): number;
}

export interface LineGroups {
  /** The first line of each group. */
  firstLines: Excerpt;
  /** In the same order. */
  groups: (() => Excerpt)[];
}

interface Stretch {
  start: number;
  end: number;
  line: number;
  count: number;
}

/** A line's cell, without parsing the rest. Null where a quote is still open at its end. */
function cellOf(line: string, index: number): string | null {
  if (line.includes('"')) return line.split('"').length % 2 === 0 ? null : (splitRecord(line, ',')[index] ?? '');
  let start = 0;
  for (let skipped = 0; skipped < index; skipped++) start = line.indexOf(',', start) + 1 || line.length;
  const end = line.indexOf(',', start);
  return line.slice(start, end < 0 ? undefined : end).trim();
}

/**
 * Sorts the lines of a CSV by their cell in one column, many times faster than reading it, so that only some groups
 * need be read. Null unless the file is plain: commas, the header first, and one line a row.
 */
export function groupLines(bytes: Uint8Array, column: string): LineGroups | null {
  const text = new TextDecoder().decode(bytes);
  const header = text.slice(0, text.indexOf('\n') + 1);
  const index = splitRecord(header.trimEnd(), ',').findIndex((name) => columnKey(name) === columnKey(column));
  if (index < 0 || text.includes('\ufffd')) return null;

  const groups = new Map<string, Stretch[]>();
  let open = { cell: '', stretch: { start: 0, end: 0, line: 0, count: 0 } };
  for (let start = header.length, line = 2; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const cell = cellOf(text.slice(start, end), index);
    if (!cell) return null;
    if (cell !== open.cell) {
      open = { cell, stretch: { start, end, line, count: 0 } };
      remember(groups, cell, () => []).push(open.stretch);
    }
    open.stretch.end = end;
    open.stretch.count++;
    start = end;
  }

  const excerptOf = (stretches: Stretch[]): Excerpt => {
    const lines = stretches.flatMap(({ line, count }) => Array.from({ length: count }, (_, at) => line + at));
    const body = stretches.map(({ start, end }) => `${text.slice(start, end).trimEnd()}\n`).join('');
    return { bytes: new TextEncoder().encode(header + body), lineOf: (line) => lines[line - 2] ?? 1 };
  };
  const firsts = [...groups.values()].flatMap((stretches) => stretches.slice(0, 1));
  return {
    firstLines: excerptOf(
      firsts.map((one) => ({ ...one, end: text.indexOf('\n', one.start) + 1 || one.end, count: 1 })),
    ),
    groups: [...groups.values()].map((stretches) => () => excerptOf(stretches)),
  };
}
