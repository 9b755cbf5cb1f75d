import * as z from 'zod';
import { named, text, texts, whole } from './parts.ts';

const pattern = z.strictObject({ like: texts });

const whereTest = z
  .strictObject({ like: texts, not: z.union([texts, pattern]), min: text, max: text })
  .partial()
  .refine((test) => Object.keys(test).length > 0);

/** The keys that mean the same in every kind of figure. Each kind says which it takes, and adds its own. */
export const sharedFigureKeys = {
  title: text.describe('The heading of the figure.'),
  data: text.describe("The dataset, where it is not the study's."),
  x: texts.describe('The column that names the points, or a list of columns.'),
  y: texts.describe('The measured column, or a list of columns that each become a series.'),
  series: text.describe('The column that names the series, or run.'),
  point: text.describe('The column that names and orders the points, where x is itself measured.'),
  facet: text.describe('The column whose values each get a panel of their own.'),
  scales: z.enum(['shared', 'free']).describe("Whether the panels' axes are shared (the default) or free."),
  scenarios: texts.describe("The rows to show, by the dataset's key."),
  where: named(z.union([texts, whereTest])).describe(
    'The rows to show: { threads: [1, 4], name: { like: "json/*" }, mode: { not: cold }, size: { min: 1, max: 8 } }.',
  ),
  pick: z.enum(['best']).describe('Where several scenarios land on a point, "best" takes the best and names it.'),
  columns: texts.describe('The columns of the table and of its CSV.'),
  order: texts.describe('The points, in order. Others follow.'),
  sort: z.enum(['best', 'worst']).describe('Puts the best or the worst point first.'),
  top: whole(1, 100_000).describe('Shows only this many points, a whole number from 1.'),
  highlight: texts.describe('The points or series to draw in the accent colour.'),
  baseline: text.describe('The point that the others are set against. Default: the first.'),
  baselineSeries: text.describe('The series that the others are set against, at the same x.'),
  runs: z
    .union([texts, z.strictObject({ last: whole(1, 1_000_000) })])
    .describe('The runs to show: a list, or the latest so many, as in { last: 200 }.'),
  scale: z.enum(['linear', 'log']).describe('The value axis: linear or log.'),
  xScale: z.enum(['linear', 'log', 'time']).describe('The x axis: linear, log or time.'),
  xRange: z
    .array(text)
    .length(2)
    .describe('The two ends of the x axis, as in [0.8, 1] or [1ms, auto]; auto leaves an end to the data.'),
  frontier: z.boolean().describe("With true, joins each series' Pareto front and draws beaten points faint."),
  fit: z.enum(['usl', 'amdahl']).describe('A scaling law through the points: usl or amdahl.'),
};

export type SharedFigureKeys = Partial<z.output<z.ZodObject<typeof sharedFigureKeys>>>;
export type WhereTest = z.output<typeof whereTest>;
