import { shorten } from '../../base/text.ts';
import { arrayOf, isObject, type JsonDocument, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import { customName } from '../names.ts';
import type { Benchmark, Results, Values } from '../results.ts';
import type { JsonReader } from '../tool.ts';

/** A longer value is a test's input, and no name for it. */
const MAX_PARAMETER_LENGTH = 80;

/** As Python prints it, less any address, which changes with every run. */
function pythonText(value: unknown): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'object') value = JSON.stringify(value);
  return String(value)
    .replace(/ at 0x[0-9a-f]+/gi, '')
    .replace(/^UNSERIALIZABLE\[(.*)\]$/s, '$1')
    .replace(/^<(?:(?:built-in )?function |class ')([^\s']+)'?>$/, '$1');
}

/** Whether a test's id is just its values, in some order, joined by dashes. */
const isSpeltBy = (id: string, values: readonly string[]): boolean =>
  id.split('-').sort().join() === values.join('-').split('-').sort().join();

function benchmarkOf(entry: JsonObject, line: number): Benchmark {
  const fullName = textOf(entry.fullname) || textOf(entry.name);
  const id = textOf(entry.param);
  const given = Object.entries(objectOf(entry.params)).map(([name, value]) => [name, pythonText(value)] as const);
  const short = given.filter(([, value]) => value.length <= MAX_PARAMETER_LENGTH);
  const needsId =
    id !== '' &&
    !isSpeltBy(
      id,
      short.map(([, value]) => value),
    );
  const notes = [
    ...given.filter((pair) => !short.includes(pair)),
    ...Object.entries({ group: entry.group ?? '', ...objectOf(entry.extra_info) })
      .filter(([, value]) => typeof value !== 'number' && value !== '')
      .map(([name, value]) => [name, pythonText(value)] as const),
  ];
  return {
    name: id && fullName.endsWith(`[${id}]`) ? fullName.slice(0, -id.length - 2) : fullName,
    line,
    parameters: needsId ? [...short, ['case', id]] : short,
    notes: notes.map(([name, value]) => [name, shorten(value, MAX_PARAMETER_LENGTH)]),
  };
}

function readTest(entry: JsonObject, benchmark: Benchmark, results: Results): void {
  const stats = objectOf(entry.stats);
  const rounds = arrayOf(stats.data).map((time): Values => new Map([['time_s', numberOf(time) ?? Number.NaN]]));
  // --benchmark-save keeps the rounds only with --benchmark-save-data.
  const first: Values =
    rounds[0] ??
    new Map(
      Object.entries({
        time_s: numberOf(stats.median) ?? Number.NaN,
        time_s_min: numberOf(stats.min),
        time_s_max: numberOf(stats.max),
        rounds: numberOf(stats.rounds),
      }),
    );
  // These are given once. Copied to every round, they would pass for measurements without noise.
  for (const [name, value] of Object.entries(objectOf(entry.extra_info))) {
    if (typeof value === 'number') first.set(customName(name, first.keys()), value);
  }
  for (const values of [first, ...rounds.slice(1)]) results.add(benchmark, values);
}

function readRun({ root, entries }: JsonDocument, results: Results): void {
  const machine = objectOf(root.machine_info);
  const cpu = objectOf(machine.cpu);
  const { id, dirty } = objectOf(root.commit_info);
  const date = textOf(root.datetime);
  results.startRun({
    tool: `pytest-benchmark ${textOf(root.version)}`.trim(),
    // Always UTC, though older versions do not say so.
    date: /T[\d:.]+$/.test(date) ? `${date}Z` : date,
    host: textOf(machine.node),
    cpu: textOf(cpu.brand_raw ?? cpu.brand),
    commit: /^[0-9a-f]{7,}$/.test(textOf(id)) ? textOf(id) + (dirty ? '-dirty' : '') : '',
  });
  for (const { entry, line } of entries('benchmarks')) {
    readTest(entry, results.apart(benchmarkOf(entry, line), entry), results);
  }
}

export const reader: JsonReader = {
  owns: ({ benchmarks, machine_info }) =>
    Array.isArray(benchmarks) && (isObject(machine_info) || benchmarks.some((entry) => 'stats' in objectOf(entry))),
  readJson(documents, results) {
    for (const document of documents) readRun(document, results);
  },
};
