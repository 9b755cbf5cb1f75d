import type { Diagnostic } from '../base/diagnostics.ts';
import { resultOf } from './build.ts';
import { trimCell } from './cells.ts';
import { Grid } from './grid.ts';
import { Repeats } from './repeats.ts';
import { extraCells, missingCells } from './row-problems.ts';
import type { ReadOptions, ReadResult } from './table.ts';

export interface MarkdownTable {
  /** The heading above it, if there is one. */
  title: string | null;
  /** The line of its header. */
  line: number;
  /** The header, the rule and the rows. */
  lines: string[];
}

const MAX_MARKED_UP = 2000;
const ENTITIES = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', plusmn: '±', micro: 'µ', mu: 'µ', times: '×' }),
);
// An escape, code, a footnote, a link, a tag of those that tables use, or an entity.
const INLINE =
  /\\([!-/:-@[-`{-~])|(`+)(.+?)\2|\[\^[^\]]*\]|<sup>\W*\w?\W*<\/sup>|!?\[([^[\]]*)\](?:\([^()]*(?:\([^()]*\))?[^()]*\)|\[[^[\]]*\])|(<br ?\/?>)|<\/?(?:a|b|i|u|em|strong|code|span|sub|small|mark|ins)(?: [^<>]*)?>|&(#?\w+);/g;
// Inside a word the marks are part of a name, as in `time_ms` and `a*b*c`.
const EMPHASIS = /(?<![\p{L}\d\\*_])(\*{1,3}|_{1,3})(?=[^\s*_])(.*?[^\s*_\\])\1(?![*_])(?:(?<=\*)|(?![\p{L}\d]))/gu;

function entity(name: string): string | undefined {
  const code = name.startsWith('#') ? Number(name.replace(/^#x/i, '0x').replace('#', '')) : Number.NaN;
  return code >= 32 && code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
}

/** What a reader sees of a cell. Struck-out text keeps its tildes, so that a withdrawn number is not read. */
function plainText(cell: string): string {
  if (cell.length > MAX_MARKED_UP || !/[\\`[<&*_]/.test(cell)) return cell;
  const literals: string[] = [];
  // Set aside, so that emphasis is not looked for in it. A text file holds no NUL.
  const literal = (text: string): string => `\0${literals.push(text) - 1}\0`;
  return cell
    .replace(
      INLINE,
      (whole, escaped?: string, _ticks?: string, code?: string, link?: string, lineBreak?: string, name?: string) => {
        if (link !== undefined) return literal(plainText(link));
        const text = escaped ?? code?.trim() ?? (name && (entity(name) ?? whole));
        return text === undefined ? (lineBreak ? ' ' : '') : literal(text);
      },
    )
    .replace(EMPHASIS, '$2')
    .replace(/\0(\d+)\0/g, (_, index) => literals[Number(index)] ?? '');
}

const unquoted = (line: string): string => line.replace(/^[\s>]+/, '').trimEnd();

function cellsOf(line: string): string[] {
  const cells = unquoted(line)
    .replace(/^\|/, '')
    .replace(/(?<!\\)\|$/, '')
    .split(/(?<!\\)\|/);
  return cells.map((cell) => trimCell(plainText(cell.replaceAll('\\|', '|').trim())));
}

const isRule = (line: string): boolean =>
  line.includes('|') &&
  line.includes('-') &&
  !/[^\s>|:-]/.test(line) &&
  cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));

/** The pipe tables of a Markdown text, also those in a code fence, where tools' output is pasted. */
export function findMarkdownTables(text: string): MarkdownTable[] {
  if (!/-:? ?\||\| ?:?-/.test(text)) return [];
  // A table that is commented out is no result. The lines stay, for their numbers.
  const lines = text
    .split('<!--')
    .map((part, index) => {
      const end = index === 0 ? -1 : part.indexOf('-->');
      return end < 0 ? part : part.slice(0, end).replace(/[^\n]+/g, '') + part.slice(end + 3);
    })
    .join('')
    .split('\n');
  const startsTable = (at: number): boolean => !!lines[at]?.includes('|') && isRule(lines[at + 1] ?? '');
  const tables: MarkdownTable[] = [];
  let title: string | null = null;
  let isFenced = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    if (!isFenced && /^#{1,6} /.test(line)) title = plainText(line.replace(/^#+ /, '').trim());
    if (!startsTable(at) || isRule(line)) continue;
    let end = at + 2;
    while (lines[end]?.includes('|')) end++;
    tables.push({ title, line: at + 1, lines: lines.slice(at, end) });
    at = end - 1;
  }
  return tables;
}

function gridOf(
  { line, lines: [header = '', , ...rows] }: MarkdownTable,
  file: string,
  diagnostics: Diagnostic[],
): Grid {
  const grid = new Grid(file, line, '|');
  const names = cellsOf(header);
  const columns = names.map((name) => grid.addColumn(name));
  const repeats = new Repeats();
  for (const [index, row] of rows.entries()) {
    const cells = cellsOf(row);
    if (cells.every((cell) => /^:?-*:?$/.test(cell)) || cells.join('|') === names.join('|')) continue;
    const place = { file, line: line + 2 + index };
    // A renderer would drop or pad these in silence, and the numbers might stand under the wrong names.
    const isCut = header.trimEnd().endsWith('|') && !row.trimEnd().endsWith('|') && index === rows.length - 1;
    if (cells.slice(names.length).some(Boolean)) {
      const fix = 'Write a bar inside a cell as \\|, or add the column to the header.';
      repeats.add('extra', () => ({ ...extraCells(place, cells, names.length, '|'), fix }));
    } else if (cells.length < names.length || isCut) {
      repeats.add('missing', () => missingCells(place, Math.min(cells.length, names.length - 1), names));
    }
    grid.addRow(place.line);
    for (const [at, column] of columns.entries()) column.cells.push(cells[at] ?? '');
  }
  diagnostics.push(...repeats.list());
  return grid;
}

export const readMarkdownTable = (table: MarkdownTable, options: ReadOptions): ReadResult =>
  resultOf((diagnostics) => gridOf(table, options.file, diagnostics), options);
