import { memoized } from './collections.ts';
import { capitalize, columnKey } from './text.ts';
import { type Direction, directionOf, knownUnit, unitOf } from './units.ts';

/** What a column's name says about it. */
export interface ColumnName {
  /** The name without its unit, as a key: `time_us` and `Time (ms)` share the stem `time`. */
  stem: string;
  label: string;
  unit: string | null;
  better: Direction | null;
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

const labelFrom = (words: string): string => {
  const label = words.replace(/[\s_]+/g, ' ').trim();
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
    return { stem: columnKey(before), label: labelFrom(before), unit, better: directionOf(unit) };
  }
  const key = columnKey(typed);
  const [ending, unit] = ENDINGS.find(([end]) => key.endsWith(`_${end}`) || (key === end && end.length > 1)) ?? [];
  const stem = key.slice(0, -(ending ?? '').length - 1);
  // `ops_per_ms` and `cycles_per_kb` are in no unit of time or size, and more is better only in the first.
  const isQuotient = /(?:^|_)per$|\/$/.test(stem);
  if (unit && isQuotient && !knownUnit(typed))
    return { stem: key, label: labelFrom(typed), unit: null, better: directionOf(unit) === 'lower' ? 'higher' : null };
  if (unit && !isQuotient) {
    const words = typed.replace(/[\s_]+/g, ' ').slice(0, stem.length);
    return { stem: stem || key, label: labelFrom(words) || unit, unit, better: directionOf(unit) };
  }
  const bare = /\/|^%$/.test(typed) ? knownUnit(typed) : null;
  if (bare) return { stem: key, label: typed, unit: bare.symbol, better: directionOf(bare.symbol) };
  return {
    stem: key,
    label: labelFrom(typed) || typed,
    unit: key === 'bytes_per_op' ? 'B' : null,
    better: COSTS.has(key) ? 'lower' : null,
  };
});
