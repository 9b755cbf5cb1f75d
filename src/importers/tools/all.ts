import type { Tool } from '../tool.ts';

/** Where two signs match, the earlier tool has the file. */
export const TOOLS: readonly Tool[] = [
  {
    format: 'dnsperf',
    sign: /^[ \t]*(?:DNS Performance Testing Tool|(?:Queries|Updates) sent:[ \t]+\d+)[ \t]*$/m,
    recipe: 'dnsperf -s SERVER -d QUERIES > results.txt',
    load: () => import('./dnsperf.ts'),
  },
  {
    format: 'wrk',
    aliases: ['wrk2'],
    sign: /^[ \t]*(?:Running \S+ test @ |\d+ requests in \S+, \S+ read|unable to (?:connect to|resolve) \S+:\w+ )/m,
    recipe: 'wrk --latency URL > results.txt',
    load: () => import('./wrk.ts'),
  },
  {
    format: 'k6',
    aliases: ['k6-summary'],
    sign: /"(?:root_group|iteration_duration|http_req_duration)"\s*:\s*\{/,
    recipe: 'k6 run --summary-export results.json SCRIPT',
    unread:
      /^ +(?:execution: local$|(?:[✓✗] )?(?:http_req|iteration)_duration\.{2,}:)|^\{(?:"metric":"\w+",)?"type":"(?:Metric|Point)","data":\{/m,
    load: () => import('./k6.ts'),
  },
  {
    format: 'hyperfine',
    sign: /"results"\s*:\s*\[\s*\{\s*"(?:command|mean|stddev|median|user|system|min|max|times|exit_codes|memory_usage_byte|parameters?)"/,
    recipe: 'hyperfine --export-json results.json COMMAND',
    unread: /^ +Time \((?:mean|abs) [^)\n]{1,12}\):|^\| Command \| Mean \[/m,
    load: () => import('./hyperfine.ts'),
  },
  {
    format: 'fio',
    sign: /"fio version"\s*:/,
    recipe: 'fio --output-format=json --output=results.json JOBFILE',
    unread: /: \(g=\d+\): rw=|: \(groupid=\d+, jobs=\d+\): err=|^\d;fio-\d/m,
    load: () => import('./fio.ts'),
  },
  {
    format: 'google-benchmark',
    aliases: ['google', 'gbench', 'gbenchmark'],
    sign: /"mhz_per_cpu"\s*:|"benchmarks"\s*:\s*\[\s*\{[^{}]{0,9999}"real_time"/,
    recipe: './BENCHMARK --benchmark_out=results.json --benchmark_out_format=json',
    unread: /^Benchmark +Time +CPU +Iterations|^name,iterations,real_time,cpu_time,time_unit/m,
    load: () => import('./google-benchmark.ts'),
  },
  {
    format: 'go-test',
    aliases: ['go', 'golang', 'go-bench', 'benchfmt'],
    // A tab-separated table may have such names in its first column too, but Go pads its numbers with spaces.
    sign: /^goos: \w+\ngoarch: \w+\n(?![^│]{0,400}│)|^[ \t]*Benchmark\S*[ \t]+(?:(?<= )\d+\t|\d+\t? +)[\d.]+ [^\s/]+\/op\b|^ *--- FAIL: Benchmark|^\{.*"Action": ?"output".*"Output": ?"(?:goos: |Benchmark)/m,
    recipe: 'go test -run "^$" -bench . -count 10 > results.txt',
    unread: /^(?:ok {2}|FAIL)\t\S+\s(?:[\d.]+s|\(cached\)|\[\w+ failed\])|│ +sec\/op +│/m,
    load: () => import('./go-test.ts'),
  },
  {
    format: 'pytest-benchmark',
    aliases: ['pytest'],
    sign: /"(?:machine_info|ld15iqr)"\s*:/,
    recipe: 'pytest --benchmark-json=results.json',
    unread: /^Name \(time in \S+\) +\w/m,
    load: () => import('./pytest-benchmark.ts'),
  },
];
