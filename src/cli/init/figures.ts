import { readColumnName } from '../../base/column-name.ts';
import { listOf, quote } from '../../base/text.ts';
import { converter, type Direction } from '../../base/units.ts';
import { isPlainTable } from '../../importers/imported.ts';
import { freeName } from '../../importers/names.ts';
import type { Column } from '../../tables/table.ts';
import type { Roles } from './columns.ts';
import {
  type FigureDraft,
  figureDraft,
  type Key,
  labelOf,
  nounOf,
  oneOrList,
  type Shape,
  scaleFor,
  spokenLabel,
} from './figure-draft.ts';
import {
  directionOfColumn,
  isRelative,
  isSpread,
  likelyDirection,
  type Measure,
  measuredWord,
  namesSystems,
  namesTests,
} from './measures.ts';
import { plainName } from './plain-name.ts';
import type { Found } from './read-results.ts';
import { suiteOf, suiteShape } from './suite.ts';
import { tradeOffOf } from './trade-off.ts';
import { isOrdered, namesIn, scenariosOf, type View, viewsOf, withoutX } from './views.ts';

export interface Picked {
  /** By id. */
  figures: Map<string, FigureDraft>;
  scenarios: number;
  /** How many of the scenarios the figures show. */
  shown: number;
  /** The directions that the figures need, and that no name gives. */
  directions: Map<string, Direction>;
  /** Choices that the author should know of. */
  remarks: string[];
}

const MAX_VIEWS = 6;
const MAX_MEASURES = 3;
const MAX_WIDE = 8;
/** A p99 means nothing with fewer requests, and few people run this many rounds. */
const MIN_REQUESTS = 100;
const MIN_FOR_LINE = 3;
const MIN_TO_SORT = 4;
const TITLE_ENDINGS = new Map<Roles['rows'], string>([
  ['histogram', ' by percentile'],
  ['intervals', ' over time'],
]);

/** Whether the columns hold one measure of several things, as in `flat_ms, tree_ms`, and not as in `fps, watts`. */
function isWide([first, ...others]: Column[], { x }: View): boolean {
  if (!first || others.length === 0 || others.length >= MAX_WIDE) return false;
  if (others.some(({ unit }) => unit !== first.unit)) return false;
  if (first.unit !== null) return true;
  // With no unit and no word to go by, the rows must be tests or sizes, so that the columns are what ran them.
  const areTests = x.every((labels) => isOrdered(labels) || namesTests(labels.column));
  return (
    others.every((column) => measuredWord(column) === measuredWord(first)) &&
    (measuredWord(first) !== undefined || areTests)
  );
}

function secondsOf({ unit, values }: Column): Float64Array | null {
  const convert = unit === null ? null : converter(unit, 's');
  return convert && values.map(convert);
}

/** The keys of latency figures, one row being one request. Columns that add up to another are its segments. */
function latencyKeys(times: Column[]): [Column, Key[]][] {
  const seconds = times.map((column) => secondsOf(column) ?? column.values);
  const sums = seconds.map((values) => values.reduce((sum, value) => sum + (value || 0), 0));
  const at = sums.indexOf(Math.max(...sums));
  const [total, parts] = [times[at], seconds.filter((_, index) => index !== at)];
  const holdsParts =
    parts.length > 1 &&
    seconds[at]?.every((whole, row) => !(parts.reduce((sum, part) => sum + (part[row] || 0), 0) > whole * 1.05));
  const figure = (column: Column, ...keys: Key[]): [Column, Key[]] => [
    column,
    [['kind', 'latency'], ...keys, ['total', column.name]],
  ];
  if (!total || !holdsParts) return times.slice(0, MAX_MEASURES).map((column) => figure(column));
  return [figure(total, ['segments', times.filter((column) => column !== total).map(({ name }) => name)])];
}

