import type { Labels } from '../../analysis/data/labels.ts';
import { groupBy } from '../../base/collections.ts';
import { countOf, listOf } from '../../base/text.ts';
import type { Column } from '../../tables/table.ts';
import type { Roles } from './columns.ts';
import { figureDraft, labelOf, nounOf, type Shape } from './figure-draft.ts';
import { namesSystems, namesTests } from './measures.ts';
import { groupsOf } from './plain-roles.ts';
import { isOrdered, namesIn, narrowed } from './views.ts';

// Many systems on many tests.

export const MIN_PER_SIDE = 3;
/** Fewer results read well as grouped bars. */
export const MIN_RESULTS = 16;
const MAX_COLUMNS = 12;
const MAX_PARTS = 3;
const MAX_SIDES = 8;
/** So few scenarios may share their system and test with another, where the rest do not. */
const STRAY_SHARE = 0.05;
/** A system with a smaller share of the tests may have run only those that suit it, and would lead on those alone. */
const MIN_COVERAGE = 0.1;

export interface Suite {
  systems: Labels;
  tests: Labels;
  /** The scenarios, in a part for each value of any further parameter. */
  parts: { rows: number[]; where: Map<string, string[]> }[];
  /** Whether no name says which of the two columns holds the systems. */
  isGuessed: boolean;
}

/** How much of the spread in the logarithms of a measure lies between the values of a column. */
function explained(column: Labels, { values }: Column, rows: number[]): number {
  const positive = rows.filter((row) => (values[row] ?? 0) > 0);
  const meanOf = (some: number[]): number =>
    some.reduce((sum, row) => sum + Math.log(values[row] ?? 1), 0) / some.length;
  const mean = meanOf(positive);
  return groupsOf(positive, [column]).reduce((sum, group) => sum + group.length * (meanOf(group) - mean) ** 2, 0);
}

/** The two columns that cross on the most scenarios. A name that belongs to one test, as a command does, crosses nothing. */
function crossing(columns: Labels[], rows: number[]): Labels[] {
  const sides = columns
    .filter((labels) => (!isOrdered(labels) || namesTests(labels.column)) && !labels.names.includes(''))
    .filter(({ names }) => names.length >= MIN_PER_SIDE)
    .slice(0, MAX_SIDES);
  const pairs = sides.flatMap((one, at) => sides.slice(at + 1).map((other) => [one, other]));
  const crossed = pairs
    .map((pair) => ({ pair, cells: groupsOf(rows, pair).length }))
    .filter(({ pair, cells }) => pair.every(({ names }) => cells >= names.length * 2));
  return crossed.sort((a, b) => b.cells - a.cells)[0]?.pair ?? [];
}

/** The systems and the tests among the columns, if the scenarios at `rows` are a suite. */
export function suiteOf({ key, parameters, metrics, measures: [main] }: Roles, rows: number[]): Suite | null {
  // Each metric would have a direction of its own.
  if (!main || metrics) return null;
  const columns = [...(key ? [key] : []), ...parameters];
  // The files may be one for each system, but any column of the table's own says more.
  const likeness = ({ column }: Labels): number =>
    (column.name === 'file' ? 0.5 : Number(namesSystems(column))) - Number(namesTests(column));
  // Tests differ from each other by far more than systems do.
  const [systems, tests] = crossing(columns, rows).sort(
    (a, b) => likeness(b) - likeness(a) || explained(a, main, rows) - explained(b, main, rows),
  );
  if (!systems || !tests || isOrdered(systems)) return null;

  const others: Labels[] = [];
  const unnamed = (...more: Labels[]): number =>
    rows.length - groupsOf(rows, [systems, tests, ...others, ...more]).length;
  const slack = rows.length * STRAY_SHARE;
  for (const column of columns.toSorted((a, b) => a.names.length - b.names.length)) {
    if (column.names.length <= MAX_COLUMNS && unnamed() - unnamed(column) > slack) others.push(column);
  }
  if (unnamed() > slack) return null;
  const parts = groupsOf(rows, others)
    .filter((part) => {
      const contested = groupsOf(part, [tests]).filter(({ length }) => length > 1);
      const isLarge = contested.length >= MIN_PER_SIDE && namesIn(systems, part).length >= MIN_PER_SIDE;
      // Where most names come once, they are no systems that meet on tests.
      return isLarge && contested.flat().length >= Math.max(MIN_RESULTS, namesIn(systems, part).length * 2);
    })
    .slice(0, MAX_PARTS)
    .map((part) => ({ rows: part, where: others.reduce((where, other) => narrowed(where, other, part), new Map()) }));
  return parts.length > 0 ? { systems, tests, parts, isGuessed: likeness(systems) === likeness(tests) } : null;
}

