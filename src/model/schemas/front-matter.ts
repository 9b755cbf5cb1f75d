import * as z from 'zod';
import { anyTexts, named, numeric, text, texts } from './parts.ts';

const segmentSchema = z.union([text, z.strictObject({ label: text, note: text.optional() })]);

const figureSchema = z
  .strictObject({
    title: text.describe('The heading of the figure.'),
    data: text.describe("The dataset, where it is not the study's."),
    kind: z.enum(['bar', 'line', 'scatter', 'latency']).describe('bar (the default), line, scatter or latency.'),
    x: texts.describe('The column that names the points, or a list of columns.'),
    y: texts.describe('The measured column, or a list of columns that each become a series.'),
    series: text.describe('The column that names the series, or run.'),
    point: text.describe('The column that names and orders the points, where x is itself measured.'),
    scenarios: texts.describe("The rows to show, by the dataset's key."),
    where: named(texts).describe('The rows to show, by value: { threads: [1, 4], codec: tree }.'),
    columns: texts.describe('The columns of the table and of its CSV.'),
    order: texts.describe('The points, in order. Others follow.'),
    baseline: text.describe('The point that the others are set against. Default: the first.'),
    baselineSeries: text.describe('The series that the others are set against, at the same x.'),
    runs: texts.describe('Pins the figure to these runs.'),
    scale: z.enum(['linear', 'log']).describe('The value axis: linear or log.'),
    fit: z.enum(['usl', 'amdahl']).describe('A scaling law through the points: usl or amdahl.'),
    segments: z
      .array(segmentSchema)
      .min(1)
      .describe(
        'The columns that a request passes through; { label: …, note: … } stands for one that was not measured.',
      ),
    total: text.describe("The column with a request's whole latency; in a summary, the total's row."),
    percentiles: z.array(numeric).min(1).describe('The percentiles of the table. Default: [50, 99, 99.9].'),
    percentileColumns: named(text).describe(
      'For a summary, the column of each percentile: { 50: p50_us, 99: p99_us }.',
    ),
  })
  .partial();

const pageKeys = {
  title: text.optional().describe('The heading of the page. Default: its first heading, else its file name.'),
  description: text.optional().describe('One sentence for indexes and search engines.'),
  order: numeric.optional().describe('Its place in the navigation: lower numbers come first.'),
};

export const pageSchema = z.strictObject(pageKeys);

export const guideSchema = z.strictObject({
  ...pageKeys,
  goal: text
    .optional()
    .describe('What a reader of this guide wants, such as "Answer more queries". Shown on the front page.'),
});

export const studySchema = z.strictObject({
  ...pageKeys,
  title: text.describe('The heading of the study, such as `title: Flat or tree`.'),
  question: text.optional().describe('The question that the study answers.'),
  topic: text.optional().describe('Groups the index and the navigation.'),
  data: text.optional().describe('The dataset: results for data/results.csv.'),
  varied: anyTexts.optional().describe('What was varied. Inline Markdown. Default: derived from the figures.'),
  fixed: anyTexts.default([]).describe('What was held fixed. Inline Markdown.'),
  notes: anyTexts.default([]).describe('Further notes on the method. Inline Markdown.'),
  guides: anyTexts.default([]).describe('The ids of related guides.'),
  defaults: figureSchema.default({}).describe('Keys that every figure shares.'),
  figures: named(figureSchema).optional().describe('The figures, by id: { time: { x: level, y: time_ms } }.'),
});

export type FigureKeys = z.output<typeof figureSchema>;
export type StudyFrontMatter = z.output<typeof studySchema>;
