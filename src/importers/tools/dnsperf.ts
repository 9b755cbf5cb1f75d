import { addHistogram, addIntervals, type Bucket, type Interval } from '../details.ts';
import type { Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const DECIMALS = 6;

const COUNTS = [
  ...['Queries', 'Updates'].flatMap((what) => [
    `${what} sent: {sent}`,
    `${what} completed: {completed} (*`,
    `${what} lost: {lost} (*`,
    `${what} interrupted: {interrupted} (*`,
    `${what} per second: {throughput_per_s}`,
  ]),
  'Unexpected IDs: {unexpected_ids} (*',
  'Average packet size: request {request_bytes}, response {response_bytes}',
  'Run time (s): {run_time_s}',
  'Reconnections: {reconnections}',
  'Reconnections: {reconnections} (*',
  'Connection attempts: {connection_attempts} ({connections_made} successful*',
];

const latencyLines = (column: string): string[] => [
  `Average Latency (s): {${column}_avg_s} (min {${column}_min_s}, max {${column}_max_s})`,
  `Latency StdDev (s): {${column}_stddev_s}`,
];

const OPTIONS = new Map([
  ['s', 'server'],
  ['p', 'port'],
  ['m', 'transport'],
  ['d', 'query_file'],
  ['c', 'clients'],
  ['T', 'threads'],
  ['q', 'max_outstanding'],
  ['Q', 'rate_limit'],
  ['l', 'time_limit'],
  ['n', 'passes'],
  ['t', 'timeout'],
]);

function settingsOf(commandLine: string): [string, string][] {
  const given = [...commandLine.matchAll(/ -([A-Za-z]) ?([^\s-]\S*)/g)];
  return [
    ...new Map(
      given.flatMap(([, letter = '', value = '']) => {
        const name = OPTIONS.get(letter);
        return name ? [[name, value] as const] : [];
      }),
    ),
  ];
}

/** Over TCP and TLS a second block reports the time to connect, in the same words. */
function partsOf(block: TextRun): [queries: TextRun, connections: TextRun] {
  const at = block.lines.indexOf('Connection Statistics:');
  return at < 0 ? [block, block.slice(0, 0)] : [block.slice(0, at), block.slice(at)];
}

function statisticsIn(block: TextRun): Values {
  const [queries, connections] = partsOf(block);
  const [codes = ''] = block.find(/^Response codes:(.*)/);
  return new Map([
    ...block.values(COUNTS, DECIMALS),
    ...queries.values(latencyLines('latency'), DECIMALS),
    ...connections.values(latencyLines('connection_latency'), DECIMALS),
    ...[...codes.matchAll(/ (\w+) (\d+) \(/g)].map(
      ([, code = '', count]) => [`rcode_${code.toLowerCase()}`, Number(count)] as const,
    ),
  ]);
}

/** The blocks that -O verbose-interval-stats prints in the words of the whole run, or else the lines of -S. */
function intervalsIn(run: TextRun): Interval[] {
  const tops = run.lines.flatMap((text, index) => (text === 'Interval Statistics:' ? [index] : []));
  const rates = run.each(/^\d{9,}\S*: /, ['{time}: {throughput_per_s}'], DECIMALS);
  let elapsed = 0;
  const blocks = tops.map((top, at): Interval => {
    const values = statisticsIn(run.slice(top, tops[at + 1]));
    elapsed += values.get('run_time_s') ?? Number.NaN;
    return { values: values.set('elapsed_s', elapsed), line: run.line + top };
  });
  if (blocks.length > 0) return blocks;
  // The first line comes as the run starts, or one interval into it.
  const times = rates.map(({ values }) => values.get('time') ?? 0);
  const isStart = rates[0]?.values.get('throughput_per_s') === 0;
  const start = (times[0] ?? 0) - (isStart ? 0 : (times[1] ?? Number.NaN) - (times[0] ?? 0));
  return rates.slice(isStart ? 1 : 0).map(({ values, line }) => ({
    values: new Map(
      Object.entries({
        elapsed_s: (values.get('time') ?? 0) - start,
        throughput_per_s: values.get('throughput_per_s') ?? null,
      }),
    ),
    line,
  }));
}

function readRun(run: TextRun, results: Results): void {
  const hasIntervals = run.lines.includes('Interval Statistics:');
  const top = run.lines.indexOf('Statistics:');
  const totals = run.slice(top < 0 && hasIntervals ? run.lines.length : Math.max(top, 0));
  const values = statisticsIn(totals);
  if (!run.has(values, 'sent', 'completed', 'lost', 'throughput_per_s')) return;
  const [version = ''] = run.find(/^(?:Nominum )?Version (\S+)$/);
  results.startRun({ tool: `dnsperf ${version}`.trim(), date: run.find(/^\[Status\] Started at: (.+)/)[0] ?? '' });
  const benchmark = {
    name: null,
    line: run.line,
    settings: settingsOf(run.find(/^\[Status\] Command line:(.*)/)[0] ?? ''),
  };
  if (values.get('completed') === 0) {
    const counts = [...values].filter(([column]) => ['sent', 'completed', 'lost'].includes(column));
    results.addFailed(benchmark, 'no query was answered', new Map(counts));
    return;
  }
  results.add(benchmark, values);
  addIntervals(results, benchmark, intervalsIn(run.slice(0, Math.max(top, 0))));
  const buckets = partsOf(totals)[0]
    .below(/^Latency bucket/, /^(?!\d)/)
    .each(/^/, ['{} - {time}: {count}']);
  addHistogram(
    results,
    benchmark,
    buckets.map((row): Bucket => [row.values.get('time') ?? 0, row.values.get('count') ?? 0]),
  );
}

export const reader: TextReader = {
  readText(lines, results) {
    const marks = [
      /^DNS Performance Testing Tool$/,
      /^\[Status\] Command line:/,
      /^Interval Statistics:$/,
      /^Statistics:$/,
    ];
    // A paste may start at the first count.
    const hasHeadings = lines.some((line) => line.includes('Statistics:'));
    const runs = runsIn(lines, hasHeadings ? marks : [...marks, /^(?:Queries|Updates) sent: /], results, marks[2]);
    for (const run of runs) readRun(run, results);
  },
};
