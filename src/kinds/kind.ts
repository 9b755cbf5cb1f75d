import type * as z from 'zod';
import type { Sheet } from '../analysis/download.ts';
import type { Figure, Point } from '../analysis/figure.ts';
import type { Measuring } from '../analysis/kind.ts';
import type { Chart } from '../charts/chart.ts';
import type { FigureSpec } from '../model/page.ts';
import type { SharedFigureKeys } from '../model/schemas/figure.ts';
import type * as parts from '../model/schemas/parts.ts';
import type { CaptionedTable, FigureNote } from '../wording/table.ts';
import type { Choosing } from './choosing.ts';

/** What a kind writes its schema with. It is handed in, so that a reader's browser loads the kinds without Zod. */
export type SchemaKit = typeof parts & { z: typeof z };

/** The keys that a kind's `schema` describes. */
export type KeysOf<Schema extends (kit: SchemaKit) => z.ZodRawShape> = Partial<
  z.output<z.ZodObject<ReturnType<Schema>>>
>;

/** Gives each thing that a study shows one colour, in all its figures. */
export type ColourOf = (thing: string) => number;

/** What a kind adds to a panel's part of the JSON report. */
export interface KindReport {
  /** The points to list, each with any fields of its own. */
  points: [Point, fields: object][];
  /** Lists to add to the figure, by name. Those of its panels are joined. */
  lists?: Record<string, object[]>;
}

/** How a kind is shown. With a `facet`, each part is called for each panel, and `present.ts` joins the results. */
export interface Showing<Shown> {
  /** The main one first; there may be none. */
  charts(figure: Shown, colourOf: ColourOf): Chart[];
  /** The one with its values first. */
  tables(figure: Shown): CaptionedTable[];
  /** *At a glance*, a sentence a line. */
  glance(figure: Shown): string[];
  /** Its headline, for a study with no body. */
  takeaway(figure: Shown): string;
  /** What a reader must know to read it rightly. */
  notes(figure: Shown): FigureNote[];
  download(figure: Shown): Sheet;
  report(figure: Shown): KindReport;
}

/** A kind of figure. `Keys`, `P` and `Details` are what it adds to the keys, to the points and to the figure. */
export interface Kind<Keys = unknown, P extends Point = Point, Details = unknown>
  extends Measuring<Keys, P, Details>,
    Showing<Figure<Keys, P, Details>> {
  /** The keys that only it has. */
  schema(kit: SchemaKit): z.ZodRawShape;
  /** The shared keys that it takes, beside those that every figure does. */
  takes: readonly (keyof SharedFigureKeys)[];
  /** The kind that a figure with these keys really is, if another. */
  becomes?(spec: FigureSpec): string | undefined;
  /** The things that it gives a colour, in the order in which they should get one. */
  coloured(figure: Figure<Keys, P, Details>): string[];
  /** *What we varied*: each column that names something, with its values. */
  varied(figure: Figure<Keys, P, Details>): { title: string; values: string[] }[];
  /** The parts that it shows for all its panels at once, where joining them would not do. */
  faceted?: Partial<Showing<Figure<Keys, P, Details>>>;
  /** What a reader may choose in Explore, in place of a baseline. */
  choosing?: Choosing<Figure<Keys, P, Details>, FigureSpec & Keys>;
  /** A panel for its tables and its download, without what is switched off in its legends and is no series. */
  withoutParts?(panel: Figure<Keys, P, Details>): Figure<Keys, P, Details>;
}
