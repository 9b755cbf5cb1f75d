import { extent, max, min, nice, range, ticks } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { handyUnit, significant, withUnit } from '../base/format.ts';
import { converter } from '../base/units.ts';
import type { Axis, Datum } from './chart.ts';

export interface Tick {
  /** From 0 to 1 along the axis. */
  at: number;
  text: string;
}

export interface Scale {
  /** A value's place, from 0 to 1. What a log axis cannot hold goes to 0, a little before the axis begins. */
  at(value: number): number;
  ticks: Tick[];
}

export const OFF_SCALE = 'off the scale';
export const OFF_SCALE_TICK = '≤ 0';
/** The share of a log axis that is set aside for what it cannot hold. */
export const OFF_SCALE_SHARE = 0.14;

export const isOffScale = (value: number | null, scale: string): boolean =>
  scale === 'log' && value !== null && value <= 0;

/** Every number that is drawn for a datum. */
export function drawnValues({ value, spread, rounds }: Datum): number[] {
  if (value === null) return [];
  return spread ? [value, spread.low, spread.high, ...rounds] : [value, ...rounds];
}

/** A tick's exact value, short: `50k`, `0.25`, `1e-9`. Evenly spaced ticks pass their largest, and share its prefix. */
export function tickText(value: number, shared?: number): string {
  const isShared = shared !== undefined;
  const largest = shared ?? Math.abs(value);
  if (value === 0) return '0';
  if (largest < 1e-3 || largest >= 1e15) return Number(value.toPrecision(12)).toExponential().replace('+', '');
  // Beside 1150 and 950, 1000 reads better than 1k.
  const power = largest < 1e4 && (largest < 1e3 || isShared) ? 0 : Math.floor(Math.log10(largest) / 3);
  if (power > 0 && Math.abs(value) < 1000 ** power) return tickText(value);
  return significant(value / 1000 ** power, 12) + (['', 'k', 'M', 'G', 'T'][power] ?? '');
}

/**
 * The ends of a linear axis. One that need not start at zero still does when zero is near, and otherwise spans a
 * fifth of its values' size, so that a difference of 1% does not fill the chart.
 */
export function linearDomain(values: readonly number[], fromZero: boolean): [number, number] {
  const [low = 0, high = 0] = extent(values);
  const size = Math.max(-low, high);
  if (size === 0) return [0, 1];
  if (fromZero || low === high || high - low >= size * 0.4) return [Math.min(low, 0), Math.max(high, 0)];
  const padding = Math.max(0, size / 5 - (high - low)) / 2;
  return [low - padding, high + padding];
}

export function linearScale([low, high]: [number, number], count: number, round: boolean): Scale {
  const rounded = round ? nice(low, high, count) : [];
  const [start = low, end = high] = rounded.every(Number.isFinite) ? rounded : [];
  const at = scaleLinear([start, end], [0, 1]);
  // A step too small for a double has no ticks.
  const values = end - start > 1e-300 && Number.isFinite(end - start) ? ticks(start, end, count) : [start, end];
  const largest = Math.max(-start, end);
  return { at, ticks: values.map((value) => ({ at: at(value), text: tickText(value, largest) })) };
}

/** Round values that enclose `low` to `high`: 1, 2, 5 where there is room, else powers of ten. */
export function logTicks([low, high]: [number, number], count: number): number[] {
  const first = Math.floor(Math.log10(low));
  const last = Math.ceil(Math.log10(high));
  const decades = Math.log10(high) - Math.log10(low);
  const digits = decades * 3 <= count ? [1, 2, 5] : decades * 2 <= count ? [1, 3] : [1];
  const stride = [1, 2, 3, 6, 12, 30].find((step) => decades / step <= count + 2) ?? 150;
  const all = range((Math.floor(first / stride) - 1) * stride, last + 2 * stride, stride)
    .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
    .filter((value) => value > 0 && Number.isFinite(value));
  const margin = low === high ? 1.01 : 1;
  const start = all.findLast((value) => value <= low / margin) ?? low;
  const end = all.find((value) => value >= high * margin) ?? high;
  return [start, ...all.filter((value) => value > start && value < end), end];
}

