import { cumsum } from 'd3-array';
import { groupBy } from '../../base/collections.ts';
import { type CsvReport, type CsvRow, csvReportsIn } from '../csv-reports.ts';
import { addHistogram, addIntervalRows, type Bucket } from '../details.ts';
import { type JsonDocument, numberOf, objectOf, textOf } from '../json.ts';
import { ALL_REQUESTS, percentileName } from '../names.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import type { JsonReader, TextReader } from '../tool.ts';

// An endpoint's share of the throughput is set by the script, so it is latency that compares them.
const SHOWING = { measures: ['latency_p50_s', 'latency_p99_s', 'latency_avg_s'], areOperations: true };

function benchmarkOf(method: string, name: string, line: number): Benchmark {
  const isTotal = /^(?:None)?$/.test(method) && /^(?:Aggregated|Total)$/.test(name);
  return { name: isTotal ? ALL_REQUESTS : `${method} ${name}`.trim(), line };
}

const ofRow = ({ text, line }: CsvRow): Benchmark => benchmarkOf(text('Type') || text('Method'), text('Name'), line);

const percentilesOf = (header: readonly string[], { number }: CsvRow): Values =>
  new Map(
    header
      .filter((name) => /^\d\d(?:[.,]\d+)?%$/.test(name))
      .map((name) => [
        `latency_${percentileName(name.slice(0, -1).replace(',', '.'))}_s`,
        inBaseUnit(number(name), 'ms'),
      ]),
  );

function readStats({ header, rows }: CsvReport, results: Results): void {
  const isOld = header.includes('# requests');
  results.showing = { ...SHOWING, total: ALL_REQUESTS };
  for (const row of rows) {
    const values = row.values({
      sent: [isOld ? '# requests' : 'Request Count'],
      errors: [isOld ? '# failures' : 'Failure Count'],
      throughput_per_s: ['Requests/s'],
      latency_avg_s: ['Average Response Time', 'ms'],
      latency_p50_s: ['Median Response Time', 'ms'],
      latency_min_s: ['Min Response Time', 'ms'],
      latency_max_s: ['Max Response Time', 'ms'],
      response_bytes: ['Average Content Size'],
    });
    const settings = row.others(
      /^(?:Type|Method|Name|(?:Request|Failure) Count|# \w+|.* Response Time|.* Content Size|\w+\/s|[\d.,]+%)$/i,
    );
    results.addLoad({ ...ofRow(row), settings }, new Map([...values, ...percentilesOf(header, row)]));
  }
}

/** Each row of `_stats_history.csv` covers the last few seconds. */
function readHistory({ header, rows }: CsvReport, results: Results): void {
  const start = rows[0]?.number('Timestamp') ?? 0;
  results.showing = { measures: ['throughput_per_s', 'latency_p99_s'], rows: 'intervals' };
  results.columns.set('errors_per_s', { better: 'lower' });
  results.dropped.add('the running totals');
  for (const [first, ...others] of groupBy(rows, (row) => ofRow(row).name).values()) {
    if (!first) continue;
    const intervals = [first, ...others].map((row) => {
      const values = row.values({
        users: ['User Count'],
        throughput_per_s: ['Requests/s'],
        errors_per_s: ['Failures/s'],
      });
      values.set('elapsed_s', (row.number('Timestamp') ?? Number.NaN) - start);
      return { values: new Map([...values, ...percentilesOf(header, row)]), line: row.line };
    });
    addIntervalRows(results, ofRow(first), intervals);
  }
}

/** `--json` has no percentiles, but it has the histogram that they come from. */
function readEntry({ root, line }: JsonDocument, results: Results): void {
  const benchmark = benchmarkOf(textOf(root.method), textOf(root.name), line);
  const number = (name: string): number => numberOf(root[name]) ?? Number.NaN;
  const seconds = (time: number): number | null => inBaseUnit(time, 'ms');
  const buckets = Object.entries(objectOf(root.response_times))
    .map(([time, count]): Bucket => [seconds(Number(time)) ?? 0, numberOf(count) ?? 0])
    .sort(([a], [b]) => a - b);
  const [sent, errors] = [number('num_requests'), number('num_failures')];
  const timed = sent - (numberOf(root.num_none_requests) ?? 0);
  const totals = cumsum(buckets, ([, count]) => count);
  const percentile = (share: number): number | null =>
    buckets[totals.findIndex((total) => total > Math.floor(timed * share))]?.[0] ?? null;
  const values = Object.entries({
    sent,
    errors,
    throughput_per_s: sent / (number('last_request_timestamp') - number('start_time')),
    latency_avg_s: seconds(number('total_response_time') / timed),
    latency_p50_s: percentile(0.5),
    latency_p95_s: percentile(0.95),
    latency_p99_s: percentile(0.99),
    latency_min_s: seconds(number('min_response_time')),
    latency_max_s: seconds(number('max_response_time')),
  });
  results.addLoad(benchmark, new Map(values));
  if (errors < sent) addHistogram(results, benchmark, buckets);
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'num_requests' in root && 'response_times' in root,
  readJson(documents, results) {
    results.startRun({ tool: 'Locust' });
    results.showing = SHOWING;
    results.dropped.add('the counts for each second');
    for (const document of documents) readEntry(document, results);
  },
  readText(lines, results) {
    const header = /^"?(?:(?:Type|Method)"?[,;\t] ?"?Name|Timestamp"?[,;\t] ?"?User Count)\b/;
    for (const report of csvReportsIn(lines, header, results, { declaredUnit: () => '', total: 'Aggregated' })) {
      const started = new Date((report.rows[0]?.number('Timestamp') ?? Number.NaN) * 1000);
      results.startRun({ tool: 'Locust', date: started.toJSON() ?? '' });
      if (report.header.includes('Timestamp')) readHistory(report, results);
      else readStats(report, results);
    }
  },
};
