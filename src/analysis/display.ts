import {
  type ApproximateOptions,
  approximate,
  decimalsFor,
  fixed,
  handyUnit,
  tabular,
  withUnit,
} from '../base/format.ts';
import { converter } from '../base/units.ts';
import type { Metric, Reading } from './figure.ts';

const same = (value: number): number => value;

export const converting = (from: string | null, to: string | null): ((value: number) => number) =>
  (from && to && converter(from, to)) || same;

/** How a column of values is printed: in one unit, with one number of decimals. */
export interface ColumnStyle {
  unit: string | null;
  /** The label with its unit, as in `Avg latency (ms)`. */
  title: string;
  /** A value in the unit shown. `from` is its unit, where that is not the metric's. */
  convert(value: number, from?: string | null): number;
  text(value: number, from?: string | null): string;
}

export function titleWithUnit(label: string, unit: string | null): string {
  const isSaid =
    unit === null ||
    label
      .toLowerCase()
      .split(/[\s()]+/)
      .includes(unit.toLowerCase());
  return isSaid ? label : `${label} (${unit === '/s' ? 'per s' : unit})`;
}

const MORE_DECIMALS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The decimals that keep 99.99% from reading as 100.0%. */
const decimalsForNines = (percents: readonly number[]): number => {
  const closest = percents.reduce((most, percent) => (percent < 100 ? Math.max(most, percent) : most), 0);
  return MORE_DECIMALS.find((decimals) => Number(fixed(closest, decimals)) < 100) ?? 0;
};

/**
 * The style for `values` of a metric. Base units, as importers write them, give way to one that suits the values.
 * `beside` are printed with them: a whole median must not round the ends of its range.
 */
export function columnStyle(metric: Metric, values: readonly number[], beside: readonly number[] = []): ColumnStyle {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const isUnwieldy = (metric.unit === 's' && largest < 1) || (metric.unit === 'B/s' && largest >= 1e6);
  const handy = isUnwieldy && metric.unit && metric.decimals === null ? handyUnit(largest, metric.unit) : metric.unit;
  const unit = metric.display ?? handy;
  const own = converting(metric.unit, unit);
  const convert = (value: number, from = metric.unit): number =>
    (from === metric.unit ? own : converting(from, unit))(value);
  const fewest = Math.max(beside.map(own).every(Number.isInteger) ? 0 : 1, unit === '%' ? decimalsForNines(values) : 0);
  const decimals = metric.decimals ?? Math.max(decimalsFor(values.map(own)), fewest);
  return {
    unit,
    title: titleWithUnit(metric.label, unit),
    convert,
    text: (value, from) => tabular(convert(value, from), decimals, metric.decimals !== null),
  };
}

export const measuredValues = (
  readings: readonly Pick<Reading, 'metric' | 'sample'>[],
  unit: string | null,
): number[] =>
  readings.flatMap(({ metric, sample }) => (sample.value === null ? [] : converting(metric.unit, unit)(sample.value)));

/** The style in which some readings are printed side by side. */
export const styleOf = (metric: Metric, readings: readonly Pick<Reading, 'metric' | 'sample'>[]): ColumnStyle =>
  columnStyle(
    metric,
    measuredValues(readings, metric.unit),
    readings.flatMap(({ metric: { unit }, sample: { range } }) =>
      range ? [range.low, range.high].map(converting(unit, metric.unit)) : [],
    ),
  );

/** The table's style, with more decimals if `values` that differ would otherwise print alike. */
export function tellingStyle(metric: Metric, values: readonly number[]): ColumnStyle {
  const usual = columnStyle(metric, values);
  const distinct = new Set(values.map((value) => value.toPrecision(13))).size;
  const tells = ({ text }: ColumnStyle): boolean =>
    new Set(values.map((value) => Number(text(value)))).size >= distinct;
  if (tells(usual)) return usual;
  const finer = MORE_DECIMALS.map((decimals) => columnStyle({ ...metric, display: usual.unit, decimals }, values));
  return finer.slice((metric.decimals ?? 0) + 1).find(tells) ?? usual;
}

export const NOT_MEASURED = 'not measured';

/** A reading in a table's form, without its unit. */
export const cellText = (style: ColumnStyle, { metric, sample }: Pick<Reading, 'metric' | 'sample'>): string =>
  sample.value === null ? (sample.placeholder ?? NOT_MEASURED) : style.text(sample.value, metric.unit);

export const exactText = (style: ColumnStyle, reading: Pick<Reading, 'metric' | 'sample'>): string =>
  withUnit(cellText(style, reading), reading.sample.value === null ? null : style.unit);

/** A value as prose quotes it. */
export const roughText = (
  { unit, display, isIndex }: Metric,
  value: number,
  options: ApproximateOptions = {},
): string =>
  approximate(converting(unit, display)(value), display ?? unit, {
    keepUnit: display !== null,
    ...options,
    ...(isIndex && { extraDigits: 1 + (options.extraDigits ?? 0) }),
  });

/** Readings as prose quotes them, with more digits where neighbours that differ by 1% or more would look alike. */
export function roughTexts(readings: readonly Pick<Reading, 'metric' | 'sample'>[], textOf = roughText): string[] {
  const at = (extraDigits: number): string[] =>
    readings.map(({ metric, sample }) =>
      sample.value === null ? (sample.placeholder ?? NOT_MEASURED) : textOf(metric, sample.value, { extraDigits }),
    );
  const unit = readings[0]?.metric.unit ?? null;
  const values = readings.map((reading) => measuredValues([reading], unit)[0]);
  const hidesStep = (texts: string[]): boolean =>
    texts.some((text, index) => {
      const [a = 0, b = 0] = [values[index - 1], values[index]];
      return text === texts[index - 1] && Math.abs(a - b) > 0.01 * Math.abs(a);
    });
  const plain = at(0);
  return hidesStep(plain) ? ([1, 2].map(at).find((texts) => !hidesStep(texts)) ?? plain) : plain;
}
