import { directionOfName, doubtedDirection } from '../../base/column-name.ts';
import { converter, type Direction } from '../../base/units.ts';
import { wordsIn } from '../../importers/general/column-words.ts';
import type { ColumnFacts } from '../../importers/imported.ts';
import type { Column } from '../../tables/table.ts';

/** A test of whether a column's name has one of `words`, which are patterns with spaces between them. */
export function hasWord(words: string): (column: Pick<Column, 'name'>) => boolean {
  const pattern = new RegExp(`(?:^|_)(?:${words.replaceAll(' ', '|')})(?:_|$)`);
  return ({ name }) => pattern.test(wordsIn(name));
}

const SPEEDS = 'throughput qps rps tps iops fps ops per_s per_sec';
const TIMES =
  'time latency duration elapsed runtime wall seconds mean median avg average p\\d+ score speed value result';
const OTHERS =
  'memory mem rss heap allocs cpu errors? lost failed failures sent completed count watts? power energy joules temp ' +
  'temperature cost price recall accuracy precision ratio cycles instructions misses';

const namesSpread = hasWord('min max sd std stdev stddev variance var ci stderr sem mad iqr cv rme moe margin');
/** An error in seconds is a margin, and no count of failures. */
export const isSpread = ({ name, unit }: { name: string; unit?: string | null }): boolean =>
  namesSpread({ name }) || (/^err(?:or)?(?:_|$)/.test(wordsIn(name)) && !!unit && converter(unit, 's') !== null);
export const namesSystems = hasWord(
  'systems? engines? tools? lib library libraries impl implementation algo algorithm db database framework lang language ' +
    'runtime compiler codec compressor allocator backend server variant method parser solver browser gpu device file',
);
export const namesTests = hasWord(
  'bench benchmarks? tests? query queries case workload task input dataset corpus op operation problem program endpoint',
);
/** A column whose cells say what the numbers of their row measure. */
export const namesMetrics = hasWord('metrics? measures? measurement statistic stat kpi');
/** It is worked out from the other columns, to compare them. */
export const isRelative = hasWord('relative speed_?up slowdown vs change delta diff difference improvement');
const isHeadline = hasWord(`${SPEEDS} ${TIMES}`);
const isTypical = hasWord('median mean avg average');
/** What it took to measure, or to get ready. */
const isOverhead = hasWord('total sum warmup setup build load_time');

/** The word in a column's name that says what it measures. */
export const measuredWord = ({ name }: Pick<Column, 'name'>): string | undefined =>
  [SPEEDS, TIMES, OTHERS]
    .map((words) => new RegExp(`(?:^|_)(${words.replaceAll(' ', '|')})(?:_|$)`).exec(wordsIn(name))?.[1])
    .find(Boolean);

/** A column, with what a tool or the author says of it. */
export type Measure = Column & { facts?: ColumnFacts | undefined };

export const directionOfColumn = ({ name, unit, facts: { better } = {} }: Measure): Direction | null =>
  better === 'higher' || better === 'lower' ? better : better ? null : directionOfName(name, unit);

export const isQuality = hasWord('recall accuracy precision f1 ndcg auc ssim psnr vmaf quality');
const namesCost = hasWord(
  'time latency duration elapsed runtime size memory mem rss heap cost price watts? power energy joules',
);
const namesSpeed = hasWord('throughput speed fps');
/** It turns the word beside it round, as in `time_saved` and `recall_loss`. */
const namesChange = hasWord('saved? savings? loss drop gain free left remaining reduction delta diff idle up');

/** Which way is better, also where only the words of the name suggest it. The dataset must then declare it. */
export function likelyDirection(column: Measure): Direction | null {
  const sure = directionOfColumn(column);
  if (sure || column.facts?.better || namesChange(column) || doubtedDirection(column.name, column.unit)) return sure;
  const isCompression =
    /^(?:compression_)?ratio$/.test(wordsIn(column.name)) && column.values.every((value) => !(value < 1));
  if (isQuality(column) || namesSpeed(column) || isCompression) return 'higher';
  return namesCost(column) || (/^(?:compressed|output|index)_/.test(wordsIn(column.name)) && column.unit?.endsWith('B'))
    ? 'lower'
    : null;
}

/** Whether a column is a speed or a time, by its name or its unit. */
export const isMainKind = (column: Column): boolean =>
  isHeadline(column) || (measuredWord(column) === undefined && directionOfColumn(column) !== null);

/** Times and speeds first, in the file's order; then the rest; last what says nothing, or only how rounds varied. */
export function mostTellingFirst(columns: Column[]): Column[] {
  const hasTypical = columns.some(isTypical);
  const rankOf = (column: Column): number => {
    const isBlank = column.values.every((value) => !value);
    const isAside = isOverhead(column) && (hasTypical || !/total/i.test(column.name));
    const rank = isMainKind(column) ? Number(isAside) : measuredWord(column) === undefined ? 2 : 3;
    return rank + (isSpread(column) ? 4 : 0) + (isBlank ? 8 : 0);
  };
  return columns.toSorted((a, b) => rankOf(a) - rankOf(b));
}
