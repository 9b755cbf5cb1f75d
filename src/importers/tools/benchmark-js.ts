import { listsOf, numbersOf, objectOf, textOf } from '../json.ts';
import { around, localNumber, withInterval } from '../quantities.ts';
import type { Results } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';

const RESULT = /^(.+) x ([\d,.]+) ops\/sec (?:[^\s\d]{1,3})([\d.]+)% \((\d+) runs? sampled\)/;
const MEASURES = ['throughput_per_s'];

function readText(lines: readonly string[], results: Results): void {
  results.showing = { measures: MEASURES };
  results.startRun({ tool: 'Benchmark.js' });
  const run = wholeRun(lines, results);
  for (const [index, text] of run.lines.entries()) {
    const line = index + 1;
    // A benchmark that threw is printed as its name and a colon, with any fields of the error after it.
    const [, failed] = /^(\S.*): $/.exec(lines[index] ?? '') ?? [];
    if (failed && [index - 1, index + 1].some((at) => RESULT.test(run.lines[at] ?? '')))
      results.addFailed({ name: failed, line }, 'it threw an error');
    if (!/ x \S+ ops\/sec| runs? sampled\)/.test(text)) continue;
    const [, name = '', ...fields] = RESULT.exec(text) ?? [];
    const [rate = null, percent = null, rounds = null] = fields.map((field) => localNumber(field, '.'));
    if (rate === null || percent === null) run.unreadable(index);
    else {
      const values = withInterval('throughput_per_s', rate, around(rate, (rate * percent) / 100));
      results.add({ name, line }, new Map([...values, ['rounds', rounds]]));
    }
  }
}

export const reader: JsonReader & TextReader = {
  owns: ({ stats }) => Array.isArray(objectOf(stats).sample),
  readJson(documents, results) {
    results.showing = { measures: MEASURES };
    for (const list of listsOf(documents)) {
      results.startRun({ tool: 'Benchmark.js' });
      for (const { root, line } of list) {
        const benchmark = results.apart({ name: textOf(root.name) || `Test #${textOf(root.id)}`, line }, root);
        const times = root.error ? [] : numbersOf(objectOf(root.stats).sample);
        if (times.length === 0) results.addFailed(benchmark, 'it threw an error, or never ran');
        for (const time of times)
          results.add(benchmark, new Map(Object.entries({ time_s: time, throughput_per_s: 1 / time })));
      }
    }
  },
  readText,
};
