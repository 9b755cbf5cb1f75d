import { extent } from 'd3-array';
import type { XYChart } from '../chart.ts';
import { isInRange, type Point, rangeOf } from '../points.ts';
import {
  isOffScale,
  linearScale,
  logScale,
  rangedDomain,
  roundScale,
  type Scale,
  tailTicks,
  tickScale,
} from '../scale.ts';
import { timeTicks } from '../time.ts';

/** `scale`, drawn in from both ends so that the outer markers stand clear of the plot's edges. */
function inset(scale: Scale, share: number): Scale {
  const moved = (at: number): number => share + at * (1 - 2 * share);
  return { at: (x) => moved(scale.at(x)), ticks: scale.ticks.map((tick) => ({ ...tick, at: moved(tick.at) })) };
}

function categoryScale(categories: readonly string[]): Scale {
  const at = (index: number): number => (index + 0.5) / Math.max(categories.length, 1);
  return { at, ticks: categories.map((text, index) => ({ at: at(index), text })) };
}

function tailScale(xs: readonly number[]): Scale {
  const ticks = tailTicks(xs);
  const [low = 0, high = 0] = extent([...xs, ...ticks.map(([place]) => place)]);
  return tickScale(low, high, ticks);
}

/** The data's labels are the ticks; round values take over where a curve runs on past the last datum. */
function dataScale(kind: 'linear' | 'log', xs: number[], points: readonly Point[], count: number): Scale {
  const [low = 0, high = 0] = extent(xs);
  const scale = kind === 'log' ? logScale(xs, count, false) : linearScale([low, high], count, false);
  const labels = new Map(points.map(({ x, datum }) => [scale.at(x), datum.label]));
  const ticks = [...labels].map(([at, text]) => ({ at, text })).sort((a, b) => a.at - b.at);
  const last = ticks.at(-1)?.at ?? 1;
  return { at: scale.at, ticks: [...ticks, ...scale.ticks.filter(({ at }) => at > last + 0.1)] };
}

/** The x axis of a plot that must hold the places `xs`. */
export function xScale(chart: XYChart, xs: number[], points: readonly Point[], width: number): Scale {
  const { x } = chart;
  if (x.scale === 'category') return categoryScale(x.categories);
  if (x.scale === 'tail') return inset(tailScale(xs), 6 / width);
  const count = Math.max(2, Math.round(width / 80));
  if (x.scale === 'time') {
    const [low = 0, high = 0] = extent(xs);
    return inset(tickScale(low, high, xs.length > 0 ? timeTicks(low, high, count - 1) : []), 8 / width);
  }
  if (x.ticks === 'data') {
    const shown = points.filter((point) => isInRange(chart, point.x));
    return inset(dataScale(x.scale, xs, shown, count), 16 / width);
  }
  // Fronts differ most in a corner, so their axis spends no width on reaching zero.
  if (!x.range && !(chart.frontier && new Set(xs).size > 1)) return inset(roundScale(xs, x, count, false), 8 / width);
  const domain = rangedDomain(xs, x.scale, rangeOf(chart), count);
  const offScale = xs.filter((place) => isOffScale(place, x.scale));
  return inset(
    x.scale === 'log' ? logScale([...domain, ...offScale], count, false, x.unit) : linearScale(domain, count, false),
    8 / width,
  );
}
