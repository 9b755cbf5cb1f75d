import type { ZodRawShape } from 'zod';
import type { Quote } from '../../analysis/evaluation.ts';
import {
  type Quoted,
  quoteComparison,
  quoteFit,
  quoteOf,
  quoteOverall,
  quoteRank,
  quoteTrend,
  quoteValue,
} from '../../analysis/quotes.ts';
import type { Resolver } from '../../analysis/reference.ts';
import type { PropTypes } from '../../model/schemas/props.ts';
import { quoteCaveat } from '../../wording/caveats.ts';
import { caveat } from '../build.ts';
import type { Component, PropsOf } from './component.ts';

/** A component that shows one computed number in a sentence. */
export function quoting<Shape extends ZodRawShape>(
  props: (types: PropTypes) => Shape,
  compute: (resolver: Resolver, props: PropsOf<Shape>, extraDigits: number) => Quoted,
): Component<Shape, Quote> {
  return {
    props,
    layout: 'inline',
    holdsProse: false,
    quote: (use, figure) => quoteOf(use, figure, compute),
    evaluate(use, { evaluation, figureOf }) {
      const quote = quoteOf(use, figureOf(use), compute);
      evaluation.quotes.set(use, quote);
      return quote;
    },
    nodes: (quote) => [{ type: 'quote', text: quote.text }, caveat(quoteCaveat(quote))],
  };
}

const comparing = (as: Parameters<typeof quoteComparison>[1]) =>
  quoting(
    ({ twoPoints }) => twoPoints,
    (resolver) => quoteComparison(resolver, as),
  );

export const Value = quoting(
  ({ onePoint, flag }) => ({ ...onePoint, exact: flag, unit: flag }),
  (resolver, props, extraDigits) => quoteValue(resolver, props, extraDigits),
);
export const Ratio = comparing('ratio');
export const Change = comparing('change');
export const Speedup = comparing('speedup');
export const Rank = quoting(({ onePoint, inField }) => ({ ...onePoint, ...inField }), quoteRank);
export const Trend = quoting(({ inFigure, name }) => ({ ...inFigure, metric: name, at: name }), quoteTrend);

export const Fit = quoting(
  ({ inFigure, oneOf }) => ({
    ...inFigure,
    show: oneOf(['serial-fraction', 'peak', 'peak-value', 'ceiling']).describe(
      'Write show="serial-fraction", "peak", "peak-value" or "ceiling".',
    ),
  }),
  (resolver, { show }) => quoteFit(resolver, show),
);

export const Overall = quoting(
  ({ inFigure, oneOf }) => ({ ...inFigure, as: oneOf(['ratio', 'change', 'speedup']).default('ratio') }),
  (resolver, { as }) => quoteOverall(resolver, as),
);
