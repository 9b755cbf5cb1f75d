import { groupBy } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { unitOf } from '../../base/units.ts';
import type { Column, Table } from '../../tables/table.ts';
import { freeName } from '../names.ts';

// Signs that a table was laid out for people to read.

const NUMBERED_ROUND =
  /^(.*?)(?<![a-z])(?:run|round|rep|repeat|repetition|trial|try|attempt|iter|iteration|sample|pass|r|t)[\s_#-]*(\d+)(?!\d)(.*)$/i;
const NUMBERED_TIME = /^()(?:time)[\s_#-]*(\d+)(?!\d)(.*)$/i;
const REMARK = /err|fail|note|comment|remark|flag|option|env|arg/i;

/** Whether the empty cells below each filled one look like the rest of a merged cell. */
function isMerged(column: Column, outer: Column[], inner: Column[], rowCount: number): boolean {
  // Further right, a column of numbers with gaps is more likely a measure that some rounds lack.
  if (column.kind === 'number' && outer.length > 0 && !inner.some(({ kind }) => kind === 'text')) return false;
  if (column.label(0) === '' || REMARK.test(column.name) || readColumnName(column.name).better) return false;
  const starts = Array.from({ length: rowCount }, (_, row) => row).filter((row) => column.label(row) !== '');
  const spanning = starts.filter((row, at) => (starts[at + 1] ?? rowCount) - row > 1);
  if (spanning.length < 2 || spanning.length * 2 < starts.length) return false;
  if (starts.some((row, at) => at > 0 && column.label(row) === column.label(starts[at - 1] ?? 0))) return false;
  // A merged cell ends where a name to its left changes.
  const changes = (other: Column, row: number): boolean =>
    other.label(row - 1) !== '' && ![other.label(row - 1), ''].includes(other.label(row));
  if (column.values.some((_, row) => column.label(row) === '' && outer.some((other) => changes(other, row))))
    return false;
  // What stands to its right starts over in each group. Otherwise an empty cell may mean that there is no such setting.
  const next = inner.find(({ kind }) => kind === 'text');
  if (!next) return true;
  const firsts = new Set(starts.flatMap((row) => next.label(row) || []));
  return firsts.size < starts.length || starts.length * 2 <= rowCount;
}

/** The columns in which a name is written once for its group of rows. They lead the table, before any result. */
export function mergedColumns({ columns, rowCount }: Table): string[] {
  const isResult = ({ kind, name, values }: Column): boolean =>
    kind === 'number' && (readColumnName(name).better !== null || values.some((value) => value % 1 > 0));
  const end = columns.findIndex((column, at) => at === columns.length - 1 || isResult(column));
  return columns
    .slice(0, end)
    .filter((column, at) => isMerged(column, columns.slice(0, at), columns.slice(at + 1), rowCount))
    .map(({ name }) => name);
}

/** Columns such as `run1`, `run2` and `run3`, as a dataset's `roundColumns`. */
export function roundColumnsOf({ columns }: Table): Map<string, string> {
  const numbered = columns.flatMap((column) => {
    const [, before = '', digits, after = ''] =
      NUMBERED_ROUND.exec(column.name) ?? NUMBERED_TIME.exec(column.name) ?? [];
    if (digits === undefined || column.kind === 'text' || column.name.includes('*')) return [];
    const pattern = `${column.name.slice(0, column.name.length - after.length - digits.length)}*${after}`;
    return {
      column,
      number: Number(digits),
      pattern,
      rest: `${before}${after}`.replace(/^[\s_-]+|[\s_-]+$/g, '').replace(/__+/, '_'),
    };
  });
  const found = new Map<string, string>();
  for (const group of groupBy(numbered, ({ pattern }) => columnKey(pattern)).values()) {
    const [first] = group.sort((a, b) => a.number - b.number);
    const counts = first && first.number <= 1 && group.every(({ number }, at) => number === first.number + at);
    // `t1` and `t2` may as well be threads, and `r1` and `r2` releases.
    if (!counts || group.length < (/^[rt]\*/i.test(first.pattern) ? 3 : 2)) continue;
    const { unit } = first.column;
    const word = (unit && unitOf(unit).dimension === 'time') || /^time/i.test(first.pattern) ? 'time' : 'value';
    const isUnitAlone = first.rest === '' || readColumnName(`x ${first.rest}`).stem === 'x';
    const name = isUnitAlone
      ? [word, first.rest].filter(Boolean).join(/^[([]/.test(first.rest) ? ' ' : '_')
      : first.rest;
    found.set(freeName(name, [...columns.map((column) => column.name), ...found.keys()]), first.pattern);
  }
  return found;
}
