import { remember } from '../../base/collections.ts';
import { warning } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { converter, type Direction, withoutTail } from '../../base/units.ts';
import { type JsonObject, numberOf, textOf } from '../json.ts';
import { type Measure, measureIn } from '../measures.ts';
import { around, localNumber, NUMBER } from '../quantities.ts';
import type { Results, Values } from '../results.ts';
import { metricOf } from '../tools/go-units.ts';
import { benchmarkNamed } from './names.ts';

/** Any other tool's direction follows from its unit, even where the action has it wrong, as for JMH's ops/s. */
const DIRECTIONS = new Map<string, Direction>([
  ['customSmallerIsBetter', 'lower'],
  ['customBiggerIsBetter', 'higher'],
]);
const MARGIN = new RegExp(String.raw`^(?:±|\+/?-|stddev:)?\s*(${NUMBER})\s*(\S*)$`);
const GOOGLE_AGGREGATE = /_(mean|median|stddev|cv|BigO|RMS)$/;

/** One value of a benchmark. A Go line gives several. */
interface Entry {
  name: string;
  extra: string;
  unit: string;
  value: number | null;
  range: string;
}

function entryOf({ name, extra, unit, value, range }: JsonObject): Entry {
  const number = numberOf(value) ?? localNumber(textOf(value), '.');
  return {
    name: textOf(name),
    extra: textOf(extra),
    unit: textOf(unit).trim(),
    value: number,
    range: textOf(range).trim(),
  };
}

/**
 * The action first kept a Go line as one value, with the rest in its unit: `ns/op 648 B/op 9 allocs/op`. Later
 * versions add each measure again, as `Name - B/op`.
 */
function goEntries(entries: Entry[]): Entry[] {
  let repeats = new Set<string>();
  return entries.flatMap((entry): Entry[] => {
    if (repeats.delete(entry.name)) return [];
    const [unit = '', ...rest] = entry.unit.split(/\s+/);
    const name = entry.name.endsWith(` - ${unit}`) ? entry.name.slice(0, -` - ${unit}`.length) : entry.name;
    const others = rest.flatMap((word, at) =>
      at % 2 === 1 ? { ...entry, unit: word, value: Number(rest[at - 1]) } : [],
    );
    const all = [{ ...entry, name, unit }, ...others];
    if (others.length > 0) repeats = new Set(all.map((one) => `${name} - ${one.unit}`));
    return all;
  });
}

/** With repetitions, Google Benchmark adds their statistics. Only without the rounds does a median or mean count. */
function googleEntries(entries: Entry[]): Entry[] {
  const names = new Set(entries.map(({ name }) => name));
  return entries.flatMap((entry) => {
    const name = entry.name.replace(GOOGLE_AGGREGATE, '');
    const isAggregate = name !== entry.name && (names.has(`${name}_stddev`) || names.has(`${name}_RMS`));
    if (!isAggregate) return entry;
    const best = ['', '_median', '_mean'].find((ending) => names.has(name + ending));
    return entry.name === `${name}${best}` ? { ...entry, name } : [];
  });
}

/** The half-width of a range such as `± 580`, `±1.2%` or `+/- 3 us`, in the value's unit. Null for any other text. */
function marginOf({ range, unit, value }: Entry): number | null {
  const [, digits, ending = ''] = MARGIN.exec(range.replace(/(?<=\d),(?=\d{3})/g, '')) ?? [];
  if (digits === undefined) return null;
  const margin = Math.abs(Number(digits));
  if (ending === '%' && unit !== '%') return (margin / 100) * Math.abs(value ?? 0);
  return ending === '' ? margin : (converter(ending, unit)?.(margin) ?? null);
}

function withRange(column: string, value: number | null, [low, high]: (number | null)[]): Values {
  // A wide margin can leave no time that a rate would stand for.
  const isRange = Number.isFinite(low) && Number.isFinite(high) && (value ?? 0) > 0;
  const ends = isRange
    ? ([
        [`${column}_min`, low ?? null],
        [`${column}_max`, high ?? null],
      ] as const)
    : [];
  return new Map([[column, value ?? Number.NaN], ...ends]);
}

/** pytest's value is a rate, and its range the deviation of the time. The time is what its own reports have. */
function pytestValues(entry: Entry, { column }: Measure): Values {
  const time = entry.value ? withoutTail(1 / entry.value) : null;
  const times = around(time, marginOf(entry));
  const rates = times.map((end) => withoutTail(1 / end)).reverse();
  return new Map([...withRange(column, entry.value, rates), ...withRange('time_s', time, times)]);
}

function valuesOf(tool: string, entry: Entry, line: number, results: Results): Values {
  const { unit, value, range } = entry;
  const measure: Measure =
    tool === 'go'
      ? { ...metricOf(unit), toBase: (one) => (one === null ? null : metricOf(unit).toBase(one)) }
      : measureIn(unit);
  const { column, facts, toBase } = measure;
  const better = DIRECTIONS.get(tool);
  results.columns.set(column, better ? { ...facts, better } : facts);
  if (tool === 'pytest' && column === 'throughput_per_s') return pytestValues(entry, measure);
  const margin = marginOf(entry);
  if (margin === null && /\d/.test(range)) {
    const message = `A range such as ${quote(range.replace(/\d+/g, '1'))} is not a value plus or minus a margin, and is left out.`;
    results.report(warning('import-left-out', results.at(line), message, 'The values themselves are kept.'));
  }
  return withRange(column, toBase(value), around(value, margin).map(toBase));
}

/** The tool that wrote a run. The action's first versions did not record it. */
export function toolOf(run: JsonObject, benches: JsonObject[]): string {
  const { name, unit } = entryOf(benches[0] ?? {});
  const stated = textOf(run.tool).trim();
  if (stated) return stated;
  if (name.startsWith('Benchmark') && /^\S+\/op\b/.test(unit)) return 'go';
  return unit === 'iter/sec' ? 'pytest' : unit === 'ns/iter' ? 'cargo' : '';
}

/** Adds one run's benchmarks. A name that comes again at once is another round, and later another benchmark. */
export function addBenches(tool: string, benches: JsonObject[], line: number, results: Results): void {
  const given = benches.map(entryOf);
  const entries = tool === 'go' ? goEntries(given) : tool === 'googlecpp' ? googleEntries(given) : given;
  const rows: { entry: Entry; identity: object; values: Values }[] = [];
  const byName = new Map<string, typeof rows>();
  for (const entry of entries) {
    const values = valuesOf(tool, entry, line, results);
    const namesakes = remember(byName, entry.name, () => []);
    const last = namesakes.at(-1);
    if (last && ![...values.keys()].some((column) => last.values.has(column))) {
      for (const [column, value] of values) last.values.set(column, value);
      continue;
    }
    const row = { entry, values, identity: last && last === rows.at(-1) ? last.identity : {} };
    rows.push(row);
    namesakes.push(row);
  }
  for (const { entry, identity, values } of rows) {
    results.add(results.apart({ ...benchmarkNamed(tool, entry.name, entry.extra), line }, identity), values);
  }
}
