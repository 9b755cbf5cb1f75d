import { addHistogram, type Bucket } from '../details.ts';
import { isObject, type JsonObject, listsOf, numberOf, numbersOf, objectOf, textOf } from '../json.ts';
import { around, inBaseUnit, localNumber, withInterval } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

// The rate only repeats the time.
const SHOWING = { measures: ['time_s'] };

const STATISTICS = Object.entries({
  time_p75_s: 'p75',
  time_p99_s: 'p99',
  time_p99_5_s: 'p995',
  time_p99_9_s: 'p999',
  time_stddev_s: 'sd',
  fastest_s: 'min',
  slowest_s: 'max',
});

/** A sample is a single call, and there may be millions. They make a histogram, and not rounds. */
function bucketsOf(samples: readonly number[]): Bucket[] {
  const counts = new Map<number, number>();
  for (const sample of samples) {
    const rounded = Number(sample.toPrecision(3));
    counts.set(rounded, (counts.get(rounded) ?? 0) + 1);
  }
  return [...counts].sort(([a], [b]) => a - b).map(([time, count]) => [inBaseUnit(time, 'ms') ?? 0, count]);
}

/** A task's result, in milliseconds. From version 3 on, its statistics are under `latency`. Vitest's are the same. */
export function addTask(result: JsonObject, benchmark: Benchmark, results: Results): void {
  const stats = objectOf(result.latency ?? result);
  const seconds = (value: unknown): number | null => inBaseUnit(numberOf(value), 'ms');
  const mean = seconds(stats.mean);
  if (result.error !== undefined || mean === null) {
    results.addFailed(benchmark, textOf(objectOf(result.error).message ?? result.error) || 'it has no samples');
    return;
  }
  const samples = numbersOf(stats.samples);
  const values: Values = new Map([
    ...withInterval('time_s', mean, around(mean, seconds(stats.moe))),
    ['throughput_per_s', numberOf(objectOf(result.throughput).mean ?? result.hz)],
    ...STATISTICS.map(([column, name]) => [column, seconds(stats[name])] as const),
    ['time_p50_s', seconds(stats.p50 ?? stats.median)],
    ['rounds', numberOf(stats.samplesCount ?? stats.sampleCount) ?? (samples.length || null)],
  ]);
  results.showing ??= SHOWING;
  results.add(benchmark, values);
  addHistogram(results, benchmark, bucketsOf(samples));
}

/** A row of `bench.table()`, whose columns were renamed in most versions. False if its time cannot be read. */
function addTableRow(row: JsonObject, line: number, results: Results): boolean {
  const cell = (name: RegExp): string => textOf(Object.entries(row).find(([key]) => name.test(key))?.[1]);
  const read = (text: string): (number | null)[] =>
    text.split('±').map((part) => localNumber(part.replace('%', ''), '.'));
  const benchmark = results.apart({ name: cell(/^Task name$/i), line }, row);
  const time = cell(/^(?:Latency av|Average Time)/);
  if (cell(/^Error$/) || /^(?:NaN)?$/.test(time)) {
    results.addFailed(benchmark, cell(/^Error$/) || 'it has no samples');
    return true;
  }
  const [nanoseconds = null, percent = read(cell(/^Margin$/))[1] ?? null] = read(time);
  const mean = inBaseUnit(nanoseconds, 'ns');
  // Before version 3 the rate is a whole number, grouped as the machine's locale has it.
  const rate = cell(/^ops\/sec$/).replace(/[.,\s]/g, '') || cell(/^Throughput av/);
  const [throughput = null] = read(rate);
  if (mean === null || percent === null || throughput === null) return false;
  results.showing = SHOWING;
  const others = Object.entries({
    throughput_per_s: throughput,
    time_p50_s: inBaseUnit(read(cell(/^Latency med/))[0] ?? null, 'ns'),
    rounds: read(cell(/^Samples$/))[0] ?? null,
  });
  results.add(benchmark, new Map([...withInterval('time_s', mean, around(mean, (mean * percent) / 100)), ...others]));
  return true;
}

function readText(lines: readonly string[], results: Results): void {
  const run = wholeRun(lines, results);
  let header: string[] = [];
  for (const [index, text] of run.lines.entries()) {
    if (text.startsWith('└')) header = [];
    if (!text.startsWith('│')) continue;
    const cells = text.split('│').map((cell) => cell.trim().replace(/^(['"`])(.*)\1$/, '$2'));
    if (cells.some((cell) => /^Task name$/i.test(cell))) {
      header = cells;
      results.startRun({ tool: 'tinybench' });
    } else if (header.length > 0) {
      const row = Object.fromEntries(header.map((name, at) => [name, cells[at]]));
      if (cells.length !== header.length || !addTableRow(row, index + 1, results)) run.unreadable(index);
    }
  }
}

const isTableRow = (root: JsonObject): boolean => 'Task name' in root || 'Task Name' in root;

export const reader: JsonReader & TextReader = {
  owns(root) {
    const result = isObject(root.result) ? root.result : root;
    return isTableRow(root) || 'p995' in objectOf(result.latency ?? result) || 'error' in result || 'state' in result;
  },
  readJson(documents, results) {
    for (const list of listsOf(documents)) {
      results.startRun({ tool: 'tinybench' });
      for (const [index, { root, line }] of list.entries()) {
        // `bench.results` has no names.
        const name = textOf(root.name) || `task ${index + 1}`;
        if (!isTableRow(root)) addTask(objectOf(root.result ?? root), results.apart({ name, line }, root), results);
        else if (!addTableRow(root, line, results)) results.damaged(line, JSON.stringify(root));
      }
    }
  },
  readText,
};
