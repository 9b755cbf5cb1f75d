import { Labels } from '../../analysis/data/labels.ts';
import { groupBy, remember } from '../../base/collections.ts';
import { directionOfName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { DEFAULT_KEY, type Imported } from '../../importers/imported.ts';
import type { Column, Table } from '../../tables/table.ts';

/** What a table's columns are taken to be. */
export interface Roles {
  rowCount: number;
  key: Labels | null;
  parameters: Labels[];
  /** The most telling first. */
  measures: Column[];
  /** Whether a column counts the rounds, so that the rows are not single requests. */
  hasRounds: boolean;
  /** A plain table's other columns, such as counters and notes. */
  ignored: string[];
}

const anyWord = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words.replaceAll(' ', '|')})(?:_|$)`);

const ROUND = /^(?:round|run|rep|repeat|repetition|replicate|trial|attempt|iter|iteration)(?:_(?:id|no|num|number))?$/;
const SERIAL =
  /^(?:|sample|seed|i|no|idx|index|seq|(?:request|req|trace|span|sample)(?:_id)?|uuid|ts|(?:.*_)?timestamp(?:_.*)?)$/;
const REMARK = /^(?:notes?|comments?|description)$/;
/** It may have been set, but it is no result. */
const TALLY = /^(?:rounds|runs|iterations|samples)$/;
const SETTING = anyWord(
  'threads? workers? procs cores cpus nodes shards replicas connections conns clients users concurrency parallelism vus ' +
    'n size length batch depth level payload version year target offered',
);
const SPREAD = anyWord('min max sd std stdev stddev variance ci stderr');
/** Words for what is measured, from the most telling to the least. */
const MEASURED = [
  anyWord('throughput qps rps tps iops ops per_s per_sec'),
  anyWord('time latency duration elapsed runtime wall seconds mean median avg p\\d+ score speed'),
  anyWord('memory mem rss heap allocs cpu errors? lost failed failures sent completed count'),
];
/** A tool's own headline comes first; fio's `run_time_s` and the like are only bookkeeping. */
const OF_TOOLS = ['time_s', 'throughput_per_s', 'latency_p99_s', 'latency_avg_s', 'bytes_per_op'];
/** With more rows than this, a text that never repeats may be a request's id and not a name. */
const MAX_NAMES = 500;
const MANY_ITERATIONS = 1000;

/** A name as lower-case words between underscores, be it `avgLatency` or `Avg. latency (ms)`. */
const wordsOf = ({ name }: Pick<Column, 'name'>): string =>
  columnKey(name.replace(/(?<=[a-z])(?=[A-Z])|[^\p{L}\p{N}]+/gu, ' '));

export const directionOfColumn = ({ name, unit }: Column): 'higher' | 'lower' | null => directionOfName(name, unit);

/** The word in a column's name that says what it measures. */
export const measuredWord = (column: Column): string | undefined =>
  MEASURED.map((words) => words.exec(wordsOf(column))?.[0].replaceAll('_', '')).find(Boolean);

export const isSpread = (column: Column): boolean => SPREAD.test(wordsOf(column));

/** `rows` in groups that agree in every one of `columns`. */
export const groupsOf = (rows: readonly number[], columns: readonly Labels[]): number[][] => [
  ...groupBy(rows, (row) => columns.map(({ codes }) => codes[row]).join()).values(),
];

/** Nobody repeats a benchmark so often: iterations by the thousand are single requests. */
const countsRounds = (column: Column): boolean =>
  ROUND.test(wordsOf(column)) &&
  !(wordsOf(column).startsWith('iter') && new Set(column.values).size >= MANY_ITERATIONS);

function rankOf(column: Column): number {
  const named = MEASURED.findIndex((words) => words.test(wordsOf(column)));
  const isHeadline = named === 0 || named === 1 || (named < 0 && directionOfColumn(column) !== null);
  return (isSpread(column) ? 4 : 0) + (isHeadline ? 0 : named < 0 ? 1 : 2);
}

function plainRoles(table: Table, key: Labels | null, columns: Column[]): Pick<Roles, 'parameters' | 'measures'> {
  const { rowCount } = table;
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  const cache = new Map<Column, Labels>();
  const labels = (column: Column): Labels => remember(cache, column, () => new Labels(column, rowCount));
  const repeats = (column: Column): boolean => labels(column).names.length <= rowCount / 2;
  // A `run` of 1, 2, 3 counts rounds, but one of `before` and `after` names scenarios.
  const isCounter = (column: Column): boolean =>
    [ROUND, SERIAL].some((names) => names.test(wordsOf(column))) && /\d/.test(column.label(0));
  const kept = columns.filter((column) => !isCounter(column));
  const areRequests = rowCount > MAX_NAMES && kept.some((column) => measuredWord(column) === 'latency');
  const texts = kept.filter((column) => {
    if (column.kind === 'date') return repeats(column);
    const mayBeId = areRequests || (rowCount > MAX_NAMES && /(?:^|_)id$/.test(wordsOf(column)));
    return column.kind === 'text' && (!mayBeId || repeats(column));
  });
  const names = texts.filter((column) => !REMARK.test(wordsOf(column)));
  const chosen = key || names.length > 0 ? names : texts;
  const naming = (): Labels[] => [...(key ? [key] : []), ...chosen.map(labels)];
  const numbers = kept.filter((column) => column.kind === 'number' && wordsOf(column) !== 'id');
  const looksMeasured = (column: Column): boolean =>
    !SETTING.test(wordsOf(column)) && (measuredWord(column) !== undefined || isSpread(column));
  const firstMeasured = numbers.findIndex(
    (column) => looksMeasured(column) || (directionOfColumn(column) !== null && !SETTING.test(wordsOf(column))),
  );

  // Settings come before results in a file, repeat, and tell rows apart that nothing else does.
  function isSetting(column: Column, at: number): boolean {
    if (looksMeasured(column) || numbers.every((other) => other === column || chosen.includes(other))) return false;
    const comesFirst = at < (firstMeasured < 0 ? numbers.length - 1 : firstMeasured);
    const isNamed = SETTING.test(wordsOf(column));
    if (!isNamed && !comesFirst) return false;
    const groups = groupsOf(rows, naming());
    const own = labels(column);
    const splits = groups.some((group) => own.firstOther(group) !== undefined);
    if (isNamed) return (comesFirst || repeats(column)) && (splits || column.unit === null);
    if (!splits || own.names.length > MAX_NAMES) return false;
    if (repeats(column)) return own.names.every((_, code) => own.rowsWith(code).length > 1);
    // A first column that climbs is a sweep, unless it only counts the rows.
    const { values } = column;
    const climbs = values.every((value, row) => row === 0 || value > (values[row - 1] ?? value));
    return (
      at === 0 &&
      column === columns[0] &&
      climbs &&
      (rowCount < 20 || values.at(-1) !== (values[0] ?? 0) + rowCount - 1)
    );
  }
  for (const [at, column] of numbers.entries()) if (isSetting(column, at)) chosen.push(column);

  const date = kept.find((column) => column.kind === 'date' && !column.label(0).includes(':'));
  if (date && naming().length === 0 && rowCount <= MAX_NAMES) chosen.push(date);
  return {
    parameters: columns.filter((column) => chosen.includes(column)).map(labels),
    measures: numbers
      .filter((column) => !chosen.includes(column) && !TALLY.test(wordsOf(column)))
      .sort((a, b) => rankOf(a) - rankOf(b)),
  };
}

/** Sorts a table's columns. A tool says what its parameters are; in a plain table the names and the values must. */
export function rolesOf(table: Table, tool: Imported | null): Roles {
  const { rowCount } = table;
  const keyColumn = table.columns.find(({ name }) => columnKey(name) === DEFAULT_KEY);
  const key = keyColumn ? new Labels(keyColumn, rowCount) : null;
  const columns = table.columns.filter((column) => column !== keyColumn);
  if (!tool) {
    const hasRounds = columns.some(countsRounds);
    const { parameters, measures } = plainRoles(table, key, columns);
    const used = [...parameters.map(({ column }) => column), ...measures];
    const ignored = columns
      .filter((column) => column.kind !== 'empty' && !used.includes(column))
      .map(({ name }) => name);
    return { rowCount, key, hasRounds, parameters, measures, ignored };
  }
  const parameters = columns.filter(({ name }) => tool.parameters.includes(name));
  const numbers = columns.filter((column) => column.kind === 'number' && !parameters.includes(column));
  const headlines = (tool.showing?.measures ?? OF_TOOLS).flatMap((name) =>
    numbers.filter((column) => column.name === name),
  );
  return {
    rowCount,
    key,
    hasRounds: true,
    ignored: [],
    parameters: parameters.map((column) => new Labels(column, rowCount)),
    measures: headlines.length > 0 ? headlines : numbers.filter(({ name }) => !tool.settings?.includes(name)),
  };
}
