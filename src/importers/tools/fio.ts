import { groupBy } from '../../base/collections.ts';
import { warning } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { addHistogram, type Bucket, fromPercentiles } from '../details.ts';
import { type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { percentileName, shifted } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';

const DIRECTIONS = ['read', 'write', 'trim', 'mixed'];
/** The options that shape the load. Any other names a scenario only where it varies. */
const PARAMETERS = new Set(['rw', 'bs', 'iodepth', 'numjobs', 'ioengine', 'direct', 'rwmixread', 'rwmixwrite']);
/** These may change from round to round of one job, or only put jobs in order. */
const INCIDENTAL = /^(?:name|description|randseed|stonewall|wait_for.*|new_group|write_\w*log)$/;

/** fio 3 gives nanoseconds under `clat_ns`; fio 2 gave microseconds under `clat`. */
function latencies(block: JsonObject, field: string, column: string): Values {
  const stats = objectOf(block[`${field}_ns`] ?? block[field]);
  const seconds = (value: unknown): number | null => shifted(numberOf(value), `${field}_ns` in block ? -9 : -6);
  // All zeros where the job did not time this.
  if (!stats.mean) return new Map();
  const percentiles = Object.entries(objectOf(stats.percentile)).filter(([percent]) => Number(percent) > 0);
  return new Map([
    [`${column}_avg_s`, seconds(stats.mean)],
    ...['min', 'max', 'stddev'].map((stat) => [`${column}_${stat}_s`, seconds(stats[stat])] as const),
    ...percentiles.map(([percent, value]) => [`${column}_${percentileName(percent)}_s`, seconds(value)] as const),
  ]);
}

function jobMetrics(job: JsonObject, block: JsonObject): Values {
  const kibibytes = numberOf(block.bw);
  const totals = Object.entries({
    throughput_per_s: numberOf(block.iops),
    bandwidth_bytes_per_s: numberOf(block.bw_bytes) ?? (kibibytes === null ? null : kibibytes * 1024),
    completed: numberOf(block.total_ios),
    run_time_s: shifted(numberOf(block.runtime), -3),
    user_cpu_pct: numberOf(job.usr_cpu),
    system_cpu_pct: numberOf(job.sys_cpu),
    context_switches: numberOf(job.ctx),
  });
  return new Map([
    ...totals,
    ...latencies(block, 'clat', 'latency'),
    ...latencies(block, 'slat', 'submit_latency'),
    ...latencies(block, 'lat', 'total_latency'),
    ...latencies(objectOf(job.sync), 'lat', 'sync_latency'),
  ]);
}

/** `json+` has every bucket. Plain JSON has some percentiles, between which the next one up must stand in. */
function bucketsOf(block: JsonObject): Bucket[] {
  const field = ['clat_ns', 'lat_ns', 'clat'].find((name) => objectOf(block[name]).percentile) ?? '';
  const { bins, percentile, max, N } = objectOf(block[field]);
  const seconds = (time: unknown): number => shifted(Number(time), field === 'clat' ? -6 : -9) ?? 0;
  if (bins && field !== 'clat')
    return Object.entries(objectOf(bins)).map(([time, count]) => [seconds(time), numberOf(count) ?? 0]);
  const points = Object.entries(objectOf(percentile)).map(
    ([percent, time]) => [Number(percent), seconds(time)] as const,
  );
  const slowest = Math.max(seconds(max), ...points.map(([, time]) => time));
  return slowest > 0 ? fromPercentiles([...points, [100, slowest]], numberOf(N ?? block.total_ios) ?? 0) : [];
}

/** With several [global] sections, fio prints all their options as one, and does not say which job had which. */
function globalsOf({ root, source, line }: JsonDocument, results: Results): JsonObject {
  const globals = objectOf(root['global options']);
  const printed = /"global options" : \{((?: "(?:[^"\\]|\\.)*"| [:,])*)/.exec(source)?.[1] ?? '';
  if ((printed.match(/" : "/g)?.length ?? 0) <= Object.keys(globals).length) return globals;
  const what =
    'The job file has several [global] sections. fio does not say which job had which, so each global option is in doubt';
  results.leaveOut(line, what, 'Set the options that differ in the jobs themselves.');
  return {};
}

const jobsOf = ({ entries }: JsonDocument) => [...entries('jobs'), ...entries('client_stats')];

/** With --status-interval, fio prints the totals so far again and again. */
function isContinuedBy(earlier: JsonDocument, later: JsonDocument): boolean {
  const gap = (numberOf(later.root.timestamp_ms) ?? 0) - (numberOf(earlier.root.timestamp_ms) ?? 0);
  const outline = (report: JsonDocument): string =>
    JSON.stringify(jobsOf(report).map(({ entry }) => [entry.jobname, entry['job options']]));
  const runTimes = (report: JsonDocument): number[] =>
    jobsOf(report).flatMap(({ entry }) => DIRECTIONS.map((way) => numberOf(objectOf(entry[way]).runtime) ?? 0));
  const before = runTimes(earlier);
  // A job that has run for longer than the gap was running already.
  const wasRunning = runTimes(later).some((time, at) => time > gap && time >= (before[at] ?? 0));
  return gap > 0 && wasRunning && outline(earlier) === outline(later);
}

function benchmarkOf(job: JsonObject, line: number, globals: JsonObject, extra: [string, string][]): Benchmark {
  const options = Object.entries({ ...globals, ...objectOf(job['job options']), client: job.hostname })
    .filter(([name, value]) => value !== undefined && !INCIDENTAL.test(name))
    .map(([name, value]): [string, string] => [name, textOf(value) || '1']);
  return {
    name: textOf(job.jobname),
    line,
    parameters: [...extra, ...options.filter(([name]) => PARAMETERS.has(name))],
    settings: options.filter(([name]) => !PARAMETERS.has(name)),
  };
}

function readReport(document: JsonDocument, results: Results): void {
  const { root } = document;
  // The timestamp has a zone, which `time` lacks.
  const started = new Date((numberOf(root.timestamp) ?? Number.NaN) * 1000);
  const tool = textOf(root['fio version']).replace(/^fio-/, 'fio ');
  results.startRun({ tool, date: started.toJSON() ?? textOf(root.time) });
  const jobs = jobsOf(document);
  const globals = globalsOf(document, results);
  const families = jobs.map(({ entry }) =>
    JSON.stringify([entry.jobname, entry.groupid, entry['job options'], entry.hostname]),
  );
  const members = groupBy(families.keys(), (at) => families[at]);
  for (const [index, { entry: job, line }] of jobs.entries()) {
    const name = textOf(job.jobname);
    if (!name) {
      results.leaveOut(line, 'A job never started', 'See what fio printed before the report.');
      continue;
    }
    // The copies that numjobs makes run side by side, so they are not rounds.
    const copies = members.get(families[index]) ?? [];
    const worker: [string, string][] = copies.length > 1 ? [['worker', String(copies.indexOf(index) + 1)]] : [];
    if (copies.length > 1) {
      const message = `The job ${quote(name)} ran as ${copies.length} workers. Each is a scenario, and none has the total.`;
      results.report(warning('import-fio-workers', results.at(line), message, 'For the total, add --group_reporting.'));
    }
    const describe = (extra: [string, string][]): Benchmark =>
      results.apart(benchmarkOf(job, line, globals, [...extra, ...worker]), job);
    const active = DIRECTIONS.filter((way) => objectOf(job[way]).io_bytes || objectOf(job[way]).total_ios);
    const failure = job.error ? `error ${textOf(job.error)}` : '';
    if (active.length === 0) results.addFailed(describe([]), failure || 'it did no I/O');
    for (const direction of active) {
      const benchmark = describe([['direction', direction]]);
      if (failure) results.addFailed(benchmark, failure);
      else {
        results.add(benchmark, jobMetrics(job, objectOf(job[direction])));
        addHistogram(results, benchmark, bucketsOf(objectOf(job[direction])));
      }
    }
  }
}

export const reader: JsonReader = {
  owns: (root) => 'fio version' in root && ('jobs' in root || 'client_stats' in root),
  readJson(documents, results) {
    for (const [index, document] of documents.entries()) {
      const next = documents[index + 1];
      if (!next || !isContinuedBy(document, next)) readReport(document, results);
      else results.leaveOut(document.line, 'Each interim report is part of the last', 'Run without --status-interval.');
    }
  },
};
