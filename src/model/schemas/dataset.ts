import * as z from 'zod';
import { anyTexts, named, text, whole } from './parts.ts';

const columnSchema = z.strictObject({
  label: text.optional().describe('The name that pages show.'),
  unit: text.optional().describe('The unit that the values are in, such as ms or QPS.'),
  display: text.optional().describe('Another unit to show them in, such as µs.'),
  better: z.enum(['higher', 'lower', 'neither']).optional().describe('Which way is better: higher, lower or neither.'),
  decimals: whole(0, 12).optional().describe('Decimals in tables: a whole number from 0 to 12.'),
  from: text.optional().describe('The imported column that feeds this one, such as throughput_per_s.'),
  formula: text.optional().describe('Works the column out for each row, as in bytes / time_s. It is never executed.'),
  unitFrom: text.optional().describe("The column that holds each row's unit."),
  labels: named(text).optional().describe('What readers see in place of a value: { rust/regex: Rust regex }.'),
  links: named(text).optional().describe('Where a value links to: { re2: "https://github.com/google/re2" }.'),
  code: z.boolean().optional().describe('Whether its values are shown as code: true or false.'),
  description: text.optional().describe("What the column means, for the dataset's page."),
});

const measureSchema = z.strictObject({
  command: z
    .array(text)
    .min(1)
    .describe('The program and its arguments, as a list: [wrk, -c, "{connections}", "http://127.0.0.1:8080/"].'),
  rounds: whole(1, 10_000).default(7).describe('How often each scenario is measured.'),
  warmup: whole(0, 1000).default(1).describe('Rounds that are run first and not kept.'),
  timeout: text.default('10min').describe('The longest that one round may take, such as 90s.'),
  format: text.optional().describe('The format of the output, as for `import --format`; or time, to time the command.'),
});

const runsSchema = z.strictObject({
  by: text.describe("The column that names each row's run, such as commit."),
  date: text.optional().describe('The column with the date of the run. Default: date.'),
  commit: text.optional().describe('The column with the commit. Default: commit.'),
  subject: text.optional().describe("The column with the commit's first line. Default: commit_subject."),
  url: text.optional().describe("The column with the commit's address. Default: commit_url."),
  host: text.optional().describe('The column with the machine. Default: host.'),
  cpu: text.optional().describe('The column with the processor. Default: run_cpu.'),
  recipe: text.optional().describe('The column with how it was measured. Default: recipe.'),
  tool: text.optional().describe('The column with the benchmark tool. Default: run_tool.'),
});

export const datasetSchema = z.strictObject({
  title: text.optional().describe("The dataset's name on its page."),
  description: text.optional().describe('What was measured. Inline Markdown.'),
  source: text.optional().describe('Credit for the data, shown with every figure. Inline Markdown.'),
  license: text.optional().describe("The data's licence, as a name or an address."),
  published: text.optional().describe('The run that pages show, or latest.'),
  runs: runsSchema.optional().describe('Where one file holds many runs: { by: commit, date: date }.'),
  key: text.optional().describe("The column that names a row's scenario. Default: scenario_id."),
  parameters: z.array(text).optional().describe('The columns that were set, not measured: [runtime, workers].'),
  failed: text.optional().describe('The column that marks failed rows: anything in it but 0 or false is the reason.'),
  columns: named(columnSchema)
    .optional()
    .describe('What the columns mean: { time_ms: { label: Time, unit: ms, better: lower } }.'),
  loss: z
    .strictObject({ lost: text, of: text })
    .optional()
    .describe('The columns that count lost requests and all requests: { lost: lost, of: sent }.'),
  closedLoop: z
    .strictObject({ throughput: text, latency: text, window: text })
    .optional()
    .describe(
      "Columns for Little's law: { throughput: qps, latency: latency_avg_ms, window: connections }. The window may be a number.",
    ),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark, "." or ",", where numbers can be read both ways.'),
  rows: text
    .optional()
    .describe('The path to the rows in nested JSON, as for `import --rows`: "result[query][round]".'),
  detail: z
    .enum(['histogram', 'intervals'])
    .optional()
    .describe("The part of a tool's output that this dataset holds, in place of its rounds: histogram or intervals."),
  fillDown: z
    .array(text)
    .optional()
    .describe('Columns in which an empty cell repeats the one above, as merged cells export: [size].'),
  roundColumns: named(text)
    .optional()
    .describe('Columns that hold one round each, with * for the number: { time_ms: "run*" }.'),
  unpivot: z
    .strictObject({ except: z.array(text), names: text, values: text })
    .optional()
    .describe(
      'For a table with a column for each system or test: { except: [query], names: system, values: time_ms }.',
    ),
  remeasure: text.optional().describe("A command shown to readers and never executed; {study} is the study's id."),
  measure: measureSchema.optional().describe('What `perfhub run` executes: { command: [node, bench.js, "{size}"] }.'),
});

export const runSchema = z.strictObject({
  date: text.optional().describe('When it was measured, such as 2026-08-04.'),
  saved: text.optional().describe('When `import` saved it, in ISO form. It orders runs that have no date.'),
  host: text.optional().describe('The machine. Runs on different hosts are not compared in absolute terms.'),
  cpu: text.optional().describe('The processor.'),
  commit: text.optional().describe('The version that was measured.'),
  subject: text.optional().describe("The first line of that commit's message."),
  url: text.optional().describe("That commit's address on the web."),
  recipe: text
    .optional()
    .describe('How it was measured. Runs with different recipes are not compared in absolute terms.'),
  tool: text.optional().describe('The benchmark tool and its version.'),
  source: text.optional().describe('Where the figures come from. Inline Markdown.'),
  notes: anyTexts.default([]).describe('Anything else that a reader should know. Inline Markdown; one text or a list.'),
});

export type ColumnSpec = z.output<typeof columnSchema>;
export type MeasureSpec = z.output<typeof measureSchema>;
export type DatasetSpec = z.output<typeof datasetSchema>;
export type RunMeta = z.output<typeof runSchema>;
