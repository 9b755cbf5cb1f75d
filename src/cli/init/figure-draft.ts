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

/** A label in the order in which people say it: `p99 latency`, `Median time`. */
export function spokenLabel(label: string, unit: string | null | undefined): string {
  if (unit && converter(unit, 's') && /^(?:mean|median|average)$/i.test(label)) return `${label} time`;
  return label.replace(/^Latency (p[\d.]+)$/, '$1 latency').replace(/^Latency avg$/, 'Average latency');
}

export const labelOf = ({
  name,
  facts,
  unit,
}: Pick<Measure, 'name' | 'facts'> & Partial<Pick<Measure, 'unit'>>): string =>
  spokenLabel(facts?.label ?? readColumnName(name).label, unit);

/** A value of a column. A flag or a number says nothing alone. */
export const settingText = (column: string, value: string): string =>
  isFlag(value) || /^[\d.]+$/.test(value) ? `${column}=${value}` : value;

/** A column's label in mid-sentence. */
export const nounOf = (column: Pick<Column, 'name'>): string => uncapitalize(labelOf(column));

export function figureDraft(
  name: string,
  plainTitle: string,
  keys: Key[],
  where: ReadonlyMap<string, string[]>,
): FigureDraft {
  const part = [...where]
    .flatMap(([column, [only, another]]) => (only && another === undefined ? settingText(column, only) : []))
    .join(', ');
  const filter = new Map([...where].map(([column, names]) => [column, oneOrList(names)]));
  const all: Key[] = [
    ['title', shorten(part ? `${plainTitle}: ${part}` : plainTitle, 100)],
    ...keys,
    ['where', where.size > 0 ? filter : undefined],
  ];
  return {
    name: `${name} ${part}`,
    plainTitle,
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
