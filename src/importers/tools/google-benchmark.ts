import { quote } from '../../base/text.ts';
import { arrayOf, isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { customName, SECOND_POWERS, shifted } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';
import { splitName } from './name-parts.ts';

const COLUMNS = new Map([
  ['items_per_second', 'throughput_per_s'],
  ['bytes_per_second', 'bandwidth_bytes_per_s'],
  ['allocs_per_iter', 'allocs_per_op'],
]);
/** Numbers that describe an entry. Any other is a counter. */
const BOOKKEEPING = /^(?:(?:per_)?family_(?:instance_)?index|repetitions|repetition_index|threads|(?:real|cpu)_time)$/;
/** Before version 1.5, only its name marks an aggregate. */
const OLD_AGGREGATE = /_(mean|median|stddev|BigO|RMS)$/;

interface Instance {
  fullName: string;
  rounds: { entry: JsonObject; line: number }[];
  aggregates: Map<string, JsonObject>;
  line: number;
}

function benchmarkMetrics(entry: JsonObject): Values {
  const power = SECOND_POWERS.get(textOf(entry.time_unit ?? 'ns'));
  const seconds = (time: unknown): number | null => (power === undefined ? null : shifted(numberOf(time), power));
  const values: Values = new Map([
    ['time_s', seconds(entry.real_time) ?? Number.NaN],
    ['cpu_time_s', seconds(entry.cpu_time)],
  ]);
  for (const [name, value] of Object.entries(entry)) {
    if (typeof value !== 'number' || BOOKKEEPING.test(name)) continue;
    values.set(COLUMNS.get(name) ?? customName(name, values.keys()), value);
  }
  return values;
}

/** --benchmark_report_aggregates_only leaves no rounds, and a range only if the benchmark computes one. */
function summaryOf(middle: JsonObject, aggregates: Instance['aggregates']): Values {
  // An aggregate's `iterations` counts the rounds.
  const measured = ({ iterations: _, ...entry }: JsonObject): Values => benchmarkMetrics(entry);
  const values = measured(middle);
  for (const end of ['min', 'max']) {
    const entry = aggregates.get(end);
    for (const [column, value] of entry ? measured(entry) : []) values.set(`${column}_${end}`, value);
  }
  const deviation = aggregates.get('stddev');
  if (deviation) values.set('time_stddev_s', measured(deviation).get('time_s') ?? null);
  return values.set('rounds', numberOf(middle.repetitions) || null);
}

function instancesOf(document: JsonDocument, results: Results): Instance[] {
  const instances = new Map<string, Instance>();
  for (const { entry, line } of document.entries('benchmarks')) {
    const printed = textOf(entry.name);
    const aggregate = textOf(entry.run_type ? entry.aggregate_name : OLD_AGGREGATE.exec(printed)?.[1]);
    const fullName = textOf(entry.run_name) || (aggregate ? printed.replace(OLD_AGGREGATE, '') : printed);
    if (aggregate === 'BigO' || aggregate === 'RMS') {
      const fix = 'To show how it scales, draw a line figure of its times.';
      results.leaveOut(line, `The complexity fit of ${quote(fullName)} is not a measurement`, fix);
      continue;
    }
    const key = JSON.stringify([fullName, entry.family_index, entry.per_family_instance_index]);
    const instance: Instance = instances.get(key) ?? { fullName, rounds: [], aggregates: new Map(), line };
    instances.set(key, instance);
    if (aggregate || entry.run_type === 'aggregate') instance.aggregates.set(aggregate, entry);
    else instance.rounds.push({ entry, line });
  }
  return [...instances.values()];
}

function readInstance(instance: Instance, results: Results): void {
  const { fullName, rounds, aggregates, line } = instance;
  const base = results.apart({ ...splitName(fullName, /^([^:<>()]+):([^:]+)$/), line }, instance);
  const labelled = ({ label }: JsonObject, at: number): Benchmark =>
    textOf(label) ? { ...base, line: at, notes: [['label', textOf(label)]] } : { ...base, line: at };
  for (const { entry, line: at } of rounds) {
    if (entry.error_occurred) results.addFailed(labelled(entry, at), textOf(entry.error_message));
    else if (entry.skipped) results.addSkipped(labelled(entry, at), textOf(entry.skip_message));
    else results.add(labelled(entry, at), benchmarkMetrics(entry));
  }
  if (rounds.length > 0) return;
  const middle = aggregates.get('median') ?? aggregates.get('mean');
  if (middle) results.add(labelled(middle, line), summaryOf(middle, aggregates));
  else results.leaveOut(line, `${quote(fullName)} has no rounds, median or mean`, 'Import the unfiltered report.');
}

export const reader: JsonReader = {
  owns: ({ benchmarks, context }) =>
    'mhz_per_cpu' in objectOf(context) || arrayOf(benchmarks).some((entry) => isObject(entry) && 'real_time' in entry),
  readJson(documents, results) {
    for (const document of documents) {
      const context = objectOf(document.root.context);
      results.startRun({
        tool: `Google Benchmark ${textOf(context.library_version).replace(/^v/, '')}`.trim(),
        date: textOf(context.date),
        host: textOf(context.host_name),
      });
      for (const instance of instancesOf(document, results)) readInstance(instance, results);
    }
  },
};
