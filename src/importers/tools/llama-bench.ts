import { csvReportsIn } from '../csv-reports.ts';
import { numbersOf, textOf } from '../json.ts';
import { around, localNumber, withInterval } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const SPEED = 'tokens_per_s';

/** The fields that describe the build, the machine, the test or the result. Any other is a setting. */
const NO_SETTING =
  /^(?:build_|cpu_info|model_(?:type|size|n_params)|n_(?:prompt|gen|depth)$|test_time|(?:avg|stddev|samples)_)/;
/** The table's headings for fields of the JSON. */
const HEADINGS = new Map(
  Object.entries({
    backend: 'backends',
    ngl: 'n_gpu_layers',
    threads: 'n_threads',
    fa: 'flash_attn',
    sm: 'split_mode',
    mmap: 'use_mmap',
  }),
);

function describe(results: Results): void {
  results.showing = { measures: [SPEED], apart: 'test' };
  results.columns.set(SPEED, { label: 'Speed', unit: 'tokens/s' });
}

/** As the table has it: `pp512`, `tg128`, `pp512+tg128 @ d1024`. */
function testOf(field: (name: string) => string): string {
  const [prompt, generated, depth] = ['n_prompt', 'n_gen', 'n_depth'].map((name) => Number(field(name)));
  return (
    [prompt && `pp${prompt}`, generated && `tg${generated}`].filter(Boolean).join('+') + (depth ? ` @ d${depth}` : '')
  );
}

/** An entry of the JSON or a row of the CSV. */
function startTest(
  names: readonly string[],
  field: (name: string) => string,
  line: number,
  results: Results,
): Benchmark {
  results.startRun({
    tool: `llama-bench ${field('build_number')}`.trim(),
    commit: field('build_commit'),
    cpu: field('cpu_info'),
    date: field('test_time'),
  });
  const setting = (name: string): string =>
    field(name)
      .replace(/^true$/, '1')
      .replace(/^false$/, '0')
      .replace(/^.*[/\\](?=[^/\\]+\.gguf$)/, '');
  const settings = names.filter((name) => !NO_SETTING.test(name)).map((name) => [name, setting(name)] as const);
  return { name: field('model_type'), line, parameters: [['test', testOf(field)]], settings };
}

/** With no rounds to go by, one standard deviation each way stands as the range. */
const summaryOf = (mean: number | null, deviation: number | null): Values =>
  new Map(withInterval(SPEED, mean, deviation ? around(mean, deviation) : []));

function readMarkdown(lines: readonly string[], results: Results): void {
  const run = wholeRun(lines, results);
  let header: string[] = [];
  const [commit = '', build = ''] = run.find(/^build: (\w+) \((\d+)\)/);
  for (const [index, text] of run.lines.entries()) {
    if (!text.startsWith('|') || /^[|\s:-]+$/.test(text)) continue;
    const cells = text
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
    if (cells[0] === 'model') {
      header = cells.includes('t/s') ? cells : [];
      results.startRun({ tool: `llama-bench ${build}`.trim(), commit });
    } else if (header.length > 0) {
      const cell = (name: string): string => cells[header.indexOf(name)] ?? '';
      const [mean = null, deviation = null] = cell('t/s')
        .split(/ [^\s\d]{1,3} /)
        .map((part) => localNumber(part, '.'));
      const settings = header
        .filter((name) => !/^(?:model|size|params|test|t\/s)$/.test(name))
        .map((name) => [HEADINGS.get(name) ?? name, cell(name)] as const);
      const benchmark: Benchmark = {
        name: cell('model'),
        line: index + 1,
        parameters: [['test', cell('test').replace(/(pp|tg) /g, '$1')]],
        settings,
      };
      if (cells.length !== header.length || mean === null || deviation === null) run.unreadable(index);
      else results.add(results.apart(benchmark, index), summaryOf(mean, deviation));
    }
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) => 'avg_ts' in root && 'model_type' in root,
  readJson(documents, results) {
    describe(results);
    for (const { root, line } of documents) {
      const benchmark = startTest(Object.keys(root), (name) => textOf(root[name]), line, results);
      const speeds = numbersOf(root.samples_ts);
      const [mean = null, deviation = null] = numbersOf([root.avg_ts, root.stddev_ts]);
      if (speeds.length === 0) results.add(benchmark, summaryOf(mean, deviation));
      for (const speed of speeds) results.add(benchmark, new Map([[SPEED, speed]]));
    }
  },
  readText(lines, results) {
    describe(results);
    for (const { header, rows } of csvReportsIn(lines, /^"?build_commit"?[,;\t]/, results)) {
      for (const { text, number, line } of rows)
        results.add(startTest(header, text, line, results), summaryOf(number('avg_ts'), number('stddev_ts')));
    }
    readMarkdown(lines, results);
  },
};
