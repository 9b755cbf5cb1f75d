import { percentileName } from '../names.ts';
import type { Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const TOTALS = [
  'Time taken for tests: {run_time_s} seconds',
  'Complete requests: {sent}',
  'Failed requests: {failed}',
  '(Connect: {}, Receive: {}, Length: {other_lengths}, Exceptions: {})',
  '(Connect: {}, Length: {other_lengths}, Exceptions: {})',
  'Non-2xx responses: {status_errors}',
  'Keep-Alive requests: {kept_alive}',
  'Total transferred: {received_bytes} bytes',
  'Requests per second: {throughput_per_s} [#/sec] *',
  // The first of two such lines. The second is divided by the concurrency, and is no latency.
  'Time per request: {latency_avg_s:ms} [ms] (mean)',
  'Transfer rate: {bandwidth_bytes_per_s:KiB/s} [Kbytes/sec] *',
  'Connect: {} {connect_avg_s:ms} {} {} {}',
  'Connect: {} {connect_avg_s:ms} {}',
  'Total: {latency_min_s:ms} {} {latency_stddev_s:ms} {} {latency_max_s:ms}',
  'Total: {latency_min_s:ms} {} {latency_max_s:ms}',
];

function percentilesOf(run: TextRun): Values {
  const rows = run
    .below(/^Percentage of the requests/)
    .each(/%/, ['{percent}% {time:ms}', '{percent}% {time:ms} (longest request)']);
  return new Map(
    rows.flatMap(({ values }) =>
      values.get('percent') === 100
        ? []
        : [[`latency_${percentileName(String(values.get('percent')))}_s`, values.get('time') ?? null] as const],
    ),
  );
}

function readRun(run: TextRun, results: Results): void {
  const values = new Map([...run.values(TOTALS), ...percentilesOf(run)]);
  const [host, port, path, concurrency] = [
    /^Server Hostname: (.*)/,
    /^Server Port: (.*)/,
    /^Document Path: (.*)/,
    /^Concurrency Level: (.*)/,
  ].map((label) => run.find(label)[0]);
  const benchmark = {
    name: null,
    line: run.line,
    parameters: concurrency ? Object.entries({ concurrency }) : [],
    settings: host ? Object.entries({ url: `${host}:${port}${path}` }) : [],
  };
  results.startRun({ tool: `ab ${run.find(/^This is ApacheBench, Version (\S+)/)[0] ?? ''}`.trim() });
  const [aborted] = run.find(/(apr_\w+: .*|Test aborted after .*)/);
  if (aborted) results.addFailed(benchmark, aborted);
  else if (run.has(values, 'sent', 'failed', 'throughput_per_s', 'latency_avg_s')) {
    // A page whose length varies is "failed" to ab. An error page is both that and a bad status, and counts once.
    const failed = (values.get('failed') ?? 0) - (values.get('other_lengths') ?? 0);
    values.delete('failed');
    values.set('errors', Math.min(values.get('sent') ?? 0, failed + (values.get('status_errors') ?? 0)));
    // ab's percentiles are whole milliseconds, so a fast server's are all zero.
    for (const [column, value] of values) {
      if (value !== 0 || !/^(?:latency|connect)_/.test(column)) continue;
      values.delete(column);
      results.dropped.add('the times that ab rounds to 0 ms');
    }
    results.addLoad(benchmark, values);
  }
}

export const reader: TextReader = {
  readText(lines, results) {
    const marks = [/^This is ApacheBench/, /^Server Software:/, /^Concurrency Level:/];
    for (const run of runsIn(lines, marks, results)) readRun(run, results);
  },
};
