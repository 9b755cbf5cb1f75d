import { sum } from 'd3-array';
import { type JsonDocument, numberOf, objectOf } from '../json.ts';
import { percentileName } from '../names.ts';
import type { Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

type Counts = [what: string, count: number][];

const total = (counts: Counts): number => sum(counts, ([, count]) => count);

function addRun(line: number, values: Values, statuses: Counts, failures: Counts, results: Results): void {
  // The requests that are under way when the time is up have not failed.
  const broken = failures.filter(([reason]) => !reason.includes('aborted due to deadline'));
  results.startRun({ tool: 'oha' });
  results.dropped.add("the coarse histogram, and the connection's own times");
  // oha's own "success rate" counts a 500 as a success.
  values.set('errors', total(broken) + total(statuses.filter(([status]) => Number(status) >= 400)));
  results.addLoad({ name: null, line }, values.set('sent', total(statuses) + total(broken)), broken[0]?.[0]);
}

function readReport({ root, line }: JsonDocument, results: Results): void {
  const summary = objectOf(root.summary);
  const counts = (value: unknown): Counts =>
    Object.entries(objectOf(value)).map(([what, count]) => [what, numberOf(count) ?? 0]);
  const values: Values = new Map([
    ...Object.entries({
      throughput_per_s: numberOf(summary.requestsPerSec) ?? Number.NaN,
      latency_avg_s: numberOf(summary.average),
      latency_min_s: numberOf(summary.fastest),
      latency_max_s: numberOf(summary.slowest),
      bandwidth_bytes_per_s: numberOf(summary.sizePerSec),
      received_bytes: numberOf(summary.totalData),
      run_time_s: numberOf(summary.total),
    }),
    ...Object.entries(objectOf(root.latencyPercentiles)).map(
      ([name, time]) => [`latency_${percentileName(name.slice(1))}_s`, numberOf(time)] as const,
    ),
  ]);
  addRun(line, values, counts(root.statusCodeDistribution), counts(root.errorDistribution), results);
}

const TOTALS = [
  'Total: {run_time_s:time}',
  'Slowest: {latency_max_s:time}',
  'Fastest: {latency_min_s:time}',
  'Average: {latency_avg_s:time}',
  'Requests/sec: {throughput_per_s}',
  ...['B', 'KiB', 'MiB', 'GiB'].map((unit) => `Size/sec: {bandwidth_bytes_per_s:${unit}/s} ${unit}`),
];

function readSummary(run: TextRun, results: Results): void {
  const values = run.values(TOTALS);
  for (const row of run.below(/^(?:Response time|Latency) distribution:/).each(/%/, ['{percent}% in {time:time}']))
    values.set(`latency_${percentileName(String(row.values.get('percent')))}_s`, row.values.get('time') ?? null);
  const statuses = run.below(/^Status code distribution:/, /^[^[]|^$/).each(/^\[/, ['[{status}] {count} responses']);
  const failures = run.below(/^Error distribution:/, /^[^[]|^$/).lines.map((text): Counts[number] => {
    const [, count = '', reason = ''] = /^\[(\d+)\] (.*)/.exec(text) ?? [];
    return [reason, Number(count)];
  });
  const answers = statuses.map((row): Counts[number] => [
    String(row.values.get('status')),
    row.values.get('count') ?? 0,
  ]);
  // The counts come last, and nothing marks their end. They must add up to what the rate and the time give.
  const requests = (values.get('throughput_per_s') ?? 0) * ((values.get('run_time_s') ?? 0) - 0.0001);
  const isWhole = total([...answers, ...failures]) > 0.999 * requests - 1;
  if (run.has(isWhole ? values : new Map(), 'throughput_per_s')) addRun(run.line, values, answers, failures, results);
}

export const reader: JsonReader & TextReader = {
  owns: ({ summary }) => 'requestsPerSec' in objectOf(summary),
  readJson(documents, results) {
    for (const document of documents) readReport(document, results);
  },
  readText(lines, results) {
    const spelt = lines.map((line) =>
      line.replace(/ (?:secs?|min|hr)\b/, (unit) => ` ${unit[1]}`).replace('NaN s', 'NaNs'),
    );
    for (const run of runsIn(spelt, [/^Success rate:/], results)) readSummary(run, results);
  },
};
