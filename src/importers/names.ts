import { columnKey } from '../base/text.ts';

/** The columns that mean the same for every tool, in the order in which they are written. */
export const STANDARD_COLUMNS: readonly string[] = [
  'time_s',
  'throughput_per_s',
  'latency_avg_s',
  'latency_p50_s',
  'latency_p99_s',
  'sent',
  'completed',
  'lost',
  'errors',
  'bytes_per_op',
  'allocs_per_op',
  'bandwidth_bytes_per_s',
  'rounds',
];

/** The column that holds a failed round's reason. */
export const FAILURE = 'failure';

/** Stands for the benchmarks of a Go package that crashed or did not build, which its log cannot name. */
export const WHOLE_PACKAGE = 'the whole package';

/** The scenario that sums up a load test. Under a tool's own word for it, a table's reader would take it for a total row. */
export const ALL_REQUESTS = 'all requests';

/** Any text as part of a column's name: `{status:200}` is `status_200`. */
export const wordsOf = (text: string): string => text.replace(/[^\p{L}\p{M}\p{N}]+/gu, '_').replace(/^_|_$/g, '');

/** `p99_9` for `99.900`. */
export const percentileName = (percent: string): string => `p${wordsOf(String(Number(percent)))}`;

/** `name`, or else `name_2`, `name_3` and so on: the first that names none of the columns in `taken`. */
export function freeName(name: string, taken: Iterable<string>): string {
  const keys = new Set([...taken].map(columnKey));
  let candidate = name;
  for (let count = 2; keys.has(columnKey(candidate)); count++) candidate = `${name}_${count}`;
  return candidate;
}

/** The column for a metric that a benchmark's author named, which must not pass for a standard one. */
export function customName(name: string, taken: Iterable<string>): string {
  const typed = name.trim() || 'unnamed';
  const known = [...STANDARD_COLUMNS, FAILURE, ...taken];
  // A prefix, so that the name's ending still gives the unit.
  return freeName(typed, known) === typed ? typed : freeName(`custom_${typed}`, known);
}

/** `value` × 10^`power`, without the binary tail that multiplying leaves: 417.2 ns is exactly 4.172e-7 s. */
export function shifted(value: number | null, power: number): number | null {
  if (value === null || !Number.isFinite(value)) return value;
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${digits}e${Number(exponent) + power}`);
}

/** The power of ten that turns each of the tools' time units into seconds. */
export const SECOND_POWERS: ReadonlyMap<string, number> = new Map([
  ['ns', -9],
  ['us', -6],
  ['µs', -6],
  ['μs', -6],
  ['ms', -3],
  ['s', 0],
  ['sec', 0],
]);
