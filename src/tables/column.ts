import { readColumnName } from '../base/column-name.ts';
import type { Diagnostic, Place } from '../base/diagnostics.ts';
import { converter, knownUnit, unitOf, withoutTail } from '../base/units.ts';
import * as problem from './cell-problems.ts';
import { isNotMeasured } from './cells.ts';
import { commasAreDecimal, type FileMarks, type Role, roleOf } from './decimal-mark.ts';
import { Repeats } from './repeats.ts';
import { isLocallySpelt, type Mark, otherMark, readSpelling, type Spelling } from './spelling.ts';
import type { Survey } from './survey.ts';
import type { Column } from './table.ts';

export interface ColumnSource {
  survey: Survey;
  marks: FileMarks;
  declaredUnit: string | undefined;
  /** From a row of units below the header. */
  rowUnit: string | undefined;
  cellAt(row: number): string;
  /** Whether the file asks for this cell to stay as typed. */
  isGuarded(row: number): boolean;
  placeOf(row: number): Place;
}

// As spreadsheets, printf and R spell a number. A label that someone typed, such as `1e-3`, stays.
const MACHINE_EXPONENT = /^-?\d(?:\.\d+[eE][+-]|E[+-]|e\+)\d\d?$/;

/** The unit that the cells give. A word that is no known unit counts only if every number has it. */
function unitOfCells({ units, numbers }: Survey): string | null {
  const [first, count] = [...units].find(([unit]) => knownUnit(unit)) ?? [...units][0] ?? [];
  return first && (knownUnit(first) || count === numbers) ? unitOf(first).symbol : null;
}

function converterOf(from: string, to: string): ((value: number) => number) | null {
  // All counts per second convert one to one, which is wrong for a prefix that went unrecognised: `Mfoo/s`.
  const mayHidePrefix = (unit: string): boolean =>
    /^(?!msg|messages)[kmg].+\//i.test(unit) && unitOf(unit).dimension === 'rate' && unitOf(unit).size === 1;
  const isRisky = unitOf(from).symbol !== unitOf(to).symbol && (mayHidePrefix(from) || mayHidePrefix(to));
  return isRisky ? null : converter(from, to);
}

const digitsOf = ({ plain, either }: Spelling, roles: Record<Mark, Role>): string =>
  either && roles[either] === 'group' ? plain.replace('.', '') : plain;

const isOpen = (role: Role): boolean => role === 'unsettled' || role === 'disputed';

/** Fills in the survey's values for cells that need more than `Number`, and reports those that have none. */
function readValues(
  source: ColumnSource,
  roles: Record<Mark, Role>,
  unit: string | null,
  bareUnit: string | null,
): Diagnostic[] {
  const { survey, marks, cellAt } = source;
  const { values, proves } = survey;
  const repeats = new Repeats();
  const cellOf = (row: number): problem.Cell => ({ ...source.placeOf(row), column: survey.name, text: cellAt(row) });
  const rarer: Mark = proves['.'].count < proves[','].count ? '.' : ',';
  const strayMark = proves[otherMark(rarer)].count > 0 ? rarer : null;
  const countsBytes = unit !== null && unitOf(unit).dimension === 'bytes';
  const converters = new Map<string, ((value: number) => number) | null>();

  const report = (kind: string, row: number, describe: (cell: problem.Cell) => Diagnostic): number => {
    repeats.add(kind, () => describe(cellOf(row)));
    return Number.NaN;
  };

  function valueAt(row: number): number {
    const text = cellAt(row);
    const spelling = readSpelling(text);
    if (!spelling) return isNotMeasured(text) ? Number.NaN : report('word', row, problem.notANumber);
    const { either, suffix } = spelling;
    if (strayMark && spelling.proves === strayMark) {
      const other = proves[otherMark(strayMark)].first;
      return report('mixed', row, (cell) => problem.mixedMarks(cell, strayMark, cellOf(other)));
    }
    if (either && isOpen(roles[either])) {
      const why = roles[either] === 'unsettled' ? 'nothing in the file settles it' : 'the evidence points both ways';
      return report('open', row, (cell) => problem.ambiguousNumber(cell, spelling, why, marks.declared !== undefined));
    }
    const digits = Number(digitsOf(spelling, roles));
    const value = suffix.factor === 1 ? digits : withoutTail(digits * suffix.factor);
    const isPrefixAlone = suffix.factor !== 1 && suffix.unit === null;
    if (isPrefixAlone && countsBytes && (!text.endsWith('i') || unit !== 'B')) {
      return report('size', row, problem.ambiguousSize);
    }
    const from = suffix.unit ?? bareUnit;
    if (from === null) {
      return unit === null || value === 0 ? value : report('bare', row, (cell) => problem.missingUnit(cell, unit));
    }
    if (!converters.has(from)) converters.set(from, unit === null ? null : converterOf(from, unit));
    const converted = converters.get(from)?.(value) ?? Number.NaN;
    return Number.isFinite(converted) ? converted : report('unit', row, (cell) => problem.wrongUnit(cell, unit));
  }

  for (let row = 0; row < values.length; row++) values[row] = valueAt(row);
  return repeats.list();
}

