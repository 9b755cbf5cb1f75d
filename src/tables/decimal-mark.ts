import { columnKey } from '../base/text.ts';
import type { Delimiter } from './grid.ts';
import { type Mark, otherMark } from './spelling.ts';
import type { Survey } from './survey.ts';

/** What the mark in `4,250` or `1.234` does. `unsettled`: nothing says. `disputed`: the evidence points both ways. */
export type Role = 'decimal' | 'group' | 'unsettled' | 'disputed';

/** What a file as a whole says about its decimal mark. */
export interface FileMarks {
  delimiter: Delimiter | null;
  declared: Mark | undefined;
  /** How many cells prove each mark. */
  proofs: Record<Mark, number>;
  groupsWithPoints: boolean;
  /** Whether some cell is like `4,250`. */
  hasOpenCommas: boolean;
}

// `1.10` as a version and `0,1` as a set of CPUs look like decimals, but say nothing about the file's numbers.
const VERSIONS = /(?:^|_)(?:version|ver|release|kernel|tag|id)$/;
const LISTS = /(?:^|_)(?:cpus|cpuset|cpu_?list|cores|gpus|nodes|devices|affinity|mask|shape|ids)$/;

const holdsLists = (survey: Survey): boolean => survey.hasDigitLists || LISTS.test(columnKey(survey.name));

const isWitness = (survey: Survey): boolean =>
  survey.numbers > survey.words.count && !holdsLists(survey) && !VERSIONS.test(columnKey(survey.name));

export function fileMarksOf(surveys: Survey[], delimiter: Delimiter | null, declared: Mark | undefined): FileMarks {
  // JSON's numbers have a point wherever they were written, so they say nothing about its strings.
  const witnesses = delimiter ? surveys.filter(isWitness) : [];
  const proofsOf = (mark: Mark): number => witnesses.reduce((total, { proves }) => total + proves[mark].count, 0);
  return {
    delimiter,
    declared,
    proofs: { '.': proofsOf('.'), ',': proofsOf(',') },
    groupsWithPoints: witnesses.some((survey) => survey.groupsWithPoints),
    hasOpenCommas: witnesses.some((survey) => survey.either[','].count > 0),
  };
}

/** `1.234` outside a semicolon file, where a point is a decimal point unless there is good reason to doubt it. */
function roleOfUsualPoint(column: Survey, file: FileMarks): Role {
  const { delimiter, declared, proofs } = file;
  const ownCommas = column.proves[','].count;
  if (ownCommas === 0 && (delimiter === null || proofs['.'] > 0 || declared === '.')) return 'decimal';
  if (delimiter === null || declared === '.') return 'disputed';
  if (ownCommas === 0 && proofs[','] === 0) {
    // A dataset's `decimal` may be meant for another of its runs, and this one be an ordinary CSV.
    if (declared) return delimiter === ',' && !file.hasOpenCommas ? 'disputed' : 'group';
    return file.hasOpenCommas && delimiter !== ',' ? 'unsettled' : 'decimal';
  }
  if (declared) return 'group';
  // One `3,5` among `1.234` and `2.345` is more likely a slip than proof that the others are thousands.
  const isProven = file.groupsWithPoints || (delimiter !== ',' && proofs[','] > 1);
  return isProven && proofs['.'] === 0 ? 'group' : 'disputed';
}

/** Settles a mark by the column's own cells, then by the dataset's `decimal`, then by the other columns. */
export function roleOf(mark: Mark, column: Survey, file: FileMarks): Role {
  const other = otherMark(mark);
  const ownOther = column.proves[other].count > 0;
  if (column.proves[mark].count > 0) return ownOther ? 'disputed' : 'decimal';
  if (mark === '.' && file.delimiter !== ';') return roleOfUsualPoint(column, file);
  const asDecimal = file.proofs[mark] > 0;
  const asGroup = ownOther || file.proofs[other] > 0;
  if (file.declared === mark) return ownOther ? 'disputed' : 'decimal';
  if (file.declared === other) return asDecimal && !asGroup ? 'disputed' : 'group';
  if (asDecimal === asGroup) return asDecimal ? 'disputed' : 'unsettled';
  return asDecimal ? 'decimal' : 'group';
}

/** Whether a column's `0,5` is surely the number, so that its label may become `0.5`. */
export function commasAreDecimal(column: Survey, file: FileMarks): boolean {
  if (file.delimiter === ';' || file.declared === ',') return !column.hasDigitLists;
  return file.delimiter !== null && file.proofs['.'] === 0 && !holdsLists(column);
}
