import { numberOf, textOf } from '../json.ts';
import { around, inBaseUnit, localNumber, withInterval } from '../quantities.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import { wholeRun } from '../text-runs.ts';
import type { JsonReader, TextReader } from '../tool.ts';
import { splitName } from './name-parts.ts';

const RESULT = /^bench: ?([\d,.]+) ns\/iter \(\+\/- ([\d,.]+)\)(?: = (\d+) MB\/s)?$/;

/** libtest's "+/-" is the whole width of its samples' range, so that range lies within the one given here. */
function valuesOf(median: number | null, width: number | null, megabytes: number | null): Values {
  const time = inBaseUnit(median, 'ns');
  const values = new Map(withInterval('time_s', time, around(time, inBaseUnit(width, 'ns'))));
  return values.set('bandwidth_bytes_per_s', inBaseUnit(megabytes, 'MB/s'));
}

function benchmarkOf(name: string, line: number, target = ''): Benchmark {
  return { ...splitName(name, /^(\w+)=([^=]+)$/), line, settings: target ? [['target', target]] : [] };
}

function readText(lines: readonly string[], results: Results): void {
  results.startRun({ tool: 'cargo bench' });
  const run = wholeRun(lines, results);
  let [target, name] = ['', ''];
  for (const [index, text] of run.lines.entries()) {
    target = /^Running .*[/\\]([\w-]+)-[\da-f]{16}\b/.exec(text)?.[1] ?? target;
    const [, started, rest] = /^test (.+?) \.\.\.(?: (.*))?$/.exec(text) ?? [];
    name = started ?? name;
    // What the benchmark prints, or Criterion's warnings, can come between its name and its result.
    const outcome = rest ?? text;
    if (!name || !/^(?:bench:|FAILED$|ignored|ok$)/.test(outcome)) continue;
    const benchmark = benchmarkOf(name, index + 1, target);
    const [, ...fields] = RESULT.exec(outcome) ?? [];
    const [median = null, width = null, megabytes = null] = fields.map((field) => localNumber(field ?? '', '.'));
    if (outcome === 'FAILED') results.addFailed(benchmark, 'it panicked');
    else if (median !== null && width !== null) results.add(benchmark, valuesOf(median, width, megabytes));
    else if (outcome.startsWith('bench:')) run.unreadable(index);
    name = '';
  }
}

export const reader: JsonReader & TextReader = {
  owns: (root) => (root.type === 'bench' && 'median' in root) || (root.type === 'test' && root.event === 'failed'),
  readJson(documents, results) {
    results.startRun({ tool: 'cargo bench' });
    for (const { root, line } of documents) {
      const benchmark = benchmarkOf(textOf(root.name), line);
      if (root.type === 'test') results.addFailed(benchmark, 'it panicked');
      // Despite its name, the rate is in millions of bytes.
      else
        results.add(
          benchmark,
          valuesOf(numberOf(root.median), numberOf(root.deviation), numberOf(root.mib_per_second)),
        );
    }
  },
  readText,
};
