import { warning } from '../../base/diagnostics.ts';
import { addHistogram } from '../details.ts';
import { percentileName } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';
import { SPECTRUM_HEADER, spectrumIn } from './hdrhistogram.ts';

/** wrk's KB is 1024 bytes. */
const sizes = (line: (field: string) => string, column: string): string[] =>
  ['', 'K', 'M', 'G', 'T'].map((prefix) => line(`{${column}:${prefix && `${prefix}i`}B}${prefix}B`));

const TOTALS = [
  'Socket errors: connect {connect_errors}, read {read_errors}, write {write_errors}, timeout {timeout_errors}',
  'Non-2xx or 3xx responses: {status_errors}',
  'Requests/sec: {throughput_per_s}',
  ...sizes((size) => `Transfer/sec: ${size}`, 'bandwidth_bytes_per_s'),
];
const REQUESTS = sizes((size) => `{completed} requests in {run_time_s:time}, ${size} read`, 'received_bytes');
/** In seconds. The output does not say if it was changed. */
const DEFAULT_TIMEOUT = 2;
const ERRORS = ['connect', 'read', 'write', 'timeout', 'status'].map((kind) => `${kind}_errors`);

function latenciesOf(run: TextRun): Values {
  const stats = run.below(/^Thread Stats /).slice(0, 1);
  const values = new Map(
    stats.each(/^Latency /, ['Latency {latency_avg_s:time} {latency_stddev_s:time} {latency_max_s:time} {}%'])[0]
      ?.values,
  );
  // With -U, wrk2 prints a second table, which leaves out the time that requests waited to be sent.
  const tables = Object.entries({
    latency: /^Latency Distribution(?!.*Uncorrected)/,
    uncorrected_latency: /^Latency Distribution.*Uncorrected/,
  });
  for (const [table, heading] of tables) {
    for (const row of run.below(heading, /^(?!\S+% )/).each(/^/, ['{percent}% {time:time}']))
      values.set(`${table}_${percentileName(String(row.values.get('percent')))}_s`, row.values.get('time') ?? null);
  }
  return values;
}

/**
 * wrk leaves answers that came after the timeout out of its latencies. What they could have changed is not measured:
 * a percentile with under ten times as many requests beyond it, the mean once it may be 5% off, and the maximum.
 */
function withoutCensored(latencies: Values, share: number): Values {
  const late = Math.max(DEFAULT_TIMEOUT, latencies.get('latency_max_s') ?? 0);
  const isSound = (column: string, value: number): boolean => {
    const percent = /_p([\d_]+)_s$/.exec(column)?.[1]?.replace('_', '.');
    return percent ? share * 10 <= 1 - Number(percent) / 100 : column.includes('avg') && share * late <= 0.05 * value;
  };
  return new Map([...latencies].filter(([column, value]) => isSound(column, value ?? 0)));
}

function benchmarkOf(run: TextRun): Benchmark {
  const [duration = '', url = ''] = run.find(/^Running (\S+) test @ (.+)$/);
  const [threads, connections] = run.find(/^(\d+) threads and (\d+) connections$/);
  return {
    name: null,
    line: run.line,
    parameters: threads && connections ? Object.entries({ threads, connections }) : [],
    settings: url ? Object.entries({ url, duration }) : [],
  };
}

function readRun(run: TextRun, results: Results): void {
  const totals = new Map([...(run.each(/ requests in .* read$/, REQUESTS)[0]?.values ?? []), ...run.values(TOTALS, 2)]);
  if (!run.has(totals, 'completed', 'throughput_per_s')) return;
  const [connect = 0, reads = 0, writes = 0, counted = 0, statuses = 0] = ERRORS.map((kind) => totals.get(kind) ?? 0);
  const completed = totals.get('completed') ?? 0;
  // wrk2 and wrk 3 count each idle connection as a timeout, every two seconds. In wrk 4, each is a late answer.
  const countsIdle =
    (counted > completed && completed > 0) || run.lines.some((line) => /^Thread calibration|HdrHistogram/.test(line));
  const timeouts = countsIdle ? 0 : counted;
  if (timeouts < counted) results.dropped.add("wrk2's timeouts, which count idle connections and not requests");
  const errors = connect + reads + writes + timeouts + statuses;
  // A request whose socket failed never completed. A late response with a bad status counts as two errors.
  const attempts = Math.max(completed + connect + reads + writes, errors);
  const kinds = [connect, reads, writes, timeouts, statuses].map((count, at) => [ERRORS[at] ?? '', count] as const);
  const counts: Values = new Map([...Object.entries({ completed, errors, attempts }), ...kinds]);
  const benchmark = benchmarkOf(run);
  if (statuses >= completed) {
    results.addFailed(benchmark, 'no request succeeded', counts);
    return;
  }
  results.noteErrors(benchmark, errors, attempts);
  const printed = latenciesOf(run);
  const latencies = timeouts > 0 ? withoutCensored(printed, timeouts / completed) : printed;
  if (timeouts > 0) {
    const message = `${timeouts} of ${completed} answers came after the timeout, and wrk leaves those out of its latencies. The ones that this makes too low are left as not measured.`;
    results.report(warning('import-timeouts', results.at(run.line), message, 'Raise --timeout, and measure again.'));
  }
  const rest = ['throughput_per_s', 'bandwidth_bytes_per_s', 'run_time_s', 'received_bytes'].map(
    (column) => [column, totals.get(column) ?? null] as const,
  );
  results.add(benchmark, new Map([...latencies, ...counts, ...rest]));
  const top = run.lines.findIndex((line) => SPECTRUM_HEADER.test(line));
  if (top >= 0) addHistogram(results, benchmark, spectrumIn(run.slice(top), results));
  if (run.lines.findLastIndex((line) => SPECTRUM_HEADER.test(line)) > top)
    results.dropped.add('the uncorrected spectrum');
}

function readText(lines: readonly string[], results: Results): void {
  // Only `wrk -v` prints the version.
  const version = lines.map((line) => /^wrk (\S+) \[\w+\] Copyright/.exec(line)?.[1]).find(Boolean);
  results.startRun({ tool: version ? `wrk ${version}` : 'wrk' });
  results.loss = { lost: 'errors', of: 'attempts' };
  const marks = [/^Running \S+ test @ /, /^\d+ threads and \d+ connections$/, /^Thread Stats /, /^\d+ requests in /];
  for (const run of runsIn(lines, marks, results)) readRun(run, results);
  for (const [index, line] of lines.entries()) {
    if (!/^unable to (?:connect to|resolve) /.test(line)) continue;
    results.leaveOut(
      index + 1,
      `The run on line ${index + 1} could not connect`,
      'Start the server, and run it again.',
    );
  }
}

export const reader: TextReader = {
  readText,
};
