import { type Diagnostic, error, type Place } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import type { Mark, Spelling } from './spelling.ts';

/** A cell, as a message names it. */
export interface Cell extends Place {
  column: string;
  text: string;
}

const holds = ({ column, text }: Cell): string => `Column ${quote(column)} holds ${quote(text)}`;

const LEAVE_EMPTY = 'leave the cell empty if it was not measured.';
const CAUSES: [RegExp, cause: string, fix: string][] = [
  [/^[+\-−]?(?:inf|infinity|∞)$/i, 'is not a finite number', `Correct what produced it, or ${LEAVE_EMPTY}`],
  [/^-?[\d.]+e\+?\d+$/i, 'is too large to compute with', `Correct it, or ${LEAVE_EMPTY}`],
  [
    /^(?:#[A-Z/0]+[!?]|#{3,}|Err:\d+)$/,
    "is a spreadsheet's error",
    `Mend the formula and export again, or ${LEAVE_EMPTY}`,
  ],
  [/^=./, 'is a formula without its result', 'Open the file in a spreadsheet program, and save it again.'],
  [/^[<>≤≥]/, 'is a bound, not a value', `Write the value itself, or ${LEAVE_EMPTY}`],
  [/±|\+\/?-/, 'is no value with one spread', 'Write it as in 12.5 ± 0.3, or keep the value alone.'],
  [/^\([\d.,]+\)$|^[\d.,]+-$/, 'may be a negative number', 'Write a negative number with a minus sign in front.'],
  [/^\d+:\d\d(?::\d\d)?(?:\.\d+)?$/, 'is a clock reading', 'Write a duration with its unit, as in 90 s or 1m30s.'],
];

export function notANumber(cell: Cell): Diagnostic {
  const [, cause = 'is not a number', fix = `Write a number, or ${LEAVE_EMPTY}`] =
    CAUSES.find(([pattern]) => pattern.test(cell.text.slice(0, 100))) ?? [];
  return error('not-a-number', cell, `${holds(cell)}, which ${cause}.`, fix);
}

export const notNumbers = (cell: Cell, kind: 'text' | 'date'): Diagnostic =>
  error(
    'not-a-number',
    cell,
    `Column ${quote(cell.column)} holds ${kind === 'date' ? 'dates' : 'text'} such as ${quote(cell.text)}, not numbers.`,
    kind === 'date' ? 'Use a column of numbers.' : `${notANumber(cell).fix} Or use another column.`,
  );

export function ambiguousNumber(cell: Cell, { plain, either }: Spelling, why: string, isDeclared: boolean): Diagnostic {
  const whole = plain.replace('.', '');
  const [ifPoint, ifComma] = either === '.' ? [Number(plain), whole] : [whole, Number(plain)];
  return error(
    'ambiguous-number',
    cell,
    `${holds(cell)}, which can be ${whole} or ${Number(plain)}, and ${why}.`,
    isDeclared
      ? `Correct \`decimal\` in the dataset's YAML, or write the number as ${whole} or ${plain}0.`
      : `In the dataset's YAML, set decimal: "." if it is ${ifPoint}, or decimal: "," if it is ${ifComma}.`,
  );
}

export const mixedMarks = (cell: Cell, mark: Mark, other: Cell): Diagnostic =>
  error(
    'mixed-decimal-marks',
    cell,
    `${holds(cell)}, written for a decimal ${mark === '.' ? 'point' : 'comma'}, but line ${other.line} has ${quote(other.text)}.`,
    'Use one decimal mark in the whole column.',
  );

export const wrongUnit = (cell: Cell, unit: string | null): Diagnostic =>
  error(
    'unit-mismatch',
    cell,
    unit
      ? `${holds(cell)}, which does not convert to ${unit}.`
      : `${holds(cell)}, but its other cells have no such unit.`,
    unit ? `Write the value in ${unit}, or correct the column's unit.` : 'Write the number alone.',
  );

export const missingUnit = (cell: Cell, unit: string): Diagnostic =>
  error(
    'unit-missing',
    cell,
    `${holds(cell)} with no unit, beside cells that have one.`,
    `Add its unit, or name the unit of bare numbers in the header, as in ${quote(`${cell.column} (${unit})`)}.`,
  );

export const ambiguousSize = (cell: Cell): Diagnostic =>
  error(
    'ambiguous-size',
    cell,
    `${holds(cell)}, which can count in 1000s or in 1024s.`,
    'Write the whole unit: kB, MB and GB count in 1000s; KiB, MiB and GiB in 1024s.',
  );
