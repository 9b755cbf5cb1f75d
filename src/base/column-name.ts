import { memoized } from './collections.ts';
import { countsFaults, wordsOf } from './direction.ts';
import { capitalize, columnKey } from './text.ts';
import { type Direction, directionOf, knownUnit, unitOf, usualDirection } from './units.ts';

/** What a column's name says about it. */
export interface ColumnName {
  /** The name without its unit, as a key: `time_us` and `Time (ms)` share the stem `time`. */
  stem: string;
  label: string;
  unit: string | null;
  better: Direction | null;
  /** Where an ending such as `_s` was not taken for a time, as in `tests_s` and `tokens_s`: that time's unit. */
  timeOrRate?: string;
}

const ENDINGS = Object.entries({
  bytes_per_s: 'B/s',
  bytes_per_sec: 'B/s',
  mib_per_s: 'MiB/s',
  kb_per_s: 'kB/s',
  mb_per_s: 'MB/s',
  gb_per_s: 'GB/s',
  mib_s: 'MiB/s',
  kb_s: 'kB/s',
  mb_s: 'MB/s',
  gb_s: 'GB/s',
  ops_s: 'ops/s',
  req_s: 'req/s',
  bytes_s: 'B/s',
  gib_s: 'GiB/s',
  kib_s: 'KiB/s',
  gib_per_s: 'GiB/s',
  kib_per_s: 'KiB/s',
  ops_sec: 'ops/s',
  req_sec: 'req/s',
  requests_sec: 'req/s',
  bytes_sec: 'B/s',
  kb_sec: 'kB/s',
  mb_sec: 'MB/s',
  gb_sec: 'GB/s',
  mbit_s: 'Mbit/s',
  gbit_s: 'Gbit/s',
  mbit_per_s: 'Mbit/s',
  gbit_per_s: 'Gbit/s',
  per_seconds: '/s',
  per_second: '/s',
  per_sec: '/s',
  per_s: '/s',
  qps: 'QPS',
  rps: 'RPS',
  tps: 'TPS',
  iops: 'IOPS',
  ns_per_op: 'ns/op',
  ns: 'ns',
  us: 'µs',
  µs: 'µs',
  μs: 'µs',
  ms: 'ms',
  s: 's',
  sec: 's',
  seconds: 's',
  bytes: 'B',
  kb: 'kB',
  mb: 'MB',
  gb: 'GB',
  kib: 'KiB',
  mib: 'MiB',
  gib: 'GiB',
  pct: '%',
  percent: '%',
  '%': '%',
}).sort(([a], [b]) => b.length - a.length);

// Names that importers write, whose direction no ending gives.
const COSTS = new Set(['lost', 'errors', 'bytes_per_op', 'allocs_per_op']);

const TIME_WORD =
  /^(?:times?|runtimes?|latenc(?:y|ies)|durations?|elapsed|wall|delays?|waits?|pauses?|secs?|seconds|first|last|per)$/;
const COUNTED_WORD =
  /^(?:(?:token|tok|row|record|request|querie|message|event|item|element|frame|image|sample|packet|transaction|operation|iteration|line|word|char|key|document|call|hashe|point|pixel|error|failure|timeout|retrie|misse|drop)s|(?:tok|msg|pkt|txn|img|elem|req|rec|doc|iter)s?|it|[kmg](?:ops|req|msg|rows)|[kmgt]?flops?|throughput|rate|speed)$/;

/** Whether `_s` after these words is "seconds" or "per second". A plural that is no usual count could be either. */
function endingAfter(words: string[], unit: string): 'time' | 'rate' | 'either' {
  const last = words.at(-1) ?? '';
  if (words.some((word) => TIME_WORD.test(word))) return 'time';
  if (unit !== 's') return /^(?:ops|throughput)$/.test(last) ? 'either' : 'time';
  if (COUNTED_WORD.test(last)) return words.some((word) => /^\d+[km]?$/.test(word)) ? 'either' : 'rate';
  return /\p{L}{2}[^\Wsui\d]s$/u.test(last) &&
    !/^(?:https|redis|postgres|nodejs|macos|windows|pandas|polars|kubernetes|bias|alias|canvas)$/.test(last)
    ? 'either'
    : 'time';
}

/** A small b is for bits: `Mb` is not `MB`. A name in lower case throughout does not tell, and means bytes. */
function unitAsTyped(typed: string, ending: string, unit: string): string {
  const bits = /^[KMG]b(?![a-z])/.exec(typed.replace(/[\s_]+/g, '_').slice(-ending.length))?.[0];
  return bits ? unit.replace(/^[kMG]B/, bits) : unit;
}

