import { Labels } from '../../analysis/data/labels.ts';
import { groupBy, remember } from '../../base/collections.ts';
import { namesCounter, namesRounds, wordsIn } from '../../importers/general/column-words.ts';
import type { Column } from '../../tables/table.ts';
import {
  directionOfColumn,
  hasWord,
  isMainKind,
  isRelative,
  isSpread,
  type Measure,
  measuredWord,
  mostTellingFirst,
} from './measures.ts';

export interface PlainRoles {
  parameters: Labels[];
  /** The most telling first. */
  measures: Measure[];
  /** Parameters that might also be results, or mere notes on a round. Their rows are kept apart. */
  unsure: string[];
}

const REMARK = /^(?:notes?|comments?|description)$/;
/** It may have been set, but it is no result. */
const TALLY = /^(?:rounds|runs|iterations|iters|samples|warmup(?:_.*)?)$/;
const namesCode = hasWord('code status port');
const TEST_NUMBER = /^(?:query|test|case|problem|task|benchmark)(?:_(?:id|no|nr|num|number))?$/;
const namesSetting = hasWord(
  'threads? workers? procs cores cpus nodes shards replicas connections conns clients users concurrency parallelism vus ' +
    'n size length batch depth level payload version year target offered elements limit timeout interval budget',
);
const namesMoment = hasWord(
  'ts timestamp time_stamp epoch_(?:s|ms|us|ns) unix(?:time)? (?:created|started|finished|ended)_at',
);
const mayBeMoment = hasWord('time date start end begin at when t');
/** Which worker served a request, which says nothing about the request. */
const namesWorker = hasWord('pid tid thread_name thread_id worker_id');
/** With more rows than this, a text that never repeats may be a request's id and not a name. */
const MAX_NAMES = 500;
const DAY_S = 86_400;

/** `rows` in groups that agree in every one of `columns`. */
export const groupsOf = (rows: readonly number[], columns: readonly Labels[]): number[][] => [
  ...groupBy(rows, (row) => columns.map(({ codes }) => codes[row]).join()).values(),
];

/** A number in seconds, if it is a moment between 2001 and 2039 in s, ms, µs or ns since 1970. */
const secondsSince1970 = (value: number): number | undefined =>
  [1, 1e3, 1e6, 1e9].map((size) => value / size).find((seconds) => seconds >= 1e9 && seconds < 2.2e9);

/** A time of a second or two in nanoseconds looks like one too, but not under such a name and so close together. */
function isTimestamp(column: Column): boolean {
  if (namesMoment(column)) return true;
  const moments = column.values.filter((value) => !Number.isNaN(value));
  const [first = 0] = moments;
  return (
    column.kind === 'number' &&
    mayBeMoment(column) &&
    (column.unit === null || first > 1e11) &&
    moments.every(
      (value, at) =>
        secondsSince1970(value) && Math.abs(value / first - 1) < 0.02 && value >= (moments[at - 1] ?? 0) - first * 1e-6,
    )
  );
}

