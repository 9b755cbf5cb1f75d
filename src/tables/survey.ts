import { readDate } from '../base/dates.ts';
import { isNotMeasured } from './cells.ts';
import { type Mark, PLAIN_NUMBER, readSpelling, shortValue } from './spelling.ts';

/** How many cells are of some kind, and the row of the first. */
export interface Tally {
  count: number;
  first: number;
}

/** What one pass over a column's cells finds, before other columns have their say. */
export interface Survey {
  name: string;
  /** Of bare numbers, each read as if its mark were the decimal mark; NaN elsewhere. */
  values: Float64Array;
  numbers: number;
  /** Whether every number is bare: digits with at most one mark, and no unit. */
  isBare: boolean;
  words: Tally;
  isDates: boolean;
  /** Whether some word is made of digits, as `0,1,2` and `1.9.2` are. Its neighbours are then no decimals either. */
  hasDigitLists: boolean;
  proves: Record<Mark, Tally>;
  either: Record<Mark, Tally>;
  /** Whether some cell is like `1.234,5`. */
  groupsWithPoints: boolean;
  /** The cells of each unit, in order of appearance. */
  units: Map<string, number>;
}

// So many dates in a row are no coincidence, and reading a million would take seconds.
const DATES_TO_CHECK = 200;

const tally = (): Tally => ({ count: 0, first: -1 });

function count(kind: Tally, row: number): void {
  if (kind.count++ === 0) kind.first = row;
}

/** Whether a bare number's one mark could also group digits, as in `1.234`. */
function readsEitherWay(cell: string, markAt: number): boolean {
  if (cell.length - markAt !== 4) return false;
  const start = cell[0] === '-' ? 1 : 0;
  return markAt - start <= 3 && cell[start] !== '0' && cell[markAt + 2] !== 'e' && cell[markAt + 2] !== 'E';
}

export function surveyColumn(name: string, rowCount: number, cellAt: (row: number) => string): Survey {
  const survey: Survey = {
    name,
    values: new Float64Array(rowCount).fill(Number.NaN),
    numbers: 0,
    isBare: true,
    words: tally(),
    isDates: true,
    hasDigitLists: false,
    proves: { '.': tally(), ',': tally() },
    either: { '.': tally(), ',': tally() },
    groupsWithPoints: false,
    units: new Map(),
  };
  const { values, words, proves, either, units } = survey;
  for (let row = 0; row < rowCount; row++) {
    const cell = cellAt(row);
    if (cell === '') continue;
    let mark: Mark = '.';
    let value = shortValue(cell, mark);
    if (Number.isNaN(value)) {
      mark = cell.includes(',') ? ',' : '.';
      value = mark === '.' && PLAIN_NUMBER.test(cell) ? Number(cell) : shortValue(cell, mark);
    }
    if (Number.isFinite(value)) {
      values[row] = value;
      survey.numbers++;
      const markAt = cell.indexOf(mark);
      if (markAt >= 0) count((readsEitherWay(cell, markAt) ? either : proves)[mark], row);
      continue;
    }
    const spelling = readSpelling(cell);
    if (spelling) {
      survey.numbers++;
      survey.isBare = false;
      if (spelling.proves) count(proves[spelling.proves], row);
      if (spelling.either) count(either[spelling.either], row);
      survey.groupsWithPoints ||= spelling.isGrouped && spelling.proves === ',';
      const { unit } = spelling.suffix;
      if (unit && (units.size < 100 || units.has(unit))) units.set(unit, (units.get(unit) ?? 0) + 1);
    } else if (!isNotMeasured(cell)) {
      count(words, row);
      survey.isDates &&= words.count > DATES_TO_CHECK || readDate(cell) !== null;
      survey.hasDigitLists ||= cell.charCodeAt(0) <= 57 && /^\d[\d.,\s-]*$/.test(cell);
    }
  }
  return survey;
}
