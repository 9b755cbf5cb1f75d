import { describe, expect, test } from 'vitest';
import { fixture, read } from './helpers.ts';

describe('hyperfine', () => {
  /** The names of invented commands, each with its parameters. */
  const namesOf = (...commands: [string, Record<string, string>][]) => {
    const results = commands.map(([command, parameters]) => ({ command, times: [1], parameters }));
    return read(JSON.stringify({ results })).pick('scenario_id').flat();
  };

  test('finds each command as it was typed', () => {
    const names = read(fixture('hyperfine/two-commands.json')).pick('scenario_id', 'level');
    expect([...new Set(names.map(String))]).toEqual([
      'gzip -{level} -c data1.txt,1',
      'gzip -1 -c data1.txt,1',
      'gzip -{level} -c data1.txt,2',
      'gzip -1 -c data1.txt,2',
    ]);
    expect(namesOf(['seq 1000', { n: '1' }], ['seq 2000', { n: '2' }])).toEqual(['seq {n}000', 'seq {n}000']);
    expect(namesOf(['f 1 1', { a: '1', b: '1' }], ['f 2 1', { a: '1', b: '2' }])).toEqual(['f {b} {a}', 'f {b} {a}']);
    expect(namesOf(['make -j1 all10', { n: '1' }])).toEqual(['make -j{n} all10']);
    expect(namesOf(['quick', { n: '1' }], ['slow', { n: '9' }])).toEqual(['quick', 'slow']);
  });

  test('numbers namesakes within a run, and adds rounds across runs', () => {
    const { pick, codes } = read(fixture('hyperfine/same-name.json').repeat(2));
    expect(pick('scenario_id').flat().join()).toBe('same,same,same #2,same #2,false,false,'.repeat(2).slice(0, -1));
    expect(codes).toEqual(['import-same-name', 'import-failed']);
  });

  test('leaves out only the rounds that failed', () => {
    const results = [{ command: 'a', times: [3, 0.1, 0.2], exit_codes: [0, 1, null], user: 1 }];
    expect(read(JSON.stringify({ results })).rows).toEqual([
      ['a', 3, 0, null],
      ['a', null, 1, 'exit status 1'],
      ['a', null, 1, 'ended by a signal'],
    ]);
  });

  test('reads keys in any order, and keeps control characters out of names', () => {
    const results = [{ parameters: { sep: '\0' }, times: [2], command: 'a\nb' }];
    expect(read(JSON.stringify({ results })).rows).toEqual([['a\\nb', '\\u0000', 2]]);
  });

  test('renames a parameter that is named like the key or a metric', () => {
    const parameters = { scenario_id: 'x', Time_S: 'y', rounds: 'z', N: '1', n: '2' };
    const { header } = read(JSON.stringify({ results: [{ command: 'a', times: [1], parameters }] }));
    expect(header.join()).toBe('scenario_id,param_scenario_id,param_Time_S,param_rounds,N,n_2,time_s');
  });
});

describe('Google Benchmark', () => {
  test("reads around the benchmark's own output, NaN and Infinity", () => {
    const { records, pick, meta, diagnostics } = read(fixture('google-benchmark/stdout.json'));
    expect(pick('scenario_id').flat()).toEqual(['BM_Fill/real_time', 'BM_Twin', 'BM_Twin #2', 'BM_Skip']);
    expect(records[0]).toMatchObject({ size: '8', arg: '2', threads: '2', measured_size: 14, custom_errors: 6 });
    expect(records[0]).toMatchObject({ peak: null, ratio: null });
    expect(records[3]).toMatchObject({ time_s: null });
    expect(meta).toEqual({ date: '2026-12-25T06:01:47Z', host: 'bench-host', tool: 'Google Benchmark 1.9.5' });
    expect(diagnostics.map(({ code, line }) => `${line} ${code}`)).toEqual([
      '59 import-left-out',
      '42 import-not-finite',
      '42 import-not-finite',
      '76 import-same-name',
      '90 import-skipped',
    ]);
  });

  test.each(['inf', '-nan', '-Infinity', '-nan(ind)'])('%s is not measured', (word) => {
    const { pick } = read(fixture('google-benchmark/stdout.json').replace('1.0219998785032658e+01', word));
    expect(pick('time_s')[1]).toEqual([null]);
  });

  test('aggregates alone make one summary row each', () => {
    const { pick } = read(fixture('google-benchmark/aggregates-only.json'));
    const [first, ...rest] = pick('rounds', 'time_s', 'time_s_min', 'time_s_max');
    expect(first).toEqual([3, ...[13.2e-9, 12.7e-9, 41.4e-9].map((time) => expect.closeTo(time, 10))]);
    expect(rest).toHaveLength(1);
  });
});

