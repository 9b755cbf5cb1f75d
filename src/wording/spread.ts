import type { ColumnStyle } from '../analysis/display.ts';
import type { Interval, Metric } from '../analysis/figure.ts';
import { formatRatio, significant } from '../base/format.ts';

/** `67095.7–76380.6`. A dash beside a minus sign would not read. */
export function intervalText(style: ColumnStyle, metric: Metric, interval: Interval | null): string {
  if (!interval) return '';
  const [low, high] = [interval.low, interval.high].map((end) => style.text(end, metric.unit));
  return interval.low < 0 ? `${low} to ${high}` : `${low}–${high}`;
}

/** `1.76× to 1.84×`, with enough digits that the two ends differ. */
export function ratioRangeText({ low, high }: Interval): string {
  const digits = [3, 4, 5].find((count) => significant(low, count) !== significant(high, count)) ?? 3;
  const ends =
    formatRatio(low) === formatRatio(high)
      ? [low, high].map((end) => `${significant(end, digits)}×`)
      : [low, high].map(formatRatio);
  return ends.join(' to ');
}
