import { describe, expect, test } from 'vitest';
import { fixture, read } from './helpers.ts';

const near = (value: number) => expect.closeTo(value, 9 - Math.ceil(Math.log10(value)));

describe('JMH', () => {
  test('gives a round for each iteration of each fork, in the units of each mode', () => {
    const { pick, parameters, details, meta } = read(fixture('jmh/ordinary.json'));
    const rows = pick('scenario_id', 'time_s', 'throughput_per_s', 'bytes_per_op', 'time_p99_s');
    expect(rows.filter((_, at) => [0, 3, 4, 8, 12, 13].includes(at))).toEqual([
      ['Maps.hash', 3.6e-9, null, 24, null],
      ['Maps.hash', 3.9e-9, null, 32, null],
      ['Maps.tree', 9.1e-9, null, null, null],
      ['Maps.scan', null, 20_500, null, null],
      // Three samples of 1 ms and one of 5 ms.
      ['Maps.load', 0.002, null, null, 0.006],
      ['Maps.load', 0.003, null, null, null],
    ]);
    expect([parameters, meta.tool, details?.get('histogram')?.rows.length]).toEqual([
      ['size', 'mode', 'threads'],
      'JMH 1.37',
      4,
    ]);
  });

  test.each([
    ['CSV', fixture('jmh/ordinary.csv')],
    ['CSV with decimal commas', fixture('jmh/ordinary.csv').replace(/(\d+)\.(\d{6})/g, '"$1,$2"')],
    [
      'CSV with semicolons',
      fixture('jmh/ordinary.csv')
        .replaceAll(',', ';')
        .replace(/(\d)\.(\d{6})/g, '$1,$2'),
    ],
    ['table', fixture('jmh/table.txt')],
  ])('reads the parameters of its %s, and the error as a range', (_, text) => {
    expect(read(text).pick('size', 'time_s', 'time_s_max', 'bytes_per_op', 'throughput_per_s').slice(-3)).toEqual([
      ['10', 3.75e-9, 3.82e-9, 24, null],
      ['1000', 4.125e-9, 4.215e-9, null, null],
      [null, null, null, null, 1_600_500],
    ]);
  });

  test('marks a benchmark that threw', () => {
    const { records, reading } = read(fixture('jmh/table.txt'));
    expect(records[0]).toMatchObject({
      scenario_id: 'Maps.broken',
      size: '10',
      failure: expect.stringContaining('no input'),
    });
    expect(reading).toEqual({ failed: 'failure' });
  });

  test('keeps apart classes of one name in two packages', () => {
    const text = fixture('jmh/ordinary.csv');
    expect(read(text + text.replaceAll('com.example', 'org.other')).parameters).toContain('package');
  });

  test('stays a plain table for a dataset that was made of such tables', () => {
    expect(read(fixture('jmh/ordinary.csv'), { knownColumns: ['Threads', 'Score', 'workers'] }).format).toBe('csv');
    expect(read(fixture('jmh/ordinary.csv'), { knownColumns: ['threads', 'time_s'] }).format).toBe('jmh');
  });
});

test('BenchmarkDotNet gives rounds from JSON, and a mean with its error from CSV', () => {
  const json = read(fixture('benchmarkdotnet/ordinary.json'));
  expect(
    json.pick('scenario_id', 'N', 'Salt', 'time_s', 'bytes_per_op', 'failure').filter((_, at) => at % 3 === 0),
  ).toEqual([
    ['Sha256', '1000', 'a=b', 5.125e-7, 112, null],
    ['Md5', '1000', 'a=b', 1.7025e-6, 80, null],
    ['Broken', '1000', 'a=b', null, null, 'it has no statistics'],
  ]);
  expect(
    read(fixture('benchmarkdotnet/ordinary.csv')).pick('scenario_id', 'N', 'time_s', 'time_s_max', 'bytes_per_op'),
  ).toEqual([
    ['Sha256', '1000', 5.125e-7, 5.1575e-7, 1536],
    ['Plain MD5', '1000', 1.7025e-6, 1.715e-6, 0],
    ['Broken', '1000', null, null, null],
  ]);
});

