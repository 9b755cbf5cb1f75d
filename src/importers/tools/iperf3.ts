import { groupBy } from '../../base/collections.ts';
import { addIntervals, type Interval } from '../details.ts';
import { isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const benchmarkOf = (
  line: number,
  protocol: string,
  streams: string,
  isDown: boolean,
  settings: Record<string, string>,
): Benchmark => ({
  name: null,
  line,
  parameters: Object.entries({ protocol, streams, direction: isDown ? 'download' : 'upload' }),
  settings: Object.entries(settings).filter(([, value]) => value && value !== '0'),
});

function describe(results: Results): void {
  results.showing = { measures: ['bandwidth_bytes_per_s', 'jitter_s'] };
  results.columns.set('retransmits', { better: 'lower' });
  results.dropped.add('the single streams, and any seconds that --omit leaves out');
}

const sumOf = (sum: JsonObject): Values =>
  new Map(
    Object.entries({
      bandwidth_bytes_per_s: inBaseUnit(numberOf(sum.bits_per_second), 'bit/s'),
      retransmits: numberOf(sum.retransmits),
      jitter_s: inBaseUnit(numberOf(sum.jitter_ms), 'ms'),
      sent: numberOf(sum.packets),
      lost: numberOf(sum.lost_packets),
    }),
  );

function readReport({ root, line, entries }: JsonDocument, results: Results): void {
  const [start, end] = [objectOf(root.start), objectOf(root.end)];
  const test = objectOf(start.test_start);
  const started = new Date((numberOf(objectOf(start.timestamp).timesecs) ?? Number.NaN) * 1000);
  results.startRun({
    tool: textOf(start.version) || 'iperf3',
    date: started.toJSON() ?? '',
    host: textOf(start.system_info).split(' ')[1] ?? '',
  });
  const settings = {
    server: textOf(objectOf(start.connecting_to).host),
    block_bytes: textOf(test.blksize),
    target_bitrate: textOf(test.target_bitrate),
    congestion: textOf(end.sender_tcp_congestion),
  };
  for (const suffix of ['', '_bidir_reverse']) {
    const benchmark = benchmarkOf(
      line,
      textOf(test.protocol),
      textOf(test.num_streams),
      Boolean(test.reverse || suffix),
      settings,
    );
    const [sent, received, both] = ['sum_sent', 'sum_received', 'sum'].map((name) => end[name + suffix]);
    if (root.error || ![sent, received, both].some(isObject)) {
      if (!suffix) results.addFailed(benchmark, textOf(root.error) || 'it has no totals');
      continue;
    }
    // What arrived is the result. Before version 3.11, UDP has only the sender's rate and the share that was lost.
    const values = sumOf(objectOf(received ?? both));
    const arrived = received ? 1 : 1 - (numberOf(objectOf(both).lost_percent) ?? 0) / 100;
    values.set('bandwidth_bytes_per_s', (values.get('bandwidth_bytes_per_s') ?? Number.NaN) * arrived);
    values.set('retransmits', numberOf(objectOf(sent).retransmits));
    values.set('run_time_s', numberOf(objectOf(received ?? both).seconds));
    const cpu = objectOf(end.cpu_utilization_percent);
    results.add(
      benchmark,
      values.set('local_cpu_pct', numberOf(cpu.host_total)).set('remote_cpu_pct', numberOf(cpu.remote_total)),
    );
    const intervals = entries('intervals').flatMap(({ entry, line: at }) => {
      const sum = objectOf(entry[`sum${suffix}`]);
      return sum.omitted ? [] : [{ values: sumOf(sum).set('elapsed_s', numberOf(sum.end)), line: at }];
    });
    addIntervals(results, benchmark, intervals);
  }
}

const ROW = /^\[ ?(\d+|SUM)\](\[[TR]X-[CS]\])? ?(?=\S*\d\S*-)/;
const ROLE = / (sender|receiver|\(omitted\))$/;

/** In iperf3, a KByte is 1024 bytes and a Kbit 1000 bits. */
const RATES = ['', 'K', 'M', 'G', 'T'].flatMap((prefix) => [
  `{bandwidth_bytes_per_s:${prefix}bit/s} ${prefix}bits/sec`,
  `{bandwidth_bytes_per_s:${prefix && `${prefix}i`}B/s} ${prefix}Bytes/sec`,
]);
const ENDINGS = ['', ' {jitter_s:ms} ms {lost}/{sent} (*)', ' {count}', ' {retransmits} {} *Bytes'];
const ROWS = RATES.flatMap((rate) => ENDINGS.map((ending) => `{}-{elapsed_s} sec {} *Bytes ${rate}${ending}`));

interface Row extends Interval {
  stream: string;
  way: string;
  role: string;
}

function rowsOf(run: TextRun): Row[] {
  return run.lines.flatMap((text, index) => {
    const [start, stream = '', way = ''] = ROW.exec(text) ?? [];
    if (!start || / datagrams received out-of-order/.test(text)) return [];
    run.lines[index] = text.slice(start.length).replace(ROLE, '');
    const values = run.read(index, ROWS);
    return values ? [{ values, line: run.line + index, stream, way, role: ROLE.exec(text)?.[1] ?? '' }] : [];
  });
}

function readRun(run: TextRun, results: Results): void {
  const [server = ''] = run.find(/^(?:Connecting to host|Accepted connection from) ([^\s,]+)/);
  const [failure] = run.find(/^iperf3: (?:error|interrupt) - (.*)/);
  const protocol = run.lines.some((text) => text.includes('Datagrams')) ? 'UDP' : 'TCP';
  const isReversed = run.lines.some((text) => text.startsWith('Reverse mode'));
  const ways = groupBy(rowsOf(run), ({ way }) => way);
  results.startRun({ tool: 'iperf3' });
  for (const [way, all] of ways.size > 0 ? ways : new Map([['', []]])) {
    const streams = new Set(all.map(({ stream }) => stream));
    const rows = streams.delete('SUM') ? all.filter(({ stream }) => stream === 'SUM') : all;
    const benchmark = benchmarkOf(run.line, protocol, String(streams.size || ''), isReversed || /RX-C|TX-S/.test(way), {
      server,
    });
    const [sender, receiver] = ['sender', 'receiver'].map((name) => rows.find(({ role }) => role === name)?.values);
    // The sum of several streams comes last.
    const isWhole = streams.size === 1 || rows !== all;
    const values = new Map(isWhole ? receiver : []);
    const total = values.get('elapsed_s') ?? null;
    if (failure && !receiver?.get('bandwidth_bytes_per_s')) results.addFailed(benchmark, failure);
    else if (run.has(values, 'bandwidth_bytes_per_s')) {
      values.delete('elapsed_s');
      results.add(benchmark, values.set('run_time_s', total).set('retransmits', sender?.get('count') ?? null));
      const intervals = rows.filter(({ role }) => role === '');
      for (const { values: own } of intervals) {
        if (own.has('count')) own.set(protocol === 'UDP' ? 'sent' : 'retransmits', own.get('count') ?? null);
        own.delete('count');
      }
      addIntervals(results, benchmark, intervals);
    }
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) => isObject(root.start) && Array.isArray(root.intervals) && 'end' in root,
  readJson(documents, results) {
    describe(results);
    for (const document of documents) readReport(document, results);
  },
  readText(lines, results) {
    describe(results);
    const header = /^\[ ID\]/;
    for (const run of runsIn(lines, [/^(?:Connecting to host|Accepted connection from) /, header], results, header))
      readRun(run, results);
  },
};
