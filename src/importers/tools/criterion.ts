import { type CsvReport, csvReportsIn } from '../csv-reports.ts';
import { arrayOf, type JsonDocument, type JsonObject, numberOf, numbersOf, objectOf, textOf } from '../json.ts';
import { wordsOf } from '../names.ts';
import { inBaseUnit, NUMBER, withInterval } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';
import { splitName } from './name-parts.ts';

/** The console gives only the whole id, so every form is named from that. */
const benchmarkOf = (id: string, line: number): Benchmark =>
  id ? { ...splitName(id, /^([\p{L}_][\p{L}\d_]*)=([^=]+)$/u), line } : { name: null, line };

const rateColumn = (counted: string): string =>
  /byte|bit/i.test(counted) ? 'bandwidth_bytes_per_s' : 'throughput_per_s';

/** How much one iteration gets through, by the column of its rate. */
function amountsOf({ throughput }: JsonObject): [column: string, amount: number][] {
  const listed = arrayOf(throughput)
    .map(objectOf)
    .map(({ unit, per_iteration }) => [textOf(unit), per_iteration] as const);
  const { ElementsAndBytes: both, ...single } = objectOf(throughput);
  return [...listed, ...Object.entries({ ...single, ...objectOf(both) })].map(([counted, amount]) => [
    rateColumn(counted),
    (numberOf(amount) ?? Number.NaN) / (counted === 'Bits' ? 8 : 1),
  ]);
}

/** A benchmark of the folder, or a message of cargo-criterion. */
function readEntry({ root, line }: Pick<JsonDocument, 'root' | 'line'>, results: Results): void {
  const benchmark = benchmarkOf(textOf(root.full_id ?? root.id), line);
  const unit = textOf(root.unit ?? 'ns');
  const column = unit === 'ns' ? 'time_s' : `${wordsOf(unit)}_per_op`;
  const iterations = numbersOf(root.iters ?? root.iteration_count);
  const totals = numbersOf(root.times ?? root.measured_values);
  for (const [at, total] of totals.entries()) {
    const value = inBaseUnit(total / (iterations[at] ?? Number.NaN), unit) ?? Number.NaN;
    const rates = unit === 'ns' ? amountsOf(root).map(([rate, amount]) => [rate, amount / value] as const) : [];
    results.add(benchmark, new Map([[column, value], ...rates]));
  }
  if (totals.length > 0) return;
  // Criterion prints the slope where it has one, and else the mean.
  const typical = objectOf(root.slope ?? root.Slope ?? root.mean ?? root.Mean);
  const { lower_bound, upper_bound } = objectOf(typical.confidence_interval);
  const [value = null, ...ends] = [typical.point_estimate, lower_bound, upper_bound].map((time) =>
    inBaseUnit(numberOf(time), 'ns'),
  );
  results.add(benchmark, new Map(withInterval('time_s', value, ends)));
}

const ESTIMATE = `(${NUMBER}) ([^\\s\\d\\]]+)`;
const ESTIMATES = new RegExp(`^(.*?) ?(time|thrpt): \\[${ESTIMATE} ${ESTIMATE} ${ESTIMATE}\\]$`);

function estimatesIn(kind: string, fields: readonly string[]): Values {
  const units = fields.filter((_, at) => at % 2 === 1);
  const [low, value = null, high] = units.map((unit, at) => inBaseUnit(Number(fields[at * 2]), unit));
  const [unit = ''] = units;
  const other = /^(?:[pnuµμm]?s)$/.test(unit) ? 'time_s' : `${wordsOf(unit)}_per_op`;
  const rate = /^[KMGT]?(?:elem|i?[Bb])\/s$/.test(unit)
    ? rateColumn(unit.includes('elem') ? '' : 'bytes')
    : wordsOf(unit);
  return new Map(withInterval(kind === 'time' ? other : rate, value, [low, high]));
}

/** A row of `raw.csv` is a sample, with the time of all its iterations. */
function readSamples({ rows }: CsvReport, results: Results): void {
  for (const { line, text, number } of rows) {
    const sample = {
      id: ['group', 'function', 'value'].map(text).filter(Boolean).join('/'),
      unit: text('unit'),
      throughput: text('throughput_type') ? { [text('throughput_type')]: number('throughput_num') } : {},
      iters: [number('iteration_count')],
      times: [number('sample_measured_value')],
    };
    readEntry({ root: sample, line }, results);
  }
}

function readText(lines: readonly string[], results: Results): void {
  results.startRun({ tool: 'Criterion.rs' });
  const reports = csvReportsIn(lines, /^"?group\W+function\W+value\b/, results, { declaredUnit: () => '' });
  for (const report of reports) readSamples(report, results);
  const run = wholeRun(lines, results);
  let running: Benchmark | null = null;
  for (const [index, text] of run.lines.entries()) {
    const [, started] = /^Benchmarking (.+?)(?:: (?:Warming up|Collecting|Analyzing).*)?$/.exec(text) ?? [];
    if (started) running = benchmarkOf(started, index + 1);
    if (running && /^thread '.*panicked at /.test(text)) {
      results.addFailed(running, run.lines[index + 1] ?? '');
      running = null;
    }
    // The change since the last run comes in the same words, in per cent.
    if (!/(?:^| )(?:time|thrpt): \[(?!.*%)/.test(text)) continue;
    const [, before, kind = '', ...fields] = ESTIMATES.exec(text) ?? [];
    if (before === undefined) run.unreadable(index);
    else if (kind === 'thrpt') for (const pair of estimatesIn(kind, fields)) results.rounds.at(-1)?.values.set(...pair);
    else {
      // A long name has a line to itself.
      const name = before || (run.lines[index - 1] ?? '');
      results.add(benchmarkOf(name, index + 1), estimatesIn(kind, fields));
      running = null;
    }
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) =>
    (Array.isArray(root.iters) && Array.isArray(root.times)) ||
    Array.isArray(root.measured_values) ||
    'point_estimate' in objectOf(root.median_abs_dev ?? root.MedianAbsDev),
  readJson(documents, results) {
    results.startRun({ tool: 'Criterion.rs' });
    for (const document of documents) readEntry(document, results);
  },
  readText,
};
