import { expect, test } from 'vitest';
import { directionOfName, doubtedDirection, readColumnName } from '../../src/base/column-name.ts';
import { formatRatio } from '../../src/base/format.ts';

test.each([
  ['tokens_s', '/s', 'higher'],
  ['rows_sec', '/s', 'higher'],
  ['requests_s', '/s', 'higher'],
  ['decode_tok_s', '/s', 'higher'],
  ['mops_s', 'M/s', 'higher'],
  ['time_to_first_token_s', 's', 'lower'],
  ['latency_requests_s', 's', 'lower'],
  ['request_s', 's', 'lower'],
  ['process_s', 's', 'lower'],
  ['analysis_s', 's', 'lower'],
  ['queries_ms', 'ms', 'lower'],
  ['error_ms', 'ms', 'lower'],
  ['errors_per_s', '/s', 'lower'],
  ['errors_s', '/s', 'lower'],
  ['Failures/s', 'Failures/s', 'lower'],
  ['Timeouts (/s)', '/s', 'lower'],
  ['http_req_failed_per_s', '/s', 'lower'],
  ['dropped_iterations_per_s', '/s', 'lower'],
  ['retries_per_sec', '/s', 'lower'],
  ['cache_misses_per_s', '/s', 'lower'],
  ['errors_per_ms', null, 'lower'],
  ['errors_per_min', null, 'lower'],
  ['errorRate', null, 'lower'],
  ['miss_rate', null, 'lower'],
  ['error_pct', '%', 'lower'],
  ['hit_rate', null, null],
  ['speed_Mb_s', 'Mb/s', 'higher'],
  ['speed_MB_s', 'MB/s', 'higher'],
  ['size_Mb', 'Mb', null],
  ['size_mb', 'MB', null],
])('%s is in %s, and better %s', (name, unit, better) => {
  expect(readColumnName(name)).toMatchObject({ unit, better });
  expect(doubtedDirection(name, unit)).toBeNull();
});

test.each([
  ['tests_s', 'lower'],
  ['widgets_sec', 'lower'],
  ['ops_ms', 'lower'],
  ['uptime_s', 'lower'],
  ['cache_miss_qps', 'higher'],
  ['error_free_requests_per_s', 'higher'],
  ['drop_table_per_s', 'higher'],
  ['allocs_per_s', 'higher'],
])('%s could mean its opposite', (name, usual) => {
  const { unit, better } = readColumnName(name);
  expect([better, doubtedDirection(name, unit)]).toEqual([null, usual]);
});

test('a declared unit is read together with the name', () => {
  const pairs = [
    ['timeouts', '/s'],
    ['x', 'errors/s'],
    ['tests_s', 's'],
    ['tests_s', '/s'],
    ['tokens_s', 's'],
  ];
  expect(pairs.map(([name, unit]) => directionOfName(name, unit))).toEqual([
    'lower',
    'lower',
    'lower',
    'higher',
    'lower',
  ]);
});

test('a column named after its unit is called by what it measures, and a huge ratio can be read', () => {
  expect(['seconds', 'ms', 'bytes', 'qps'].map((name) => readColumnName(name).label)).toEqual([
    'Time',
    'Time',
    'Size',
    'QPS',
  ]);
  expect([48_049, 999_999, 4.8e9, 1 / 4.8e9].map(formatRatio)).toEqual([
    '48,000×',
    '1 million×',
    '4.8 billion×',
    '1/4.8 billion×',
  ]);
});
