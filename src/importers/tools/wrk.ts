import { percentileName, SECOND_POWERS, shifted } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const LONG_TIMES = new Map([
  ['m', 60],
  ['h', 3600],
]);

/** wrk2 prints `-nanus` where it has no samples. */
function seconds(text = ''): number | null {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)(us|ms|s|m|h)$/.exec(text) ?? [];
  if (!digits) return null;
  return shifted(Number(digits) * (LONG_TIMES.get(unit) ?? 1), SECOND_POWERS.get(unit) ?? 0);
}

/** wrk's KB is 1024 bytes. */
function bytes(text = ''): number | null {
  const [, digits, prefix] = /^(\d+(?:\.\d+)?)([KMGTP])?B$/.exec(text) ?? [];
  return digits ? Number(digits) * 1024 ** (prefix ? 'KMGTP'.indexOf(prefix) + 1 : 0) : null;
}

function latenciesOf({ lines, find }: TextRun): Values {
  const [average, deviation, most] = find(/^Latency (\S+) (\S+) (\S+) \S+%$/);
  const values: Values = new Map([
    ['latency_avg_s', seconds(average)],
    ['latency_stddev_s', seconds(deviation)],
    ['latency_max_s', seconds(most)],
  ]);
  // With -U, wrk2 prints a second table, which leaves out the time that requests waited to be sent.
  let table: string | null = null;
  for (const line of lines) {
    const [, percent, time] = /^(\d+(?:\.\d+)?)% (\S+)$/.exec(line) ?? [];
    if (line.startsWith('Latency Distribution'))
      table = line.includes('Uncorrected') ? 'uncorrected_latency' : 'latency';
    else if (table && percent) values.set(`${table}_${percentileName(percent)}_s`, seconds(time));
    else if (/^\d+ requests in /.test(line)) table = null;
  }
  return values;
}

function benchmarkOf({ line, find }: TextRun): Benchmark {
  const [duration = '', url = ''] = find(/^Running (\S+) test @ (.+)$/);
  const [threads, connections] = find(/^(\d+) threads and (\d+) connections$/);
  return {
    name: null,
    line,
    parameters: threads && connections ? Object.entries({ threads, connections }) : [],
    settings: url ? Object.entries({ url, duration }) : [],
  };
}

function readRun(run: TextRun, results: Results): void {
  const { line, find } = run;
  const [requests, elapsed, read] = find(/^(\d+) requests in (\S+), (\S+) read$/);
  const [rate] = find(/^Requests\/sec: (\d+\.\d+)$/);
  if (!requests || !rate) {
    results.leaveOut(line, `The run on line ${line} ends before its totals do`, 'Run it again, to the end.');
    return;
  }
  const sockets = find(/^Socket errors: connect (\d+), read (\d+), write (\d+), timeout (\d+)$/).map(Number);
  const [connect = 0, reads = 0, writes = 0, timeouts = 0] = sockets;
  const statuses = Number(find(/^Non-2xx or 3xx responses: (\d+)$/)[0] ?? 0);
  const completed = Number(requests);
  const errors = connect + reads + writes + timeouts + statuses;
  // A request whose socket failed never completed. A late response with a bad status counts as two errors.
  const attempts = Math.max(completed + connect + reads + writes, errors);
  const counts: Values = new Map(
    Object.entries({
      completed,
      errors,
      attempts,
      connect_errors: connect,
      read_errors: reads,
      write_errors: writes,
      timeout_errors: timeouts,
      status_errors: statuses,
    }),
  );
  if (statuses >= completed) {
    results.addFailed(benchmarkOf(run), 'no request succeeded', counts);
    return;
  }
  results.noteErrors(line, errors, attempts);
  const totals = Object.entries({
    throughput_per_s: Number(rate),
    bandwidth_bytes_per_s: bytes(find(/^Transfer\/sec: (\S+)$/)[0]),
    run_time_s: seconds(elapsed),
    received_bytes: bytes(read),
  });
  results.add(benchmarkOf(run), new Map([...latenciesOf(run), ...counts, ...totals]));
}

function readText(lines: readonly string[], results: Results): void {
  // Only `wrk -v` prints the version.
  const version = lines.map((line) => /^wrk (\S+) \[\w+\] Copyright/.exec(line)?.[1]).find(Boolean);
  results.startRun({ tool: version ? `wrk ${version}` : 'wrk' });
  results.loss = { lost: 'errors', of: 'attempts' };
  const marks = [/^Running \S+ test @ /, /^\d+ threads and \d+ connections$/, /^Thread Stats /, /^\d+ requests in /];
  for (const run of runsIn(lines, marks)) readRun(run, results);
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
