import type { ChartDataset, ChartOptions } from 'chart.js';
import { shorten } from '../../base/text.ts';
import type { Datum } from '../chart.ts';
import type { Paint } from '../marks/mark.ts';
import type { Theme } from '../palette.ts';
import type { Tip } from '../tips.ts';

export type ChartType = 'bar' | 'line';
export type CanvasDatum = number | null | { x: number; y: number | null };
export type Dataset = ChartDataset<ChartType, CanvasDatum[]>;

/** What differs between the kinds of chart. */
export interface Parts {
  type: ChartType;
  labels: string[];
  /** The labels as they read with no axis title beside them, where bars are named above. */
  rowNames: string[];
  /** Set where points are known by their labels, since no tick names them. */
  nameOf?(label: string): string;
  datasets: Dataset[];
  scales: NonNullable<ChartOptions<ChartType>['scales']>;
  /** The datum behind each of Chart.js', by dataset. */
  data: (Datum | undefined)[][];
  /** The colour of each dataset. */
  paints: Paint[];
  /** A value as the value axis takes it. */
  onAxis(value: number): number;
  rules: (Paint & { x: number; label: string; dash: number[] })[];
  tip(dataset: number, index: number): Tip | null;
}

const LANE = 24;
const ROW_GAP = 20;
/** The least height of a row of so many bars, with room for its name above them. */
export const rowHeight = (lanes: number): number => lanes * LANE + ROW_GAP;
/** The share of such a row that its bars take. */
export const barShare = (lanes: number): number => (lanes * LANE) / rowHeight(lanes);

/** Canvas text neither wraps nor clips. */
export const brief = (text: string): string => shorten(text, 48);

export function cssColour({ colour, emphasis, ink, faint }: Paint, theme: Theme): string {
  const named = { ...theme, quiet: theme.muted, muted: theme.grey };
  const name = ink ?? emphasis ?? (colour === undefined ? 'quiet' : null);
  const solid = name ? named[name] : (theme.palette[(colour ?? 0) % theme.palette.length] ?? theme.text);
  return faint ? `color-mix(in srgb, ${solid} 35%, transparent)` : solid;
}