test("BenchmarkDotNet's Markdown gives what its CSV does, and keeps the tables of two classes apart", () => {
  const text = fixture('benchmarkdotnet/report.md');
  expect(read(text).pick('scenario_id', 'N', 'time_s', 'time_s_max', 'bytes_per_op')).toEqual([
    ['Sha256', '1000', 5.125e-7, 5.1575e-7, 1536],
    ['Plain MD5', '1000', 1.7025e-6, 1.715e-6, 0],
    ['Broken', '2000', null, null, null],
  ]);
  expect(read(`${text}\n${text}`).pick('scenario_id').flat()).toContain('Sha256 #2');
});

test('a BenchmarkDotNet method that is called Average is a benchmark, whatever it comes to', () => {
  const text = 'Method,Job,Mean,Error\nMin,A,1 ns,1 ns\nMax,A,3 ns,3 ns\nAverage,A,2 ns,2 ns\n';
  expect(read(text).pick('scenario_id').flat()).toEqual(['Min', 'Max', 'Average']);
});

test('Criterion gives its estimates and not its changes, or each sample divided by its iterations', () => {
  expect(
    read(fixture('criterion/ordinary.txt')).pick(
      'scenario_id',
      'arg',
      'time_s_min',
      'time_s',
      'bandwidth_bytes_per_s',
      'failure',
    ),
  ).toEqual([
    ['sort/stable', '64', 9.9714e-6, 12.671e-6, near(38.534 * 2 ** 20), null],
    ['sort/unstable', '64', 10.786e-6, 12.607e-6, near(38.731 * 2 ** 20), null],
    ['sort/stable', '1024', 316.53e-6, 355.14e-6, near(21.998 * 2 ** 20), null],
    ['sort/unstable', '1024', 416.84e-6, 469.92e-6, near(16.625 * 2 ** 20), null],
    ['a name that is too long for its line', null, 46.268e-9, 51.364e-9, null, null],
    ['broken', null, null, null, null, 'no input'],
  ]);
  expect(read(fixture('criterion/messages.jsonl')).pick('time_s', 'bandwidth_bytes_per_s')).toEqual([
    [1e-6, near(1.024e9)],
    [1.25e-6, near(8.192e8)],
    [2e-6, near(5.12e8)],
  ]);
});

test.each([
  ['criterion/raw.csv', { scenario_id: 'sort/unstable', arg: '64', time_s: near(1_585_540e-9 / 294) }],
  ['cargo-bench/criterion.txt', { time_s: 10.592e-6, time_s_max: near(14.474e-6) }],
])("Criterion's output in %s", (file, first) => {
  expect(read(fixture(file)).records[0]).toMatchObject(first);
});

test('cargo bench leaves out ignored tests, and reads grouped digits', () => {
  expect(read(fixture('cargo-bench/ordinary.txt')).pick('scenario_id', 'errors').join(' ')).toBe(
    'copy,0 sum,0 wrong,1',
  );
  const { pick } = read('test a::b ... bench:   1,018,149 ns/iter (+/- 1,000) = 64 MB/s\n');
  expect(pick('time_s', 'time_s_min', 'bandwidth_bytes_per_s')).toEqual([[0.001018149, 0.001017149, 64e6]]);
});

test.each([
  ['ordinary.txt', 3.41131e-6],
  ['no-analysis.txt', 4.01413e-6],
  ['ordinary.xml', 3.70215e-6],
])("Catch2's %s gives whole names, the mean and not the estimated run time", (file, time) => {
  const { pick, records } = read(fixture(`catch2/${file}`));
  expect(pick('scenario_id', 'test_case', 'failure')).toEqual([
    ['fib 15', 'Fibonacci', null],
    ['fib 20, with a name so long that Catch2 has to wrap it over more than two lines', 'Fibonacci', null],
    ['fib 10', 'Fibonacci / small & <odd>', null],
    ['throws', 'Parser', 'no input'],
  ]);
  expect(records[0]).toMatchObject({ time_s: time, rounds: 10 });
});

