import { uncapitalize } from '../../analysis/figures/titles.ts';
import { readColumnName } from '../../base/column-name.ts';
import { shorten } from '../../base/text.ts';
import { converter, type Direction } from '../../base/units.ts';
import type { Column } from '../../tables/table.ts';
import type { YamlValue } from '../store/yaml-edit.ts';
import { isFlag } from './alternatives.ts';
import type { Measure } from './measures.ts';

/** A figure's keys, as they are written in front matter. */
export type FigureKeys = Map<string, YamlValue>;

export type Key = [name: string, value: YamlValue | undefined];

export interface FigureDraft {
  /** What its id is made from. */
  name: string;
  keys: FigureKeys;
  /** Its title without the values of `where`, for when those would pass for typed results. */
  plainTitle: string;
  /** The part of the data that it shows, in words. Empty for the whole. */
  scope: string;
  /** What it measures, where the rows say that and not the column's name. */
  metric?: string | undefined;
}

/** Figures that show a table, or a part of it. */
export interface Shape {
  figures: FigureDraft[];
  /** The first row of each scenario that they show. */
  rows: number[];
  /** The directions that they need, and that no name gives. */
  directions?: [column: string, better: Direction][];
  /** Choices that the author should know of. */
  remarks?: string[];
}

export const oneOrList = (names: string[]): YamlValue => (names.length === 1 ? (names[0] ?? '') : names);

export const isPlural = (label: string): boolean =>
  /^(?:\p{Ll}+ )?\p{Ll}{3,}(?:[^\Wsui]|sse)s(?: per |$)/u.test(uncapitalize(label));

/** A label in the order in which people say it: `p99 latency`, `Median time`. */
export function spokenLabel(label: string, unit: string | null | undefined): string {
  if (unit && converter(unit, 's') && /^(?:mean|median|average)$/i.test(label)) return `${label} time`;
  if (unit === '/s' && isPlural(label)) return `${label} per second`;
  return label.replace(/^Latency (p[\d.]+)$/, '$1 latency').replace(/^Latency avg$/, 'Average latency');
}

export const labelOf = ({
  name,
  facts,
  unit,
}: Pick<Measure, 'name' | 'facts'> & Partial<Pick<Measure, 'unit'>>): string =>
  spokenLabel(facts?.label ?? readColumnName(name).label, unit);

/** A value of a column. A flag or a number says nothing alone. */
const settingText = (column: string, value: string): string =>
  isFlag(value) || /^[\d.]+$/.test(value) ? `${column}=${value}` : value;

/** A column's label in mid-sentence. */
export const nounOf = (column: Pick<Column, 'name'>): string => uncapitalize(labelOf(column));

/** The title names the values of `where`, but for the columns that are `implied` by the measure. */
export function figureDraft(
  name: string,
  plainTitle: string,
  keys: Key[],
  where: ReadonlyMap<string, string[]>,
  implied: readonly string[] = [],
): FigureDraft {
  const part = [...where]
    .filter(([column]) => !implied.includes(column))
    .flatMap(([column, [only, another]]) => (only && another === undefined ? settingText(column, only) : []))
    .join(', ');
  const filter = new Map([...where].map(([column, names]) => [column, oneOrList(names)]));
  const all: Key[] = [
    ['title', shorten(part ? `${plainTitle}: ${part}` : plainTitle, 100)],
    ...keys,
    ['where', where.size > 0 ? filter : undefined],
  ];
  return {
    // A class or a file in front of a benchmark's name would fill the id.
    name: `${name} ${part.replace(/\b\p{Lu}\w*\.(?=\p{L})|\S+::/gu, '')}`,
    plainTitle,
    scope: part,
    keys: new Map(all.filter((key): key is [string, YamlValue] => key[1] !== undefined)),
  };
}

/** `log`, if the values at `rows` are positive and the largest is at least `factor` times the smallest. */
export function scaleFor(
  { values }: Pick<Column, 'values'>,
  rows: readonly number[],
  factor: number,
): 'log' | undefined {
  const sorted = Float64Array.from(rows, (row) => values[row] ?? Number.NaN)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const [least = 0, most = 0] = [sorted[0], sorted.at(-1)];
  return least > 0 && most >= least * factor ? 'log' : undefined;
}
