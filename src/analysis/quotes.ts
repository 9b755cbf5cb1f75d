import { error, Problem } from '../base/diagnostics.ts';
import { approximate, formatPercent, formatRatio } from '../base/format.ts';
import { ordinal, quote } from '../base/text.ts';
import type { Use } from '../model/page.ts';
import type { Reference } from '../model/schemas/props.ts';
import type { ScalingFit } from '../stats/scaling.ts';
import { changeText, compare, ratioOf } from './compare.ts';
import { exactText, roughText, roughTexts, styleOf } from './display.ts';
import type { Quote } from './evaluation.ts';
import type { Figure, Metric } from './figure.ts';
import { POINTS_FOR_FIT, predictionsOf } from './figures/scaling.ts';
import { Resolver } from './reference.ts';
import { invalidUse, noRatio, requireDirection, requireMeasured } from './refusals.ts';
import { ranksOf } from './transforms/rank.ts';

export type Quoted = Pick<Quote, 'text' | 'readings'> & Partial<Pick<Quote, 'noise' | 'caveat'>>;

type RatioForm = 'ratio' | 'change' | 'speedup';

export function quoteValue(
  resolver: Resolver,
  { exact, unit }: { exact: boolean; unit: boolean },
  extraDigits = 0,
): Quoted {
  const reading = resolver.read(resolver.subject());
  requireMeasured(resolver.place, reading);
  const text = exact
    ? exactText(
        styleOf(
          reading.metric,
          resolver.figure.points.map((point) => resolver.read(point)),
        ),
        reading,
      )
    : roughText(reading.metric, reading.sample.value ?? 0, { alwaysUnit: unit, extraDigits });
  return { text, readings: [reading] };
}

/** A ratio as a `<Ratio>`, a `<Change>` or a `<Speedup>` shows it; null where a speedup would divide by zero. */
function ratioText(as: RatioForm, ratio: number, sign: number, metric: Metric, resolver: Resolver): string | null {
  if (as === 'ratio') return formatRatio(ratio);
  if (as === 'change') return changeText(ratio, sign);
  // Among negative values, a larger ratio is a lower value.
  const isLargerBetter = requireDirection(metric, resolver) === (sign > 0 ? 'higher' : 'lower');
  const speedup = isLargerBetter ? ratio : ratioOf(1, ratio);
  return speedup === null ? null : formatRatio(speedup);
}

export function quoteComparison(resolver: Resolver, as: RatioForm): Quoted {
  const [of, to] = resolver.pair();
  requireMeasured(resolver.place, of, to);
  const { ratio, noise } = compare(of, to);
  const text = ratio === null ? null : ratioText(as, ratio, Math.sign(to.sample.value ?? 0), of.metric, resolver);
  if (text === null) throw noRatio(resolver.place, of, to);
  return {
    text,
    readings: [of, to],
    noise,
    caveat: as === 'speedup' && !of.metric.better ? 'direction not declared' : undefined,
  };
}

/** `3rd of 17`. Its noise is unclear where the rounds or the tests would allow it another place. */
export function quoteRank(resolver: Resolver): Quoted {
  const point = resolver.subject();
  const reading = resolver.read(point);
  requireMeasured(resolver.place, reading);
  const others = resolver.opponents(point).map((other) => resolver.comparable(reading, resolver.read(other))[1]);
  const ranks = ranksOf([reading, ...others], requireDirection(reading.metric, resolver));
  const rank = ranks.get(reading);
  if (rank === undefined || point.role !== 'result')
    throw invalidUse(
      resolver.place,
      `${quote(point.title)} does not compete, so it has no rank.`,
      'Name another point.',
    );
  const isShared = others.some((other) => ranks.get(other) === rank);
  const isUnclear = others.some((other) => ranks.get(other) !== rank && compare(reading, other).noise === 'unclear');
  return {
    text: `${isShared ? 'joint ' : ''}${ordinal(rank)} of ${ranks.size}`,
    readings: [reading],
    noise: isUnclear ? 'unclear' : null,
  };
}

export function quoteTrend(resolver: Resolver): Quoted {
  const readings = resolver.contenders(resolver.oneSeries()).map((point) => resolver.read(point));
  requireMeasured(resolver.place, ...readings);
  return { text: roughTexts(readings).join(' → '), readings };
}

