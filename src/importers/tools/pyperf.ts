import { quote } from '../../base/text.ts';
import { arrayOf, type JsonDocument, numberOf, numbersOf, objectOf, textOf } from '../json.ts';
import type { Results, Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';

/** With --track-memory or --tracemalloc, the values are sizes. */
const COLUMNS = new Map([
  ['second', 'time_s'],
  ['byte', 'memory_bytes'],
]);

function readSuite({ root, entries }: JsonDocument, results: Results): void {
  const benchmarks = entries('benchmarks').map(({ entry, line }) => ({
    line,
    runs: arrayOf(entry.runs).map(objectOf),
    // What all runs share is moved up to the benchmark, and from there to the suite.
    metadata: { ...objectOf(root.metadata), ...objectOf(entry.metadata) },
  }));
  const first = { ...benchmarks[0]?.metadata, ...objectOf(benchmarks[0]?.runs[0]?.metadata) };
  results.startRun({
    tool: `pyperf ${textOf(first.perf_version)}`.trim(),
    date: textOf(first.date).replace(/\.\d+$/, ''),
    host: textOf(first.hostname),
    cpu: textOf(first.cpu_model_name),
    commit: textOf(first.commit_id),
  });
  for (const { line, runs, metadata } of benchmarks) {
    const python = `${textOf(metadata.python_implementation)} ${textOf(metadata.python_version)}`.trim();
    const benchmark = results.apart(
      { name: textOf(metadata.name), line, settings: python ? [['python', python]] : [] },
      runs,
    );
    const column = COLUMNS.get(textOf(metadata.unit ?? 'second')) ?? 'value';
    const before = results.rounds.length;
    for (const run of runs) {
      const memory = numberOf({ ...metadata, ...objectOf(run.metadata) }.mem_max_rss);
      for (const [at, value] of numbersOf(run.values ?? run.samples).entries()) {
        const values: Values = new Map([[column, value]]);
        results.add(benchmark, at === 0 ? values.set('peak_memory_bytes', memory) : values);
      }
    }
    if (results.rounds.length === before)
      results.leaveOut(line, `${quote(textOf(metadata.name))} has only calibration runs`, 'Run it again, to the end.');
  }
  results.dropped.add('warm-ups and calibration runs');
}

export const reader: JsonReader = {
  owns: ({ benchmarks }) => arrayOf(benchmarks).some((entry) => Array.isArray(objectOf(entry).runs)),
  readJson(documents, results) {
    results.showing = { measures: ['time_s', 'memory_bytes', 'value'] };
    results.columns.set('memory_bytes', { better: 'lower' }).set('peak_memory_bytes', { better: 'lower' });
    for (const document of documents) readSuite(document, results);
  },
};
