import { columnsAt, type Mistake, type NamedColumn, type Roles } from '../../analysis/kind.ts';
import type { FigureSpec } from '../../model/page.ts';
import { PERCENTILE_RULES } from '../../stats/percentile.ts';
import type { KeysOf, SchemaKit } from '../kind.ts';

export const latencySchema = ({ z, text, named, numeric }: SchemaKit) => ({
  segments: z
    .array(z.union([text, z.strictObject({ label: text, note: text.optional() })]))
    .min(1)
    .describe('The columns that a request passes through; { label: …, note: … } stands for one that was not measured.'),
  total: text.describe("The column with a request's whole latency; in a summary, the total's row."),
  percentiles: z.array(numeric).min(1).describe('The percentiles of the table. Default: [50, 99, 99.9].'),
  percentileRule: z
    .enum(PERCENTILE_RULES)
    .describe('How a percentile is read from the requests: next-rank (the default), nearest-rank or linear.'),
  percentileColumns: named(text).describe('For a summary, the column of each percentile: { 50: p50_us, 99: p99_us }.'),
});

export type LatencyKeys = KeysOf<typeof latencySchema>;
export type LatencySpec = FigureSpec & LatencyKeys;

/** `99.9` or `p99.9` as a number; NaN for anything else. */
export const percentileNamed = (name: string): number => Number(/^p?(\d+(?:\.\d+)?)$/i.exec(name.trim())?.[1]);

export function latencyRoles({
  x = [],
  series,
  segments = [],
  total,
  percentileColumns,
  percentileRule,
}: LatencySpec): Roles {
  const shared = {
    series: series === undefined ? [] : [series],
    isWide: false,
    labels: total === undefined ? [] : [total],
  };
  if (percentileColumns) {
    const named = [...percentileColumns].map(([key, name]): NamedColumn => [name, 'percentileColumns', key]);
    return {
      ...shared,
      x,
      measured: [...percentileColumns.values()],
      rows: 'rounds',
      named: [...columnsAt('series', series), ...columnsAt('x', x), ...named],
    };
  }
  const parts = segments.flatMap((name, index): NamedColumn[] =>
    typeof name === 'string' ? [[name, 'segments', index]] : [],
  );
  return {
    ...shared,
    x: [],
    xTitle: 'Segment',
    measured: [...columnsAt('total', total), ...parts].map(([name]) => name),
    rows: 'requests',
    percentileRule,
    named: [...columnsAt('series', series), ...parts, ...columnsAt('total', total)],
  };
}

export function latencyMistakes(spec: LatencySpec): Mistake[] {
  const { segments, total, percentileColumns } = spec;
  const percentiles = [...(spec.percentiles ?? []), ...[...(percentileColumns?.keys() ?? [])].map(percentileNamed)];
  return [
    [
      !percentileColumns && latencyRoles(spec).measured.length === 0,
      'segments',
      segments && total === undefined ? 'has no measured column' : 'has no "segments"',
      'List the columns that a request passes through, and name the whole as "total".',
    ],
    [
      percentileColumns && spec.percentileRule,
      'percentileRule',
      'has a "percentileRule", but its percentiles come ready in "percentileColumns"',
      'Remove it: only raw requests can be read by a rule.',
    ],
    [percentileColumns && !spec.x, 'x', 'has no "x"', 'Add x: the column that names the segments.'],
    [
      percentileColumns?.size === 0,
      'percentileColumns',
      'names no percentile',
      'Write them as { 50: p50_us, 99: p99_us }.',
    ],
    [
      percentiles.some((percentile) => !(percentile >= 0 && percentile <= 100)),
      spec.percentiles ? 'percentiles' : 'percentileColumns',
      'has a percentile outside 0 to 100',
      'Write them as 50, 99 and 99.9.',
    ],
  ];
}
