import { addHistogram, addIntervals, type Bucket } from '../details.ts';
import { percentileName } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const INTERVAL = /^\[ ?\d+s ?\] (?:thds|reads|\d)/;
const MARKS = [/^sysbench \d/, /^Running the test with following options:/, INTERVAL, /^(?:total number of events):/];

const TOTALS = [
  'transactions: {} ({throughput_per_s} per sec.)',
  'queries: {} ({queries_per_s} per sec.)',
  'ignored errors: {ignored_errors} ({} per sec.)',
  'reconnects: {reconnects} ({} per sec.)',
  'events per second: {throughput_per_s}',
  'events/s (eps): {throughput_per_s}',
  'Total operations: {} ({throughput_per_s} per second)',
  'reads/s: {reads_per_s}',
  'writes/s: {writes_per_s}',
  'fsyncs/s: {fsyncs_per_s}',
  'read, MiB/s: {read_bytes_per_s:MiB/s}',
  'written, MiB/s: {written_bytes_per_s:MiB/s}',
  'read: IOPS={reads_per_s} {read_bytes_per_s:MiB/s} MiB/s *',
  'write: IOPS={writes_per_s} {written_bytes_per_s:MiB/s} MiB/s *',
  'fsync: IOPS={fsyncs_per_s}',
  'total time: {run_time_s:time}',
  'time elapsed: {run_time_s:time}',
  'total number of events: {completed}',
];

/** From version 1.0 on the heading has the unit, and before it each value. */
const latencyLines = (label: string, column: string): string[] => [
  `${label} {${column}:ms}`,
  `${label} {${column}:time}`,
];

function latenciesOf(run: TextRun): Values {
  const [label, percent = ''] = run
    .find(/^((?:approx\. )?\d+(?:th)? percentile:)/)
    .flatMap((text = '') => [text, /\d+/.exec(text)?.[0]]);
  const values = run.values(
    [
      ...['min', 'avg', 'max'].flatMap((name) => latencyLines(`${name}:`, `latency_${name}_s`)),
      ...(label ? latencyLines(label, `latency_${percentileName(percent)}_s`) : []),
    ],
    2,
  );
  // Times are printed to a hundredth of a millisecond, and a quick event's are all zero.
  return new Map([...values].filter(([, value]) => value !== 0));
}

function addDetails(run: TextRun, benchmark: Benchmark, results: Results): void {
  const [percent = '95'] = run.find(/\(ms,(\d+)%\)/);
  const latency = `(ms,${percent}%): {latency_${percentileName(percent)}_s:ms}`;
  const intervals = run.each(
    INTERVAL,
    [
      `[ {elapsed_s}s ] thds: {} tps: {throughput_per_s} qps: {queries_per_s} (r/w/o: {}/{}/{}) lat ${latency} err/s* {ignored_errors_per_s} reconn/s: {}`,
      `[ {elapsed_s}s ] thds: {} eps: {throughput_per_s} lat ${latency}`,
      `[ {elapsed_s}s ] reads: {read_bytes_per_s:MiB/s} MiB/s writes: {written_bytes_per_s:MiB/s} MiB/s fsyncs: {fsyncs_per_s}/s latency ${latency}`,
      '[ {elapsed_s}s ] {bandwidth_bytes_per_s:MiB/s} MiB/sec',
    ],
    2,
  );
  for (const { values } of intervals)
    for (const [column, value] of values) if (value === 0 && column.startsWith('latency')) values.delete(column);
  addIntervals(results, benchmark, intervals);
  const bars = run.below(/^value -+ distribution -+ count$/).each(/\|/, ['{time:ms} |* {count}']);
  addHistogram(
    results,
    benchmark,
    bars.map(({ values }): Bucket => [values.get('time') ?? 0, values.get('count') ?? 0]),
  );
}

const TESTS = Object.entries({
  cpu: /^CPU speed:|^Doing CPU/,
  memory: /memory speed test|^Doing memory/,
  fileio: /^File operations:|^Extra file open/,
  sql: /^(?:SQL|OLTP test) statistics:/,
});
const SETTINGS = Object.entries({
  rate: /^Target transaction rate: (\d+)/,
  max_prime: /^Prime numbers limit: (\d+)/,
  block_size: /^block size:? (\S+)/i,
  operation: /^(?:operation:|Doing) (.+?)(?: test)?$/,
});

function readRun(run: TextRun, results: Results): void {
  const [threads] = run.find(/^Number of threads: (\d+)/);
  const [fatal] = run.find(/^(FATAL: .*)/);
  // `prepare` and `cleanup` print the version too.
  if (!threads && !run.lines.some((line) => MARKS.slice(1).some((mark) => mark.test(line)))) return;
  const test = TESTS.find(([, sign]) => run.lines.some((line) => sign.test(line)))?.[0];
  const benchmark: Benchmark = {
    name: null,
    line: run.line,
    parameters: threads ? [['threads', threads]] : [],
    settings: [
      ...(test ? [['test', test] as const] : []),
      ...SETTINGS.flatMap(([name, label]) => run.find(label).map((value = '') => [name, value] as const)),
    ],
  };
  results.startRun({ tool: `sysbench ${run.find(/^sysbench (\d[\w.-]*)/)[0] ?? ''}`.trim() });
  if (fatal) {
    results.addFailed(benchmark, fatal);
    return;
  }
  const totals = run.values(test === 'fileio' ? TOTALS : TOTALS.filter((line) => !line.includes('IOPS')), 2);
  const moved = run.each(/ MiB transferred /, ['{} MiB transferred ({bandwidth_bytes_per_s:MiB/s} MiB/sec)']);
  const values = new Map([...totals, ...(moved[0]?.values ?? []), ...latenciesOf(run)]);
  const isWhole = run.lines.some((line) => /^(?:avg|Threads fairness):/.test(line));
  if (!run.has(isWhole ? values : new Map(), 'completed', 'run_time_s')) return;
  if (!values.has('throughput_per_s'))
    values.set('throughput_per_s', (values.get('completed') ?? 0) / (values.get('run_time_s') ?? 0));
  results.dropped.add("the threads' fairness");
  results.add(benchmark, values);
  addDetails(run, benchmark, results);
}

export const reader: TextReader = {
  readText(lines, results) {
    results.showing = {
      measures: [
        'throughput_per_s',
        'latency_p95_s',
        'latency_p99_s',
        'bandwidth_bytes_per_s',
        'read_bytes_per_s',
        'written_bytes_per_s',
      ],
    };
    for (const run of runsIn(lines, MARKS, results, INTERVAL)) readRun(run, results);
    results.details.get('intervals')?.columns.set('ignored_errors_per_s', { better: 'lower' });
  },
};
