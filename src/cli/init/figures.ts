import { readColumnName } from '../../base/column-name.ts';
import { listOf, shorten } from '../../base/text.ts';
import { converter, type Direction } from '../../base/units.ts';
import { isPlainTable } from '../../importers/imported.ts';
import { freeName } from '../../importers/names.ts';
import type { Column } from '../../tables/table.ts';
import type { YamlValue } from '../store/yaml-edit.ts';
import type { Roles } from './columns.ts';
import { directionOfColumn, isSpread, measuredWord, namesTests } from './measures.ts';
import { plainName } from './plain-name.ts';
import type { Found } from './read-results.ts';
import { isOrdered, type View, viewsOf, withoutX } from './views.ts';

/** A figure's keys, as they are written in front matter. */
export type FigureDraft = Map<string, YamlValue>;

export interface Picked {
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
const FEWEST_REQUESTS = 100;
const FEWEST_FOR_LINE = 3;

const oneOrList = (names: string[]): YamlValue => (names.length === 1 ? (names[0] ?? '') : names);
const labelOf = ({ name }: Column): string => readColumnName(name).label;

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
function latencyKeys(times: Column[]): [Column, [string, YamlValue][]][] {
  const seconds = times.map((column) => secondsOf(column) ?? column.values);
  const sums = seconds.map((values) => values.reduce((sum, value) => sum + (value || 0), 0));
  const at = sums.indexOf(Math.max(...sums));
  const [total, parts] = [times[at], seconds.filter((_, index) => index !== at)];
  const holdsParts =
    parts.length > 1 &&
    seconds[at]?.every((whole, row) => !(parts.reduce((sum, part) => sum + (part[row] || 0), 0) > whole * 1.05));
  const figure = (column: Column, ...keys: [string, YamlValue][]): [Column, [string, YamlValue][]] => [
    column,
    [['kind', 'latency'], ...keys, ['total', column.name]],
  ];
  if (!total || !holdsParts) return times.slice(0, MAX_MEASURES).map((column) => figure(column));
  return [figure(total, ['segments', times.filter((column) => column !== total).map(({ name }) => name)])];
}

function axisKeys({ x, series, rows }: View, measures: Column[]): [string, YamlValue][] {
  const [only] = x;
  const isLine =
    x.length === 1 && only && isOrdered(only) && new Set(rows.map((row) => only.codes[row])).size >= FEWEST_FOR_LINE;
  const keys: [string, YamlValue | undefined][] = [
    ['kind', isLine ? 'line' : undefined],
    ['x', oneOrList(x.map(({ column }) => column.name))],
    ['series', series?.column.name],
    ['y', oneOrList(measures.map(({ name }) => name))],
  ];
  return keys.filter((pair): pair is [string, YamlValue] => pair[1] !== undefined);
}

/** The columns that hold one duration a request, if that is what the rows are. */
export function requestTimes({ measures, rows, rowCount }: Roles, scenarios: number): Column[] {
  if (rows === 'requests') return measures.slice(0, 1);
  if (rows !== undefined || rowCount < FEWEST_REQUESTS * scenarios) return [];
  return measures.filter((column) =>
    column.unit === null ? /latency|elapsed/.test(measuredWord(column) ?? '') : converter(column.unit, 's') !== null,
  );
}

/** A few figures that show the table's main measures, with no two scenarios on one point. */
export function pickFigures(results: Found, better: Direction | undefined): Picked {
  const { roles } = results;
  const isPlain = isPlainTable(results);
  const { views: found, scenarios } = viewsOf(roles);
  const times = requestTimes(roles, scenarios);
  const all = times.length > 0 ? found.flatMap(withoutX) : found;
  const isIn = (view: View, column: Column): boolean =>
    all.length === 1 || view.rows.some((row) => !Number.isNaN(column.values[row]));
  const measured = all.filter((view) => roles.measures.some((column) => isIn(view, column)));
  const views = (measured.length > 0 ? measured : all).slice(0, MAX_VIEWS);
  const figures = new Map<string, FigureDraft>();
  const add = ({ where }: View, columns: Column[], keys: [string, YamlValue][]): void => {
    const part = [...where.values()].flatMap((names) => (names.length === 1 ? names : []));
    const title = [listOf(columns.map(labelOf), 3), ...(part.length > 0 ? [part.join(', ')] : [])].join(': ');
    const filter = new Map([...where].map(([name, names]) => [name, oneOrList(names)]));
    const draft: FigureDraft = new Map([['title', shorten(title, 100)], ...keys]);
    if (where.size > 0) draft.set('where', filter);
    figures.set(freeName(plainName(title) ?? 'figure', figures.keys()), draft);
  };

  const main = roles.measures.filter((column, index) => index === 0 || !isSpread(column));
  for (const view of views) {
    const [only] = view.x;
    if (times.length > 0 && view.x.length <= 1 && !view.series && view.rows.length <= MAX_WIDE) {
      const series: [string, YamlValue][] = only && view.rows.length > 1 ? [['series', only.column.name]] : [];
      for (const [column, keys] of latencyKeys(times)) add(view, [column], [...keys, ...series]);
    } else if (isPlain && !view.series && isWide(main, view) && view.rows.length * main.length <= 400) {
      add(view, main, axisKeys(view, main));
    } else {
      const [first = main[0], ...others] = main.filter((column) => isIn(view, column));
      const further =
        views.length > 1 ? [] : others.filter((column) => main.length <= MAX_MEASURES || directionOfColumn(column));
      for (const column of [first ?? [], further].flat().slice(0, MAX_MEASURES))
        add(view, [column], axisKeys(view, [column]));
    }
  }
  return {
    figures,
    scenarios,
    shown: views.reduce((count, { rows }) => count + rows.length, 0),
    directions: new Map(better && main[0] ? [[main[0].name, better]] : []),
    remarks: [],
  };
}
