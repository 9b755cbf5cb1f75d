import { csvReportsIn } from '../csv-reports.ts';
import { addHistogram, type Bucket } from '../details.ts';
import {
  arrayOf,
  type JsonDocument,
  type JsonObject,
  listsOf,
  numberOf,
  numbersOf,
  objectOf,
  textOf,
} from '../json.ts';
import { customName, percentileName, SECOND_POWERS, shifted, wordsOf } from '../names.ts';
import { around, inBaseUnit, localNumber, withInterval } from '../quantities.ts';
import type { Benchmark, Pairs, Results, Values } from '../results.ts';
import { type TextRun, wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const MEASURES = ['time_s', 'throughput_per_s', 'bytes_per_op'];
const LONG_TIMES = new Map([
  ['min', 60],
  ['hr', 3600],
  ['day', 86_400],
]);

interface Metric {
  column: string;
  toBase(value: number | null): number | null;
}

/** The column for a score in `unit`. A secondary metric has a `label`, such as `gc.alloc.rate.norm`. */
function metricOf(unit: string, label = ''): Metric {
  const name = wordsOf(label);
  const [above = '', below = ''] = unit.split('/');
  const isTime = (part: string): boolean => SECOND_POWERS.has(part) || LONG_TIMES.has(part);
  const scaled = (column: string, part: string, sign: number): Metric => ({
    column,
    toBase: (value) =>
      value && shifted(value * (LONG_TIMES.get(part) ?? 1) ** sign, (SECOND_POWERS.get(part) ?? 0) * sign),
  });
  const percent = /(?:^|\W)p([01]\.\d+)$/.exec(label)?.[1];
  if (percent && isTime(above))
    return scaled(`time_${percentileName(String(shifted(Number(percent), 2)))}_s`, above, 1);
  if (isTime(above)) return scaled(`${name || 'time'}_s`, above, 1);
  if (above === 'ops' && isTime(below)) return scaled(`${name || 'throughput'}_per_s`, below, -1);
  if (name === 'gc_alloc_rate_norm') return scaled('bytes_per_op', '', 1);
  // The profiler's MB is 1024 × 1024 bytes.
  if (unit === 'MB/sec') return { column: `${name}_bytes_per_s`, toBase: (value) => inBaseUnit(value, 'MiB/s') };
  return scaled(customName(below ? `${name}_${wordsOf(above)}_per_${wordsOf(below)}` : name || 'score', []), '', 1);
}

/** The package names a scenario only where two classes need it. */
function benchmarkOf(fullName: string, line: number, parameters: Pairs, given: Pairs = []): Benchmark {
  const parts = fullName.split('.');
  const settings = [['package', parts.slice(0, -2).join('.')] as const, ...given].filter(([, value]) => value);
  return { name: parts.slice(-2).join('.'), line, parameters, settings };
}

function describeRates(results: Results): void {
  results.showing = { measures: MEASURES, apart: 'mode' };
  results.columns.set('gc_alloc_rate_bytes_per_s', { better: 'neither' });
}

/** The score of each iteration of each fork. In sample mode an iteration is a histogram, and its score their mean. */
function iterationsOf(metric: JsonObject): number[] {
  const histograms = arrayOf(metric.rawDataHistogram).flatMap(arrayOf);
  if (histograms.length === 0) return arrayOf(metric.rawData).flatMap(numbersOf);
  return histograms.map((histogram) => {
    let [sum, total] = [0, 0];
    for (const [value = 0, count = 0] of arrayOf(histogram).map(numbersOf))
      [sum, total] = [sum + value * count, total + count];
    return sum / total;
  });
}

function readEntry({ root, line }: JsonDocument, results: Results): void {
  const given = Object.entries({ ...objectOf(root.params) }).map(([name, value]) => [name, textOf(value)] as const);
  const parameters = [...given, ...Object.entries({ mode: textOf(root.mode), threads: textOf(root.threads) })];
  const benchmark = results.apart(
    benchmarkOf(textOf(root.benchmark), line, parameters, [['jdk', textOf(root.jdkVersion)]]),
    root,
  );
  const primary = objectOf(root.primaryMetric);
  const { column, toBase } = metricOf(textOf(primary.scoreUnit));
  const rounds = iterationsOf(primary).map((score): Values => new Map([[column, toBase(score)]]));
  const [score = null, error = null] = [primary.score, primary.scoreError].map((value) => toBase(numberOf(value)));
  const [first = new Map(withInterval(column, score, around(score, error))), ...others] = rounds;
  for (const [label, value] of Object.entries(objectOf(root.secondaryMetrics))) {
    const secondary = objectOf(value);
    const metric = metricOf(textOf(secondary.scoreUnit), label);
    const scores = iterationsOf(secondary);
    if (rounds.length > 0 && scores.length === rounds.length && !metric.column.startsWith('time_p')) {
      for (const [at, round] of rounds.entries()) round.set(metric.column, metric.toBase(scores[at] ?? null));
    } else first.set(metric.column, metric.toBase(numberOf(secondary.score)));
  }
  for (const values of [first, ...others]) results.add(benchmark, values);
  const samples = arrayOf(primary.rawDataHistogram).flatMap(arrayOf).flatMap(arrayOf).map(numbersOf);
  addHistogram(
    results,
    benchmark,
    samples.map(([value = 0, count = 0]): Bucket => [toBase(value) ?? 0, count]),
  );
}

/** A row of the CSV, or of the table that ends the console output. */
interface Summary {
  /** With `:label` for a secondary metric. */
  name: string;
  line: number;
  parameters: Pairs;
  settings?: Pairs;
  unit: string;
  count: number | null;
  score: number | null;
  error: number | null;
}

function addSummaries(summaries: readonly Summary[], results: Results): void {
  const rows: [Benchmark, Values][] = [];
  for (const summary of summaries) {
    const { line, parameters, settings = [], unit, count } = summary;
    const [name = '', ...label] = summary.name.split(':');
    const { column, toBase } = metricOf(unit, label.join(':'));
    const [score, error] = [toBase(summary.score), toBase(summary.error)];
    if (label.length > 0) rows.at(-1)?.[1].set(column, score);
    else {
      const values = new Map([...withInterval(column, score, around(score, error)), ['rounds', count]]);
      rows.push([results.apart(benchmarkOf(name, line, parameters, settings), summary), values]);
    }
  }
  for (const [benchmark, values] of rows) results.add(benchmark, values);
}

function readCsv(lines: readonly string[], results: Results): void {
  // The column of units is applied here, row by row.
  for (const { header, rows } of csvReportsIn(lines, /^"?Benchmark"?[,;\t] ?"?Mode\b/, results, {
    declaredUnit: () => '',
  })) {
    results.startRun({ tool: 'JMH' });
    const given = header.filter((name) => name.startsWith('Param: '));
    const errorColumn = header.find((name) => /^(?:Score|Mean) Error/.test(name)) ?? '';
    const summaries = rows.map(({ line, text, number, others }) => ({
      name: text('Benchmark'),
      line,
      parameters: [
        ...given.flatMap((name) => (text(name) ? [[name.slice('Param: '.length), text(name)] as const] : [])),
        ...Object.entries({ mode: text('Mode'), threads: text('Threads') }),
      ],
      settings: others(/^(?:Benchmark|Mode|Threads|Samples|Score|Mean|Unit|Param:)/),
      unit: text('Unit'),
      count: number('Samples'),
      score: number('Score') ?? number('Mean'),
      error: number(errorColumn),
    }));
    addSummaries(summaries, results);
  }
}