/** The ends of a log axis, for the values that it can hold. */
export function logDomain(values: readonly number[]): [number, number] {
  const [low = 1, high = 10] = extent(values.filter((value) => value > 0));
  return [low, high];
}

/** Those of `steps` that lie on a log axis. Between two close ends there may be none, and even ticks serve. */
export function logTicksWithin(low: number, high: number, steps: readonly number[], count: number): number[] {
  const inside = steps.filter((value) => value >= low * (1 - 1e-9) && value <= high * (1 + 1e-9));
  return inside.length < 2 && high - low > 1e-300 ? ticks(low, high, count) : inside;
}

export function logTickText(value: number, unit?: string): string {
  if (unit === undefined) return tickText(value);
  const handy = handyUnit(value, unit);
  return withUnit(significant(converter(unit, handy)?.(value) ?? value, 12), handy);
}

export function logScale(values: readonly number[], count: number, round: boolean, unit?: string): Scale {
  const [low, high] = logDomain(values);
  const steps = logTicks([low, high], count);
  const [from, to] = round || low === high ? [steps[0] ?? low, steps.at(-1) ?? high] : [low, high];
  const start = values.some((value) => value <= 0) ? OFF_SCALE_SHARE : 0;
  const place = scaleLog([from, to], [start, 1]);
  const onScale = logTicksWithin(from, to, steps, count).map((value) => ({
    at: place(value),
    text: logTickText(value, unit),
  }));
  return {
    at: (value) => (value > 0 ? place(value) : 0),
    ticks: start > 0 ? [{ at: 0, text: OFF_SCALE_TICK }, ...onScale] : onScale,
  };
}

/** An axis with about `count` ticks, ending on round values. */
export const roundScale = (
  values: readonly number[],
  { scale, unit }: Axis,
  count: number,
  fromZero: boolean,
): Scale =>
  scale === 'log' ? logScale(values, count, true, unit) : linearScale(linearDomain(values, fromZero), count, true);

/** A linear axis with ticks of its own. An axis of one place has it in the middle. */
export function tickScale(low: number, high: number, ticks: readonly [place: number, text: string][]): Scale {
  const at = scaleLinear([low, high], [0, 1]);
  return { at, ticks: ticks.map(([place, text]) => ({ at: at(place), text })) };
}

/** The ends of an axis with a range: those that are set, and for the others the nearest round values. */
export function rangedDomain(
  values: readonly number[],
  scale: Axis['scale'],
  [low, high]: [number, number],
  count: number,
): [number, number] {
  const steps = scale === 'log' ? logTicks(logDomain(values), count) : nice(min(values) ?? 0, max(values) ?? 1, count);
  return [Number.isFinite(low) ? low : (steps[0] ?? 0), Number.isFinite(high) ? high : (steps.at(-1) ?? 1)];
}

/** A percentile's place on the tail axis: p90 is 1, p99 is 2, p99.9 is 3. */
export const nines = (percentile: number): number => -Math.log10(Math.max(1 - percentile / 100, 1e-7));

const TAIL_PERCENTILES = [50, 90, 99, 99.9, 99.99, 99.999, 99.9999];

/** The tail axis' ticks for these places. It runs on to the next tick, so a curve that ends between two can be read. */
export function tailTicks(places: readonly number[]): [at: number, text: string][] {
  const last = places.reduce((most, place) => Math.max(most, place), nines(99));
  const ticks = TAIL_PERCENTILES.map((percentile): [number, string] => [nines(percentile), `p${percentile}`]);
  return ticks.filter((_, index) => (ticks[index - 1]?.[0] ?? 0) < last - 1e-6);
}
