import { type ColumnStyle, converting, exactText, roughTexts } from '../../analysis/display.ts';
import type { Metric, Point, Reading, Sample } from '../../analysis/figure.ts';
import {
  type ApproximateOptions,
  approximate,
  compact,
  fixed,
  handyUnit,
  significant,
  withUnit,
} from '../../base/format.ts';
import type { Axis, Datum } from '../../charts/chart.ts';
import { ROUNDS_FOR_INTERVAL } from '../../stats/summary.ts';
import { intervalText } from '../../wording/spread.ts';

const MAX_ROUNDS_DRAWN = 12;
const MAX_ROUNDING_BESIDE_RANGE = 0.02;

type Measured = Pick<Reading, 'metric' | 'sample'>;

const drawnRounds = ({ rounds }: Sample): number[] =>
  rounds.length > 1 && rounds.length <= MAX_ROUNDS_DRAWN ? rounds : [];

/** A chart's style. Only an axis that says so lets a value choose its own unit. */
type Style = ColumnStyle & { axis?: Axis };

const unitFor = ({ unit, axis }: Style, shown: number): string | null =>
  axis?.unit ? handyUnit(shown, axis.unit) : unit;

/** A value as a chart prints it: in its axis' unit, and with the declared decimals if there are any. */
export function chartText(style: Style, metric: Metric, value: number, options: ApproximateOptions = {}): string {
  if (metric.decimals !== null) return withUnit(style.text(value, metric.unit), style.unit);
  const shown = style.convert(value, metric.unit);
  const unit = unitFor(style, shown);
  const keepUnit = metric.display !== null || (unit !== null && handyUnit(shown, unit) !== unit);
  return approximate(converting(style.unit, unit)(shown), unit, { ...options, keepUnit });
}

/** A spread in the unit and the manner of the value that it stands beside, with as many digits as tell its ends apart. */
function briefSpread(style: Style, value: number, valueText: string, low: number, high: number): string {
  const ends = [low, high].map(converting(style.unit, unitFor(style, value)));
  const isCompact = /\d[kMGT](?: |$)/.test(valueText);
  const at = (extra: number): string[] =>
    ends.map((end) =>
      isCompact ? compact(end, extra + 1) : significant(end, Math.max(3 + extra, fixed(Math.abs(end), 0).length)),
    );
  return ([0, 1, 2].map(at).find(([from, to]) => from !== to) ?? at(2)).join(low < 0 ? ' to ' : '–');
}

/** Rounding that prose can afford would put a value outside the range beside it: `~10 ms 9.51–9.77`. */
function isTooRough(style: Style, { metric, sample }: Measured): boolean {
  if (sample.value === null || !(sample.interval ?? sample.range)) return false;
  const [rough = 0, finer = 0] = [0, 1].map((extraDigits) =>
    Number(/[\d.]+/.exec(chartText(style, metric, sample.value ?? 0, { extraDigits }))?.[0]),
  );
  return Math.abs(rough - finer) > MAX_ROUNDING_BESIDE_RANGE * finer;
}

/** What a card finds a point's datum by. */
export const subjectOf = ({ facet, series, x }: Point): string => [facet, series, x].join('\n');

/** The data of one series. `place` adds what only the caller knows about each. */
export function dataOf<Item extends Measured>(
  items: readonly Item[],
  style: Style,
  place: (item: Item, index: number) => Pick<Datum, 'label'> & Partial<Datum>,
): Datum[] {
  const leastExtra = items.some((item) => isTooRough(style, item)) ? 1 : 0;
  const texts = roughTexts(items, (metric, value, { extraDigits = 0 } = {}) =>
    chartText(style, metric, value, { extraDigits: Math.max(extraDigits, leastExtra) }),
  );
  return items.map((item, index) => {
    const { metric, sample } = item;
    const convert = (value: number): number => style.convert(value, metric.unit);
    const spread = sample.interval ?? sample.range;
    return {
      x: null,
      value: sample.value === null ? null : convert(sample.value),
      text: texts[index] ?? '',
      exact: exactText(style, item),
      ...(sample.interval && sample.range && { range: intervalText(style, metric, sample.range) }),
      spread: spread && {
        low: convert(spread.low),
        high: convert(spread.high),
        text: intervalText(style, metric, spread),
        ...(metric.decimals === null && {
          brief: briefSpread(
            style,
            convert(sample.value ?? 0),
            texts[index] ?? '',
            convert(spread.low),
            convert(spread.high),
          ),
        }),
        ...(sample.interval && { name: '95% interval' }),
      },
      rounds: drawnRounds(sample).map(convert),
      n: sample.n,
      note: null,
      colour: null,
      ...place(item, index),
    };
  });
}

/** Says what the whiskers and the dots are. */
export function spreadNotes(samples: readonly Sample[]): string[] {
  const measured = samples.filter(({ value }) => value !== null);
  const intervals = measured.some(({ interval }) => interval);
  const ranges = measured.filter(({ interval, range }) => range && !interval);
  if (!intervals && ranges.length === 0) {
    return measured.length > 0 && measured.every(({ n }) => n === 1) ? ['Each value is a single measurement.'] : [];
  }
  let whiskers = 'the range of the rounds';
  if (intervals)
    whiskers = `the 95% interval of the median${ranges.length > 0 ? `, or the range under ${ROUNDS_FOR_INTERVAL} rounds` : ''}`;
  else if (ranges.some(({ rounds }) => rounds.length > 0))
    whiskers += ` (a 95% interval takes ${ROUNDS_FOR_INTERVAL} rounds)`;
  const dots = measured.some((sample) => drawnRounds(sample).length > 0) ? ' Small dots are single rounds.' : '';
  return [`Values are medians. Whiskers show ${whiskers}.${dots}`];
}