const TABLE_HEADER = /^Benchmark ((?:\(\S+\) )*)Mode Cnt Score Error Units$/;
// The sign of the error is lost on a console that is not in Unicode.
const TABLE_ROW =
  /^(\S+) (.*?) ?(thrpt|avgt|sample|ss)(?: (\d+))? (≈ \S+|\? \S+|NaN|\d+[.,]\d+)(?: [^\s\d]{1,3} (NaN|\d+[.,]\d+))? (\S+\/(?:op|s|ms|us|ns|sec|min|hr|day)|counts|ms|[#%])$/;

function readTable(run: TextRun, top: number, results: Results): void {
  const names = [...(run.lines[top] ?? '').matchAll(/\((\S+)\)/g)].map(([, name = '']) => name);
  const summaries: Summary[] = [];
  for (let index = top + 1; /^[\w$]+\.[\w$.]+/.test(run.lines[index] ?? ''); index++) {
    const [text = '', line] = [run.lines[index], run.line + index];
    const [, name, given = '', mode = '', count, score = '', error = '', unit = ''] = TABLE_ROW.exec(text) ?? [];
    if (!name) {
      run.unreadable(index);
      break;
    }
    // A value may have spaces in it, and then only all of them together name the scenario.
    const words = given.split(' ');
    const pairs =
      words.length === names.length
        ? names.map((one, at) => [one, words[at] ?? ''] as const)
        : [[names.join('_'), given] as const];
    const read = (digits: string): number | null => localNumber(digits, digits.includes(',') ? ',' : '.');
    const parameters = [...pairs.filter(([, value]) => value && value !== 'N/A'), ['mode', mode] as const];
    summaries.push({
      name,
      line,
      parameters,
      unit,
      count: count ? Number(count) : null,
      score: read(score),
      error: read(error),
    });
  }
  addSummaries(summaries, results);
}

function readConsole(lines: readonly string[], results: Results): void {
  const run = wholeRun(lines, results);
  const tool = `JMH ${run.find(/^# JMH version: (\S+)/)[0] ?? ''}`.trim();
  let running: Benchmark | null = null;
  for (const [index, text] of run.lines.entries()) {
    const [, started] = /^# Benchmark: (\S+)/.exec(text) ?? [];
    const [, given] = /^# Parameters: \((.*)\)$/.exec(text) ?? [];
    if (started) running = benchmarkOf(started, index + 1, []);
    if (given && running)
      running.parameters = [...given.matchAll(/(\w+) = (.*?)(?=, \w+ = |$)/g)].map(([, name = '', value = '']) => [
        name,
        value,
      ]);
    if (text.endsWith('<failure>') && running) {
      results.addFailed(running, run.lines.slice(index + 1, index + 4).find(Boolean) ?? '');
      running = null;
    }
    if (!TABLE_HEADER.test(text)) continue;
    results.startRun({ tool });
    readTable(run, index, results);
    results.dropped.add('the single iterations, which the JSON report has');
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'benchmark' in root && 'primaryMetric' in root,
  readJson(documents, results) {
    describeRates(results);
    for (const list of listsOf(documents)) {
      results.startRun({ tool: `JMH ${textOf(list[0]?.root.jmhVersion)}`.trim() });
      for (const document of list) readEntry(document, results);
    }
  },
  readText(lines, results) {
    describeRates(results);
    readCsv(lines, results);
    if (results.rounds.length === 0) readConsole(lines, results);
  },
};
