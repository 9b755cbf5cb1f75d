import { readColumnName } from '../base/column-name.ts';
import { columnKey } from '../base/text.ts';
import { knownUnit } from '../base/units.ts';
import { isNotMeasured } from './cells.ts';
import { type CsvRecord, isComment } from './csv-records.ts';
import { isNumeric } from './spelling.ts';

/** A record from the top of a file, with what tells a title, a header and data apart. */
export interface SampleRecord extends CsvRecord {
  filled: number;
  hasNumber: boolean;
  followsBlank: boolean;
}

/** The unit in a cell of a units row: `ms`, `(ms)` or `[ms]`. */
export function unitIn(cell: string): string | undefined {
  return cell.length > 30 ? undefined : knownUnit(cell.replace(/^[([](.*)[)\]]$/, '$1'))?.symbol;
}

/** Whether a row could give the columns' units. */
const isUnitsRow = (cells: string[]): boolean =>
  cells.some(unitIn) &&
  !cells.some(isNumeric) &&
  cells.every(
    (cell, at) => isNotMeasured(cell) || unitIn(cell) || (at === 0 ? /^units?:?$/i : /^\S{1,10}$/).test(cell),
  );

// A row of data that holds no number is most often one that failed.
const FAILURE = /^(?:time ?out|timed out|fail(?:ed)?|error|crash(?:ed)?|skipped|oom|dnf|tbd)$/i;

const keysOf = ({ cells }: CsvRecord): string[] => cells.filter(Boolean).map(columnKey);
const hasDuplicates = (record: CsvRecord): boolean => new Set(keysOf(record)).size < keysOf(record).length;
const namesUnits = ({ cells }: CsvRecord): boolean => cells.some((cell) => readColumnName(cell).unit !== null);

/** How many columns a row would name. pandas leaves the first of them blank. */
const reachOf = ({ cells, filled }: SampleRecord): number =>
  cells[0] === '' && filled === cells.length - 1 ? filled + 1 : filled;

const couldBeHeader = ({ cells, hasNumber }: SampleRecord): boolean =>
  !hasNumber && !cells.some((cell) => cell !== '' && isNotMeasured(cell));

/** Whether `later` is the header, so that `first` and the rows `between` them are titles and details of the export. */
function supersedes(later: SampleRecord, first: SampleRecord, between: SampleRecord[], next?: SampleRecord): boolean {
  if (reachOf(first) === 1 && later.filled > 1 && between.every(({ filled }) => filled === 1)) return true;
  if (!next || !couldBeHeader(later) || next.cells.length < later.filled) return false;
  const keys = new Set(keysOf(first));
  if (keysOf(later).filter((key) => keys.has(key)).length * 2 >= keys.size) return false;

  const isPair = (record: SampleRecord): boolean => record.filled <= 2;
  const hasData = between.some((record) => record.hasNumber);
  if (reachOf(later) > reachOf(first))
    return !hasData || (next.hasNumber && (later.followsBlank || between.every(isPair)));
  if (reachOf(later) < reachOf(first) && !later.followsBlank) return false;
  // As wide as the table: `Host,alpha` above two columns, a title with commas, or the names of groups of columns.
  if (!next.hasNumber || namesUnits(first) || later.cells.some((cell) => FAILURE.test(cell))) return false;
  if (first.cells[0]?.endsWith(':')) return !later.cells[0]?.endsWith(':');
  if (later.followsBlank) return !hasData || !between.every((record) => record.hasNumber) || namesUnits(later);
  const isProse = (record: CsvRecord): boolean => record.raw.includes(', ');
  return (
    !hasData &&
    !isUnitsRow(later.cells) &&
    (namesUnits(later) || hasDuplicates(first) || (isProse(first) && !isProse(later)))
  );
}

/** The header among the first records of a file, or undefined if there are only comments. */
export function findHeader(sample: SampleRecord[]): SampleRecord | undefined {
  const rows = sample.filter(({ raw }) => !isComment(raw));
  let index = 0;
  for (const [at, later] of rows.entries()) {
    const first = rows[index];
    if (first && at > index && supersedes(later, first, rows.slice(index + 1, at), rows[at + 1])) index = at;
  }
  const header = rows[index];
  if (header && !header.hasNumber) return header;
  // NumPy and gnuplot write the header as a comment, and `#` may also name a column.
  const above = sample.filter((record) => isComment(record.raw) && (!header || record.line < header.line));
  const width = (header ?? sample.at(-1))?.cells.length;
  const commented = above.findLast(({ cells, hasNumber }) => cells.length === width && !hasNumber);
  return commented && (header || commented !== sample.at(-1)) && width !== 1 ? commented : header;
}

/** The first of `rows` if it gives the units of the numbers below it. `B,n/a` may just as well be data. */
export function findUnitsRow([first, ...below]: SampleRecord[]): SampleRecord | undefined {
  const holdsNumbers = (at: number): boolean =>
    below.some(({ cells }) => isNumeric(cells[at] ?? '')) ||
    (below.length > 0 && below.every(({ cells }) => isNotMeasured(cells[at] ?? '')));
  const fits = first && isUnitsRow(first.cells) && first.cells.every((cell, at) => !unitIn(cell) || holdsNumbers(at));
  return fits ? first : undefined;
}

/** The lines above the header that may be data, such as those of an earlier table. */
export function dataAbove(preamble: SampleRecord[], header: SampleRecord): SampleRecord[] {
  const lines = preamble.filter(({ raw }) => !isComment(raw));
  const [first, ...rest] = lines.filter(({ filled }) => filled > 1);
  // Details such as `Host,alpha` and `Runs,5` mix words and numbers, where a table has numbers all the way down.
  const isTable = first && !first.hasNumber && rest.every(({ hasNumber }) => hasNumber);
  if (isTable && (rest.length > 1 || namesUnits(first))) return rest;
  return lines.filter(({ hasNumber, filled }) => hasNumber && filled > 2 && filled >= header.filled);
}
