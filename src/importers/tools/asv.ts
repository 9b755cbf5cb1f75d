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
import { withInterval } from '../quantities.ts';
import type { Pairs, Results } from '../results.ts';
import type { JsonReader } from '../tool.ts';

/** A result file has no units, but a benchmark's type is in its name: `time_sort`, or `TimeSort.track`. */
function columnOf(name: string): string {
  const [, type = ''] =
    /(?:^|\.)(time|timeraw|mem|peakmem|track)_[^.]*$/.exec(name) ?? /\.(Time|Mem|PeakMem)[A-Z_][^.]*$/.exec(name) ?? [];
  if (/^time/i.test(type)) return 'time_s';
  return /^mem/i.test(type) ? 'memory_bytes' : /^peakmem/i.test(type) ? 'peak_memory_bytes' : 'value';
}

/** The parameters of the result at `index`, of which the last varies fastest. The file does not have their names. */
function parametersAt(axes: readonly unknown[][], index: number): Pairs {
  let rest = index;
  return axes
    .map((axis, at) => ({ axis, at }))
    .reverse()
    .map(({ axis, at }) => {
      const value = textOf(axis[rest % axis.length])
        .replace(/^'(.*)'$/s, '$1')
        .replace(/ at 0x[\da-f]+/gi, '');
      rest = Math.floor(rest / axis.length);
      return [`param${at + 1}`, value] as const;
    })
    .reverse();
}

/** Version 2 of the format has a list under `result_columns`; version 1 has an object, or the bare result. */
function fieldsOf(entry: unknown, columns: readonly unknown[]): JsonObject {
  if (columns.length > 0) return Object.fromEntries(arrayOf(entry).map((value, at) => [textOf(columns[at]), value]));
  return isObject(entry) ? entry : { result: entry };
}

function readFile({ root, line }: JsonDocument, results: Results): void {
  const machine = objectOf(root.params);
  const all = Object.entries(objectOf(root.results)).map(([name, entry]) => ({
    name,
    fields: fieldsOf(entry, arrayOf(root.result_columns)),
  }));
  // `date` is the commit's.
  const started = new Date(numberOf(all[0]?.fields.started_at) ?? numberOf(root.date) ?? Number.NaN);
  const commit = textOf(root.commit_hash);
  results.startRun({
    tool: 'asv',
    date: started.toJSON() ?? '',
    commit,
    host: textOf(machine.machine),
    cpu: textOf(machine.cpu),
  });
  // Files of several commits are several runs. If they are imported as one, at least they are not pooled.
  const settings = Object.entries({ environment: textOf(root.env_name), commit: commit.slice(0, 8) });
  for (const { name, fields } of all) {
    const axes = arrayOf(fields.params).map(arrayOf);
    const column = columnOf(name);
    const listed = (field: string): unknown[] => (Array.isArray(fields[field]) ? fields[field] : [fields[field]]);
    // Where all failed, one null stands for them. The bound is against a damaged list of parameters.
    const combinations = Math.min(
      10_000,
      axes.reduce((count, axis) => count * axis.length, 1),
    );
    for (let index = 0; index < (Array.isArray(fields.result) ? fields.result.length : combinations); index++) {
      const benchmark = { name, line, parameters: parametersAt(axes, index), settings };
      const at = (field: string): number | null => numberOf(listed(field)[index]);
      const [result, samples] = [at('result'), numbersOf(listed('samples')[index])];
      const ends = [at('stats_q_25'), at('stats_q_75')].map((end) => (Number.isFinite(end) ? end : null));
      if (result === null) results.addFailed(benchmark, '');
      else if (!Number.isFinite(result)) results.addSkipped(benchmark, '');
      else if (samples.length > 0) for (const sample of samples) results.add(benchmark, new Map([[column, sample]]));
      else {
        // The quartiles are given to five digits, so the median may lie just outside them.
        const range = ends.includes(null) ? [] : [Math.min(result, ends[0] ?? 0), Math.max(result, ends[1] ?? 0)];
        results.add(benchmark, new Map([...withInterval(column, result, range), ['rounds', at('stats_repeat')]]));
      }
    }
  }
}

export const reader: JsonReader = {
  owns: (root) => 'commit_hash' in root && 'params' in root && isObject(root.results),
  readJson(documents, results) {
    results.showing = { measures: ['time_s', 'peak_memory_bytes', 'memory_bytes', 'value'] };
    results.columns.set('memory_bytes', { better: 'lower' }).set('peak_memory_bytes', { better: 'lower' });
    for (const document of documents) readFile(document, results);
  },
};
