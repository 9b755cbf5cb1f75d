import { describe, expect, test } from 'vitest';
import { attemptImport, fixture, read } from './helpers.ts';

describe('dnsperf', () => {
  const ordinary = fixture('dnsperf/ordinary.txt');

  test('records the date, the version and the response codes', () => {
    const { meta, records } = read(fixture('dnsperf/lost-queries.txt'), { file: 'runs/sync.log' });
    expect(meta).toEqual({ date: '2026-12-25T05:08:24', tool: 'dnsperf 2.10.0' });
    expect(records).toMatchObject([{ scenario_id: 'sync', rcode_servfail: 71, latency_max_s: 0.008738 }]);
  });

  test('keeps the time to connect apart from latency, and does not measure a run without answers', () => {
    const { pick, codes } = read(fixture('dnsperf/tcp-then-no-answers.txt'));
    expect(pick('latency_avg_s', 'connection_latency_avg_s', 'lost')).toEqual([
      [0.000069, 0.001714, 0],
      [null, null, 2],
    ]);
    expect(codes).toEqual(['import-failed']);
  });

  test('runs with other options are other scenarios', () => {
    expect(read(ordinary + ordinary).parameters).toEqual([]);
    expect(read(ordinary + ordinary.replace('-Q 5000', '-Q 9000')).parameters).toEqual(['rate_limit']);
  });

  test('intervals are not rounds', () => {
    const interval = `Interval ${ordinary.slice(ordinary.indexOf('Statistics:')).replace('4999.7', '17.7')}`;
    const { pick } = read(ordinary.replace('[Status] Testing', `${interval}${interval}[Status] Testing`));
    expect(pick('throughput_per_s')).toEqual([[4999.712517]]);
  });

  test('warns of a run that was cut short', () => {
    const { rows, diagnostics } = read(`${ordinary.slice(0, ordinary.indexOf('.712517'))}\n${ordinary}`);
    expect(rows).toHaveLength(1);
    expect(diagnostics).toMatchObject([
      { code: 'import-left-out', line: 19 },
      { line: 19, message: expect.stringContaining('starts on line 1 ') },
    ]);
  });
});

describe('wrk', () => {
  test('reads a sweep, in which a run of errors is not measured', () => {
    const { pick, parameters, diagnostics } = read(fixture('wrk/sweep.txt'));
    expect(parameters).toEqual(['threads', 'connections', 'url']);
    expect(pick('connections', 'throughput_per_s', 'errors')).toEqual([
      ['2', 32823.55, 0],
      ['2', 32274.73, 0],
      ['4', 70870.51, 0],
      ['2', null, 35796],
    ]);
    expect(diagnostics).toMatchObject([{ code: 'import-failed', line: 43 }]);
  });

  test('warns of errors, and says which columns count them', () => {
    expect(read(fixture('wrk/socket-errors.txt'))).toMatchObject({
      codes: ['import-request-errors'],
      loss: { lost: 'errors', of: 'attempts' },
    });
  });

  test('never has more errors than attempts', () => {
    const refused = fixture('wrk/socket-errors.txt').replace('connect 0', 'connect 90000');
    expect(read(refused).pick('completed', 'errors', 'attempts')).toEqual([[5400, 90_597, 95_456]]);
  });

  test("takes wrk2's corrected percentiles (invented values, in its layout)", () => {
    const { records, columns } = read(`Running 5m test @ http://127.0.0.1/
  2 threads and 10 connections
  Thread calibration: mean lat.: 9.747ms, rate sampling interval: 21ms
  Thread Stats   Avg      Stdev     Max   +/- Stdev
    Latency     1.20s     2.00ms   1.50m    67.66%
    Req/Sec       -nan      -nan   0.00      0.00%
  Latency Distribution (HdrHistogram - Recorded Latency)
 50.000%    6.67ms
 99.900%    1.50m 

  Detailed Percentile spectrum:
       Value   Percentile   TotalCount 1/(1-Percentile)
       0.921     0.000000            1         1.00
  Latency Distribution (HdrHistogram - Uncorrected Latency (measured without taking delayed starts into account))
 50.000%  206.00us
  60018 requests in 5.00m, 1.00GB read
Requests/sec:    200.06
Transfer/sec:     100.00B
`);
    expect(records).toMatchObject([
      {
        latency_avg_s: 1.2,
        latency_p50_s: 0.00667,
        latency_p99_9_s: 90,
        uncorrected_latency_p50_s: 0.000206,
        received_bytes: 2 ** 30,
        bandwidth_bytes_per_s: 100,
      },
    ]);
    expect(columns.get('latency_p99_9_s')).toEqual({ label: 'Latency p99.9' });
  });

  test('a refused connection gives no results', () => {
    const { diagnostics } = attemptImport('unable to connect to 127.0.0.1:8080 Connection refused\n');
    expect(diagnostics.map(({ code }) => code)).toEqual(['import-left-out', 'import-no-results']);
  });
});