test.each([
  ['vitest/ordinary.json', { suite: 'order', time_s: near(0.0004387862753623), rounds: 69 }],
  ['vitest/table.txt', { suite: 'order', time_s: near(1 / 2442.49), time_p75_s: 0.0003465, rounds: 74 }],
  ['tinybench/tables.txt', { time_s: 0.00070203, throughput_per_s: 2725, rounds: 6 }],
  ['tinybench/tasks-v2.json', { time_s: near(0.0004242578333333), throughput_per_s: 2357.0572454565045 }],
  ['benchmark-js/ordinary.txt', { throughput_per_s: 42_068_829, throughput_per_s_max: near(42_068_829 * 1.0122) }],
  ['benchmark-js/suite.json', { time_s: 2.4159067463320527e-8 }],
  [
    'hyperfine/export.csv',
    { scenario_id: 'sleep 0.0{ms}', ms: '10', time_s: near(0.017961268), time_s_max: 0.018986771 },
  ],
  ['pyperf/ordinary.json', { scenario_id: 'sorted', time_s: 5.136360000506102e-7 }],
  ['bencher/ordinary.json', { scenario_id: 'parse', time_s: 8.85e-8, time_s_min: 8.725e-8 }],
])('%s', (path, first) => {
  expect(read(fixture(path)).records[0]).toMatchObject(first);
});

test.each([
  'vitest/ordinary.json',
  'tinybench/tasks.json',
  'tinybench/tables.txt',
  'benchmark-js/suite.json',
  'benchmark-js/ordinary.txt',
])('%s marks the task that threw', (path) => {
  const failed = read(fixture(path)).records.filter(({ failure }) => failure);
  expect(failed).toMatchObject([{ scenario_id: 'throws', throughput_per_s: null }]);
});

test('pyperf leaves out warm-ups', () => {
  expect(read(fixture('pyperf/ordinary.json')).rows).toHaveLength(6);
});

test('asv spreads results over the product of the parameters, and tells a skip from a failure', () => {
  const { pick, codes } = read(fixture('asv/ordinary.json'));
  expect(
    pick('param1', 'param2', 'time_s', 'peak_memory_bytes', 'value').filter((_, at) => at % 3 === 1 || at > 10),
  ).toEqual([
    ['10', 'list', 1.0494999969523632e-6, null, null],
    ['10', 'tuple', 1.0415000019747823e-6, null, null],
    ['1000', 'list', 1.2914299998101341e-5, null, null],
    ['1000', 'tuple', null, null, null],
    [null, null, null, 20_180_992, null],
    [null, null, null, null, 42],
  ]);
  expect(codes).toEqual(['import-failed', 'import-skipped']);
});

test("github-action-benchmark's units each get their column, and a table with more fields stays one", () => {
  const { pick } = read(fixture('github-action-benchmark/custom.json'));
  expect(pick('time_s', 'size_bytes', 'throughput_per_s', 'instructions').map((row) => row.join())).toEqual([
    '0.1255,,,',
    '0.04,,,',
    ',1500000,,',
    ',,9500,',
    ',,,120345',
  ]);
  expect(read('[{"name":"a","unit":"ms","value":1,"threads":2}]').format).toBe('jsonl');
});

describe('go test', () => {
  const result = (time: number) => `pkg: p\nBenchmarkA-4 \t100\t ${time} ns/op\nPASS\n`;

  test('a `key: value` line describes the results after it', () => {
    const { pick, parameters } = read(`toolchain: old\n${result(9)}${result(8)}toolchain: new\n${result(5)}`);
    expect(pick('toolchain').flat()).toEqual(['old', 'old', 'new']);
    expect(parameters).toEqual(['package', 'toolchain']);
  });

  test('commas separate parameters only where every part is one', () => {
    const { pick } = read('BenchmarkA/workers=1,jobs=2/list=a,b-16 \t100\t 800 ns/op\n');
    expect(pick('workers', 'jobs', 'list')).toEqual([['1', '2', 'a,b']]);
  });

  test('is told by a result that has only custom metrics', () => {
    expect(read('BenchmarkRun-4 \t1\t 43.3 items/s\n').pick('items_per_s')).toEqual([[43.3]]);
  });
});
