import { addHistogram, addIntervals, fromPercentiles } from '../details.ts';
import { arrayOf, isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { ALL_REQUESTS, percentileName } from '../names.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Benchmark, Pairs, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const SHOWING = { measures: ['latency_p99_s', 'latency_avg_s'], total: ALL_REQUESTS, areOperations: true };
const SECTION = /^(?:ALL STATS|RUN #\d+ RESULTS|(?:BEST|WORST) RUN RESULTS|AGGREGATED AVERAGE RESULTS \((\d+) runs\))$/;

/** Our column and memtier's unit, by its name in the JSON or in the table. Its KB is 1024 bytes. */
function columnOf(name: string): [column: string, unit: string] | null {
  const percent = /^p([\d.]+)(?: Latency)?$/.exec(name)?.[1];
  if (percent) return [`latency_${percentileName(percent)}_s`, 'ms'];
  const statistic = /^(?:(Min|Max) |Average |Avg\. )?Latency$/.exec(name);
  if (statistic) return [`latency_${statistic[1]?.toLowerCase() ?? 'avg'}_s`, 'ms'];
  if (name === 'KB/sec') return ['bandwidth_bytes_per_s', 'KiB/s'];
  const column = new Map(
    Object.entries({
      'Ops/sec': 'throughput_per_s',
      'Hits/sec': 'hits_per_s',
      'Misses/sec': 'misses_per_s',
      Count: 'completed',
      'Connection Errors': 'errors',
    }),
  ).get(name);
  return column ? [column, ''] : null;
}

const valuesOf = (stats: JsonObject): Values =>
  new Map(
    Object.entries({ ...stats, ...objectOf(stats['Percentile Latencies']) }).flatMap(([name, value]) => {
      const [column, unit = ''] = columnOf(name) ?? [];
      return column ? [[column, inBaseUnit(numberOf(value), unit)] as const] : [];
    }),
  );

/** With --run-count, the best and the worst run are no sample of the rounds. Each run is, else their average stands. */
function chosenOf(titles: readonly string[], results: Results): string[] {
  const chosen = [/^RUN #/, /^ALL|^AGGREGATED/]
    .map((kind) => titles.filter((title) => kind.test(title)))
    .find((some) => some.length > 0);
  if (titles.some((title) => title.startsWith('BEST')))
    results.dropped.add('the best and the worst run (--print-all-runs gives every round)');
  return chosen ?? [];
}

function benchmarkOf(type: string, line: number, parameters: Pairs, settings: Pairs = []): Benchmark {
  return {
    name: type === 'Totals' ? ALL_REQUESTS : type,
    line,
    parameters: parameters.filter(([, value]) => value),
    settings,
  };
}

function readReport({ root, line }: JsonDocument, results: Results): void {
  const given = objectOf(root.configuration);
  const pairs = (...names: string[]): Pairs =>
    names.flatMap((name) => (name in given ? [[name, textOf(given[name])] as const] : []));
  for (const title of chosenOf(
    Object.keys(root).filter((key) => SECTION.test(key)),
    results,
  )) {
    const section = objectOf(root[title]);
    const started = new Date(numberOf(objectOf(section.Runtime)['Start time']) ?? Number.NaN);
    results.startRun({ tool: `memtier_benchmark ${textOf(given.version)}`.trim(), date: started.toJSON() ?? '' });
    for (const [type, stats] of Object.entries(section)) {
      // A type that was never sent is printed as zeros.
      if (!isObject(stats) || !stats['Ops/sec']) continue;
      const benchmark = benchmarkOf(
        type,
        line,
        pairs('threads', 'clients'),
        pairs('pipeline', 'data_size', 'ratio', 'key_pattern', 'protocol', 'server', 'port'),
      );
      results.add(benchmark, valuesOf(stats));
      const spectrum = arrayOf(section[type.slice(0, -1).toUpperCase()]).map(objectOf);
      const points = spectrum.map(
        (point) => [numberOf(point.percent) ?? 0, inBaseUnit(numberOf(point['<=msec']), 'ms') ?? 0] as const,
      );
      addHistogram(results, benchmark, fromPercentiles(points, numberOf(stats.Count) ?? 0));
      // The last second is only partly run.
      const seconds = Object.entries(objectOf(stats['Time-Serie'])).slice(0, -1);
      const intervals = seconds.map(([second, entry]) => {
        const { Count, ...latencies } = objectOf(entry);
        const values = valuesOf({ ...(Count ? latencies : {}), 'Ops/sec': Count });
        return { values: values.set('elapsed_s', Number(second) + 1), line };
      });
      addIntervals(results, benchmark, intervals);
    }
  }
}

function readRun(run: TextRun, results: Results): void {
  const [threads = '', clients = ''] = [/^(\d+) Threads$/, /^(\d+) Connections per thread$/].map(
    (label) => run.find(label)[0],
  );
  const tops = run.lines.flatMap((text, index) => (SECTION.test(text) ? [index] : []));
  const chosen = chosenOf(
    tops.map((top) => run.lines[top] ?? ''),
    results,
  );
  for (const [at, top] of tops.entries()) {
    if (!chosen.includes(run.lines[top] ?? '')) continue;
    const section = run.slice(top, tops[at + 1]);
    const names =
      (section.find(/^Type (Ops\/sec.*)/)[0] ?? '').match(/\S+ Latency(?<=(?:Avg\.|p[\d.]+) Latency)|\S+/g) ?? [];
    const fields = names.map((name) => `{${columnOf(name)?.filter(Boolean).join(':') ?? ''}}`).join(' ');
    const table = section.below(/^-{20}/);
    const rows = table.lines.flatMap((text, index) => {
      const [type = ''] = text.split(' ', 1);
      const values = table.read(index, [`${type.replace(/[^\w-]/g, '')} ${fields}`], 2);
      return values ? [{ type, values, line: table.line + index }] : [];
    });
    if (!section.has(rows.find(({ type }) => type === 'Totals')?.values ?? new Map(), 'throughput_per_s')) continue;
    results.startRun({ tool: 'memtier_benchmark' });
    for (const { type, values, line } of rows)
      if (values.get('throughput_per_s'))
        results.add(benchmarkOf(type, line, Object.entries({ threads, clients })), values);
  }
  if (run.lines.includes('Request Latency Distribution'))
    results.dropped.add('the latency distribution, whose counts only the JSON has');
}

function describe(results: Results): void {
  results.showing = SHOWING;
  results.columns.set('misses_per_s', { better: 'lower' });
}

export const reader: JsonReader & TextReader = {
  owns: (root) => Object.keys(root).some((key) => SECTION.test(key)),
  readJson(documents, results) {
    describe(results);
    for (const document of documents) readReport(document, results);
  },
  readText(lines, results) {
    describe(results);
    for (const run of runsIn(lines, [/^\d+ Threads$/, SECTION], results, SECTION)) readRun(run, results);
  },
};
