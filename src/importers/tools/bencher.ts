import { isObject, numberOf, objectOf } from '../json.ts';
import { customName, wordsOf } from '../names.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';

/** Bencher's built-in measures, by slug. The format has no units, so any other stays a bare number. */
const BUILT_IN = new Map<string, readonly [column: string, unit: string]>([
  ['latency', ['time_s', 'ns']],
  ['throughput', ['throughput_per_s', '']],
  ['build-time', ['build_time_s', 's']],
  ['file-size', ['file_size_bytes', '']],
]);
const COSTS = /^(?:file_size_bytes|instructions|estimated_cycles)$/;

const isMetric = (metric: unknown): boolean =>
  'value' in objectOf(metric) && Object.keys(objectOf(metric)).every((key) => /^(?:lower_|upper_)?value$/.test(key));

export const reader: JsonReader = {
  owns: (root) =>
    Object.values(root).every((measures) => isObject(measures) && Object.values(measures).every(isMetric)),
  readJson(documents, results) {
    const columns = new Set<string>();
    for (const { root, line } of documents) {
      results.startRun({});
      for (const [name, measures] of Object.entries(root)) {
        const values: Values = new Map();
        for (const [measure, metric] of Object.entries(objectOf(measures))) {
          const slug = wordsOf(measure).toLowerCase();
          const [column, unit] = BUILT_IN.get(slug.replaceAll('_', '-')) ?? [customName(slug, []), ''];
          const read = (field: string): number | null => inBaseUnit(numberOf(objectOf(metric)[field]), unit);
          values.set(column, read('value') ?? Number.NaN);
          const [low, high] = [read('lower_value'), read('upper_value')];
          if (low !== null && high !== null) values.set(`${column}_min`, low).set(`${column}_max`, high);
          else if (low !== high) results.dropped.add('a bound that lacks its other end');
          if (COSTS.test(column)) results.columns.set(column, { better: 'lower' });
          columns.add(column);
        }
        results.add({ name, line }, values);
      }
    }
    results.showing = { measures: [...columns] };
  },
};