describe('k6', () => {
  test('keeps custom metrics, and gives no unit to a trend that may not be a time', () => {
    const { records, header, codes } = read(fixture('k6/custom-metrics.json'));
    expect(records).toMatchObject([
      { errors: 0, custom_errors: 8, cache_hit_pct: 25, cache_size_last: 5, queue_depth_avg: 7, render_avg: 2 },
    ]);
    expect(header.filter((name) => name.includes('never'))).toEqual([]);
    expect(codes).toEqual(['import-threshold']);
  });

  test("finds handleSummary's JSON in the console output, with its times", () => {
    const { records, codes } = read(fixture('k6/handle-summary.txt'));
    expect(records).toMatchObject([{ sent: 8, latency_p50_s: 0.000081422, render_avg_s: 0.002, queue_depth_avg: 7 }]);
    expect(codes).toEqual(['import-threshold']);
  });

  test('does not measure a run in which every request failed', () => {
    const { records, header } = read(fixture('k6/failed-requests.json').replace('"passes": 409', '"passes": 2045'));
    expect(records).toMatchObject([{ sent: 2045, errors: 2045 }]);
    expect(header).not.toContain('throughput_per_s');
  });
});

describe('fio', () => {
  test('keeps workers and namesakes apart', () => {
    const { pick, parameters, codes } = read(fixture('fio/same-name.json'));
    expect(pick('scenario_id', 'direction', 'worker', 'bs').slice(0, 4)).toEqual([
      ['a', 'read', '1', null],
      ['a', 'read', '2', null],
      ['a', 'read', null, '8k'],
      ['b', 'read', null, null],
    ]);
    expect(parameters).toEqual(expect.arrayContaining(['direction', 'worker', 'bs']));
    expect(codes).toEqual(['import-fio-workers']);
  });

  test('interim reports are not rounds, but later runs are', () => {
    expect(read(fixture('fio/status-interval.json')).pick('completed')).toEqual([[1250]]);
    const first = fixture('fio/ordinary.json');
    const second = first.replace(/(?<="timestamp_ms" : )\d+/, (time) => String(Number(time) + 1300));
    expect(read(first + second).pick('completed')).toEqual([[5001], [5001]]);
  });

  test('does not measure a job that ended in an error', () => {
    const { records, header } = read(fixture('fio/ordinary.json').replace('"error" : 0', '"error" : 28'));
    expect(records).toMatchObject([{ errors: 1 }]);
    expect(header).not.toContain('throughput_per_s');
  });
});

test.each([
  ['jmh/ordinary.csv', 'Total,,7,16,1632.375,,,'],
  ['redis-benchmark/ordinary.csv', 'Average,40408.17,0.066,0.024,0.063,0.095,0.167,2.603'],
  ['jmeter/aggregate.csv', 'Total,4000,399,345,635,706,1070,17,2040,3.750%,66.6167,229.16,7.62'],
  ['jmeter/samples.csv', `Total,292${','.repeat(15)}`],
])('a row that somebody added to sum up %s is left out', (path, row) => {
  const { rows, codes } = read(`${fixture(path)}${row}\n`);
  expect(rows).toEqual(read(fixture(path)).rows);
  expect(codes).toContain('summary-row');
});