describe('go test', () => {
  const line = (measures: string) => `goos: linux\ngoarch: amd64\nBenchmarkA-8 \t     100\t${measures}\n`;

  test('GOMAXPROCS is a parameter only where it varies', () => {
    expect(read(fixture('go-test/ordinary.txt')).parameters).toEqual(['package', 'format', 'size']);
    const { parameters, records } = read(fixture('go-test/cpu-list.txt'));
    expect(parameters).toContain('gomaxprocs');
    const named = (name: string) => records.filter((row) => row.scenario_id === name);
    expect(named('BenchmarkSub/size-64')).toMatchObject([{ gomaxprocs: '1' }, { gomaxprocs: '2' }]);
    expect(named('BenchmarkNoisy')).toMatchObject([{ time_s: 254.1e-9 }, { time_s: 200.1e-9 }]);
    expect(named('BenchmarkSame').map((row) => String(row.package).at(-1))).toEqual(['a', 'a', 'b', 'b']);
    expect(named('BenchmarkBroken')).toMatchObject([{ package: 'example.test/m/b', errors: 1, time_s: null }]);
    expect(named('BenchmarkPanic')).toMatchObject([{ errors: 1, time_s: null }]);
  });

  test.each(['cpu-list.txt', 'one-cpu.txt', 'verbose.txt', 'events.jsonl'])('%s gives the same names', (file) => {
    const { records } = read(fixture(`go-test/${file}`));
    const measured = records.filter((row) => row.time_s !== null).map((row) => row.scenario_id);
    expect([...new Set(measured)].join(' ').replaceAll('Benchmark', '')).toBe(
      'Same Noisy Sub/size-64 Sub/size-128 Sub Sub/quick',
    );
    expect(records.find((row) => row.scenario_id === 'BenchmarkLate')).toMatchObject({ errors: 1 });
  });

  test('reports a skip with its reason', () => {
    const skips = read(fixture('go-test/verbose.txt')).diagnostics.filter(({ code }) => code === 'import-skipped');
    expect(skips).toMatchObject([{ line: 24, message: expect.stringContaining('no server') }]);
  });

  test.each([
    ['1500 p99-ns', 'p99_s', 1.5e-6],
    ['3 items/ms', 'items_per_s', 3000],
    ['2 ns/elem', 'time_per_elem_s', 2e-9],
    ['2 read-MiB/s', 'read_bytes_per_s', 2097152],
    ['1.5 heap-kB', 'heap_bytes', 1500],
    ['50.00 hit-%', 'hit_pct', 50],
    ['4 errors', 'custom_errors', 4],
    ['7 99th-ms', '99th_s', 0.007],
  ])('%s is %s', (measure, column, value) => {
    expect(read(line(`5 ns/op\t${measure}`)).records).toMatchObject([{ time_s: 5e-9, [column]: value }]);
  });

  test('takes a direction from a Unit line', () => {
    const { columns } = read(`${line('9 hits/op')}Unit hits/op better=higher\n`);
    expect([...columns]).toEqual([['hits_per_op', { unit: 'hits/op', better: 'higher' }]]);
  });

  test("a benchmark's own output is not taken for Go's", () => {
    const own = 'starting\nok so far\ncpu: 4\nBenchmarkA\n3 4 apples\n';
    const { pick, codes } = read(
      `pkg: a\ncpu: x\nBenchmarkA-8 \t${own}     100\t 5 ns/op\nBenchmarkB-8 \t 100\t 6 ns/op\n`,
    );
    expect(pick('scenario_id', 'package', 'time_s')).toEqual([
      ['BenchmarkA', 'a', 5e-9],
      ['BenchmarkB', 'a', 6e-9],
    ]);
    expect(codes).toEqual([]);
  });

  test('reads pasted lines without tabs or a header', () => {
    expect(read('  BenchmarkA/n=2-8   100   5.5 ns/op\n').pick('n', 'time_s')).toEqual([['2', 5.5e-9]]);
  });

  test('warns of a package that did not build, and of a result without a name', () => {
    const { diagnostics } = read(`${line('5 ns/op')}    100\t 7 ns/op\nok  \ta\t1s\nFAIL\tb [build failed]\n`);
    expect(diagnostics).toMatchObject([
      { code: 'import-failed', line: 6 },
      { code: 'import-left-out', line: 4 },
    ]);
  });
});

describe('pytest-benchmark', () => {
  test('names a function without its address, keeps 1 and 1.0 apart, and gives extra numbers once', () => {
    const { pick, meta } = read(fixture('pytest-benchmark/parameters.json'));
    expect(pick('fn', 'param_rounds', 'case', 'peak_bytes').slice(0, 4)).toEqual([
      ['quick', '1', null, 2048],
      ['quick', '1', null, null],
      ['quick', '1', null, null],
      ['quick', '1', 'quick-1.0', 2048],
    ]);
    expect(meta).toEqual({
      date: '2026-12-25T06:01:49Z',
      host: 'bench-host',
      cpu: 'AMD EPYC',
      tool: 'pytest-benchmark 5.3.0',
    });
  });

  test('a saved run has no rounds, and gives a summary', () => {
    const [first] = read(fixture('pytest-benchmark/saved.json')).pick('rounds', 'time_s', 'time_s_min', 'time_s_max');
    expect(first).toEqual([3, 3.2999992072291207e-7, 1.7999991541728377e-7, 3.610000476328423e-7]);
  });
});
