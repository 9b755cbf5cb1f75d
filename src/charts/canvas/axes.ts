import type { Scale } from 'chart.js';
import type { Axis, CanvasChart } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { axisRemark } from '../points.ts';
import {
  linearDomain,
  logDomain,
  logTicks,
  logTicksWithin,
  logTickText,
  OFF_SCALE_SHARE,
  OFF_SCALE_TICK,
  tickText,
} from '../scale.ts';
import { brief } from './parts.ts';

export const axisLook = (title: string | string[], theme: Theme, hasGrid: boolean) => ({
  title: { display: title !== '', text: title, color: theme.text },
  grid: { display: hasGrid, color: theme.grid },
  border: { color: theme.muted },
});

export const valueTitle = (chart: CanvasChart): string[] =>
  [brief(chart.value.title), axisRemark(chart)].filter(Boolean);

/** Options that put ticks at these values only, with these texts. Chart.js leaves out those that would touch. */
export const fixedTicks = (texts: ReadonlyMap<number, string>, theme: Theme) => ({
  afterBuildTicks(scale: Scale): void {
    scale.ticks = [...texts.keys()].sort((a, b) => a - b).map((value) => ({ value }));
  },
  ticks: {
    color: theme.muted,
    maxRotation: 0,
    autoSkipPadding: texts.size > 12 ? 32 : 8,
    callback: (value: number | string) => texts.get(Number(value)),
  },
});

/** A numeric axis that holds `values`, or ends at the finite ends of `range`. `onAxis` moves what a log axis cannot hold to a tick of its own. */
export function numericAxis(
  values: number[],
  { scale, unit }: Pick<Axis, 'scale' | 'unit'>,
  fromZero: boolean,
  theme: Theme,
  range: readonly number[] = [],
) {
  const [low, high] = range.map((end) => (Number.isFinite(end) ? end : undefined));
  if (scale === 'linear') {
    const [suggestedMin, suggestedMax] = linearDomain(values, fromZero);
    const callback = (value: number | string): string => tickText(Number(value), Math.max(-suggestedMin, suggestedMax));
    const ticks = { color: theme.muted, maxTicksLimit: 8, maxRotation: 0, callback };
    return {
      options: { type: 'linear', min: low, max: high, suggestedMin, suggestedMax, ticks } as const,
      onAxis: (value: number) => value,
    };
  }
  const steps = logTicks(logDomain(values), 6);
  const start = low ?? steps[0] ?? 1;
  const max = high ?? steps.at(-1) ?? start;
  const texts = new Map(logTicksWithin(start, max, steps, 6).map((step) => [step, logTickText(step, unit)]));
  const hasOff = values.some((value) => value <= 0);
  const min = hasOff ? start * (start / max) ** OFF_SCALE_SHARE : start;
  if (hasOff) texts.set(min, OFF_SCALE_TICK);
  return {
    options: { type: 'logarithmic', min, max, ...fixedTicks(texts, theme) } as const,
    onAxis: (value: number) => (value > 0 ? value : min),
  };
}
