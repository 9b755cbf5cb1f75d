import type { ColumnStyle } from '../analysis/display.ts';
import type { Interval, Metric } from '../analysis/figure.ts';

/** `67095.7–76380.6`. A dash beside a minus sign would not read. */
export function intervalText(style: ColumnStyle, metric: Metric, interval: Interval | null): string {
  if (!interval) return '';
  const [low, high] = [interval.low, interval.high].map((end) => style.text(end, metric.unit));
  return interval.low < 0 ? `${low} to ${high}` : `${low}–${high}`;
}
