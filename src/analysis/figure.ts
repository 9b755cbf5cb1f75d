import type { Direction } from '../base/units.ts';
import type { Dataset, Difference, Run } from '../model/dataset.ts';
import type { FigureSpec, Study } from '../model/page.ts';
import type { ScalingFit } from '../stats/scaling.ts';
import type { Caveat } from './data/caveat.ts';
import type { DatasetView } from './data/dataset-view.ts';
import type { Condition, RunView } from './data/run-view.ts';
import type { Layout } from './figures/layout.ts';
import type { Measuring } from './kind.ts';

/** A measured column, with what the dataset or its name says about it. */
export interface Metric {
  name: string;
  label: string;
  /** The unit of its values. */
  unit: string | null;
  /** The unit that the dataset asks to show them in. */
  display: string | null;
  better: Direction | null;
  /** Where the name could mean either direction and the dataset does not say: the one that its unit usually has. */
  doubtedDirection?: Direction;
  decimals: number | null;
  /** Whether it is a mean of ratios, which prose gives a digit more: 3.14 and 2.9 are not both "about 3". */
  isIndex?: boolean;
}

export interface Interval {
  low: number;
  high: number;
}

/** One metric of one scenario, over its rounds. */
export interface Sample {
  /** The median; null when not measured. */
  value: number | null;
  /** How many rounds stand behind it; null for a summary with a range that does not say. */
  n: number | null;
  range: Interval | null;
  /** The 95% interval of the median, from six rounds up. */
  interval: Interval | null;
  /** The rounds' values in file order; empty for a summary row. */
  rounds: number[];
  /** What stands in for the value: a bracketed word as typed, or the reason of a failure, as in `[failed: timeout]`. */
  placeholder: string | null;
  /** What is wrong with its rounds. A value that is computed from samples carries theirs. */
  caveats: readonly Caveat[];
  /** Where it sums up several tests, its value on each; NaN where it has none. Two such are compared test by test. */
  byTest?: Float64Array;
}

/** A cell of a frame: a key (`x`, `series`, `facet`), a sample, and the rows that it came from. */
export interface Point {
  /** Its name within its series. */
  x: string;
  series: string | null;
  facet: string | null;
  /** Other names that props may give it, in any case. */
  aliases?: string[];
  /** Its x in a sentence, as in `4 threads`. */
  xTitle: string;
  /** The same with its series and its facet, as in `tree at 4 threads`. */
  title: string;
  /** Only results compete. A total is what they are parts of, and an aside is merely shown with them. */
  role: 'result' | 'total' | 'aside';
  /** Its place on a numeric or time x axis. */
  position: number | null;
  /** The value of the dataset's key, if it has one. */
  scenario: string | null;
  view: RunView;
  /** Its rounds, as rows of the run's table. */
  rows: number[];
  /** Finds the same rows in another run. */
  identity: Condition[];
  metric: Metric;
  sample: Sample;
  /** How many requests or tests stand behind it, where its value does not rest on rounds. */
  count?: number | undefined;
  /** The share of its requests that were lost, where the dataset counts them. */
  loss: number | null;
  /** Where it is the best of several scenarios: the settings that name the one taken, and how many there were. */
  picked?: { settings: { column: string; name: string }[]; title: string; among: number };
  /** Whether another point of its series is at least as good in both measures, and better in one. */
  isBeaten?: boolean;
}

export interface Series<P extends Point = Point> {
  name: string | null;
  label: string | null;
  facet: string | null;
  points: P[];
  /** The points past the figure's `top`. They are not shown, but can be quoted and count in claims. */
  omitted: P[];
}

/** The cells of one panel, by series. Transforms map a frame to a frame. */
export interface Frame<P extends Point = Point> {
  /** The names of the points that are shown, in order. */
  categories: string[];
  series: Series<P>[];
}

/** A point's value of one metric. */
export interface Reading {
  point: Point;
  /** The point's title, with where it was read if that can vary, as in `device at p99`. */
  title: string;
  metric: Metric;
  sample: Sample;
  /** Whether it is a percentile with too few samples beyond it. */
  isThin: boolean;
}

export type Noise = 'clear' | 'unclear' | 'unknown';

export interface NoiseFinding {
  noise: Noise;
  /** What decided: a Mann-Whitney test of rounds, a Wilcoxon test of paired tests, the rounds' spread, or nothing. */
  basis: 'test' | 'paired' | 'range' | 'none';
  p: number | null;
  /** For a paired test: how many tests both sides have, and on how many the first is the lower or the higher. */
  pairs?: { count: number; lower: number; higher: number };
}

export interface Comparison extends NoiseFinding {
  of: Reading;
  to: Reading;
  /** of / to; null where either is missing, `to` is zero, or their signs differ. */
  ratio: number | null;
}

export interface ScalingStep {
  point: Point;
  /** Against perfectly linear scaling from the first point. */
  efficiency: number;
  /** Against the point before; null for the first. */
  gain: number | null;
}

export interface Scaling {
  series: Series;
  model: 'usl' | 'amdahl';
  /** Whether the values are times, whose reciprocals the law was fitted to. */
  isTime: boolean;
  fit: ScalingFit | null;
  /** Why it predicts nothing. With `far-peak`, the curve and the serial fraction still describe the data. */
  doubt: 'too-few-points' | 'poor-fit' | 'far-peak' | null;
  steps: ScalingStep[];
}

/** A series against the baseline series, over the points that both have. */
export interface Overall {
  series: Series;
  baseline: Series;
  /** The geometric mean of the ratios; null if no point has one. */
  ratio: number | null;
  used: Comparison[];
  leftOut: string[];
}

/** `Keys`, `P` and `Details` are what its kind adds to the keys, to the points and to the figure. */
export interface Figure<Keys = unknown, P extends Point = Point, Details = unknown> extends Frame<P> {
  spec: FigureSpec & Keys;
  study: Pick<Study, 'id' | 'route' | 'title'>;
  kind: Measuring;
  title: string;
  dataset: Dataset;
  data: DatasetView;
  layout: Layout;
  runs: Run[];
  /** What the value axis shows. */
  metric: Metric;
  /** The measured x, where `point` names the points. */
  xMetric: Metric | null;
  xTitle: string;
  seriesTitle: string | null;
  points: P[];
  /** With a `facet`, each panel as a figure of its own; else none. */
  panels: Figure<Keys, P, Details>[];
  /** What each point is set against; a baseline has no entry. */
  baselines: Map<Point, Point>;
  comparisons: Comparison[];
  scaling: Scaling[];
  overall: Overall[];
  /** The points on which throughput × latency meets the load generator's window. */
  closedLoop: { points: Point[]; windows: number[] } | null;
  drifts: { point: Point; change: number }[];
  /** What differs between its runs, where it shows several. */
  runDifferences: Difference[];
  /** The entries of its legends that a reader has switched off. */
  switchedOff?: readonly string[];
  /** With a `facet`, the first panel's. */
  details: Details;
}
