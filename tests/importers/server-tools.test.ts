import { describe, expect, test } from 'vitest';
import { readColumnName } from '../../src/base/column-name.ts';
import { type Detail, mergeImported } from '../../src/importers/imported.ts';
import { attemptImport, fixture, read, recordsOf } from './helpers.ts';

const detailOf = (path: string, detail: Detail) => read(fixture(path), { detail });

test.each([
  [
    'ab/errors.txt',
    {
      concurrency: '2',
      throughput_per_s: 3563.09,
      latency_avg_s: 0.000561,
      latency_p99_s: 0.002,
      sent: 200,
      errors: 20,
    },
  ],
  ['ab/varying-length.txt', { errors: 0, other_lengths: 13 }],
  ['oha/ordinary.json', { throughput_per_s: 502, latency_p99_9_s: 0.0175, sent: 1000, errors: 30 }],
  ['oha/ordinary.txt', { throughput_per_s: 502, latency_p99_9_s: 0.0175, sent: 1000, errors: 30 }],
  ['vegeta/ordinary.json', { throughput_per_s: 49.45, latency_p50_s: 0.001069, latency_max_s: 61.5, errors: 100 }],
  ['vegeta/ordinary.txt', { throughput_per_s: 49.45, latency_p50_s: 0.001069, latency_max_s: 61.5, errors: 100 }],
  ['locust/stats.csv', { scenario_id: 'GET /down', errors: 49, latency_p50_s: null, failure: 'no request succeeded' }],
  ['locust/ordinary.json', { scenario_id: 'GET /flaky', sent: 171, errors: 20, latency_p50_s: 0.003 }],
  ['jmeter/samples.csv', { scenario_id: 'search', latency_s: 0.237, first_byte_s: 0.201 }],
  ['jmeter/aggregate.csv', { latency_p50_s: 0.024, latency_p99_s: 0.088, bandwidth_bytes_per_s: 34_129.92 }],
  ['jmeter/statistics.json', { latency_avg_s: 0.2405, errors: 25 }],
  ['k6/new-summary.json', { throughput_per_s: 460 / 10.02, latency_p95_s: 0.0229, sent: 460, errors: 0 }],
  ['pgbench/progress.txt', { clients: '2', throughput_per_s: 205.491234, latency_avg_s: 0.002107, late: 16 }],
  ['pgbench/multi.txt', { throughput_per_s: 4134.794294, latency_avg_s: 0.000242, completed: 100 }],
  ['pgbench/abort.txt', { errors: 1, failure: expect.stringContaining('division by zero') }],
  ['sysbench/cpu.txt', { throughput_per_s: 209.72, latency_p95_s: 0.00012 }],
  ['sysbench/memory.txt', { throughput_per_s: 4_555_815.62, bandwidth_bytes_per_s: expect.closeTo(4449.04 * 2 ** 20) }],
  ['sysbench/fileio.txt', { reads_per_s: 178.74, written_bytes_per_s: expect.closeTo(1.86 * 2 ** 20) }],
  ['redis-benchmark/full.txt', { scenario_id: 'SET', throughput_per_s: 37_735.85, latency_p99_s: 0.000231 }],
  ['redis-benchmark/quiet.txt', { scenario_id: 'SET', throughput_per_s: 42_553.19, latency_p50_s: 0.000063 }],
  ['redis-benchmark/ordinary.csv', { scenario_id: 'SET', throughput_per_s: 40_000, latency_p99_s: 0.000175 }],
  ['memtier/ordinary.json', { scenario_id: 'Sets', throughput_per_s: 1000, latency_p99_9_s: 0.002895 }],
  ['memtier/three-runs.txt', { scenario_id: 'Sets', throughput_per_s: 1000, bandwidth_bytes_per_s: 102_400 }],
  [
    'iperf3/udp.json',
    { protocol: 'UDP', bandwidth_bytes_per_s: expect.closeTo(100_120_585.812 / 8), sent: 382, lost: 0 },
  ],
  ['iperf3/tcp.txt', { streams: '2', bandwidth_bytes_per_s: 201e6 / 8, retransmits: 0 }],
  ['iperf3/udp.txt', { direction: 'download', jitter_s: 0.00001 }],
  ['vllm/sweep.jsonl', { max_concurrency: '8', output_tokens_per_s: 640, ttft_p50_s: 0.0855, errors: 0 }],
  ['vllm/ordinary.txt', { max_concurrency: '32', total_tokens_per_s: 5760, ttft_p99_s: 0.7815, errors: 2 }],
  ['llama-bench/ordinary.json', { test: 'pp32', n_batch: '16', tokens_per_s: 20_362.1 }],
  ['llama-bench/ordinary.csv', { test: 'pp32', n_batch: '16', tokens_per_s: 20_056.611643 }],
  ['llama-bench/ordinary.md', { test: 'pp32', n_batch: '16', tokens_per_s: 13_661.96, tokens_per_s_max: 18_368.59 }],
])('%s', (path, first) => {
  expect(read(fixture(path)).records[0]).toMatchObject(first);
});

test('pgbench takes the rate without connecting from versions that print two', () => {
  const rates = 'tps = 90.5 (including connections establishing)\ntps = 99.5 (excluding connections establishing)';
  const { pick } = read(
    fixture('pgbench/rounds.txt')
      .replace(/^pgbench .*\n/gm, '')
      .replace(/^tps = .*/gm, rates),
  );
  expect(pick('clients', 'throughput_per_s').join(' ')).toBe('1,99.5 2,99.5 1,99.5 2,99.5');
});

test("memtier's password is not kept", () => {
  expect(JSON.stringify(read(fixture('memtier/ordinary.json')).rows)).not.toContain('secret');
});

