import type { Results, Values } from '../results.ts';
import { runsIn } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

/** Each pattern's groups, in order, are these columns. */
const LINES: [RegExp, ...string[]][] = [
  [/^(?:Queries|Updates) sent: (\d+)$/, 'sent'],
  [/^(?:Queries|Updates) completed: (\d+)/, 'completed'],
  [/^(?:Queries|Updates) lost: (\d+)/, 'lost'],
  [/^(?:Queries|Updates) interrupted: (\d+)/, 'interrupted'],
  [/^Unexpected IDs: (\d+)/, 'unexpected_ids'],
  [/^Average packet size: request (\d+), response (\d+)$/, 'request_bytes', 'response_bytes'],
  [/^Run time \(s\): ([\d.]+)$/, 'run_time_s'],
  [/^(?:Queries|Updates) per second: (\d+\.\d+)$/, 'throughput_per_s'],
  [
    /^Average Latency \(s\): ([\d.]+) \(min ([\d.]+), max ([\d.]+)\)$/,
    'latency_avg_s',
    'latency_min_s',
    'latency_max_s',
  ],
  [/^Latency StdDev \(s\): ([\d.]+)$/, 'latency_stddev_s'],
  [/^Reconnections: (\d+)/, 'reconnections'],
  [/^Connection attempts: (\d+) \((\d+) successful/, 'connection_attempts', 'connections_made'],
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

function parseStatistics(lines: readonly string[]): Values {
  const values: Values = new Map();
  // Over TCP and TLS a second block reports the time to connect, in the same words.
  let prefix = '';
  for (const line of lines) {
    if (line === 'Connection Statistics:') prefix = 'connection_';
    for (const [pattern, ...columns] of LINES) {
      for (const [index, digits] of pattern.exec(line)?.slice(1).entries() ?? []) {
        const column = columns[index] ?? '';
        values.set(column.startsWith('latency') ? prefix + column : column, Number(digits));
      }
    }
    if (!line.startsWith('Response codes:')) continue;
    for (const [, code = '', count] of line.matchAll(/ (\w+) (\d+) \(/g)) {
      values.set(`rcode_${code.toLowerCase()}`, Number(count));
    }
  }
  return values;
}

/** -O verbose-interval-stats prints each interval in the same words as the whole run. They are not rounds. */
function withoutIntervals(lines: readonly string[], results: Results): string[] {
  let isInterval = false;
  return lines.map((line, index) => {
    if (/^\s*Interval Statistics:/.test(line)) {
      isInterval = true;
      results.leaveOut(index + 1, 'Each interval is part of its run', 'Run without -O verbose-interval-stats.');
    } else if (/^\s*(?:Statistics:|\[Status\]|DNS Performance)/.test(line)) isInterval = false;
    return isInterval ? '' : line;
  });
}

function readText(all: readonly string[], results: Results): void {
  const marks = [/^DNS Performance Testing Tool$/, /^\[Status\] Command line:/, /^(?:Queries|Updates) sent: /];
  for (const { lines, line, find } of runsIn(withoutIntervals(all, results), marks)) {
    const values = parseStatistics(lines);
    if (!['sent', 'completed', 'lost', 'throughput_per_s'].every((column) => values.has(column))) {
      results.leaveOut(line, `The run on line ${line} ends before its statistics do`, 'Run it again, to the end.');
      continue;
    }
    const [version = ''] = find(/^(?:Nominum )?Version (\S+)$/);
    results.startRun({ tool: `dnsperf ${version}`.trim(), date: find(/^\[Status\] Started at: (.+)/)[0] ?? '' });
    const benchmark = { name: null, line, settings: settingsOf(find(/^\[Status\] Command line:(.*)/)[0] ?? '') };
    if (values.get('completed') !== 0) results.add(benchmark, values);
    else {
      const counts = [...values].filter(([column]) => ['sent', 'completed', 'lost'].includes(column));
      results.addFailed(benchmark, 'no query was answered', new Map(counts));
    }
  }
}

export const reader: TextReader = {
  readText,
};
