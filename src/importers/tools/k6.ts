import { warning } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { customName, percentileName, shifted, wordsOf } from '../names.ts';
import type { Results, Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';

// --summary-export does not say what a metric holds, so only k6's own are known to be times.
const TIMES =
  /^(?:http_req_(?:blocked|connecting|duration|receiving|sending|tls_handshaking|waiting)|(?:iteration|group|grpc_req|ws_session|browser_http_req)_duration|ws_(?:connecting|ping)|browser_web_vital_(?:fcp|fid|inp|lcp|ttfb))(?:\{|$)/;
const BYTES = /^(?:browser_)?data_(?:sent|received)(?:\{|$)/;

const STANDARD = new Map([
  ['http_reqs', 'sent'],
  ['http_reqs_per_s', 'throughput_per_s'],
  ['data_received_bytes_per_s', 'bandwidth_bytes_per_s'],
]);
const STATISTICS = new Map([
  ['med', 'p50'],
  ['value', 'last'],
]);

/** A metric's columns. handleSummary nests its numbers under `values`; --summary-export does not. */
function columnsOf(name: string, metric: JsonObject): [string, number | null][] {
  const stats = isObject(metric.values) ? metric.values : metric;
  const stem = wordsOf(name).replace(/^http_req_duration(?=_|$)/, 'latency');
  const isTime = metric.contains === 'time' || TIMES.test(name);
  const unit = isTime ? '_s' : metric.contains === 'data' || BYTES.test(name) ? '_bytes' : '';
  const read = (stat: string): number | null => shifted(numberOf(stats[stat]), isTime ? -3 : 0);
  if ('passes' in stats) {
    const isSampled = read('passes') || read('fails');
    return [[`${stem}_pct`, isSampled ? shifted(read('rate') ?? read('value'), 2) : null]];
  }
  if ('rate' in stats) {
    return [
      [stem + unit, read('count')],
      [`${stem}${unit}_per_s`, read('rate')],
    ];
  }
  const names = Object.keys(stats).filter((stat) => numberOf(stats[stat]) !== null);
  // A subset that a threshold names is printed as zeros when nothing fell into it.
  const isEmpty = name.includes('{') && names.every((stat) => stats[stat] === 0);
  return names.sort().map((stat) => {
    if (stat === 'count') return [`${stem}_count`, numberOf(stats.count)];
    const percent = /^p\(([\d.]+)\)$/.exec(stat)?.[1];
    const word = percent ? percentileName(percent) : (STATISTICS.get(stat) ?? wordsOf(stat));
    return [`${stem}_${word}${unit}`, isEmpty ? null : read(stat)];
  });
}

function summaryMetrics(metrics: JsonObject): Values {
  const values: Values = new Map();
  const isOwn = (name: string): boolean => /^(?:http_req_duration|http_reqs|data_received)$/.test(name);
  // k6 prints its metrics in no fixed order.
  const names = Object.keys(metrics).sort();
  for (const name of [...names.filter(isOwn), ...names.filter((other) => !isOwn(other))]) {
    if (name === 'vus' || name === 'vus_max') continue;
    for (const [column, value] of new Map(columnsOf(name, objectOf(metrics[name])))) {
      values.set(isOwn(name) ? (STANDARD.get(column) ?? column) : customName(column, values.keys()), value);
    }
  }
  return values;
}

function warnOfThresholds(metrics: JsonObject, line: number, results: Results): void {
  for (const [name, metric] of Object.entries(metrics)) {
    for (const [rule, outcome] of Object.entries(objectOf(objectOf(metric).thresholds))) {
      // In --summary-export, true means crossed.
      if (outcome !== true && objectOf(outcome).ok !== false) continue;
      const message = `The run on line ${line} crossed the threshold ${quote(rule)} on ${quote(name)}.`;
      results.report(warning('import-threshold', results.at(line), message, 'Check that it is a run to keep.'));
    }
  }
}

function readRun({ root, line }: JsonDocument, results: Results): void {
  const metrics = objectOf(root.metrics);
  const statsOf = (name: string): JsonObject => objectOf(objectOf(metrics[name]).values ?? metrics[name]);
  const values = summaryMetrics(metrics);
  // A request "passes" http_req_failed by failing.
  const errors = numberOf(statsOf('http_req_failed').passes);
  const sent = values.get('sent') ?? null;
  values.set('errors', errors);
  values.set('run_time_s', shifted(numberOf(objectOf(root.state).testRunDurationMs), -3));
  values.set('peak_active_vus', numberOf(statsOf('vus').max));
  // With no HTTP requests, the unit of work is the iteration.
  if (sent === null) values.set('throughput_per_s', numberOf(statsOf('iterations').rate));
  // A pool that grew during the run was not set.
  const pool = statsOf('vus_max');
  const isFixed = pool.max !== undefined && pool.min === pool.max;
  if (!isFixed) values.set('peak_allocated_vus', numberOf(pool.max));
  const benchmark = { name: null, line, settings: isFixed ? Object.entries({ max_vus: textOf(pool.max) }) : [] };

  if ([...values.values()].every((value) => value === null)) {
    results.leaveOut(line, `The run on line ${line} has no numbers`, 'Check that the script ran an iteration.');
    return;
  }
  results.startRun({ tool: 'k6' });
  if (errors !== null) results.loss = { lost: 'errors', of: 'sent' };
  warnOfThresholds(metrics, line, results);
  if (sent !== null && (errors ?? 0) >= sent) {
    results.addFailed(benchmark, 'no request succeeded', new Map(Object.entries({ sent, errors })));
    return;
  }
  results.noteErrors(line, errors ?? 0, sent ?? 0);
  results.add(benchmark, values);
  for (const column of values.keys()) {
    if (column === 'checks_pct') results.columns.set(column, { better: 'higher' });
    if (column.startsWith('http_req_failed_')) results.columns.set(column, { better: 'lower' });
  }
}

export const reader: JsonReader = {
  owns: ({ metrics, root_group }) =>
    isObject(metrics) && [root_group, metrics.iteration_duration, metrics.http_req_duration].some(isObject),
  readJson(documents, results) {
    for (const document of documents) readRun(document, results);
  },
};