/** A `run` of 1, 2, 3 counts rounds, but one of `before` and `after`, of versions or of dates names scenarios. */
const isCounter = (column: Column): boolean =>
  namesCounter(column.name) &&
  (namesRounds(column.name)
    ? column.kind === 'number' || /^(?:#|r|run|round|rep|trial|try|iter)[ _-]?\d+$/i.test(column.label(0))
    : /\d/.test(column.label(0)));

/** As in `1.3x slower`. */
const isFactor = (column: Column): boolean =>
  isRelative(column) && [0, 1].some((row) => /\d ?[x×%]/.test(column.label(row)));

/** As people choose numbers: 500, 20000, 4096. */
const isChosen = (value: number): boolean =>
  Number.isNaN(value) || value === Number(value.toPrecision(2)) || Number.isInteger(Math.log2(value));

/** Sorts the columns of a table that no tool describes. Rows are rounds only where nothing suggests otherwise. */
export function plainRoles(
  columns: Column[],
  rowCount: number,
  key: Labels | null,
  named: readonly string[],
): PlainRoles {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  const cache = new Map<Column, Labels>();
  const labels = (column: Column): Labels => remember(cache, column, () => new Labels(column, rowCount));
  const repeats = (column: Column): boolean => labels(column).names.length <= rowCount / 2;
  const counters = columns.filter(isCounter);
  const moments = columns.filter((column) => column.kind === 'date' || isTimestamp(column));
  const kept = columns.filter(
    (column) => !counters.includes(column) && !moments.includes(column) && !namesWorker(column),
  );
  const areRequests = rowCount > MAX_NAMES && kept.some((column) => /latency|elapsed/.test(measuredWord(column) ?? ''));
  const texts = kept.filter((column) => {
    const mayBeId = areRequests || (rowCount > MAX_NAMES && /(?:^|_)id$/.test(wordsIn(column.name)));
    return column.kind === 'text' && (!mayBeId || repeats(column));
  });
  const names = texts.filter((column) => !REMARK.test(wordsIn(column.name)) && !isFactor(column));
  const chosen = [
    ...(key || names.length > 0 ? names : texts),
    ...columns.filter(({ name, kind }) => kind !== 'text' && named.includes(name)),
  ];
  chosen.push(
    ...kept.filter(
      (column) =>
        column.kind === 'number' &&
        (namesCode(column) || (column === columns[0] && TEST_NUMBER.test(wordsIn(column.name)))) &&
        column.unit === null &&
        !/size|lines|bytes/i.test(column.name) &&
        !chosen.includes(column),
    ),
  );
  const unsure: Column[] = [];
  const groups = (...more: Column[]): number[][] =>
    groupsOf(rows, [...(key ? [key] : []), ...[...chosen, ...more].map(labels)]);
  const splits = (column: Column, among: number[][]): boolean =>
    among.some((group) => labels(column).firstOther(group) !== undefined);

  const numbers = kept.filter((column) => column.kind === 'number' && wordsIn(column.name) !== 'id');
  const looksMeasured = (column: Column): boolean =>
    !namesSetting(column) &&
    (measuredWord(column) !== undefined || isSpread(column) || directionOfColumn(column) !== null);
  const results = numbers.filter((column) => !chosen.includes(column));
  const main =
    mostTellingFirst(results.filter(looksMeasured))[0] ??
    results.findLast((column) => !namesSetting(column)) ??
    results.at(-1);
  const firstResult = numbers.findIndex((column) => column === main || (looksMeasured(column) && isMainKind(column)));
  const rounds = counters.filter(({ name }) => namesRounds(name));

  /** Whether different scenarios come to the very same values, which results seldom do. */
  function recurs(column: Column, among: number[][]): boolean {
    const { codes, names: values } = labels(column);
    const holders = groupBy(
      among.flatMap((group) => [...new Set(group.map((row) => codes[row]))]),
      (code) => code,
    );
    return [...holders.values()].filter(({ length }) => length > 1).length * 2 >= values.length;
  }

  /** Settings come before results in a file, are round numbers, recur, and tell rows apart that nothing else does. */
  function judge(column: Column, comesFirst: boolean): 'set' | 'unsure' | null {
    const among = groups();
    const values = column.values.filter((value) => !Number.isNaN(value));
    const isSplit = splits(column, among);
    const spans = (): boolean => values.reduce((a, b) => Math.max(a, b)) >= 2 * values.reduce((a, b) => Math.min(a, b));
    const isRound = values.every(isChosen) && spans();
    if (namesSetting(column) && (comesFirst || repeats(column))) return isSplit || column.unit === null ? 'set' : null;
    if (!isSplit || isSpread(column) || TALLY.test(wordsIn(column.name))) return null;
    if (labels(column).names.length > MAX_NAMES && (among.length === 1 || !recurs(column, among))) return null;
    // Where each round of a scenario comes once, whatever differs between them was measured.
    if (rounds.length > 0 && groups(...rounds).length === rowCount) return null;
    const isLarge = values.some((value) => value >= 100);
    if (namesSetting(column)) return isRound || recurs(column, among) ? 'unsure' : null;
    if (looksMeasured(column)) {
      const isSwept = isRound && (isLarge || recurs(column, among)) && values.every((value) => value > 0);
      return isSwept &&
        (comesFirst
          ? !isMainKind(column) || recurs(column, among)
          : recurs(column, among) && /count/.test(wordsIn(column.name)))
        ? 'unsure'
        : null;
    }
    if (!comesFirst)
      return (isRound && isLarge) || (recurs(column, among) && values.every((value) => value > 0)) ? 'unsure' : null;
    // A first column that only counts the rows of a long table is no sweep.
    if (rowCount >= 20 && values.every((value, row) => value === (values[0] ?? 0) + row)) return null;
    const climbs = among.every((group) =>
      group.every((row, at) => at === 0 || (column.values[row] ?? 0) >= (column.values[group[at - 1] ?? 0] ?? 0)),
    );
    return climbs ||
      isRound ||
      repeats(column) ||
      recurs(column, among) ||
      (values.every(Number.isInteger) && rowCount <= MAX_NAMES)
      ? 'unsure'
      : null;
  }
  // Those that are surely set go first, since they may explain the others.
  for (const column of numbers.toSorted((a, b) => Number(namesSetting(b)) - Number(namesSetting(a)))) {
    const verdict =
      column === main || chosen.includes(column) ? null : judge(column, numbers.indexOf(column) < firstResult);
    if (verdict) chosen.push(column);
    if (verdict === 'unsure') unsure.push(column);
  }

  /** Rounds are measured in one sitting. Rows of different days may be of different code. */
  function spansDays(column: Column, group: number[]): boolean {
    const [first, last] = [group[0] ?? 0, group.at(-1) ?? 0].map((row) =>
      column.kind === 'date' ? Date.parse(column.label(row)) / 1000 : secondsSince1970(column.values[row] ?? 0),
    );
    if (column.kind === 'date' && !column.label(0).includes(':')) return labels(column).firstOther(group) !== undefined;
    return (
      Math.abs((last ?? 0) - (first ?? 0)) > DAY_S / 2 ||
      (column.kind === 'date' && Number.isNaN(first) && splits(column, [group]))
    );
  }
  for (const column of moments.filter((moment) => !chosen.includes(moment))) {
    const isDated = groups().some((group) => spansDays(column, group));
    if (isDated && (!areRequests || repeats(column))) {
      chosen.push(column);
      unsure.push(column);
    }
  }
  return {
    parameters: columns.filter((column) => chosen.includes(column)).map(labels),
    measures: mostTellingFirst(
      numbers.filter((column) => !chosen.includes(column) && !TALLY.test(wordsIn(column.name))),
    ),
    unsure: unsure.map(({ name }) => name),
  };
}
