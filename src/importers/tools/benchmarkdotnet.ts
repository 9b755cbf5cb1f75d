import { type CsvReport, type CsvRow, csvReportsIn, markdownReportsIn } from '../csv-reports.ts';
import {
  arrayOf,
  isObject,
  type JsonDocument,
  type JsonObject,
  numberOf,
  numbersOf,
  objectOf,
  textOf,
} from '../json.ts';
import { shifted, wordsOf } from '../names.ts';
import { around, withInterval } from '../quantities.ts';
import type { Benchmark, Pairs, Results, Values } from '../results.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const MEASURES = ['time_s', 'bytes_per_op'];

/** The type, the namespace and the job name a scenario only where two would otherwise be one. */
const benchmarkOf = (method: string, line: number, parameters: Pairs, settings: Record<string, string>): Benchmark => ({
  // A description with spaces in it is put in quotes.
  name: method.replace(/^'(.*)'$/s, '$1'),
  line,
  parameters,
  settings: Object.entries(settings).filter(([, value]) => value),
});

/** A job without a name of its own gets a new random one in every run. */
const stableJob = (job: string): string => job.replace(/^Job-[A-Z]{6}\b/, '');

function timesOf(entry: JsonObject): number[] {
  const kept = numbersOf(objectOf(entry.Statistics).OriginalValues);
  if (kept.length > 0) return kept;
  // Only `Result` has the overhead and the outliers taken out.
  return arrayOf(entry.Measurements)
    .map(objectOf)
    .filter(({ IterationMode, IterationStage }) => IterationStage === 'Result' || IterationMode === 'Result')
    .map(({ Nanoseconds, Operations }) => (numberOf(Nanoseconds) ?? Number.NaN) / (numberOf(Operations) ?? Number.NaN));
}

function readEntry(entry: JsonObject, line: number, results: Results): void {
  const parameters = textOf(entry.Parameters)
    .split(/&(?=[\p{L}_][\p{L}\d_]*=)/u)
    .flatMap((pair) => (pair ? [[pair.split('=', 1)[0] ?? '', pair.slice(pair.indexOf('=') + 1)] as const] : []));
  const method = textOf(entry.MethodTitle) || textOf(entry.Method);
  const display = textOf(entry.DisplayInfo);
  const job = display.slice(display.indexOf(`${method}: `) + method.length + 2).replace(/ \[.*\]$/s, '');
  const settings = { type: textOf(entry.Type), namespace: textOf(entry.Namespace), job: display && stableJob(job) };
  const benchmark = results.apart(benchmarkOf(method, line, parameters, settings), entry);
  const statistics = entry.Statistics;
  if (!isObject(statistics)) {
    results.addFailed(benchmark, 'it has no statistics');
    return;
  }
  const seconds = (value: unknown): number | null => shifted(numberOf(value), -9);
  const summary = withInterval('time_s', seconds(statistics.Median), [statistics.Min, statistics.Max].map(seconds));
  const [first = new Map([...summary, ['rounds', numberOf(statistics.N)]]), ...others] = timesOf(entry).map(
    (time): Values => new Map([['time_s', seconds(time)]]),
  );
  const memory = objectOf(entry.Memory);
  first.set('bytes_per_op', numberOf(memory.BytesAllocatedPerOperation));
  for (const { Value, Descriptor } of arrayOf(entry.Metrics).map(objectOf)) {
    const id = textOf(objectOf(Descriptor).Id);
    if (id && id !== 'Allocated Memory') first.set(`metric_${wordsOf(id).toLowerCase()}`, numberOf(Value));
  }
  for (const values of [first, ...others]) results.add(benchmark, values);
}

function readReport({ root, entries }: JsonDocument, results: Results): void {
  const host = objectOf(root.HostEnvironmentInfo);
  const [, ...stamp] = /-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)$/.exec(textOf(root.Title)) ?? [];
  results.startRun({
    tool: `BenchmarkDotNet ${textOf(host.BenchmarkDotNetVersion)}`.trim(),
    cpu: textOf(host.ProcessorName).replace('Unknown processor', ''),
    date: stamp.length > 0 ? `${stamp.slice(0, 3).join('-')}T${stamp.slice(3).join(':')}` : '',
  });
  for (const { entry, line } of entries('Benchmarks')) readEntry(entry, line, results);
}

/** BenchmarkDotNet's KB is 1024 bytes, and a dash is none. */
function allocatedIn(row: CsvRow): number | null {
  const text = row.text('Allocated');
  if (text === '-') return 0;
  const power = 'BKMG'.indexOf(/([KMG]?)i?B$/i.exec(text)?.[1]?.toUpperCase() || 'B');
  const bytes = row.number('Allocated');
  return bytes === null ? null : Math.round(bytes * (text.endsWith('iB') ? 1 : 1.024 ** power));
}

function readSummary({ header, rows }: CsvReport, results: Results): void {
  const mean = header.find((name) => /^Mean\b/.test(name)) ?? 'Mean';
  const error = header.find((name) => /^Error\b/.test(name)) ?? 'Error';
  // The benchmark's parameters stand between the job's many settings and the statistics.
  const start = Math.max(...['Method', 'Job', 'Runtime', 'WarmupCount'].map((name) => header.indexOf(name))) + 1;
  const given = header.slice(start, header.indexOf(mean)).filter((name) => name !== 'Categories');
  const varying = header
    .slice(0, start)
    .filter(
      (name) =>
        !/^(?:Method|Job|Type|Namespace)$/.test(name) && rows.some(({ text }) => text(name) !== rows[0]?.text(name)),
    );
  if (header.length > header.indexOf(mean) + 3)
    results.dropped.add('the columns after StdDev, but for Median and Allocated');
  for (const row of rows) {
    const { line, text, number } = row;
    const parameters = given.flatMap((name) => (['', '?'].includes(text(name)) ? [] : [[name, text(name)] as const]));
    const settings = {
      type: text('Type'),
      namespace: text('Namespace'),
      job: stableJob(text('Job')),
      ...Object.fromEntries(varying.map((name) => [name, text(name)])),
    };
    const benchmark = results.apart(benchmarkOf(text('Method'), line, parameters, settings), row);
    const time = number(mean);
    if (time === null) results.addFailed(benchmark, 'it has no statistics');
    else {
      const others = row.values({ time_stddev_s: ['StdDev'], time_p50_s: ['Median'] });
      const values = new Map([...withInterval('time_s', time, around(time, number(error))), ...others]);
      results.add(benchmark, values.set('bytes_per_op', allocatedIn(row)));
    }
  }
}

function readText(lines: readonly string[], results: Results): void {
  results.showing = { measures: MEASURES };
  for (const report of csvReportsIn(lines, /^"?(?:(?:Namespace|Type)"?[,;\t] ?"?){0,2}Method"?[,;\t]/, results)) {
    results.startRun({ tool: 'BenchmarkDotNet' });
    readSummary(report, results);
  }
  // A log has a table for each class, and does not name it. As several runs, their methods would pass for rounds.
  const tables = results.rounds.length > 0 ? [] : markdownReportsIn(lines, /\bMethod *\|.*\bMean\b/, results);
  const version = /^BenchmarkDotNet[ =]v([\d.]+)/m.exec(lines.join('\n'))?.[1] ?? '';
  if (tables.length > 0) results.startRun({ tool: `BenchmarkDotNet ${version}`.trim() });
  for (const table of tables) readSummary(table, results);
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'HostEnvironmentInfo' in root && Array.isArray(root.Benchmarks),
  readJson(documents, results) {
    results.showing = { measures: MEASURES };
    for (const document of documents) readReport(document, results);
  },
  readText,
};