/** The rows without those of `rg (mmap)`, where there is an `rg`, if such variants leave most of the suite's cells empty. */
function withoutVariants({ systems, tests }: Suite, rows: number[]): number[] {
  const names = new Set(namesIn(systems, rows));
  const isVariant = (name: string): boolean => names.has(/^(.+?) [([]/.exec(name)?.[1] ?? '');
  const plain = rows.filter((row) => !isVariant(systems.nameAt(row)));
  const isSparse = rows.length * 2 < names.size * namesIn(tests, rows).length;
  return isSparse && namesIn(systems, plain).length >= MIN_PER_SIDE ? plain : rows;
}

function partShape(suite: Suite, part: Suite['parts'][number], main: Column): Required<Shape> {
  const { systems, tests } = suite;
  const rows = withoutVariants(suite, part.rows);
  const hasVariants = rows.length < part.rows.length;
  const where = hasVariants ? narrowed(part.where, systems, rows) : part.where;
  const cells = groupsOf(rows, [systems, tests]);
  const pick = cells.length < rows.length ? 'best' : undefined;
  const measured = cells.flatMap((cell) => cell.find((row) => (main.values[row] ?? 0) > 0) ?? []);
  const [bySystem = [], byTest = []] = [systems, tests].map((labels) => [
    ...groupBy(measured, (row) => labels.nameAt(row)),
  ]);
  const most = Math.max(...bySystem.map(([, own]) => own.length));
  const few = bySystem
    .filter(([, own]) => own.length < Math.max(MIN_PER_SIDE, most * MIN_COVERAGE))
    .map(([name]) => name);
  const hidden = bySystem.length - few.length >= MIN_PER_SIDE ? few : [];
  const [systemCount, testCount] = [namesIn(systems, rows).length, namesIn(tests, rows).length];
  const common = byTest.filter(([, own]) => own.length === systemCount).length;
  const missing =
    common === testCount ? undefined : common * 2 >= testCount && common >= MIN_PER_SIDE ? 'common' : 'skip';
  const hide = missing === 'skip' && hidden.length > 0 ? hidden : undefined;
  const fullest = new Set(
    byTest
      .toSorted(([, a], [, b]) => b.length - a.length)
      .slice(0, MAX_COLUMNS)
      .map(([name]) => name),
  );
  const shown =
    testCount > MAX_COLUMNS
      ? narrowed(
          where,
          tests,
          rows.filter((row) => fullest.has(tests.nameAt(row))),
        )
      : where;

  const [x, over, y] = [systems.column.name, tests.column.name, main.name];
  const rule = missing === 'common' ? `the ${countOf(common, 'test')} that all have` : 'the tests that each has';
  return {
    rows,
    directions: [],
    figures: [
      figureDraft(
        'ranking',
        `Ranking by ${nounOf(main)}`,
        [
          ['kind', 'ranking'],
          ['x', x],
          ['over', over],
          ['y', y],
          ['pick', pick],
          ['missing', missing],
          ['hide', hide],
        ],
        where,
      ),
      figureDraft(
        'matrix',
        `${labelOf(main)} on ${shown === where ? 'each test' : 'the most widely run tests'}`,
        [
          ['kind', 'matrix'],
          ['x', x],
          ['series', over],
          ['y', y],
          ['pick', pick],
        ],
        shown,
      ),
    ],
    remarks: [
      ...(hasVariants ? ['Variants of a system, with brackets after its name, ran few tests and are left out.'] : []),
      ...(pick ? ['A few tests have several results of one system. The figures take the best, and name it.'] : []),
      ...(missing
        ? [`Some results are missing, so the ranking rests on ${rule}. "missing" chooses another rule.`]
        : []),
      ...(hide ? [`It hides those that ran very few of the tests: ${listOf(hide, 4)}.`] : []),
      ...(shown === where ? [] : [`The matrix shows ${MAX_COLUMNS} of the ${testCount} tests.`]),
    ],
  };
}

/** A ranking and a matrix for each part of a suite. */
export function suiteShape(suite: Suite, main: Column): Shape {
  const { systems, tests, parts, isGuessed } = suite;
  const shapes = parts.map((part) => partShape(suite, part, main));
  const guess = `No name says so, but ${systems.column.name} is taken for the systems and ${tests.column.name} for the tests.`;
  return {
    figures: shapes.flatMap(({ figures }) => figures),
    rows: shapes.flatMap(({ rows }) => rows),
    remarks: [...(isGuessed ? [guess] : []), ...new Set(shapes.flatMap(({ remarks }) => remarks))],
  };
}
