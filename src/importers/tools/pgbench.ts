import { addIntervals } from '../details.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const PROGRESS = /^progress: /;
const MARKS = [/^pgbench \(/, /^starting vacuum/, PROGRESS, /^transaction type: /];

const TOTALS = [
  'number of transactions actually processed: {completed}',
  'number of transactions actually processed: {completed}/{}',
  'number of failed transactions: {errors} (*',
  'number of transactions skipped: {skipped} (*',
  'number of transactions retried: {retried} (*',
  'number of transactions above the {} ms latency limit: {late}/{} (*',
  'number of transactions above the {} ms latency limit: {late} (*',
  'latency average = {latency_avg_s:ms} ms *',
  'latency average: {latency_avg_s:ms} ms',
  'latency stddev = {latency_stddev_s:ms} ms',
  'latency stddev: {latency_stddev_s:ms} ms',
  'rate limit schedule lag: avg {lag_avg_s:ms} (max {lag_max_s:ms}) ms',
  'initial connection time = {connection_time_s:ms} ms',
  'average connection time = {connection_time_s:ms} ms',
];

const INTERVAL =
  'progress: {elapsed_s} s, {throughput_per_s} tps, lat {latency_avg_s:ms} ms stddev {latency_stddev_s:ms}';

function addProgress(run: TextRun, benchmark: Benchmark, results: Results): void {
  const intervals = run.each(
    PROGRESS,
    [
      `${INTERVAL}, {errors} failed*`,
      `${INTERVAL}, lag *`,
      INTERVAL,
      'progress: {elapsed_s} s, {throughput_per_s} tps',
    ],
    3,
  );
  const [first = 0, second = first + 1] = intervals.slice(0, 2).map(({ values }) => values.get('elapsed_s') ?? 0);
  // --progress-timestamp gives the time of day.
  const start = first > 1e9 ? first - (second - first) : 0;
  for (const { values } of intervals) {
    values.set('elapsed_s', (values.get('elapsed_s') ?? 0) - start);
    // While nothing finishes, the latency is printed as zero.
    if (values.get('throughput_per_s') === 0) for (const name of ['avg', 'stddev']) values.delete(`latency_${name}_s`);
  }
  addIntervals(results, benchmark, intervals);
}

function readRun(run: TextRun, results: Results): void {
  const text = (label: string): string => run.find(new RegExp(`^${label}: (.+)`))[0] ?? '';
  const type = text('transaction type').replace(/^<builtin: (.*)>$/, '$1');
  const scripts = run.lines.flatMap((line) => /^SQL script \d+: (?:<builtin: )?(.*?)>?$/.exec(line)?.[1] ?? []);
  const given = (pairs: Record<string, string>) => Object.entries(pairs).filter(([, value]) => value);
  const benchmark = {
    name: null,
    line: run.line,
    parameters: given({ clients: text('number of clients'), threads: text('number of threads') }),
    settings: given({
      script: scripts.join(' + ') || type,
      scale: text('scaling factor'),
      query_mode: text('query mode'),
      partitions: text('partitions'),
      duration: text('duration'),
      transactions_per_client: text('number of transactions per client'),
    }),
  };
  const values: Values = run.values(TOTALS);
  // Before version 14 there are two rates, and the second leaves out the time to connect, as later versions do.
  const rate = run.each(/^tps = /, ['tps = {throughput_per_s} (*)']).at(-1);
  const [aborted] = run.find(/((?:client \d+ .*aborted|Run was aborted|connection to server .*failed).*)/i);
  const [version = ''] = run.find(/^pgbench \(([\w.]+)/);
  if (aborted) {
    results.startRun({ tool: `pgbench ${version}`.trim() });
    results.addFailed(benchmark, aborted);
    return;
  }
  for (const pair of rate?.values ?? []) values.set(...pair);
  // `pgbench -i` prints the version too.
  if (!run.lines.some((line) => MARKS.slice(1).some((mark) => mark.test(line)))) return;
  if (!run.has(values, 'completed', 'throughput_per_s')) return;
  results.startRun({ tool: `pgbench ${version}`.trim() });
  if (scripts.length > 0 || run.find(/^(statement latencies)/).length > 0)
    results.dropped.add('the figures for each script and statement');
  values.set('sent', (values.get('completed') ?? 0) + (values.get('errors') ?? 0));
  results.addLoad(benchmark, values.set('errors', values.get('errors') ?? 0));
  addProgress(run, benchmark, results);
}

export const reader: TextReader = {
  readText(lines, results) {
    results.showing = { measures: ['throughput_per_s', 'latency_avg_s'] };
    for (const run of runsIn(lines, MARKS, results, PROGRESS)) readRun(run, results);
  },
};
