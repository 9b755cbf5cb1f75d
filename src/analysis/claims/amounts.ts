import { readColumnName } from '../../base/column-name.ts';
import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { withUnit } from '../../base/format.ts';
import { quote } from '../../base/text.ts';
import { converter, unitOf, withoutTail } from '../../base/units.ts';
import type { ClaimProps } from '../../model/schemas/props.ts';
import type { Metric } from '../figure.ts';

/** How far apart two values must be, or may be. */
export interface Margin {
  /** `times` is larger / smaller, `share` is |of − to| / |to|, and `amount` is a difference in the metric's unit. */
  kind: 'times' | 'share' | 'amount';
  size: number;
  text: string;
}

/** A fixed value in a metric's unit, and how it is printed. */
export interface Amount {
  value: number;
  text: string;
}

const MULTIPLIERS = new Map([
  ['k', 1e3],
  ['K', 1e3],
  ['M', 1e6],
  ['G', 1e9],
]);

export function splitAmount(text: string): { number: number; suffix: string } | null {
  const [, digits, suffix = ''] =
    /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([^\d.,\s].*)?$/i.exec(text.trim().replace(/^−/, '-')) ?? [];
  return digits === undefined || !Number.isFinite(Number(digits)) ? null : { number: Number(digits), suffix };
}

const invalid = (place: Place, prop: string, text: string, problem: string, fix: string): Problem =>
  new Problem(error('invalid-claim', place, `${prop}=${quote(text)} ${problem}.`, fix));

/** A fixed value such as `500`, `30ms`, `100k` or `1%`, in the metric's unit. */
export function readAmount(prop: string, text: string, metric: Metric, place: Place): Amount {
  const parts = splitAmount(text);
  if (!parts)
    throw invalid(
      place,
      prop,
      text,
      'is no number',
      `Write digits with a decimal point and no grouping, as in ${prop}="1500" or ${prop}="2.5ms".`,
    );
  const { number, suffix } = parts;
  if (suffix === '') {
    // A share has no column whose unit could settle it.
    if (metric.unit === '%' && /^(?:loss|share)$/.test(metric.name) && number !== 0) {
      throw invalid(
        place,
        prop,
        text,
        'could be a share or a percentage',
        `Write it with its sign, as in ${prop}="1%".`,
      );
    }
    return { value: number, text: withUnit(text.trim(), metric.unit) };
  }
  // A name that could be a time or a rate is settled by a limit that is a time.
  const unit = metric.unit ?? readColumnName(metric.name).timeOrRate;
  const convert = unit && converter(suffix, unit);
  if (convert) return { value: convert(number), text: withUnit(String(number), unitOf(suffix).symbol) };
  const multiplier = MULTIPLIERS.get(suffix.charAt(0));
  const rest = suffix.slice(1).trim();
  const convertRest = rest === '' ? (value: number) => value : metric.unit && converter(rest, metric.unit);
  if (multiplier && convertRest) {
    return {
      value: convertRest(withoutTail(number * multiplier)),
      text: withUnit(`${number}${suffix.charAt(0)}`, rest || metric.unit),
    };
  }
  const has = metric.unit ? `is in ${metric.unit}` : 'has no unit';
  throw invalid(
    place,
    prop,
    text,
    `does not suit ${quote(metric.name)}, which ${has}`,
    "Write a plain number in the column's unit, or use a unit of the same kind.",
  );
}

export function readMargin(prop: string, text: string, metric: Metric, place: Place): Margin {
  const parts = splitAmount(text);
  const forms = `Write ${prop}="1.5x" for a ratio, or ${prop}="10%" for a percentage.`;
  if (!parts || parts.suffix === '' || parts.number < 0) throw invalid(place, prop, text, 'is no margin', forms);
  const { number, suffix } = parts;
  if (suffix === '%') return { kind: 'share', size: number / 100, text: `${number}%` };
  if (!/^[x×]$/i.test(suffix)) {
    const amount = readAmount(prop, text, metric, place);
    return { kind: 'amount', size: amount.value, text: amount.text };
  }
  if (number < 1)
    throw invalid(
      place,
      prop,
      text,
      'is under 1, and a ratio here is always larger / smaller',
      'For half as much, claim "lower" by "2x".',
    );
  return { kind: 'times', size: number, text: `${number}×` };
}

/** The least and the most by which a claim says that two values differ. */
export interface Bounds {
  floor: Margin | null;
  ceiling: Margin | null;
  /** As in `at least 1.5×`; empty where it says neither. */
  text: string;
}

/** `about` holds within this share of its margin. */
const ABOUT = 0.1;

function scaled({ kind, size }: Margin, factor: number, { unit }: Metric): Margin {
  const own = withoutTail(kind === 'times' ? Math.max(1, size * factor) : size * factor);
  const texts = { times: `${own}×`, share: `${withoutTail(100 * own)}%`, amount: withUnit(String(own), unit) };
  return { kind, size: own, text: texts[kind] };
}

export function readBounds(props: Pick<ClaimProps, 'by' | 'about' | 'atMost'>, metric: Metric, place: Place): Bounds {
  const [floor = null, about, ceiling = null] = (['by', 'about', 'atMost'] as const).map((prop) => {
    const text = props[prop];
    return text === undefined ? null : readMargin(prop, text, metric, place);
  });
  if (about) {
    const [low, high] = [scaled(about, 1 - ABOUT, metric), scaled(about, 1 + ABOUT, metric)];
    return { floor: low, ceiling: high, text: `about ${about.text} (${low.text} to ${high.text})` };
  }
  const texts = [floor && `at least ${floor.text}`, ceiling && `at most ${ceiling.text}`];
  return { floor, ceiling, text: texts.filter(Boolean).join(' and ') };
}

/** Moves a value up (`sign` 1) or down (-1) by a margin. */
export const shiftBy =
  ({ kind, size }: Margin, sign: number) =>
  (value: number): number => {
    const moved = {
      times: value * sign > 0 ? value * size : value / size,
      share: value + sign * size * Math.abs(value),
      amount: value + sign * size,
    }[kind];
    return withoutTail(moved);
  };