test('a failed JMeter sample has no latency, and a message may span lines', () => {
  const { pick } = read(fixture('jmeter/samples.csv'));
  expect(pick('latency_s', 'failure').slice(2)).toEqual([
    [null, 'response code 503'],
    [0.028, null],
  ]);
});

describe('wrk', () => {
  const timeouts = fixture('wrk/timeouts.txt');

  test('does not measure latency when every answer came too late', () => {
    const { header, codes } = read(timeouts);
    expect(header.filter((name) => name.startsWith('latency'))).toEqual([]);
    expect(codes).toContain('import-timeouts');
  });

  test('keeps the percentiles that a few late answers cannot have moved', () => {
    const some = timeouts.replaceAll('0.00us', '5.00ms').replace('8 requests', '400 requests');
    expect(read(some).header.filter((name) => name.startsWith('latency'))).toEqual(['latency_p50_s', 'latency_p75_s']);
  });

  test("wrk2's idle connections are not lost requests", () => {
    expect(read(fixture('wrk/wrk2-idle.txt'))).toMatchObject({ records: [{ errors: 0, attempts: 501 }], codes: [] });
  });
});

test("a k6 counter of the script's own has no direction, unless its name gives one", () => {
  const text = fixture('k6/custom-metrics.json')
    .replace('"errors"', '"cache_evictions"')
    .replace('"iterations"', '"dropped_iterations"');
  const { columns } = read(text);
  const directionOf = (name: string) => columns.get(name)?.better ?? readColumnName(name).better;
  expect(['cache_evictions_per_s', 'dropped_iterations_per_s', 'throughput_per_s'].map(directionOf)).toEqual([
    expect.not.stringMatching('higher'),
    'lower',
    'higher',
  ]);
  expect(read(text.replace('cache_evictions', 'widgets')).columns.get('widgets_per_s')).toEqual({ better: 'neither' });
});

test('fio takes no label from global options that several sections have set', () => {
  const { header, codes } = read(fixture('fio/two-globals.json'));
  expect([header.includes('bs'), header.includes('rw'), codes]).toEqual([false, false, ['import-left-out']]);
});

describe('histograms', () => {
  const totalOf = (records: Record<string, unknown>[]) => records.reduce((sum, { count }) => sum + Number(count), 0);

  test.each([
    ['hdrhistogram/slow.hgrm', 1000],
    ['hdrhistogram/slow.csv', 1000],
    ['wrk/wrk2-idle.txt', 204],
    ['fio/bins.json', 256],
    ['fio/ordinary.json', 5001],
    ['redis-benchmark/full.txt', 4000],
    ['sysbench/memory.txt', 65_536],
    ['memtier/ordinary.json', 2000],
  ])('%s counts every request once', (path, total) => {
    expect(totalOf(detailOf(path, 'histogram').records)).toBe(total);
  });

  test("dnsperf's buckets count at their upper ends", () => {
    const buckets =
      '  Latency bucket (s):   answer count\n  0.000100 - 0.000199:  9000\n  0.001000 - 0.001099:  1000\n\n';
    const { pick } = read(`${fixture('dnsperf/ordinary.txt').trimEnd()}\n${buckets}`, { detail: 'histogram' });
    expect(pick('latency_s', 'count').join(' ')).toBe('0.000199,9000 0.001099,1000');
  });

  test('a spectrum that lacks its end is not read', () => {
    const cut = fixture('hdrhistogram/slow.hgrm').split('\n').slice(0, 12).join('\n');
    expect(attemptImport(`${cut}\n`).diagnostics).toContainEqual(
      expect.objectContaining({ code: 'import-left-out', line: 12 }),
    );
  });

  test('a dataset of histograms refuses output that has none', () => {
    expect(attemptImport(fixture('wrk/ordinary.txt'), { detail: 'histogram' }).diagnostics).toMatchObject([
      { code: 'import-no-results' },
    ]);
  });
});

describe('intervals', () => {
  test.each([
    ['pgbench/progress.txt', '1,187 2,214'],
    ['sysbench/cpu.txt', '1,216.68 2,201.03 3,212.04'],
    ['dnsperf/intervals.txt', '0.5,499.335883 1,499.399722'],
  ])('%s has one round, and a scenario for each interval', (path, expected) => {
    const { pick, parameters } = detailOf(path, 'intervals');
    expect(pick('elapsed_s', 'throughput_per_s').join(' ')).toBe(expected);
    expect([parameters.at(-1), read(fixture(path)).rows.length]).toEqual(['elapsed_s', 1]);
  });

  test('leave out what iperf3 omits, and follow --set through a merge', () => {
    const parts = ['a', 'b'].map(
      (link) => read(fixture('iperf3/tcp.json'), { set: new Map([['link', link]]) }).imported,
    );
    const intervals = mergeImported(parts).details?.get('intervals');
    expect(intervals && recordsOf(intervals).map(({ link, elapsed_s }) => `${link}${elapsed_s}`)).toEqual([
      'a1',
      'a2',
      'b1',
      'b2',
    ]);
  });
});

test.each(['jmh/ordinary.csv', 'locust/stats.csv', 'jmeter/aggregate.csv', 'redis-benchmark/ordinary.csv'])(
  'a column that somebody added to %s keeps its rows apart',
  (path) => {
    const [header, ...rows] = fixture(path).trim().split(/\r?\n/);
    const text = [
      `${header},build`,
      ...['old', 'new'].flatMap((build) => rows.map((row) => `${row},${build}`)),
      '',
    ].join('\n');
    expect(read(fixture(path)).settings).toEqual(path.startsWith('jmh') ? ['package'] : []);
    expect(read(text).parameters).toContain('build');
  },
);