function axisKeys({ x, series, rows }: View, measures: Column[]): Key[] {
  const [only] = x.length === 1 ? x : [];
  const [y] = measures.length === 1 ? measures : [];
  const count = only ? namesIn(only, rows).length : 0;
  const isLine = only && isOrdered(only) && count >= MIN_FOR_LINE;
  const isRace = only && y && !series && !isOrdered(only) && namesSystems(only.column) && count >= MIN_TO_SORT;
  return [
    ['kind', isLine ? 'line' : undefined],
    ['x', oneOrList(x.map(({ column }) => column.name))],
    ['series', series?.column.name],
    ['y', oneOrList(measures.map(({ name }) => name))],
    ['scale', isLine && y?.values.every((value) => !(value <= 0)) ? scaleFor(y, rows, 100) : undefined],
    ['sort', isRace && directionOfColumn(y) ? 'best' : undefined],
  ];
}

/** The columns that hold one duration a request, if that is what the rows are. */
export function requestTimes({ measures, rows, rowCount }: Roles, scenarios: number): Column[] {
  if (rows === 'requests' || rows === 'histogram') return measures.slice(0, 1);
  if (rows !== undefined || rowCount < MIN_REQUESTS * scenarios) return [];
  return measures.filter((column) =>
    column.unit === null ? /latency|elapsed/.test(measuredWord(column) ?? '') : converter(column.unit, 's') !== null,
  );
}

/** The values have no unit of their own, so the title keeps the one in the metric's name. */
function metricTitle(name: string): string {
  const { label, unit } = readColumnName(name);
  return unit === null || unit === label || unit === '/s' ? spokenLabel(label, unit) : `${label} (${unit})`;
}

/** Bars, lines and latency figures of the main measures, with no two scenarios on one point. */
function plainShape(roles: Roles, scenarios: number[], isPlain: boolean): Shape {
  const times = requestTimes(roles, scenarios.length);
  const found = viewsOf(roles, scenarios);
  const all = times.length > 0 ? found.flatMap(withoutX) : found;
  const isIn = (view: View, column: Column): boolean =>
    all.length === 1 || view.rows.some((row) => !Number.isNaN(column.values[row]));
  const measured = all.filter((view) => roles.measures.some((column) => isIn(view, column)));
  const views = (measured.length > 0 ? measured : all).slice(0, MAX_VIEWS);
  const figures: FigureDraft[] = [];
  const add = ({ where, x, series, rows }: View, columns: Column[], keys: Key[]): void => {
    const [metric] = where.get(roles.metrics ?? '') ?? [];
    const [first] = columns;
    const isNamedByRows =
      metric !== undefined && columns.length === 1 && /^(?:values?|results?|score)$/i.test(first?.name ?? '');
    const measures = isNamedByRows
      ? metricTitle(metric)
      : listOf(
          columns.map((column, at) => (at === 0 ? labelOf(column) : nounOf(column))),
          3,
        );
    // JMH's mode goes without saying where no other mode gives this measure.
    const implied = roles.parameters.filter(({ column, codes }) => {
      if (column.name === roles.metrics) return isNamedByRows;
      const own = codes[rows[0] ?? 0];
      return (
        column.name === roles.showing?.apart &&
        first?.values.every((value, row) => Number.isNaN(value) || codes[row] === own)
      );
    });
    const axes = [...x, ...(series ? [series] : [])].filter(
      ({ column }) => column !== roles.key?.column && !/^name$/i.test(column.name),
    );
    const by =
      axes.length > 0 && rows.length > 1
        ? ` by ${listOf(
            axes.map(({ column }) => nounOf(column)),
            3,
          )}`
        : '';
    const ending = TITLE_ENDINGS.get(roles.rows);
    const names = implied.map(({ column }) => column.name);
    const draft = figureDraft(measures + (ending ?? ''), measures + (ending ?? by), keys, where, names);
    figures.push({
      ...draft,
      metric: isNamedByRows ? labelOf({ name: metric, unit: readColumnName(metric).unit }) : undefined,
    });
  };

  const varies = ({ values }: Column): boolean =>
    scenarios.length === 1 || values.some((value) => value !== values[0] && !Number.isNaN(value));
  const main = roles.measures.filter((column, index) => index === 0 || (!isSpread(column) && varies(column)));
  const absolute = main.filter((column) => !isRelative(column));
  for (const view of views) {
    const [only] = view.x;
    if (
      times.length > 0 &&
      view.x.length <= 1 &&
      !view.series &&
      (view.rows.length <= MAX_WIDE || roles.rows === 'histogram')
    ) {
      const series: Key[] = only && view.rows.length > 1 ? [['series', only.column.name]] : [];
      for (const [column, keys] of latencyKeys(times)) add(view, [column], [...keys, ...series]);
    } else if (isPlain && !view.series && isWide(absolute, view) && view.rows.length * absolute.length <= 400) {
      add(view, absolute, axisKeys(view, absolute));
    } else {
      const [first = main[0], ...others] = main.filter((column) => isIn(view, column));
      const further =
        views.length > 1 ? [] : others.filter((column) => main.length <= MAX_MEASURES || directionOfColumn(column));
      for (const column of [first ?? [], further].flat().slice(0, MAX_MEASURES))
        add(view, [column], axisKeys(view, [column]));
    }
  }
  return { figures, rows: views.flatMap(({ rows }) => rows) };
}

