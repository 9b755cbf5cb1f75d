import { readDate } from '../../base/dates.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { readAmount } from '../claims/amounts.ts';
import type { Metric } from '../figure.ts';

const DAY = 86_400_000;

/** A date in milliseconds since 1970, in UTC unless it names a zone. Null unless it reads in just one way. */
export function timeOf(text: string): number | null {
  const reading = readDate(text);
  if (!reading || !('iso' in reading)) return null;
  return Date.parse(/T[\d:]+$/.test(reading.iso) ? `${reading.iso}Z` : reading.iso);
}

/** One end of a range, in the metric's unit or as a time. A day as the upper end includes all of that day. */
export function readBound(end: 'min' | 'max', text: string, metric: Metric | 'time', place: Place): number {
  const invalid = (problem: string, fix: string): Problem =>
    new Problem(error('invalid-figure', place, `The end of a range, ${quote(text)}, ${problem}.`, fix));
  if (metric === 'time') {
    const time = timeOf(text);
    if (time === null) throw invalid('is no date', 'Write it as in 2026-03-01.');
    return end === 'max' && !/\d:\d/.test(text) ? time + DAY - 1 : time;
  }
  try {
    return readAmount(end, text, metric, place).value;
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    throw invalid(
      `is no value of ${quote(metric.name)}, which ${metric.unit ? `is in ${metric.unit}` : 'has no unit'}`,
      "Write a plain number in the column's unit, or one with a unit of the same kind.",
    );
  }
}
