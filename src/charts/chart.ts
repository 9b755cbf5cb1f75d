import type { Direction } from '../base/units.ts';

// One description of a chart, as plain JSON. `svg/` draws it at build time and `chartjs.ts` in the browser.
// Values are in the unit shown, and every text is ready to print: a drawer only formats its own ticks.

export interface Axis {
  /** With its unit, as in `Avg latency (ms)`. */
  title: string;
  scale: 'linear' | 'log';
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

export interface Mark {
  /** The point's name: a bar's category, or a line's tick. */
  label: string;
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
  /** Picks the colour, where bars of one series each stand for a thing of their own; else the series' applies. */
  tone: number | null;
}

export interface ChartSeries {
  /** Null for the only series of a chart. */
  name: string | null;
  /** Picks the colour, and with it the marker, the dash and the pattern. Any whole number from 0. */
  tone: number;
  marks: Mark[];
}

/** A line that is no measurement. */
export interface Curve {
  role: 'fit' | 'extrapolation' | 'ideal';
  /** For the legend. */
  label: string;
  tone: number;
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
  /** In order. A series may lack a mark for some. */
  categories: string[];
  value: Axis;
  better: Direction | null;
  series: ChartSeries[];
}

export interface XYChart extends Described {
  kind: 'line' | 'scatter';
  x:
    | { title: string; scale: 'category'; categories: string[] }
    // `marks`: x was set (1, 2, 4, 8), so the marks' labels are the ticks. `auto`: x was measured, so marks are labelled.
    | (Axis & { ticks: 'marks' | 'auto' })
    // Marks' x are percentiles, 50 to 99.99, placed by -log10(1 - x/100) and drawn as bare lines.
    | { title: string; scale: 'tail' };
  value: Axis;
  better: Direction | null;
  series: ChartSeries[];
  curves: Curve[];
  /** Upright lines at an x: a `step` is a lasting change; at a `break` every series' line is cut. */
  rules: { role: 'step' | 'break'; x: number; label: string }[];
}

/** Bars made of parts, such as a typical request and a slow one by segment. */
export interface StackChart extends Described {
  kind: 'stack';
  value: Axis;
  parts: { name: string; tone: number }[];
  bars: {
    label: string;
    /** The total as printed. */
    text: string;
    /** In the order of `parts`. */
    parts: { value: number; text: string }[];
  }[];
}

export type Chart = BarChart | XYChart | StackChart;