function shapeOf({ peakN, limitX, beta }: ScalingFit): string {
  if (peakN !== null) return 'the curve has a peak';
  if (limitX !== null) return 'the curve has a ceiling';
  return beta > 0 ? 'the curve only gets worse' : 'the curve has neither peak nor ceiling';
}

export function quoteFit(resolver: Resolver, show: 'serial-fraction' | 'peak' | 'peak-value' | 'ceiling'): Quoted {
  const { figure, place } = resolver;
  const series = resolver.oneSeries();
  const scaling = figure.scaling.find((one) => one.series === series);
  if (!scaling)
    throw invalidUse(
      place,
      `The figure ${quote(figure.spec.id)} has no fit.`,
      'Add "fit: usl" or "fit: amdahl" to it.',
    );
  const { fit, doubt, model, steps } = scaling;
  const refuse = (reason: string): never => {
    const fix = 'Measure more points, or take this number out of the sentence.';
    throw new Problem(error('no-prediction', place, `The fit gives no ${show.replace('-', ' ')}: ${reason}.`, fix));
  };
  if (!fit) return refuse(`it takes ${POINTS_FOR_FIT[model]} measured points, and there are ${steps.length}`);
  if (doubt === 'poor-fit') refuse('the curve does not describe the data');
  const readings = steps.map(({ point }) => resolver.read(point));
  if (show === 'serial-fraction') return { text: `${fit.alpha > 0 ? '~' : ''}${formatPercent(fit.alpha)}`, readings };
  if (doubt === 'far-peak') refuse('it would lie far past the measured range');
  const { peak, peakValue, ceiling } = predictionsOf(scaling);
  const value = { peak, 'peak-value': peakValue, ceiling }[show];
  if (value === null) return refuse(shapeOf(fit));
  return {
    text: show === 'peak' ? approximate(value, null) : roughText(readings[0]?.metric ?? figure.metric, value),
    readings,
  };
}

export function quoteOverall(resolver: Resolver, as: RatioForm): Quoted {
  const { figure, place } = resolver;
  const candidates = figure.overall.filter(({ series }) => resolver.allSeries().includes(series));
  if (candidates.length === 0) {
    throw invalidUse(
      place,
      'An overall ratio sets a series against the baseline series.',
      'Give the figure a "baselineSeries" and no "baseline", and name another series here.',
    );
  }
  const series = resolver.oneSeries(candidates.map((overall) => overall.series));
  const overall = candidates.find((one) => one.series === series);
  const text = overall?.ratio ? ratioText(as, overall.ratio, 1, figure.metric, resolver) : null;
  if (!overall || text === null) {
    const message = `No point has a value above zero in both ${quote(series.name ?? '')} and the baseline series.`;
    throw new Problem(error('unmeasured-value', place, message, 'Measure both series on the same points.'));
  }
  const { used, leftOut } = overall;
  const caveat = leftOut.length > 0 ? `on ${used.length} of ${used.length + leftOut.length} points` : undefined;
  const isNoise = overall.used.every(({ noise }) => noise === 'unclear');
  return { text, readings: overall.used.flatMap(({ of, to }) => [of, to]), noise: isNoise ? 'unclear' : null, caveat };
}

/** What a component in prose shows. Throws a Problem where the data has no such number. */
export function quoteOf<Props extends object>(
  use: Use<Props>,
  figure: Figure,
  compute: (resolver: Resolver, props: Props, extraDigits: number) => Quoted,
  extraDigits = 0,
): Quote {
  const quoted = compute(new Resolver(figure, use.props as Reference, use.place), use.props, extraDigits);
  const on = (other: Figure): Quote => quoteOf(use, other, compute, extraDigits);
  const finer = (digits: number): Quote => quoteOf(use, figure, compute, digits);
  return { figure, component: use.component, noise: null, isMarked: false, on, finer, extraDigits, ...quoted };
}

/** The words inside a component, with the numbers that `quoteFor` gives filled in. */
export const proseOf = (use: Use, quoteFor: (inner: Use) => string | undefined): string =>
  use.prose
    .map((part) => {
      if (typeof part === 'string') return part;
      return quoteFor(part) ?? (proseOf(part, quoteFor) || '…');
    })
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
