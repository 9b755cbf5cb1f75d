import type { Direction } from '../base/units.ts';
import type { Emphasis, Mark } from './marks/mark.ts';

// One description of a chart, as plain JSON. `svg/` draws it at build time and `chartjs.ts` in the browser.
// Values are in the unit shown, and every text is ready to print: a drawer only formats its own ticks.

export interface Axis {
  /** With its unit, as in `Avg latency (ms)`. */
  title: string;
  scale: 'linear' | 'log';
  /** The values' unit, on a log axis too long for one unit to suit it. Each tick then names its own: `1 µs`, `1 ms`. */
  unit?: string;
}

export interface Spread {
  low: number;
  high: number;
  /** As in `67095.7–76380.6`. */
  text: string;
  /** With fewer digits, to stand beside a value such as `~76k`: `67.1k–76.4k`. */
  brief?: string;
  /** What a tooltip calls it, where that is not `range`: `95% interval`. */
  name?: string;
}

export interface Datum {
  /** The point's name: a bar's category, or a line's tick. */
  label: string;
  /** Stands for its point. By it a card finds the points that its sentence is about. */
  subject?: string;
  /** The place on a numeric x axis; null where x is a category. */
  x: number | null;
  /** Null leaves a gap, and `text` says why. */
  value: number | null;
  /** The value as printed: `~139k`, `not measured`, `[Proxy]`. */
  text: string;
  /** The value as a table has it, with its unit. */
  exact?: string;
  spread: Spread | null;
  /** The range of the rounds as printed, where `spread` is something else. */
  range?: string;
  /** The single rounds, where they are few enough to draw. */
  rounds: number[];
  /** How many rounds stand behind the value. */
  n: number | null;
  /** A caveat to print beside the value, as in `98% lost`. */
  note: string | null;
  /** A quiet detail to print after the value, where there is room: `28 of 38 tests`. */
  aside?: string;
  /** Picks the colour, where bars of one series each stand for a thing of their own; else the series' applies. */
  colour: number | null;
  /** Else the series' applies. */
  emphasis?: Emphasis;
  /** Off its series' Pareto front: drawn faint, and left out of the line. */
  beaten?: boolean;
}

export interface ChartSeries {
  /** Null for the only series of a chart. */
  name: string | null;
  /** Picks the colour, and with it the marker, the dash and the pattern. Any whole number from 0. */
  colour: number;
  data: Datum[];
  emphasis?: Emphasis;
}

/** A line that is no measurement. */
export interface Curve {
  role: 'fit' | 'extrapolation' | 'ideal';
  /** For the legend. */
  label: string;
  colour: number;
  points: [x: number, y: number][];
}

interface Described {
  title: string;
  /** What the chart shows, for those who cannot see it. */
  description: string;
  /** Short lines under the chart, such as what the whiskers mean. */
  notes: string[];
}

export interface BarChart extends Described {
  kind: 'bar';
  categoryTitle: string;
  /** In order. A series may lack a datum for some. */
  categories: string[];
  value: Axis;
  better: Direction | null;
  series: ChartSeries[];
}

/** What is drawn of a numeric or time axis; null leaves an end to the data. The chart says what lies outside. */
export type Range = [low: number | null, high: number | null];

/** An upright line at an x: a `step` is a lasting change; at a `break` every series' line is cut. */
export interface ChartEvent {
  role: 'step' | 'break';
  x: number;
  /** As in `+12% at 3f2a9c1`. */
  label: string;
  /** Where the label leads, such as to the commit. */
  href?: string;
  /** Colours a step. */
  change?: 'better' | 'worse';
  /** The line that it belongs to, among several. */
  series?: string;
}

export interface XYChart extends Described {
  kind: 'line' | 'scatter';
  x:
    | { title: string; scale: 'category'; categories: string[] }
    // `data`: x was set (1, 2, 4, 8), so the data's labels are the ticks. `auto`: x was measured, so data are labelled.
    | (Axis & { ticks: 'data' | 'auto'; range?: Range; better?: Direction | null })
    // x is in milliseconds since 1970, and is ticked in UTC.
    | { title: string; scale: 'time'; range?: Range }
    // Data's x are percentiles, 50 to 99.99, placed by -log10(1 - x/100) and drawn as bare lines.
    | { title: string; scale: 'tail' };
  value: Axis;
  better: Direction | null;
  series: ChartSeries[];
  curves: Curve[];
  rules: ChartEvent[];
  /** Joins each series' points that are not `beaten`, in the order of x. */
  frontier?: boolean;
}

