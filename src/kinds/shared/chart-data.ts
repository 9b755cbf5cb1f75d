import { type ColumnStyle, exactText, roughTexts } from '../../analysis/display.ts';
import type { Reading, Sample } from '../../analysis/figure.ts';
import { compact } from '../../base/format.ts';
import type { Datum } from '../../charts/chart.ts';
import { ROUNDS_FOR_INTERVAL } from '../../stats/summary.ts';
import { intervalText } from '../../wording/spread.ts';

const MAX_ROUNDS_DRAWN = 12;

type Measured = Pick<Reading, 'metric' | 'sample'>;

const drawnRounds = ({ rounds }: Sample): number[] =>
  rounds.length > 1 && rounds.length <= MAX_ROUNDS_DRAWN ? rounds : [];

/** A spread in the style of a value such as `~76k`, with as many more digits as tell its ends apart. */
function briefSpread(valueText: string, low: number, high: number): { brief?: string } {
  if (!/\d[kMGT]$/.test(valueText) || low < 1e4) return {};
  const ends = [1, 2].map((extraDigits) => [compact(low, extraDigits), compact(high, extraDigits)]);
  const brief = ends.find(([from, to]) => from !== to)?.join('–');
  return brief === undefined ? {} : { brief };
}

/** The data of one series. `place` adds what only the caller knows about each. */
export function dataOf<Item extends Measured>(
  items: readonly Item[],
  style: ColumnStyle,
  place: (item: Item, index: number) => Pick<Datum, 'label'> & Partial<Datum>,
): Datum[] {
  const texts = roughTexts(items);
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
        ...briefSpread(texts[index] ?? '', convert(spread.low), convert(spread.high)),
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