/** The figures that fit the table's shape, the headline first. */
function shapesOf(roles: Roles, scenarios: number[], isPlain: boolean): Shape[] {
  const [main] = roles.measures;
  const plain = (): Shape => plainShape(roles, scenarios, isPlain);
  if (!main || requestTimes(roles, scenarios.length).length > 0) return [plain()];
  if (roles.rows === 'intervals' || roles.showing?.total) return [plain()];
  const front = tradeOffOf(roles, scenarios);
  const suite = suiteOf(roles, scenarios);
  if (front?.isLoadSweep) return [plain(), front];
  // A front of one system has no winner, so the claim comes from the figures after it.
  if (front) return front.figures[0]?.keys.has('series') ? [front] : [front, plain()];
  if (suite && directionOfColumn(main)) return [suiteShape(suite, main)];
  const hint = `These could be ranked, but nothing says which way ${quote(main.name)} is better. Add --better lower or --better higher.`;
  return [{ ...plain(), remarks: suite ? [hint] : [] }];
}

/** A few figures for a table. `better` is the direction of its main measure, where the author gives one. */
export function pickFigures(found: Found, better: Direction | undefined): Picked {
  const [first, ...others] = found.roles.measures;
  const direction = better ?? (first && likelyDirection(first));
  const main: Measure | undefined =
    first && direction ? { ...first, facts: { ...first.facts, better: direction } } : first;
  const roles = { ...found.roles, measures: main ? [main, ...others] : [] };
  const scenarios = scenariosOf(roles);
  const shapes = shapesOf(roles, scenarios, isPlainTable(found));

  const figures = new Map<string, FigureDraft>();
  for (const figure of shapes.flatMap((shape) => shape.figures)) {
    figures.set(freeName(plainName(figure.name) ?? 'figure', figures.keys()), figure);
  }
  const needed = [
    ...shapes.flatMap((shape) => shape.directions ?? []),
    ...(main && direction ? [[main.name, direction] as const] : []),
  ];
  const isKnown = (name: string, way: Direction): boolean =>
    found.roles.measures.some((column) => column.name === name && directionOfColumn(column) === way);
  const directions = new Map(needed.filter(([name, way]) => !isKnown(name, way)));
  const guessed = [...directions]
    .filter(([name]) => !better || name !== main?.name)
    .map(([name, way]) => `${way} for ${quote(name)}`);
  return {
    figures,
    scenarios: scenarios.length,
    shown: new Set(shapes.flatMap(({ rows }) => rows)).size,
    directions,
    remarks: [
      ...shapes.flatMap(({ remarks = [] }) => remarks),
      ...(guessed.length > 0 ? [`Going by the names, better is ${listOf(guessed)}.`] : []),
    ],
  };
}
