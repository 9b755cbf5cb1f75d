import type { ChartDataset, ChartOptions } from 'chart.js';
import { significant } from '../../base/format.ts';
import { countOf, shorten } from '../../base/text.ts';
import type { Mark } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { isOffScale, OFF_SCALE } from '../scale.ts';

export type ChartType = 'bar' | 'line';
export type Datum = number | null | { x: number; y: number | null };
export type Dataset = ChartDataset<ChartType, Datum[]>;

export interface Tip {
  title: string;
  /** The value first. */
  lines: string[];
  mark: Mark | null;
}

/** What differs between the kinds of chart. */
export interface Parts {
  type: ChartType;
  labels: string[];
  /** The labels as they read with no axis title beside them, where bars are named above. */
  rowNames: string[];
  /** Whether points are known by their labels, since no tick names them. */
  namesPoints?: boolean;
  datasets: Dataset[];
  scales: NonNullable<ChartOptions<ChartType>['scales']>;
  /** The mark behind each datum, by dataset. */
  marks: (Mark | undefined)[][];
  /** A value as the value axis takes it. */
  onAxis(value: number): number;
  rules: { x: number; label: string; dash: number[] }[];
  tip(dataset: number, index: number): Tip | null;
}

const LANE = 22;
const ROW_GAP = 20;
/** The least height of a row of so many bars, with room for its name above them. */
export const rowHeight = (lanes: number): number => lanes * LANE + ROW_GAP;
/** The share of such a row that its bars take. */
export const barShare = (lanes: number): number => (lanes * LANE) / rowHeight(lanes);

/** Canvas text neither wraps nor clips. */
export const brief = (text: string): string => shorten(text, 48);

export const colourOf = (tone: number, theme: Theme): string =>
  theme.palette[tone % theme.palette.length] ?? theme.text;

export function tipOf(mark: Mark | undefined, series: string | null | undefined, scale: string): Tip | null {
  if (!mark) return null;
  const rounds = mark.rounds.map((round) => significant(round, 6)).join(', ');
  const value = mark.value === null ? mark.text : (mark.exact ?? mark.text);
  const lines = [
    mark.note === null ? value : `${value} (${mark.note})`,
    isOffScale(mark.value, scale) && OFF_SCALE,
    mark.spread && mark.spread.low !== mark.spread.high && `${mark.spread.name ?? 'range'} ${mark.spread.text}`,
    mark.range !== undefined && `range ${mark.range}`,
    Boolean(mark.n) && countOf(mark.n ?? 0, 'round') + (mark.rounds.length > 1 ? `: ${rounds}` : ''),
  ];
  const title = series ? `${series}, ${mark.label}` : mark.label;
  return { title, lines: lines.filter((line) => typeof line === 'string'), mark };
}
