import type { ChartDataset, ChartOptions } from 'chart.js';
import { significant } from '../../base/format.ts';
import { countOf, shorten } from '../../base/text.ts';
import type { Datum } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { isOffScale, OFF_SCALE } from '../scale.ts';

export type ChartType = 'bar' | 'line';
export type CanvasDatum = number | null | { x: number; y: number | null };
export type Dataset = ChartDataset<ChartType, CanvasDatum[]>;

export interface Tip {
  title: string;
  /** The value first. */
  lines: string[];
  datum: Datum | null;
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
  /** The datum behind each of Chart.js', by dataset. */
  data: (Datum | undefined)[][];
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

export const cssColour = (colour: number, theme: Theme): string =>
  theme.palette[colour % theme.palette.length] ?? theme.text;

export function tipOf(datum: Datum | undefined, series: string | null | undefined, scale: string): Tip | null {
  if (!datum) return null;
  const rounds = datum.rounds.map((round) => significant(round, 6)).join(', ');
  const value = datum.value === null ? datum.text : (datum.exact ?? datum.text);
  const lines = [
    datum.note === null ? value : `${value} (${datum.note})`,
    isOffScale(datum.value, scale) && OFF_SCALE,
    datum.spread && datum.spread.low !== datum.spread.high && `${datum.spread.name ?? 'range'} ${datum.spread.text}`,
    datum.range !== undefined && `range ${datum.range}`,
    Boolean(datum.n) && countOf(datum.n ?? 0, 'round') + (datum.rounds.length > 1 ? `: ${rounds}` : ''),
  ];
  const title = series ? `${series}, ${datum.label}` : datum.label;
  return { title, lines: lines.filter((line) => typeof line === 'string'), datum };
}
