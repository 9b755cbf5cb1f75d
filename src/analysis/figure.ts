import type { Direction } from '../base/units.ts';
import type { Dataset, Difference, Run } from '../model/dataset.ts';
import type { FigureSpec, Study } from '../model/page.ts';
import type { ScalingFit } from '../stats/scaling.ts';
import type { Caveat } from './data/caveat.ts';
import type { DatasetView } from './data/dataset-view.ts';
import type { RunView } from './data/run-view.ts';
import type { Layout } from './figures/layout.ts';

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
}

export interface Point {
  /** Its name within its series. */
  x: string;
  series: string | null;
  /** Its x in a sentence, as in `4 threads`. */
  xTitle: string;
  /** The same with its series, as in `tree at 4 threads`. */
  title: string;
  /** Its place on a numeric x axis. */
  position: number | null;
  /** The value of the dataset's key, if it has one. */
  scenario: string | null;
  view: RunView;
  /** Its rounds, as rows of the run's table. */
  rows: number[];
  metric: Metric;
  sample: Sample;
  /** The share of its requests that were lost, where the dataset counts them. */
  loss: number | null;
  /** What it is in a latency figure; elsewhere null. */
  segment: Segment | null;
}

export interface Series {
  name: string | null;
  label: string | null;
  points: Point[];
}

/** A point's value of one metric. */
export interface Reading {
  point: Point;
  /** The point's title, and in a latency figure where it was read, as in `device at p99`. */
  title: string;
  metric: Metric;
  sample: Sample;
  /** Whether it is a percentile with too few samples beyond it. */
  isThin: boolean;
}

export type Noise = 'clear' | 'unclear' | 'unknown';

export interface NoiseFinding {
  noise: Noise;
  /** What decided: a Mann-Whitney test, the rounds' spread, or nothing. */
  basis: 'test' | 'range' | 'none';
  p: number | null;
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

export interface Segment {
  /** `sum` adds up the segments; `unaccounted` is the part of the total that no segment covers. */
  role: 'segment' | 'placeholder' | 'total' | 'sum' | 'unaccounted';
  label: string;
  note: string | null;
  /** How many requests were measured; null for a summary. */
  count: number | null;
  /** Its value at a percentile such as 99.9. */
  at(percentile: number): Sample;
  /** Means and shares of the total, among the tail's requests and the typical ones; null for a summary. */
  tail: { mean: number; share: number } | null;
  typical: { mean: number; share: number } | null;
}

export interface Latency {
  isSummary: boolean;
  percentiles: number[];
  /** For each series, how many requests make up its tail. */
  tailCounts: Map<string | null, number>;
}

export interface Figure {
  spec: FigureSpec;
  study: Pick<Study, 'id' | 'route' | 'title'>;
  kind: 'bar' | 'line' | 'scatter' | 'latency';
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
  /** The points' names, in order. */
  categories: string[];
  series: Series[];
  points: Point[];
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
  latency: Latency | null;
}
