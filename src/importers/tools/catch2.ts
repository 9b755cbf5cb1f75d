import { error, Problem } from '../../base/diagnostics.ts';
import { inBaseUnit, NUMBER, TIME, withInterval } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

/** The test case, with its sections, names a scenario only where two benchmarks share a name. */
const benchmarkOf = (name: string, line: number, path: readonly string[]): Benchmark => ({
  name,
  line,
  settings: [['test_case', path.join(' / ')]],
});

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));

const attributesOf = (text: string): Map<string, string> =>
  new Map(
    [...text.matchAll(/ ([\w-]+)="([^"]*)"/g)].map(([, name = '', value = '']) => [
      name,
      value.replace(/&(\w+);/g, (entity, word) => ENTITIES.get(word) ?? entity),
    ]),
  );

/** The reporter puts each tag on a line of its own, and escapes all text, so its lines can be read one by one. */
function readXml(lines: readonly string[], results: Results): void {
  const path: string[] = [];
  let open: { benchmark: Benchmark; values: Values } | null = null;
  let isWhole = true;
  for (const [index, text] of lines.entries()) {
    const [, tag, rest = ''] = /<(\/?\w+)(.*)/.exec(text) ?? [];
    const attributes = attributesOf(rest);
    const name = attributes.get('name') ?? '';
    const number = (key: string, unit = 'ns'): number | null => {
      const digits = attributes.get(key) ?? '';
      if (!new RegExp(`^${NUMBER}$`).test(digits)) results.damaged(index + 1, text.trim());
      return inBaseUnit(Number(digits), unit);
    };
    if (tag && /^\/?Catch(?:2TestRun)?$/.test(tag)) {
      isWhole = tag.startsWith('/');
      if (!isWhole) results.startRun({ tool: `Catch2 ${attributes.get('catch2-version') ?? ''}`.trim() });
    } else if (tag === 'TestCase') path.splice(0, path.length, name);
    else if (tag === 'Section') path.push(name);
    else if (tag === '/Section') path.pop();
    else if (tag === 'BenchmarkResults') {
      const benchmark = results.apart(benchmarkOf(name, index + 1, path), index);
      open = { benchmark, values: new Map([['rounds', attributes.has('samples') ? number('samples', '') : null]]) };
    } else if (open && tag === 'mean') {
      for (const pair of withInterval('time_s', number('value'), [number('lowerBound'), number('upperBound')]))
        open.values.set(...pair);
    } else if (open && tag === 'standardDeviation') open.values.set('time_stddev_s', number('value'));
    else if (open && (tag === 'failed' || tag === '/BenchmarkResults')) {
      if (open.values.has('time_s')) results.add(open.benchmark, open.values);
      else results.addFailed(open.benchmark, attributes.get('message') ?? 'it has no mean');
      open = null;
    }
  }
  if (isWhole) return;
  const place = results.at(lines.findLastIndex(Boolean) + 1);
  throw new Problem(
    error('import-damaged', place, 'The Catch2 report is cut short here.', 'Run it again, to the end.'),
  );
}

const FIRST_ROW = new RegExp(`^(.*?) ?(\\d+) \\d+ (${TIME})$`);
const RULE = /^(?:-{60,}|={60,})$/;

/** The rows below one table's heading. Each benchmark has three, or one with --benchmark-no-analysis. */
function readRows(run: TextRun, path: readonly string[], results: Results): void {
  const isAnalysed = !run.lines[0]?.endsWith(' mean');
  const start = run.lines.findIndex((text) => RULE.test(text)) + 1;
  let words: string[] = [];
  for (let index = start; start > 0 && index < run.lines.length && !RULE.test(run.lines[index] ?? ''); index++) {
    const text = run.lines[index] ?? '';
    const [, failedName, reason = ''] = /^(.*?) ?Benchmark failed \((.*)/.exec(text) ?? [];
    const [, lastWords, samples] = FIRST_ROW.exec(text) ?? [];
    const end = failedName ?? lastWords;
    if (end === undefined) {
      if (/\d \S?s$/.test(text) || (index === run.lines.length - 1 && text)) run.unreadable(index);
      // A long name is wrapped, and its numbers follow its last line.
      words = text ? [...words, text] : [];
      continue;
    }
    const name = [...words, end].join(' ').trim();
    const benchmark = results.apart(benchmarkOf(name, run.line + index, path), run.line + index);
    words = [];
    if (failedName !== undefined) {
      results.addFailed(benchmark, reason.replace(/\)$/, ''));
      continue;
    }
    const values = isAnalysed
      ? run.read(++index, ['{time_s:time} {time_s_min:time} {time_s_max:time}'])
      : run.read(index, ['*{} {} {time_s:time}']);
    if (!values) return;
    const spread = isAnalysed ? run.read(++index, ['{time_stddev_s:time} {:time} {:time}']) : null;
    results.add(benchmark, new Map([...values, ...(spread ?? []), ['rounds', Number(samples)]]));
  }
}

function readConsole(lines: readonly string[], results: Results): void {
  const heading = /^benchmark name samples iterations /;
  for (const run of runsIn(lines, [/ is a Catch2? v\S+ host application/, heading], results, heading)) {
    results.startRun({ tool: `Catch2 ${run.find(/ is a Catch2? v(\S+)/)[0] ?? ''}`.trim() });
    let path: string[] = [];
    let rules: number[] = [];
    const tops = run.lines.flatMap((text, index) => (heading.test(text) ? [index] : []));
    let next = 0;
    for (const [index, text] of run.lines.entries()) {
      if (RULE.test(text)) rules = [rules.at(-1) ?? 0, index];
      // A test case and its sections stand between the last two rules before a line of dots.
      if (/^\.{60,}$/.test(text)) path = run.lines.slice((rules[0] ?? 0) + 1, rules[1]);
      if (index === tops[next]) readRows(run.slice(index, tops[++next]), path, results);
    }
  }
}

export const reader: TextReader = {
  readText(lines, results) {
    if (lines.some((line) => line.includes('<BenchmarkResults '))) readXml(lines, results);
    else readConsole(lines, results);
  },
};
