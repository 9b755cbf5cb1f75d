import { csvReportsIn } from '../csv-reports.ts';
import { addHistogram, type Bucket, fromCumulative, fromPercentiles } from '../details.ts';
import { NUMBER } from '../quantities.ts';
import type { Benchmark, Results } from '../results.ts';
import { runsIn, type TextRun, wholeRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

const TITLE = /^====== (.+) ======$/;
const LATENCIES = ['avg', 'min', 'p50', 'p95', 'p99', 'max'];

/** The two tables of version 6.2 and later count the same requests. Earlier versions give only shares. */
function bucketsOf(run: TextRun, total: number): Bucket[] {
  const rows = run.each(/% <= /, [
    '{percent}% <= {time:ms} milliseconds (cumulative count {count})',
    '{percent}% <= {time:ms} milliseconds',
  ]);
  const column = (name: string): number[] => rows.map(({ values }) => values.get(name) ?? Number.NaN);
  const [percents, times, counts] = [column('percent'), column('time'), column('count')];
  if (counts.some(Number.isNaN))
    return fromPercentiles(
      times.map((time, at) => [percents[at] ?? 0, time]),
      total,
    );
  return fromCumulative(
    times.map((time, at): Bucket => [time, counts[at] ?? 0]).sort(([a, m], [b, n]) => a - b || m - n),
  );
}

function readTest(run: TextRun, results: Results): void {
  const [clients, payload] = [/^(\d+) parallel clients$/, /^(\d+) bytes payload$/].map(
    (label) => run.find(label)[0] ?? '',
  );
  // -q and --csv do not print these, and their results should still match.
  const benchmark: Benchmark = {
    name: run.find(TITLE)[0] ?? '',
    line: run.line,
    settings: Object.entries({ clients: clients ?? '', payload_bytes: payload ?? '' }),
  };
  const values = new Map(
    [
      ...run.each(/ requests completed in /, ['{completed} requests completed in {run_time_s} seconds']),
      ...run.each(/ requests per second$/, [
        'throughput summary: {throughput_per_s} requests per second',
        '{throughput_per_s} requests per second',
      ]),
      ...run
        .below(/^avg min p50 p95 p99 max$/, /^(?!\d)/)
        .each(/^/, [LATENCIES.map((name) => `{latency_${name}_s:ms}`).join(' ')], 3),
    ].flatMap((row) => [...row.values]),
  );
  if (!run.has(values, 'completed', 'throughput_per_s')) return;
  results.add(benchmark, values);
  addHistogram(results, benchmark, bucketsOf(run, values.get('completed') ?? 0));
}

/** The lines of -q, and of --csv before it had a header. */
function readBrief(run: TextRun, results: Results): void {
  for (const [index, text] of run.lines.entries()) {
    const [, quoted, rate] = new RegExp(`^"(.+)","(${NUMBER})"$`).exec(text) ?? [];
    if (quoted) results.add({ name: quoted, line: index + 1 }, new Map([['throughput_per_s', Number(rate)]]));
    if (!text.includes(' requests per second')) continue;
    const values = run.read(index, [
      '*: {throughput_per_s} requests per second',
      '*: {throughput_per_s} requests per second, p50={latency_p50_s:ms} msec',
    ]);
    if (values) results.add({ name: text.slice(0, text.lastIndexOf(':')), line: index + 1 }, values);
  }
}

export const reader: TextReader = {
  readText(lines, results) {
    results.startRun({ tool: 'redis-benchmark' });
    results.showing = { measures: ['throughput_per_s', 'latency_p99_s', 'latency_avg_s'], areOperations: true };
    const reports = csvReportsIn(lines, /^"?test"?[,;\t] ?"?rps\b/, results);
    for (const { text, line, values, others } of reports.flatMap(({ rows }) => rows)) {
      const latencies = LATENCIES.map((name) => [`latency_${name}_s`, [`${name}_latency_ms`]] as const);
      results.add(
        { name: text('test'), line, settings: others(/^(?:test|rps|\w+_latency_ms)$/) },
        values({ throughput_per_s: ['rps'], ...Object.fromEntries(latencies) }),
      );
    }
    const tests = runsIn(lines, [TITLE], results);
    for (const run of tests) readTest(run, results);
    if (reports.length + tests.length === 0) readBrief(wholeRun(lines, results), results);
    for (const [index, text] of lines.entries()) {
      if (/^(?:Error(?: from server)?:|Could not connect to )/.test(text))
        results.addFailed({ name: 'redis-benchmark', line: index + 1 }, text);
    }
  },
};
