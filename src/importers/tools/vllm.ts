import { type JsonDocument, numberOf, textOf } from '../json.ts';
import { percentileName } from '../names.ts';
import { inBaseUnit } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

/** Our column, and its name in the JSON and on the console. */
const TOTALS = [
  ['completed', 'completed', 'Successful requests'],
  ['errors', 'failed', 'Failed requests'],
  ['run_time_s', 'duration', 'Benchmark duration (s)'],
  ['input_tokens', 'total_input_tokens', 'Total input tokens'],
  ['output_tokens', 'total_output_tokens', 'Total generated tokens'],
  ['throughput_per_s', 'request_throughput', 'Request throughput (req/s)'],
  ['goodput_per_s', 'request_goodput', 'Request goodput (req/s)'],
  ['output_tokens_per_s', 'output_throughput', 'Output token throughput (tok/s)'],
  ['total_tokens_per_s', 'total_token_throughput', 'Total token throughput (tok/s)'],
  ['peak_output_tokens_per_s', 'max_output_tokens_per_s', 'Peak output token throughput (tok/s)'],
] as const;

const TIMES = new Map([
  ['ttft', 'Time to first token'],
  ['tpot', 'Time per output token'],
  ['itl', 'Time between tokens'],
  ['latency', 'Request latency'],
]);
const STATISTICS = new Map(Object.entries({ mean: 'avg', median: 'p50', std: 'stddev' }));

/** `ttft_p99_s` for the statistic `P99` of `TTFT`, with its label. The time from end to end is `latency`. */
function timeColumn(statistic: string, metric: string, results: Results): string {
  const name = /^e2e/i.test(metric) ? 'latency' : metric.toLowerCase();
  const word = statistic.toLowerCase();
  const column = `${name}_${STATISTICS.get(word) ?? percentileName(word.slice(1))}_s`;
  results.columns.set(column, { label: `${TIMES.get(name)}, ${word === 'p50' ? 'median' : word}` });
  return column;
}

function addRun(benchmark: Benchmark, values: Values, asked: number | null, results: Results): void {
  results.showing = { measures: ['output_tokens_per_s', 'ttft_p50_s', 'tpot_p50_s', 'throughput_per_s'] };
  results.columns.set('output_tokens_per_s', { label: 'Output throughput', unit: 'tokens/s' });
  const completed = values.get('completed') ?? 0;
  const errors = values.get('errors') ?? Math.max(0, (asked ?? 0) - completed);
  results.addLoad(benchmark, values.set('errors', errors).set('sent', completed + errors));
}

const limits = (rate: string, concurrency: string): [string, string][] =>
  Object.entries({
    request_rate: /^\d/.test(rate) ? String(Number(rate)) : 'unlimited',
    max_concurrency: /^\d/.test(concurrency) ? concurrency : 'unlimited',
  });

/** What describes a run. Any other text comes from --metadata. */
const KNOWN = /^(?:date|model_id|tokenizer_id|request_rate|request_goodput:?)$/;

function readReport({ root, line }: JsonDocument, results: Results): void {
  const [, ...stamp] = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)$/.exec(textOf(root.date)) ?? [];
  results.startRun({
    tool: 'vLLM',
    date: stamp.length > 0 ? `${stamp.slice(0, 3).join('-')}T${stamp.slice(3).join(':')}` : '',
  });
  const values: Values = new Map(TOTALS.map(([column, name]) => [column, numberOf(root[name])]));
  for (const [name, value] of Object.entries(root)) {
    const [, statistic, metric = ''] =
      /^(mean|median|std|p[\d.]+)_(ttft|tpot|itl|e2el|e2e_latency)_ms$/.exec(name) ?? [];
    if (statistic) values.set(timeColumn(statistic, metric, results), inBaseUnit(numberOf(value), 'ms'));
  }
  if (root.ttfts) results.dropped.add('the single requests');
  const rate = root.request_rate === Number.POSITIVE_INFINITY ? '' : textOf(root.request_rate);
  const texts = Object.entries(root).filter(
    ([name, value]) =>
      (typeof value === 'string' && !KNOWN.test(name)) || /^(?:num_prompts|burstiness|random_\w+_len)$/.test(name),
  );
  const benchmark = {
    name: null,
    line,
    parameters: limits(rate, textOf(root.max_concurrency)),
    settings: [['model', root.model_id], ...texts].map(([name, value]) => [String(name), textOf(value)] as const),
  };
  addRun(benchmark, values, numberOf(root.num_prompts), results);
}

function readSummary(run: TextRun, results: Results): void {
  for (const [index, text] of run.lines.entries()) run.lines[index] = text.replace('Total Token', 'Total token');
  const times = run.lines.flatMap((text) => {
    const [label, statistic = '', metric = ''] =
      /^(Mean|Median|P[\d.]+) (TTFT|TPOT|ITL|E2EL|E2E Latency) \(ms\):/.exec(text) ?? [];
    return label ? [`${label} {${timeColumn(statistic, metric, results)}:ms}`] : [];
  });
  const values = run.values([...TOTALS.map(([column, , label]) => `${label}: {${column}}`), ...times], 2);
  if (!run.has(values, 'completed', 'throughput_per_s')) return;
  const [rate = ''] = run.find(/^(?:Request rate configured \(RPS\)|Traffic request rate): (\S+)/);
  const [concurrency = ''] = run.find(/^Max(?:imum)? request concurrency: (\S+)/);
  results.startRun({ tool: 'vLLM' });
  addRun({ name: null, line: run.line, parameters: limits(rate, concurrency) }, values, null, results);
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'request_throughput' in root && 'total_input_tokens' in root,
  readJson(documents, results) {
    for (const document of documents) readReport(document, results);
  },
  readText(lines, results) {
    const title = /^=+ Serving Benchmark Result =+$/;
    // Older versions print the rate and the concurrency only before they start.
    const marks = [/^(?:Starting initial single prompt|Namespace\()/, title];
    for (const run of runsIn(lines, marks, results, marks[0])) readSummary(run, results);
  },
};
