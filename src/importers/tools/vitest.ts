import { arrayOf, type JsonDocument, objectOf, textOf } from '../json.ts';
import { localNumber } from '../quantities.ts';
import type { Benchmark, Results } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';
import { addTask } from './tinybench.ts';

// Vitest sets the benchmarks of one suite against each other.
const SHOWING = { measures: ['time_s'], apart: 'suite' };

/** `path` is the file and the suites, as in `sort.bench.ts > order`. */
function benchmarkOf(name: string, line: number, path: string): Benchmark {
  const [file = '', ...suites] = path.split(' > ');
  return {
    name,
    line,
    parameters: suites.length > 0 ? [['suite', suites.join(' > ')]] : [],
    settings: [['file', file]],
  };
}

function readReport({ entries }: JsonDocument, results: Results): void {
  results.startRun({ tool: 'Vitest' });
  results.showing = SHOWING;
  for (const { entry: file, line } of entries('files')) {
    for (const group of arrayOf(file.groups).map(objectOf)) {
      for (const task of arrayOf(group.benchmarks).map(objectOf))
        addTask(task, results.apart(benchmarkOf(textOf(task.name), line, textOf(group.fullName)), task), results);
    }
  }
}

function readText(lines: readonly string[], results: Results): void {
  const run = wholeRun(lines, results);
  let header: string[] = [];
  let path = '';
  results.showing = SHOWING;
  results.startRun({ tool: `Vitest ${run.find(/^(?:RUN|DEV) v(\S+)/)[0] ?? ''}`.trim() });
  for (const [index, text] of run.lines.entries()) {
    if (text.startsWith('name hz ')) {
      header = text.split(' ').slice(1);
      path = (run.lines[index - 1] ?? '').replace(/^[✓√❯×] /, '').replace(/(?: \(\d+\))?(?: \d+ms)?$/, '');
    }
    if (header.length === 0 || !text.startsWith('· ')) continue;
    // With --compare, an arrow and a ratio follow.
    const words = text.replace(/(?: \[[\d.]+x\](?: [⇑⇓])?)?(?: (?:fastest|slowest))?$/, '').split(' ');
    const numbers = words.slice(-header.length).map((word) => localNumber(word.replace(/^±(.*)%$/, '$1'), '.'));
    if (numbers.includes(null) || !words.at(-2)?.startsWith('±')) {
      run.unreadable(index);
      continue;
    }
    if (index === lines.length - 1 && /\d$/.test(text)) results.mayBeCut(index + 1);
    const { samples, ...task } = Object.fromEntries(header.map((name, at) => [name, numbers[at] ?? 0]));
    // The mean is printed to a ten-thousandth of a millisecond, which can be no digit at all.
    const mean = 1000 / (task.hz ?? 0);
    const benchmark = benchmarkOf(words.slice(1, -header.length).join(' '), index + 1, path);
    addTask({ ...task, mean, moe: (mean * (task.rme ?? 0)) / 100, sampleCount: samples }, benchmark, results);
  }
}

export const reader: JsonReader & TextReader = {
  owns: ({ files }) => arrayOf(files).some((file) => Array.isArray(objectOf(file).groups)),
  readJson(documents, results) {
    for (const document of documents) readReport(document, results);
  },
  readText,
};
