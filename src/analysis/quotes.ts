import { error, type Place, Problem } from '../base/diagnostics.ts';
import { approximate, formatPercent, formatRatio } from '../base/format.ts';
import { listOf, quote } from '../base/text.ts';
import type { Direction } from '../base/units.ts';
import type { Use } from '../model/page.ts';
import type { Props } from '../model/schemas/props.ts';
import { changeText, compare, ratioOf } from './compare.ts';
import { exactText, roughText, roughTexts, styleOf } from './display.ts';
import type { Quote, QuoteComponent } from './evaluation.ts';
import type { Figure, Metric, Reading } from './figure.ts';
import { POINTS_FOR_FIT, predictionsOf } from './figures/scaling.ts';
import { invalidUse, Resolver } from './reference.ts';

type Quoted = Pick<Quote, 'text' | 'readings'> & Partial<Pick<Quote, 'noise'>>;

/** Where the rows of some readings are, as in `data/a.csv:2 and data/a.csv:7`. */
export function whereMeasured(readings: Reading[]): string {
  const places = readings.map(({ point: { view, rows } }) =>
    rows.length === 0 ? view.run.table.file : `${view.run.table.file}:${view.placeOf(rows[0]).line}`,
  );
  return listOf([...new Set(places)], 3);
}

function requireMeasured(place: Place, ...readings: Reading[]): void {
  const missing = readings.filter(({ sample }) => sample.value === null);
  const [first] = missing;
  if (!first) return;
  const message = `${first.metric.label} was not measured for ${listOf(missing.map(({ title }) => quote(title)))} (${whereMeasured(missing)}).`;
  throw new Problem(error('unmeasured-value', place, message, 'Measure it, or take this number out of the sentence.'));
}

export function requireDirection(metric: Metric, { figure, place }: Resolver): Direction {
  if (metric.better) return metric.better;
  const fix = `Declare "columns: { ${metric.name}: { better: higher } }" (or lower) in ${figure.dataset.source.file}, or say higher or lower in place of better.`;
  throw new Problem(
    error('no-direction', place, `Nothing says whether more ${quote(metric.name)} is better or worse.`, fix),
  );
}

export function noRatio(place: Place, of: Reading, to: Reading): Problem {
  const style = styleOf(of.metric, [of, to]);
  const isZero = of.sample.value === 0 || to.sample.value === 0;
  const message = `There is no ratio ${isZero ? 'to zero' : 'across signs'}: ${of.title} is ${exactText(style, of)} and ${to.title} is ${exactText(style, to)}.`;
  return new Problem(
    error('no-ratio', place, message, 'Quote the two values, or claim that one is higher with no "by".'),
  );
}

function quoteValue(resolver: Resolver, { exact, unit }: Props<'Value'>): Quoted {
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
    : roughText(reading.metric, reading.sample.value ?? 0, { alwaysUnit: unit });
  return { text, readings: [reading] };
}

/** A ratio as a `<Ratio>`, a `<Change>` or a `<Speedup>` shows it; null where a speedup would divide by zero. */
function ratioText(
  as: Props<'Overall'>['as'],
  ratio: number,
  sign: number,
  metric: Metric,
  resolver: Resolver,
): string | null {
  if (as === 'ratio') return formatRatio(ratio);
  if (as === 'change') return changeText(ratio, sign);
  const speedup = (requireDirection(metric, resolver) === 'higher') === sign > 0 ? ratio : ratioOf(1, ratio);
  return speedup === null ? null : formatRatio(speedup);
}

function quoteComparison(resolver: Resolver, as: Props<'Overall'>['as']): Quoted {
  const [of, to] = resolver.pair();
  requireMeasured(resolver.place, of, to);
  const { ratio, noise } = compare(of, to);
  const text = ratio === null ? null : ratioText(as, ratio, Math.sign(to.sample.value ?? 0), of.metric, resolver);
  if (text === null) throw noRatio(resolver.place, of, to);
  return { text, readings: [of, to], noise };
}

function quoteTrend(resolver: Resolver): Quoted {
  const readings = resolver.rivals(resolver.oneSeries()).map((point) => resolver.read(point));
  requireMeasured(resolver.place, ...readings);
  return { text: roughTexts(readings).join(' → '), readings };
}

function quoteFit(resolver: Resolver, show: Props<'Fit'>['show']): Quoted {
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
  if (value === null)
    return refuse(
      fit.peakN !== null
        ? 'the curve has a peak'
        : fit.limitX !== null
          ? 'the curve has a ceiling'
          : fit.beta > 0
            ? 'the curve only gets worse'
            : 'the curve has neither peak nor ceiling',
    );
  return {
    text: show === 'peak' ? approximate(value, null) : roughText(readings[0]?.metric ?? figure.metric, value),
    readings,
  };
}

function quoteOverall(resolver: Resolver, as: Props<'Overall'>['as']): Quoted {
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
  const isNoise = overall.used.every(({ noise }) => noise === 'unclear');
  return { text, readings: overall.used.flatMap(({ of, to }) => [of, to]), noise: isNoise ? 'unclear' : null };
}

/** What a component in prose shows. Throws a Problem where the data has no such number. */
export function quoteOf(use: Use<QuoteComponent>, figure: Figure): Quote {
  const resolver = new Resolver(figure, use.props, use.place);
  const quoted = (): Quoted => {
    switch (use.component) {
      case 'Value':
        return quoteValue(resolver, use.props);
      case 'Ratio':
        return quoteComparison(resolver, 'ratio');
      case 'Change':
        return quoteComparison(resolver, 'change');
      case 'Speedup':
        return quoteComparison(resolver, 'speedup');
      case 'Trend':
        return quoteTrend(resolver);
      case 'Fit':
        return quoteFit(resolver, use.props.show);
      case 'Overall':
        return quoteOverall(resolver, use.props.as);
    }
  };
  return { figure, component: use.component, noise: null, isMarked: false, ...quoted() };
}

const QUOTE_COMPONENTS: readonly string[] = ['Value', 'Ratio', 'Change', 'Speedup', 'Trend', 'Fit', 'Overall'];

export const isQuote = (use: Use): use is Use<QuoteComponent> => QUOTE_COMPONENTS.includes(use.component);

/** The words inside a component, with the numbers that `quoteFor` gives filled in. */
export const proseOf = (use: Use, quoteFor: (inner: Use) => string | undefined): string =>
  use.prose
    .map((part) =>
      typeof part === 'string' ? part : isQuote(part) ? (quoteFor(part) ?? '…') : proseOf(part, quoteFor),
    )
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
