import { memoized } from '../base/collections.ts';
import { readDate } from '../base/dates.ts';
import { compareNaturally } from '../base/text.ts';
import type { Run } from './dataset.ts';

/** A run, and its file's name where that holds several. Those keep the file's order within a date. */
type Named = Pick<Run, 'id' | 'meta'> & { stem?: string };

const nameOf = ({ id, stem }: Named): string => stem ?? id;

const MAX_DATE_PARTS = 8;

/** The longest date that stands in a name, as in `nightly-4-Aug-2026`. */
const dateIn = memoized((name) => {
  const parts = /\d{4}/.test(name) ? [...name.matchAll(/\p{L}+(?=\d{4})|[\p{L}\d]+/gu)] : [];
  for (let length = Math.min(parts.length, MAX_DATE_PARTS); length > 0; length--) {
    for (const [index, first] of parts.slice(0, parts.length - length + 1).entries()) {
      const last = parts[index + length - 1] ?? first;
      const date = readDate(name.slice(first.index, last.index + last[0].length));
      if (date) return date;
    }
  }
  return null;
});

/** When a run was measured, in ISO form: its date, else the one in its name. */
export function dateOfRun({ id, meta }: Named): string | null {
  const named = meta.date === undefined ? dateIn(id) : { iso: meta.date };
  return named && 'iso' in named ? named.iso : null;
}

// Without a zone, JavaScript would read a time as local.
const parsed = (iso: string): number => Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso);

/** When a run was measured, in milliseconds; NaN where that is not known. */
const timeOfRun = (run: Named): number => parsed(dateOfRun(run) ?? '');

const VERSION = /^(.*?)v?(\d+(?:\.\d+)+|(?<=\bv)\d+)(?:[-._~]?(?=[a-z])(.+)|([-+_].*))?$/i;
const STAGES = [
  /^(?:dev|snapshot|nightly|canary)/i,
  /^(?:alpha|a(?![a-z]))/i,
  /^(?:beta|b(?![a-z]))/i,
  /^(?:pre|next|m(?![a-z]))/i,
  /^(?:rc|cr)/i,
];
const AFTER_RELEASE = /^(?:post|patch|hotfix|p\d)/i;

/**
 * A name as it is ordered, and the series that it belongs to. Names of one series, such as `v1.9` and `v1.10-rc1` or
 * `run9` and `run10`, are in a known order.
 */
const readName = memoized((id): { key: string; series: string; isVersion: boolean } => {
  const [isVersion, prefix = '', numbers = '', stage, rest = ''] = (dateIn(id) ? null : VERSION.exec(id)) ?? [];
  if (!isVersion) {
    const date = dateIn(id);
    const isCounted = !(date && 'ambiguous' in date) && !/^(?=.*[a-f])[\da-f]{7,}$/.test(id);
    // A second run of one name ends in -2.
    return {
      key: id,
      series: isCounted
        ? id
            .replace(/-\d+$/, '')
            .replace(/\d+/g, '#')
            .replace(/(?:-#)+$/, '')
        : id,
      isVersion: false,
    };
  }
  const known = stage === undefined ? -1 : STAGES.findIndex((pattern) => pattern.test(stage));
  const isReleased = stage === undefined || AFTER_RELEASE.test(stage);
  const padded = [...numbers.split('.'), '0', '0', '0'].slice(0, 4).join('.');
  return {
    key: `${prefix}v${padded} ${isReleased ? STAGES.length + 1 : known + 1} ${
      stage
        ?.replace(/[-._]/g, ' ')
        .replace(/ (?=\d)/, '')
        .toLowerCase() ?? rest
    }`,
    series: isReleased || known >= 0 ? `${prefix}v` : id,
    isVersion: true,
  };
});

const areOneSeries = (runs: readonly Named[]): boolean =>
  new Set(runs.map((run) => readName(nameOf(run)).series)).size === 1;

const savedTime = ({ meta }: Named): number => parsed(meta.saved ?? '');

/** The time that each run is ordered by. Numbered runs go by their numbers, since an old one may be imported late. */
function timesOf<R extends Named>(runs: readonly R[]): Map<R, number> {
  const goByName = areOneSeries(runs) && runs.every((run) => dateOfRun(run) === null);
  return new Map(runs.map((run) => [run, goByName ? Number.NaN : timeOfRun(run) || savedTime(run)]));
}

/** By date, else by when they were saved, else by name, with a prerelease before its release. */
export function oldestFirst<R extends Named>(runs: readonly R[]): R[] {
  const times = timesOf(runs);
  const time = (run: R): number => times.get(run) || Number.MIN_SAFE_INTEGER;
  return runs.toSorted(
    (a, b) =>
      time(a) - time(b) ||
      compareNaturally(readName(nameOf(a)).key, readName(nameOf(b)).key) ||
      compareNaturally(nameOf(a), nameOf(b)),
  );
}

/** Among runs in order, those with no time at all while the last has one. */
export function undatedAmong<R extends Named>(runs: readonly R[]): R[] {
  const undated = [...timesOf(runs)].flatMap(([run, time]) => (Number.isNaN(time) ? [run] : []));
  return undated.length < runs.length ? undated : [];
}

/** Among runs in order, those that may really be later than the last. */
export function mayBeLater<R extends Named>(runs: readonly R[]): R[] {
  const last = runs.at(-1);
  if (!last) return [];
  const times = timesOf(runs);
  const day = (run: R): string | undefined => (dateOfRun(run) ?? run.meta.saved)?.slice(0, 10);
  const isDayOnly = (run: R): boolean => dateOfRun(run)?.length === 10;
  return runs.slice(0, -1).filter((run) => {
    const isTied =
      Object.is(times.get(run), times.get(last)) || (day(run) === day(last) && (isDayOnly(run) || isDayOnly(last)));
    if (!isTied) return false;
    // A number alone may count anything, such as threads, so it yields to when the runs were saved.
    if (areOneSeries([run, last])) return !readName(nameOf(last)).isVersion && savedTime(run) > savedTime(last);
    return true;
  });
}