function columnKindOf({ numbers, words, isDates, units }: Survey, unit: string | null): Column['kind'] {
  // `1 thread` and `2 threads` are names.
  const names = unit === null ? [...units.values()].reduce((total, count) => total + count, 0) : 0;
  if (numbers - names > 0 && numbers - names >= words.count + names) return 'number';
  if (numbers + words.count === 0) return 'empty';
  return isDates && numbers === 0 ? 'date' : 'text';
}

function labeller(source: ColumnSource, roles: Record<Mark, Role>, kind: Column['kind']): Column['label'] {
  // The labeller lives as long as the table, and must not keep the survey alive.
  const { survey, cellAt, isGuarded } = source;
  const commasCount = commasAreDecimal(survey, source.marks) && survey.proves['.'].count === 0;
  const hasCommas = survey.proves[','].count + survey.either[','].count > 0;
  const mayRespell =
    kind === 'number' && !survey.hasDigitLists && (!survey.isBare || hasCommas || roles['.'] === 'group');
  return (row) => {
    const text = cellAt(row);
    const isLocal = mayRespell && (isLocallySpelt(text) || (roles['.'] === 'group' && text.includes('.')));
    const spelling = isLocal && !isGuarded(row) ? readSpelling(text) : null;
    const isSure = spelling?.either
      ? !isOpen(roles[spelling.either])
      : spelling && (spelling.proves !== ',' || commasCount);
    const label = spelling && isSure && !spelling.rest.includes('.') ? digitsOf(spelling, roles) + spelling.rest : text;
    if (kind === 'number' && MACHINE_EXPONENT.test(label)) return String(Number(label));
    return /[^ -~]/.test(label) ? label.normalize('NFC') : label;
  };
}

/** Gives a surveyed column its kind, unit, values and labels. */
export function typeColumn(source: ColumnSource): Column {
  const { survey, marks, cellAt } = source;
  const { name, values, words } = survey;
  const namedUnit = source.declaredUnit ?? readColumnName(name).unit ?? source.rowUnit ?? null;
  const bareUnit = source.rowUnit ?? namedUnit;
  const unit = namedUnit ?? unitOfCells(survey);
  const kind = columnKindOf(survey, unit);
  const roles = { '.': roleOf('.', survey, marks), ',': roleOf(',', survey, marks) };

  const { proves, either } = survey;
  const isDecimal = (mark: Mark): boolean => either[mark].count === 0 || roles[mark] === 'decimal';
  const isMixed = proves['.'].count > 0 && proves[','].count > 0;
  const isSettled = survey.isBare && bareUnit === unit && !isMixed && isDecimal('.') && isDecimal(',');
  const needsSecondLook = survey.numbers > 0 && (!isSettled || words.count > 0);
  let problems = needsSecondLook ? readValues(source, roles, unit, bareUnit) : [];
  if ((kind === 'text' || kind === 'date') && words.count > 0) {
    problems = [problem.notNumbers({ ...source.placeOf(words.first), column: name, text: cellAt(words.first) }, kind)];
  }
  const hasUnit = kind === 'number' || namedUnit !== null;
  return { name, kind, unit: hasUnit ? unit : null, values, problems, label: labeller(source, roles, kind) };
}