/** Bars made of parts, such as a typical request and a slow one by segment. */
export interface StackChart extends Described {
  kind: 'stack';
  value: Axis;
  parts: { name: string; colour: number }[];
  bars: {
    label: string;
    /** The total as printed. */
    text: string;
    /** In the order of `parts`. */
    parts: { value: number; text: string }[];
  }[];
}

/** One band of a `BandChart`. */
export interface Band {
  /** Set on the first band of a group. */
  heading?: string;
  label: string;
  /** Its text, note and spread are printed after the marks, and make the tooltip. Only the marks are drawn. */
  datum: Datum;
  /** For the marks that name none. */
  colour: number;
  emphasis?: Emphasis;
  /** The legend item that hides it. */
  series?: string;
  /** Drawn in order. Their x is a value, and their y runs from -1 at the band's foot to 1 at its top. */
  marks: Mark[];
}

/** Any marks over named bands and one value axis, such as box plots. */
export interface BandChart extends Described {
  kind: 'bands';
  categoryTitle: string;
  value: Axis;
  better: Direction | null;
  /** Whether a linear axis must hold zero, as it must under bars. */
  fromZero: boolean;
  /** A band's height in pixels, where its marks need more than a bar's. */
  thickness?: number;
  /** Values to draw an upright line at, such as 1 for a ratio. */
  references?: number[];
  bands: Band[];
}

/** Small multiples. Axis titles and the legend that the panels have in common are printed once. */
export interface PanelChart extends Described {
  kind: 'panels';
  /** Shared panels must give their values in one unit. */
  scales: 'shared' | 'free';
  /** A panel's heading is its chart's `title`; its notes and description are not shown. */
  panels: (BarChart | XYChart | BandChart)[];
}

export interface Timeline {
  title: string;
  href?: string;
  /** Its points, as in `Datum.subject`. */
  subjects?: string[];
  /** The unit of its values, as in `ms`; empty if they have none. */
  unit: string;
  /** The latest value as printed. */
  text: string;
  /** A value for each of the chart's `runs`. Null is a run without one, which the line passes over. */
  series: { name: string | null; colour: number; emphasis?: Emphasis; values: (number | null)[] }[];
  rules: ChartEvent[];
}

/** Hundreds of small time series over the same runs. They take bare numbers, and thin them to what can be seen. */
export interface TimelineChart extends Described {
  kind: 'timelines';
  scales: 'shared' | 'free';
  /** On a `time` axis a run's x is in milliseconds since 1970; on an `ordinal` one it is the run's index. */
  x: 'time' | 'ordinal';
  /** Oldest first. */
  runs: { x: number; label: string }[];
  value: Axis;
  better: Direction | null;
  panels: Timeline[];
}

export type Chart = BarChart | XYChart | StackChart | BandChart | PanelChart | TimelineChart;

/** The charts that Chart.js can draw too. */
export type CanvasChart = BarChart | XYChart | StackChart;

export const isCanvasChart = (chart: Chart): chart is CanvasChart =>
  ['bar', 'line', 'scatter', 'stack'].includes(chart.kind);

type Charts = { [Kind in Chart['kind']]: Kind extends XYChart['kind'] ? XYChart : Extract<Chart, { kind: Kind }> };

/** A function of any chart, from one for each kind. A table that lacks a kind does not compile. */
export function byKind<Result, Rest extends unknown[] = []>(
  table: { [Kind in keyof Charts]: (chart: Charts[Kind], ...rest: Rest) => Result },
): (chart: Chart, ...rest: Rest) => Result {
  const call = <Kind extends keyof Charts>(kind: Kind, chart: Charts[Kind], rest: Rest): Result =>
    table[kind](chart, ...rest);
  return (chart, ...rest) => call(chart.kind, chart, rest);
}
