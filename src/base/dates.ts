/** A date in ISO form, or the two that a spelling such as `01/02/2026` can mean: day first, then month first. */
export type DateReading = { iso: string } | { ambiguous: [string, string] };

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

// Only abbreviations with one meaning. Any other (CST, IST, BST) leaves the time without a zone.
const ZONES = new Map(
  Object.entries({
    Z: 'Z',
    UT: 'Z',
    UTC: 'Z',
    GMT: 'Z',
    WET: 'Z',
    WEST: '+01:00',
    CET: '+01:00',
    CEST: '+02:00',
    EET: '+02:00',
    EEST: '+03:00',
    JST: '+09:00',
    KST: '+09:00',
    AEST: '+10:00',
    AEDT: '+11:00',
    EDT: '-04:00',
    EST: '-05:00',
    MDT: '-06:00',
    MST: '-07:00',
    PDT: '-07:00',
    PST: '-08:00',
  }),
);

const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /i;
const TIME = /(?:,? (?:at )?|[Tt_])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([AaPp])\.?[Mm]\.?(?![A-Za-z]))?/;
const ZONE = /^ ?(?:(?:GMT|UTC)?([+-])(\d{1,2})(?::?(\d\d))?(?: [A-Z]{3,5}| \([^()]*\))?|([A-Z]{1,5}|z))(?= |$)/;
// As in file names, which cannot hold a colon: 20260804T101500Z, 2026-08-04_10-15-00.
const TIME_WITHOUT_COLONS = /^(\d{4}-?\d\d-?\d\d)[T_ -]?(\d\d)[-.]?(\d\d)[-.]?(\d\d)(?=$|Z|[+-]\d)/;

const two = (value: number | string): string => String(value).padStart(2, '0');

function isoDay(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1900 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? `${year}-${two(month)}-${two(day)}` : null;
}

const monthOf = (word: string): number => MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;

/** Two digits are read as POSIX does: 69 is 1969, and 68 is 2068. */
function yearOf(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year < 69 ? 2000 : 1900);
}

/** Every day that `text` can mean. */
function daysOf(text: string): (string | null)[] {
  const yearFirst =
    /^(\d{4})([-/._ ])(\d{1,2})\2(\d{1,2})\.?$/.exec(text) ??
    /^(\d{4})()(\d\d)(\d\d)$/.exec(text) ??
    /^(\d{4})(年)(\d{1,2})月(\d{1,2})日$/.exec(text);
  if (yearFirst) return [isoDay(Number(yearFirst[1]), Number(yearFirst[3]), Number(yearFirst[4]))];

  const named = (
    /^(?<day>\d{1,2})(?:st|nd|rd|th|\.)?(?: of)?[-/ ]?(?<month>[a-z]{3,9})\.?,?[-/ ]?(?<year>\d{4}|\d\d)$/i.exec(
      text,
    ) ??
    /^(?<month>[a-z]{3,9})\.?[-/ ](?<day>\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4})$/i.exec(text) ??
    /^(?<year>\d{4})[-/ ](?<month>[a-z]{3,9})\.?[-/ ](?<day>\d{1,2})$/i.exec(text)
  )?.groups;
  if (named) return [isoDay(yearOf(named.year ?? ''), monthOf(named.month ?? ''), Number(named.day))];

  const [, first, separator, second, digits] = /^(\d{1,2})([-/]|\. ?)(\d{1,2})\2(\d{4}|\d\d)$/.exec(text) ?? [];
  // `1.2.10` is a version, and `26-08-04` may start with its year.
  if (!digits || (digits.length === 2 && separator !== '/')) return [];
  const dayFirst = isoDay(yearOf(digits), Number(second), Number(first));
  // Nobody writes the month first with dots.
  return separator?.startsWith('.') ? [dayFirst] : [dayFirst, isoDay(yearOf(digits), Number(first), Number(second))];
}

function zoneOf([, sign, hours = '0', minutes = '00', name]: RegExpExecArray): string | null {
  if (name) return ZONES.get(name.toUpperCase()) ?? '';
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return Number(hours) + Number(minutes) === 0 ? 'Z' : `${sign}${two(hours)}:${minutes}`;
}

/** Takes the time and its zone out of `text`. Null if they are impossible. */
function splitTime(text: string): { date: string; time: string } | null {
  const clock = TIME.exec(text);
  if (!clock) return { date: text, time: '' };
  const [whole, hours, minutes, seconds = '00', half] = clock;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return null;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const rest = text.slice(clock.index + whole.length);
  const zoneText = ZONE.exec(rest);
  const zone = zoneText ? zoneOf(zoneText) : '';
  if (zone === null) return null;
  // `date` prints the year after the time; git's default format prints the offset after that.
  const [, year, offset] = /^( \d{4})?( [+-]\d{4})?$/.exec(rest.slice(zoneText?.[0].length ?? 0)) ?? [null, null];
  if (year === null) return null;
  const lateZone = offset ? ZONE.exec(offset) : null;
  return {
    date: text.slice(0, clock.index) + (year ?? ''),
    time: `T${two(hour)}:${minutes}:${seconds}${(lateZone && zoneOf(lateZone)) ?? zone}`,
  };
}

/**
 * Reads the usual spellings of a date, with or without a time. The result is `YYYY-MM-DD`, then `THH:MM:SS` and the
 * zone (`Z` or `+02:00`) where they are given. It is never moved to another zone.
 */
export function readDate(text: string): DateReading | null {
  if (text.length > 100) return null;
  const tidy = text.trim().replace(/\s+/g, ' ').replace(WEEKDAY, '').replace(TIME_WITHOUT_COLONS, '$1T$2:$3:$4');
  const parts = splitTime(tidy);
  if (!parts) return null;
  const [first, second] = new Set(daysOf(parts.date).flatMap((day) => (day ? [day + parts.time] : [])));
  if (!first) return null;
  return second ? { ambiguous: [first, second] } : { iso: first };
}
