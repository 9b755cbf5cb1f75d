import { unique } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import { isAmount } from '../../tables/reshape.ts';
import type { Column, Unpivot } from '../../tables/table.ts';
import { areAlternatives } from './alternatives.ts';
import type { Roles } from './columns.ts';
import { hasWord, isRelative, isSpread, measuredWord, namesSystems, namesTests } from './measures.ts';
import { MIN_PER_SIDE, MIN_RESULTS } from './suite.ts';
import { isOrdered } from './views.ts';

// A suite with a column for each system, or for each test.

export interface WideSuite {
  unpivot: Unpivot;
  /** The columns that become rows. */
  headers: string[];
  /** Whether they are the steps of a sweep. */
  isSweep: boolean;
  /** What readers see of each header: `flat` of `flat_ms`. */
  labels: Map<string, string>;
}

/** Such columns are parts or statistics of one result. */
const namesPart = hasWord('total sum user sys system real wall self');
const BOUNDARY = /(?<=[^\s_-])(?=[\s_-])|(?<=[\s_-])(?=[^\s_-])/;
const trimmed = (pieces: string[]): string => pieces.join('').replace(/^[\s_-]+|[\s_-]+$/g, '');

/** The words that all names start and end with, and what is left of each. */
function sharedWords(names: string[]): { start: string[]; end: string[]; own: string[] } {
  const all = names.map((name) => name.split(BOUNDARY));
  const [start, end]: [string[], string[]] = [[], []];
  const isShared = (at: number): boolean => all.every((own) => own.length > 1 && own.at(at) === all[0]?.at(at));
  while (isShared(-1)) end.unshift(all.map((own) => own.pop())[0] ?? '');
  while (isShared(0)) start.push(all.map((own) => own.shift())[0] ?? '');
  return { start, end, own: all.map(trimmed) };
}

/** `time_ms` for `flat_ms` and `tree_ms`; `qps` for `flat_qps` and `tree_qps`. */
function measureName(shared: string[], { unit }: Column): string {
  const name = trimmed(shared).replace(/[\s_-]{2,}/, (gap) => gap.slice(-1));
  if (measuredWord({ name })) return name;
  const isIn = (base: string): boolean => unit !== null && converter(unit, base) !== null;
  const word = isIn('s') ? 'time' : isIn('B') ? 'size' : isIn('/s') || isIn('B/s') ? 'throughput' : 'value';
  return name ? `${word}${/^[([]/.test(name) ? ' ' : '_'}${name}` : word;
}

/** How to make a plain table long, if its rows and its columns are the two sides of a suite, a sweep, or a list of metrics. */
export function wideSuiteOf(
  { key, parameters, measures, metrics }: Roles,
  columns: readonly Column[],
): WideSuite | null {
  const parts = columns.filter((column) => measures.some(({ name }) => name === column.name) && !isRelative(column));
  const [first, second] = parts;
  const [side, another] = [...(key ? [key] : []), ...parameters].filter(
    ({ names, column }) => names.length > 1 && !(metrics && /^units?$/i.test(column.name)),
  );
  if (!first || !second || !side || another || isOrdered(side)) return null;
  const isSuite =
    Math.min(parts.length, side.names.length) >= MIN_PER_SIDE && parts.length * side.names.length >= MIN_RESULTS;
  const headers = parts.map(({ name }) => name);
  const isTaken = (key: string): boolean =>
    headers.some((name) => ['', '_min', '_max'].some((end) => key === name + end));
  const except = columns.map(({ name }) => name).filter((name) => !isTaken(name));
  const ifFree = (
    names: string,
    values: string,
    labels = new Map<string, string>(),
    isSweep = false,
  ): WideSuite | null =>
    columns.some(({ name }) => [names, values].map(columnKey).includes(columnKey(name)))
      ? null
      : { unpivot: { except, names, values }, headers, labels, isSweep };
  if (headers.every(isAmount)) {
    const unit = first.unit === readColumnName(first.name).unit ? null : first.unit;
    return ifFree(/B$/.test(second.name) ? 'size' : 'n', measureName([], { ...first, unit }), new Map(), true);
  }
  if (!isSuite && !metrics) return null;
  const { start, end, own } = sharedWords(headers);
  const isOneMeasure =
    parts.every(({ unit }) => unit === first.unit) &&
    !own.some((name) => measuredWord({ name }) || isSpread({ name }) || namesPart({ name }));
  if (!isOneMeasure || unique(own).length < own.length) return null;
  const areSystems = metrics !== undefined || namesTests(side.column);
  const areTests =
    !areSystems && (namesSystems(side.column) || !own.every((name) => areAlternatives(name, own[0] ?? '')));
  const labels = headers.flatMap((name, at) => (own[at] === name ? [] : [[name, own[at] ?? name] as const]));
  return ifFree(areTests ? 'test' : 'system', measureName([...start, ...end], first), new Map(labels));
}
