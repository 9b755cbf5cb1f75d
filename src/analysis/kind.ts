import type { Diagnostic, Place } from '../base/diagnostics.ts';
import type { FigureSpec } from '../model/page.ts';
import type { KeyPath } from '../model/source.ts';
import type { PercentileRule } from '../stats/percentile.ts';
import type { DatasetView } from './data/dataset-view.ts';
import type { Figure, Frame, Metric, Point, Reading } from './figure.ts';
import type { Layout } from './figures/layout.ts';

/** A column, and the key that names it. */
export type NamedColumn = [name: string, ...path: KeyPath];

/** What a figure's columns are for. It follows from the keys alone. */
export interface Roles {
  /** The columns that name the points. With none, all the rows of a series are one group. */
  x: string[];
  /** Whether the points are named by whatever tells their scenarios apart, in place of `x`. */
  namesScenarios?: boolean;
  /** Whether it shows the dataset's runs beside the one that is judged. `runs` then chooses those, and pins nothing. */
  spansHistory?: boolean;
  /** The columns that name the series. */
  series: string[];
  /** The measured columns, the one that sets the unit first. */
  measured: string[];
  /** Whether each measured column is a series of its own. */
  isWide: boolean;
  /** Whether each series may have a unit of its own, since they share no axis. */
  hasOwnUnits?: boolean;
  /** The measured column that places the points along x. */
  measuredX?: string | undefined;
  /** Those of `x` that may have been measured, and so may differ from round to round. */
  maybeMeasured?: string[];
  /** Whether x is an axis, on which dates have a place. */
  hasAxis?: boolean;
  /** What the rows of one group are. */
  rows: 'rounds' | 'requests' | 'scenarios';
  /** How a percentile is read from requests. */
  percentileRule?: PercentileRule | undefined;
  /** Every column that it reads, apart from those of `facet` and `where`. */
  named: NamedColumn[];
  /** Cells that its own keys name. */
  labels?: string[];
  /** The heading of the points' names, where no column gives one. */
  xTitle?: string;
}

/** Keys that do not go together. `problem` follows "The figure …". */
export type Mistake = [isMade: unknown, key: string, problem: string, fix: string];

/** One panel, laid out and ready to measure. */
export interface Measurement<Keys = unknown> {
  spec: FigureSpec & Keys;
  data: DatasetView;
  layout: Layout;
  /** On another run, the published panel, whose order it keeps. */
  published: Frame | null;
  diagnostics: Diagnostic[];
}

export interface Measured<P extends Point = Point, Details = unknown> extends Frame<P> {
  /** What the value axis shows. */
  metric: Metric;
  details: Details;
}

/** What a component asks of a point. */
export interface ReadRequest {
  metric?: string | undefined;
  at?: string | undefined;
  place: Place;
}

/** The half of a kind that turns rows into cells. `kinds/kind.ts` adds how they are shown. */
export interface Measuring<Keys = unknown, P extends Point = Point, Details = unknown> {
  /** What stands behind each value. */
  restsOn: 'rounds' | 'requests' | 'tests';
  /** How many points it can show, and what they are called. */
  limit: { most: number; things: string };
  mistakes(spec: FigureSpec & Keys): Mistake[];
  roles(spec: FigureSpec & Keys): Roles;
  measure(panel: Measurement<Keys>): Measured<P, Details>;
  /** The default heading. */
  title(figure: Figure<Keys, P, Details>): string;
  /** Whether the figure sets a point against its baseline without being asked. */
  compares(of: P, to: P, spec: FigureSpec & Keys): boolean;
  /** Throws a Problem if the point has no such value. */
  read(figure: Figure<Keys, P, Details>, point: P, request: ReadRequest): Reading;
  /** The figure as other accepted conventions would read it. A verdict that turns on which is used is unclear. */
  conventions?(figure: Figure<Keys, P, Details>): { name: string; figure: Figure<Keys, P, Details> }[];
}

/** The columns that tell a figure's points apart. */
export const namingColumns = ({ x, series }: Roles, { facet }: Pick<FigureSpec, 'facet'>): string[] => [
  ...x,
  ...series,
  ...(facet === undefined ? [] : [facet]),
];

/** The columns under a key, be it one or a list. */
export const columnsAt = (key: string, names: string | readonly string[] | undefined): NamedColumn[] =>
  typeof names === 'string' ? [[names, key]] : (names ?? []).map((name, index) => [name, key, index]);