/** What a column that is named after its unit alone holds. */
const quantityIn = (unit: string): string =>
  unit.includes('/')
    ? unit
    : (new Map([
        ['time', 'Time'],
        ['bytes', 'Size'],
      ]).get(unitOf(unit).dimension) ?? unit);

const ACRONYM = /(?<=^| )(?:cpu|gpu|fps|rss|vram|ttft|ttfb|tpot|itl|rtt)(?= |$)/g;

const labelFrom = (words: string): string => {
  const label = words
    .replace(/[\s_]+/g, ' ')
    .trim()
    .replace(ACRONYM, (word) => word.toUpperCase());
  // `p99` and `gRPC calls` are spelt so on purpose.
  return /^(?:p\d|\p{Ll}+\p{Lu})/u.test(label) ? label : capitalize(label);
};

/** Reads a label, a unit and a direction from a name's longest ending, or from a bracket as in `Latency (ms)`. */
export const readColumnName = memoized((name): Readonly<ColumnName> => {
  const typed = name.normalize('NFC').trim();
  const [, before, bracketed] = /^(.*[^\s_])[\s_]*[([]([^()[\]]+)[)\]]$/.exec(typed.slice(0, 400)) ?? [];
  // `Latency (p99)` and `Time (cold)` qualify the column; `Power (W)` gives a unit.
  if (before && bracketed && (knownUnit(bracketed) || /^(?:[kmMG]?(?:W|J|Wh|Hz|V|A)|°[CF])$/.test(bracketed))) {
    const unit = unitOf(bracketed).symbol;
    return { stem: columnKey(before), label: labelFrom(before), unit, better: directionOf(unit, before) };
  }
  const key = columnKey(typed);
  const [ending, unit] = ENDINGS.find(([end]) => key.endsWith(`_${end}`) || (key === end && end.length > 1)) ?? [];
  const stem = key.slice(0, -(ending ?? '').length - 1);
  // `ops_per_ms` and `cycles_per_kb` are in no unit of time or size, and more is better only in the first.
  const isQuotient = /(?:^|_)per$|\/$/.test(stem);
  const plain = { stem: key, label: labelFrom(typed) || typed, unit: null };
  if (unit && isQuotient && !knownUnit(typed)) {
    const counted = stem.replace(/_?per$|\/$/, '');
    return { ...plain, better: directionOf(usualDirection(unit) === 'lower' ? '/s' : '%', counted) };
  }
  if (ending && unit && !isQuotient) {
    const words = typed.replace(/[\s_]+/g, ' ').slice(0, stem.length);
    const meaning = usualDirection(unit) === 'lower' && ending !== 'seconds' ? endingAfter(wordsOf(words), unit) : null;
    if (meaning === 'either') return { ...plain, better: null, timeOrRate: unit };
    const prefix = /(?:^|_)([kmg])(?:ops|req|msg|rows)$/.exec(stem)?.[1];
    const rate = prefix ? `${prefix === 'k' ? prefix : prefix.toUpperCase()}/s` : '/s';
    const own = meaning === 'rate' ? rate : unitAsTyped(typed, ending, unit);
    return {
      stem: stem || key,
      label: labelFrom(words) || quantityIn(own),
      unit: own,
      better: directionOf(own, words),
      ...(meaning === 'rate' && { timeOrRate: unit }),
    };
  }
  const bare = /\/|^%$/.test(typed) ? knownUnit(typed) : null;
  if (bare) return { stem: key, label: typed, unit: bare.symbol, better: directionOf(bare.symbol) };
  const [, faults] = /^(.+)_(?:rate|ratio|per_\w+)$/.exec(wordsOf(typed).join('_')) ?? [];
  const isCost = COSTS.has(key) || (!!faults && countsFaults([...wordsOf(faults), 'rate']) === 'yes');
  return { ...plain, unit: key === 'bytes_per_op' ? 'B' : null, better: isCost ? 'lower' : null };
});

/** Which way is better for a column whose values are in `unit`, by its name and that unit. */
export function directionOfName(name: string, unit: string | null): Direction | null {
  const named = readColumnName(name);
  if (unit === null || unit === named.unit) return named.better;
  const subject = named.timeOrRate && !named.unit ? named.label.replace(/ \S+$/, '') : named.label;
  return (
    (named.unit ? null : named.better) ?? directionOf(unit, subject) ?? (usualDirection(unit) ? null : named.better)
  );
}

/** The usual direction of a column's unit, where its name could as well mean the opposite. */
export function doubtedDirection(name: string, unit: string | null): Direction | null {
  if (directionOfName(name, unit)) return null;
  const assumed = unit ?? readColumnName(name).timeOrRate;
  return assumed ? usualDirection(assumed) : null;
}
