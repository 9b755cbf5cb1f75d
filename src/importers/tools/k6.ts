import { readColumnName } from '../../base/column-name.ts';
import { warning } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { arrayOf, isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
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

/** The machine-readable summary of k6 2 lists its metrics. This gives them the shape that handleSummary has. */
function listedMetrics(root: JsonObject): JsonObject {
  const { metrics, checks } = objectOf(root.results);
  const duration = numberOf(objectOf(root.config).duration);
  const listed = [...arrayOf(metrics), ...Object.values(objectOf(checks).metrics ?? {})].map(objectOf);
  return Object.fromEntries(
    listed.flatMap((metric) => {
      const name = textOf(metric.name).replace(/^checks_succeeded$/, 'checks');
      const { matches, total, ...values } = objectOf(metric.values);
      const [passes, all, count] = [matches, total, values.count].map(numberOf);
      const counted = typeof passes === 'number' && { passes, fails: (all ?? 0) - passes };
      // A counter has no rate here.
      const rated = metric.type === 'counter' && { rate: values.rate ?? (duration ? (count ?? 0) / duration : null) };
      return /^checks_(?:total|failed)$/.test(name)
        ? []
        : [[name, { ...metric, values: { ...values, ...counted, ...rated } }]];
    }),
  );
}

/** Whether more of a counter is better is for its author to say, unless its name does. */
function describeCounters(metrics: JsonObject, values: Values, results: Results): void {
  const good = /^(?:iterations|http_reqs|data_\w+|ws_(?:msgs_\w+|sessions)|grpc_\w+)(?:\{|$)/;
  const others = Object.keys(metrics)
    .filter((name) => !good.test(name))
    .map((name) => wordsOf(name));
  for (const column of others.flatMap((stem) => [`${stem}_per_s`, `${stem}_bytes_per_s`])) {
    if (values.has(column) && readColumnName(column).better === 'higher')
      results.columns.set(column, { better: 'neither' });
  }
}

function readRun({ root, line }: JsonDocument, results: Results): void {
  const metrics = isObject(root.metrics) ? root.metrics : listedMetrics(root);
  const statsOf = (name: string): JsonObject => objectOf(objectOf(metrics[name]).values ?? metrics[name]);
  const values = summaryMetrics(metrics);
  // A request "passes" http_req_failed by failing.
  const errors = numberOf(statsOf('http_req_failed').passes);
  const sent = values.get('sent') ?? null;
  values.set('errors', errors);
  values.set(
    'run_time_s',
    shifted(numberOf(objectOf(root.state).testRunDurationMs), -3) ?? numberOf(objectOf(root.config).duration),
  );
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
  const { k6Version, k6_version, generatedAt, generated_at } = objectOf(root.metadata);
  const date = textOf(generatedAt ?? generated_at).replace(/\.\d+/, '');
  results.startRun({ tool: `k6 ${textOf(k6Version ?? k6_version)}`.trim(), date });
  warnOfThresholds(metrics, line, results);
  results.addLoad(benchmark, values);
  results.showing = { measures: ['throughput_per_s', 'latency_p99_s', 'latency_p95_s', 'iteration_duration_p95_s'] };
  describeCounters(metrics, values, results);
  for (const column of values.keys()) {
    if (column === 'checks_pct') results.columns.set(column, { better: 'higher' });
    if (column.startsWith('http_req_failed_')) results.columns.set(column, { better: 'lower' });
  }
}

export const reader: JsonReader = {
  owns: ({ metrics, root_group, results }) =>
    isObject(metrics)
      ? [root_group, metrics.iteration_duration, metrics.http_req_duration].some(isObject)
      : Array.isArray(objectOf(results).metrics),
  readJson(documents, results) {
    for (const document of documents) readRun(document, results);
  },
};
