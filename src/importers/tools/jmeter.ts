import { remember } from '../../base/collections.ts';
import { type CsvReport, csvReportsIn } from '../csv-reports.ts';
import { type JsonDocument, numberOf, objectOf, textOf } from '../json.ts';
import { ALL_REQUESTS, percentileName } from '../names.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const SUMMARY = {
  measures: ['latency_p50_s', 'latency_p99_s', 'latency_avg_s'],
  total: ALL_REQUESTS,
  areOperations: true,
};

const AGGREGATES =
  /^(?:Label|# Samples|Average|Median|.*% ?Line|Min|Max|Std\. ?Dev\.?|Error %|Throughput|.*KB\/sec|Avg\. Bytes)$/i;

const benchmarkOf = (label: string, line: number): Benchmark => ({
  name: /^(?:TOTAL|Total)$/.test(label) ? ALL_REQUESTS : label,
  line,
});

/** A row a request. JMeter's own `Latency` is the time to the first byte, and `elapsed` is what others call latency. */
function readSamples(report: CsvReport, results: Results): void {
  const [first] = report.eachRow();
  const stamp = first?.text('timeStamp') ?? '';
  results.startRun({ tool: 'JMeter', date: /^\d{13}$/.test(stamp) ? new Date(Number(stamp)).toJSON() : stamp });
  results.showing = { measures: ['latency_s'], rows: 'requests', areOperations: true };
  results.dropped.add('the times of day, threads, URLs and messages');
  const benchmarks = new Map<string, Benchmark>();
  for (const { line, text, values } of report.eachRow()) {
    const benchmark = remember(benchmarks, text('label'), () => ({ name: text('label'), line }));
    if (text('success').toLowerCase() === 'false')
      results.addFailed(benchmark, `response code ${text('responseCode')}`);
    else {
      const times = values({
        latency_s: ['elapsed', 'ms'],
        first_byte_s: ['Latency', 'ms'],
        connect_s: ['Connect', 'ms'],
        response_bytes: ['bytes'],
      });
      results.add(benchmark, times);
    }
  }
}

/** The table that the Aggregate Report and the Summary Report save. Its KB is 1024 bytes. */
function readAggregate({ header, rows }: CsvReport, results: Results): void {
  results.startRun({ tool: 'JMeter' });
  results.showing = SUMMARY;
  const percentiles = header.flatMap((name) => {
    const percent = /^([\d.]+) ?% ?Line$/i.exec(name)?.[1];
    return percent ? [[`latency_${percentileName(percent)}_s`, [name, 'ms'] as const] as const] : [];
  });
  for (const row of rows) {
    const values = row.values({
      sent: ['# Samples'],
      throughput_per_s: ['Throughput'],
      latency_avg_s: ['Average', 'ms'],
      latency_p50_s: ['Median', 'ms'],
      ...Object.fromEntries(percentiles),
      latency_min_s: ['Min', 'ms'],
      latency_max_s: ['Max', 'ms'],
      latency_stddev_s: ['Std. Dev.', 'ms'],
      bandwidth_bytes_per_s: [header.includes('KB/sec') ? 'KB/sec' : 'Received KB/sec', 'KiB/s'],
    });
    // Before version 3 the share is a fraction, without the sign.
    const share = (row.number('Error %') ?? 0) / (row.unit('Error %') === '%' ? 100 : 1);
    results.addLoad(
      { ...benchmarkOf(row.text('Label'), row.line), settings: row.others(AGGREGATES) },
      values.set('errors', Math.round(share * (values.get('sent') ?? 0))),
    );
  }
}

/** The dashboard's `statistics.json`. Its three percentiles can be set, and it does not say which they are. */
function readStatistics({ root, line }: JsonDocument, results: Results): void {
  results.startRun({ tool: 'JMeter' });
  for (const entry of Object.values(root).map(objectOf)) {
    const seconds = (name: string): number | null => inBaseUnit(numberOf(entry[name]), 'ms');
    const values: Values = new Map(
      Object.entries({
        sent: numberOf(entry.sampleCount),
        errors: numberOf(entry.errorCount),
        throughput_per_s: numberOf(entry.throughput),
        latency_avg_s: seconds('meanResTime'),
        latency_p50_s: seconds('medianResTime'),
        latency_min_s: seconds('minResTime'),
        latency_max_s: seconds('maxResTime'),
        latency_pct1_s: seconds('pct1ResTime'),
        latency_pct2_s: seconds('pct2ResTime'),
        latency_pct3_s: seconds('pct3ResTime'),
        bandwidth_bytes_per_s: inBaseUnit(numberOf(entry.receivedKBytesPerSec), 'KiB/s'),
      }),
    );
    results.addLoad(benchmarkOf(textOf(entry.transaction), line), values);
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) => Object.values(root).some((entry) => 'meanResTime' in objectOf(entry)),
  readJson(documents, results) {
    results.showing = SUMMARY;
    for (const document of documents) readStatistics(document, results);
  },
  readText(lines, results) {
    const header = /^"?(?:timeStamp"?[,;\t|] ?"?elapsed|Label"?[,;\t] ?"?# Samples)\b/;
    const declaredUnit = (name: string): string | undefined => (name === 'Error %' ? undefined : '');
    for (const report of csvReportsIn(lines, header, results, { declaredUnit, total: 'TOTAL' })) {
      if (report.header.includes('elapsed')) readSamples(report, results);
      else readAggregate(report, results);
    }
  },
};
