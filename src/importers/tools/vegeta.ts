import { sum } from 'd3-array';
import { arrayOf, type JsonDocument, numberOf, objectOf, textOf } from '../json.ts';
import { shifted } from '../names.ts';
import type { Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

/** `mean`, `min`, `max`, and `99` or `99th`. */
const latencyColumn = (name: string): string =>
  `latency_${name.replace('mean', 'avg').replace(/^(\d+)(?:th)?$/, 'p$1')}_s`;

function addRun(line: number, values: Values, statuses: [string, number][], reason: string, results: Results): void {
  // The rate is set, so the latency is what tells two servers apart.
  results.showing = { measures: ['latency_p99_s', 'latency_p50_s', 'throughput_per_s'] };
  results.columns.set('offered_per_s', { better: 'neither' });
  // Two digits of it tell the steps of a sweep apart, and leave out its jitter.
  const rate = String(Number((values.get('offered_per_s') ?? 0).toPrecision(2)));
  const succeeded = sum(statuses, ([status, count]) => (/^[23]\d\d$/.test(status) ? count : 0));
  values.set('errors', (values.get('sent') ?? 0) - succeeded);
  results.addLoad({ name: null, line, settings: [['rate', rate]] }, values, reason);
}

function readReport({ root, line }: JsonDocument, results: Results): void {
  const seconds = (value: unknown): number | null => shifted(numberOf(value), -9);
  const latencies = Object.entries(objectOf(root.latencies)).filter(([name]) => name !== 'total');
  const values: Values = new Map([
    ...latencies.map(([name, time]) => [latencyColumn(name), seconds(time)] as const),
    ...Object.entries({
      sent: numberOf(root.requests),
      offered_per_s: numberOf(root.rate),
      throughput_per_s: numberOf(root.throughput),
      run_time_s: seconds(root.duration),
      received_bytes: numberOf(objectOf(root.bytes_in).total),
    }),
  ]);
  results.startRun({ tool: 'vegeta', date: textOf(root.earliest).replace(/\.\d+/, '') });
  if (root.buckets) results.dropped.add('the buckets, which have no upper end');
  const statuses = Object.entries(objectOf(root.status_codes)).map(([status, count]): [string, number] => [
    status,
    numberOf(count) ?? 0,
  ]);
  addRun(line, values, statuses, textOf(arrayOf(root.errors)[0]), results);
}

function readSummary(run: TextRun, results: Results): void {
  const [names = ''] = run.find(/^Latencies \[((?:(?:min|mean|max|\d+)(?:, |(?=\])))+)\]/);
  const values = run.values([
    'Requests [total, rate, throughput] {sent}, {offered_per_s}, {throughput_per_s}',
    'Requests [total, rate] {sent}, {offered_per_s}',
    'Duration [total, attack, wait] {:time}, {run_time_s:time}, {:time}',
    `Latencies [${names}] ${names.replace(/\w+/g, (name) => `{${latencyColumn(name)}:time}`)}`,
    'Bytes In [total, mean] {received_bytes}, {}',
  ]);
  const index = run.lines.findIndex((text) => text.startsWith('Status Codes'));
  const statuses = (run.lines[index] ?? '')
    .split(' ')
    .slice(3)
    .map((pair): [string, number] => [
      pair.split(':')[0] ?? '',
      /^\d+:\d+$/.test(pair) ? Number(pair.split(':')[1]) : Number.NaN,
    ]);
  // Every request has a status, which is 0 if it had no answer.
  const isWhole = statuses.reduce((total, [, count]) => total + count, 0) === values.get('sent');
  if (index >= 0 && !isWhole) run.unreadable(index);
  if (!run.has(isWhole ? values : new Map(), 'latency_avg_s')) return;
  results.startRun({ tool: 'vegeta' });
  addRun(run.line, values, statuses, run.below(/^Error Set:/).lines[0] ?? '', results);
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'latencies' in root && 'status_codes' in root,
  readJson(documents, results) {
    for (const [index, document] of documents.entries()) {
      // With -every, each report covers the attack so far.
      const { earliest, latest } = documents[index + 1]?.root ?? {};
      if (earliest !== document.root.earliest || latest === document.root.latest) readReport(document, results);
      else results.dropped.add('the interim reports');
    }
  },
  readText(lines, results) {
    for (const run of runsIn(lines, [/^Requests \[total, rate/], results)) readSummary(run, results);
  },
};
